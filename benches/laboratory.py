"""Measures the figures of docs/laboratory.md and encodings/README.md.

    python3 benches/laboratory.py target/release/promet styles|checking|counters [SECONDS]

Each figure is the time of one whole process, as the median of three seeds, so run nothing else
meanwhile. `counters` needs cadical on PATH.
"""

import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import encoders

SEEDS = (1, 2, 3)
COUNTERS = ("default", "sequential", "totalizer", "network")


def output(*command: object, stdin: str = "") -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, input=stdin, text=True, capture_output=True, check=True).stdout


def seconds(*command: object, expected: int, give_up: int) -> float:
    """Infinite if the command ends with the exit code for giving up."""
    start = time.perf_counter()
    done = subprocess.run([str(word) for word in command], capture_output=True, check=False)
    spent = time.perf_counter() - start
    assert done.returncode in (expected, give_up), (command, done.returncode)
    return spent if done.returncode == expected else float("inf")


def cell(times: list[float], limit: int) -> str:
    median = statistics.median(times)
    return f"over {limit}" if median == float("inf") else f"{median:.2f}"


def time_to_confirm(
    promet: str, folder: Path, limit: int, task: tuple[int, int, str], encode: Callable[[str], str]
) -> str:
    maze, formula = folder / "maze", folder / "formula.cnf"
    rooms, models, flips = task
    times: list[float] = []
    for seed in SEEDS:
        recipe = ["--shape", "cyclic", "--rooms", rooms, "--models", models, "--seed", seed]
        script = output(promet, "generate", *recipe).split("check")[0] + f"hack {flips}\n"
        maze.write_text(script)
        formula.write_text(encode(script))
        check = [promet, "check-encoding", maze, formula, "--time-limit", limit]
        times.append(seconds(*check, expected=0, give_up=4))
    return f"{cell(times, limit)} ({sum(spent <= limit for spent in times)} of {len(times)})"


def styles(promet: str, folder: Path, limit: int) -> None:
    columns = [((100, 30, "any"), False), ((100, 30, "any"), True)]
    columns += [((200, 40, "any"), False), ((1000, 100, "2"), False)]
    for style in encoders.STYLES:
        cells = []
        for task, disguise in columns:
            encode = partial(encoders.encode, style=style, disguise=disguise)
            cells.append(time_to_confirm(promet, folder, limit, task, encode))
        print(f"| {style} | {' | '.join(cells)} |")


def checking(promet: str, folder: Path, limit: int) -> None:
    def ours(script: str) -> str:
        return output(promet, "encode", "-", "--cardinality", "sequential", stdin=script)

    large = [(2000, 100, "any"), (20_000, 1000, "any")]
    for task in [(200, 40, "any"), *large, (1000, 100, "2"), (200, 40, "10"), (200, 80, "20")]:
        print(f"promet's own, {task}: {time_to_confirm(promet, folder, limit, task, ours)}")
    for counter in encoders.COUNTERS:
        encode = partial(encoders.encode, style="path", counter=counter)
        print(f"path, {counter}: {time_to_confirm(promet, folder, limit, (1000, 100, '2'), encode)}")


def counters(promet: str, folder: Path, limit: int) -> None:
    maze, formula = folder / "maze", folder / "formula.cnf"
    for elements, sets, width in [(30, 90, 4), (45, 100, 3), (60, 50, 6)]:
        times: dict[str, list[float]] = {counter: [] for counter in COUNTERS}
        answers = []
        for seed in SEEDS:
            dice = random.Random(seed)
            rows = [dice.sample(range(1, elements + 1), width) for _ in range(sets)]
            text = "\n".join([f"p hs {elements} {sets}", *(" ".join(map(str, r)) for r in rows)])
            conversion = ["-", "--from", "hitting-set", "--to", "script"]
            maze.write_text(output(promet, "convert", *conversion, stdin=text))
            best = output(promet, "solve", maze).strip()
            answers.append(best.split()[1])
            for counter in COUNTERS:
                choice = [] if counter == "default" else ["--cardinality", counter]
                output(promet, "encode", maze, "--better-than", best, *choice, "-o", formula)
                refute = ["cadical", "-q", "-t", limit, formula]
                times[counter].append(seconds(*refute, expected=20, give_up=0))
        cells = ", ".join(f"{counter} {cell(times[counter], limit)}" for counter in COUNTERS)
        print(f"{sets} sets of {width} from {elements}, {'/'.join(answers)} flips: {cells}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure = {"styles": styles, "checking": checking, "counters": counters}[sys.argv[2]]
        measure(sys.argv[1], Path(scratch), int(sys.argv[3]) if sys.argv[3:] else 3)
