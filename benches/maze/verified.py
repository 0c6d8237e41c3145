"""Times promet-check against `promet audit` on the benchmark's certificates, and counts its lines.

It needs GNU time, `cargo build --release`, and `lake build` in verified/. Run nothing else meanwhile.
"""

import argparse
import re
import resource
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import families
import problems

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "verified"
PARTS = {
    "Specification": ["Spec.lean"],
    "Script reader and `main`": ["Words.lean", "Script.lean", "Main.lean"],
    "Checker": ["Checker.lean", "Checker/*.lean", "Ascii.lean", "Sound.lean"],
    "Brute force": ["Enumerate.lean"],
}


def corridor(rooms: int) -> str:
    """Every thousandth room needs one of two flips, and the last check has both made."""
    row = [
        problems.Room(1 + number // 1000 % 2 if number % 1000 == 0 else problems.FREE, (onward, onward))
        for number, onward in enumerate([*range(2, rooms + 1), problems.EXIT], 1)
    ]
    return problems.script(row, 3, "check\nhack\nconfig 1 1 0\ncheck")


def mazes(seed: int) -> Iterator[tuple[str, str]]:
    for name, family in families.SUITE.items():
        yield name, family(seed).script()
    yield "Steiner 45, generated", families.steiner(45).script()
    yield "corridor of 10^6", corridor(10**6)


def processor_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def measure(runs: int, *command: Path | str) -> tuple[str, float, float]:
    """The output, the median processor seconds, and the peak megabytes by GNU time."""
    seconds = []
    for _ in range(runs):
        start = processor_seconds()
        done = subprocess.run(["time", "-f", "%M", *command], capture_output=True, text=True, check=True)
        seconds.append(processor_seconds() - start)
    return done.stdout, statistics.median(seconds), int(done.stderr.split()[-1]) / 1024


def compare(promet: Path, checker: Path, seed: int, runs: int) -> None:
    print("| Maze | Certificate, MB | `audit`, s | MB | `promet-check`, s | MB | Ratio |")
    print("| --- " * 7 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        maze, certificate = Path(scratch, "bench.maze"), Path(scratch, "bench.cert")
        for name, script in mazes(seed):
            maze.write_text(script)
            subprocess.run([promet, "prove", maze, "-o", certificate], stdout=subprocess.DEVNULL, check=True)
            ours, our_time, our_memory = measure(runs, promet, "audit", maze, certificate)
            theirs, their_time, their_memory = measure(runs, checker, maze, certificate)
            if ours != theirs:
                sys.exit(f"{name}: the answers differ")
            print(
                f"| {name} | {certificate.stat().st_size / 1e6:.2f} | {our_time:.3f} | {our_memory:.0f} "
                f"| {their_time:.3f} | {their_memory:.0f} | {their_time / our_time:.1f} |",
                flush=True,
            )


def count_lines() -> None:
    """Without comments and blank lines. A proof within a definition counts as a definition."""
    print("\n| Part | Lines of definitions | Lines of theorems |\n| --- | --- | --- |")
    for part, patterns in PARTS.items():
        definitions, theorems = 0, 0
        for path in (path for pattern in patterns for path in PACKAGE.glob(pattern)):
            code = re.sub(r"/-.*?-/|^ *--[^\n]*", "", path.read_text(encoding="utf-8"), flags=re.DOTALL | re.MULTILINE)
            for paragraph in code.split("\n\n"):
                lines = sum(1 for line in paragraph.splitlines() if line.strip())
                if re.match(r"\s*(@\[.*\] )?theorem", paragraph):
                    theorems += lines
                else:
                    definitions += lines
        print(f"| {part} | {definitions} | {theorems} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--promet", type=Path, default=ROOT / "target/release/promet")
    parser.add_argument("--checker", type=Path, default=PACKAGE / ".lake/build/bin/promet-check")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    compare(arguments.promet, arguments.checker, arguments.seed, arguments.runs)
    count_lines()
