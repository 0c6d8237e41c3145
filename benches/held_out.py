"""Measures a test set against mistakes that it was not built to catch.

Usage: python3 benches/held_out.py PROMET ORACLE

The mistakes are every one-token change to the two Python programs in examples/class (one with its
bug mended), and a model-written list of subtler ones. A changed program that passes ORACLE is then
run on fresh random scripts; if it fails there, the test set has missed a real mistake.
"""

import contextlib
import io
import random
import re
import signal
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

Case = tuple[str, str]

CLASS = Path(__file__).parent.parent / "examples" / "class"
MENDED = (
    "for b in range(1, models + 1) for a in range(1, b)",
    "for a in range(1, models) for b in range(a + 1, models + 1)",
)
SWAPS = {
    "==": ["!=", "<=", ">="], "!=": ["==", "<", ">"], "<": ["<=", ">"], ">": [">=", "<"], ">=": [">", "=="],
    "+": ["-"], "-": ["+"], "+=": ["-=", "="], "-=": ["+=", "*="], "and": ["or"], "or": ["and"], "not": [""],
    "min": ["max"], "sorted": ["list", "reversed"], "True": ["False"], "False": ["True"], "continue": ["break", "pass"],
    "0": ["1"], "1": ["0", "2"], "2": ["1", "3"],
}  # fmt: skip
SUBTLE = [
    ("min(hacks)", "min(hacks, key=lambda h: (h[0], sum(1 << m for m in h[1:])))"),
    ("min(hacks)", "min(hacks, key=lambda h: (h[0], h[1:2]))"),
    ("min(hacks)", "min(hacks[::-1], key=lambda h: (h[0], h[1:2]))"),
    ("min(hacks)", "min(hacks, key=lambda h: (h[0], h[1] * 10 + h[-1] if h[0] else 0))"),
    ("min(hacks)", "min(hacks, key=lambda h: (h[0], h[1] * 100 + h[-1] if h[0] else 0))"),
    ("min(hacks)", "min(hacks, key=lambda h: (h[0], h[1] * 1000 + h[-1] if h[0] else 0))"),
    ("min(hacks)", "min(hacks, key=lambda h: (h[0], h[1] * h[-1] if h[0] == 2 else 0, h))"),
    ("min(hacks)", "min(hacks, key=lambda h: (h[0], [config[m - 1] for m in h[1:]], h))"),
    ("min(hacks)", "min(hacks, key=lambda h: (h[0], h[1:2], str(h[2:])))"),
    ("min(hacks)", "min(hacks[:8])"),
    ("min(hacks)", "min(hacks[-16:])"),
    ("min(lengths)", "min(lengths, key=str)"),
    ("min(lengths)", "min(lengths) % 256"),
    ("min(lengths)", "min(lengths) % 32768"),
    ("min(lengths)", "min(*lengths, 9999)"),
    ("min(lengths)", "min(lengths[:2] + lengths[-1:])"),
    ("wishes[flipped][left] -= 1", "wishes[flipped][left] = 0"),
    ("wishes[not flip][model] > 0", "(flip and wishes[False][model] > 0)"),
    ("wishes[not flip][model] > 0", "(not flip and wishes[True][model] > 0)"),
    ("wishes[not flip][model] > 0", "(model, not flip) in route[-3:]"),
    ("wishes[not flip][model] > 0", "(model, not flip) in route[1:]"),
    ("wishes[not flip][model] > 0", "any(m % 32 == model % 32 and m and model and f != flip for m, f in route[:99])"),
    ("wishes[not flip][model] > 0", "any(m % 64 == model % 64 and m and model and f != flip for m, f in route[:99])"),
    ("wishes[True][model] == 0\n", "flips[-1:] != [model]\n"),
    ("(0, False) if kind == 1", "(model, False) if kind == 1"),
    ("models = int(next(words))", "models = max(models, int(next(words)))"),
    ("    has_exit.clear()\n", ""),
    ("for flips in [[], *singles, *pairs]", "for flips in [[], *singles[:64], *pairs]"),
    ("room.model in flips", "room.model % 256 in [m % 256 for m in flips]"),
    ("for b in range(a + 1, models + 1)", "for b in range(a + 1, models + 1) if config[a - 1] == config[b - 1]"),
    ("for b in range(a + 1, models + 1)", "for b in range(a + 1, models + 1) if (a, b) != (1, models)"),
    ("for b in range(a + 1, models + 1)", "for b in range(a + 1, models + 1) if a < models - 1"),
]


def variants(source: str) -> Iterator[tuple[str, str]]:
    """Each changed program, with the line that was changed."""
    for token in re.finditer(r'""".*"""|#.*|"[^"{\n]*"|->|[-+=!<>]=?|\w+', source):
        for other in SWAPS.get(token[0], []):
            changed = source[: token.start()] + other + source[token.end() :]
            yield changed.splitlines()[source.count("\n", 0, token.start())].strip(), changed
    yield from ((f"{old} -> {new}", source.replace(old, new)) for old, new in SUBTLE if old in source)


def passes(source: str, cases: list[Case]) -> bool:
    for script, answers in cases:
        sys.stdin, output = io.StringIO(script), io.StringIO()
        signal.alarm(5)
        try:
            with contextlib.redirect_stdout(output):
                exec(source, {})  # noqa: S102 (the source is one of our own examples)
        except Exception:  # noqa: BLE001 (any crash fails the case)
            return False
        finally:
            signal.alarm(0)
        if output.getvalue() != answers:
            return False
    return True


def random_tree(rng: random.Random, depth: int, models: int) -> str:
    doors = [random_tree(rng, depth - 1, models) if depth and rng.random() < 0.95 else "0" for _ in range(2)]
    return " ".join([str(rng.randint(1, models)), rng.choice("12233"), *doors])


def random_case(promet: str, rng: random.Random) -> Case:
    script = ""
    for models in rng.choices(range(1, 13), k=500):
        config = " ".join(rng.choices("01", k=models))
        script += f"tree {models} {random_tree(rng, rng.randint(0, 5), models)} config {config} check hack\n"
    return script, subprocess.check_output([promet, "solve"], input=script, text=True)


def main(promet: str, oracle: str) -> None:
    signal.signal(signal.SIGALRM, lambda *_: 1 / 0)
    paths = sorted(Path(oracle).glob("*.in"), key=lambda path: path.stat().st_size)
    cases = [(path.read_text(), path.with_suffix(".ans").read_text()) for path in paths]
    fresh = [random_case(promet, random.Random(seed)) for seed in range(12)]
    caught = missed = unchanged = 0
    for source in [(CLASS / "one_pass.py").read_text(), (CLASS / "wrong_tie.py").read_text().replace(*MENDED)]:
        # A case that the unchanged program fails, by depth or by time, would catch every variant of it.
        fair = [case for case in cases if passes(source, [case])]
        for change, variant in variants(source):
            if not passes(variant, fair):
                caught += 1
            elif passes(variant, fresh):
                unchanged += 1
                print(f"no difference seen: {change}")
            else:
                missed += 1
                print(f"MISSED: {change}")
    print(f"{caught} caught, {missed} missed, {unchanged} with no difference seen")
    sys.exit(missed > 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
