"""Times whole processes and prints the tables of docs/performance.md. Start it with benches/run."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import families
from peers import PEERS

HERE = Path(__file__).resolve().parent
PROMET = HERE.parents[1] / "target/release/promet"


@dataclass
class Run:
    seconds: float
    busy: float
    code: int
    output: str
    errors: str


def run(*command: object, limit: float = 600) -> Run:
    """One process, stopped at `limit` seconds, which shows as a negative code."""
    before, start = os.times(), time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as child:
        # A timer, because a timed wait polls and so rounds short runs up.
        timer = threading.Timer(limit, child.kill)
        timer.start()
        output, errors = child.communicate()
        seconds = time.perf_counter() - start
        timer.cancel()
    after = os.times()
    busy = after.children_user + after.children_system - before.children_user - before.children_system
    if child.returncode not in (0, 4, -9):
        sys.exit(f"{command} failed: {errors}")
    return Run(seconds, busy, child.returncode, output, errors)


def median(*command: object) -> Run:
    return sorted((run(*command) for _ in range(3)), key=lambda one: one.seconds)[1]


def megabytes(*command: object) -> int:
    """Peak memory, by GNU time: a child of this process would be charged for its parent's."""
    return round(int(run("time", "-f", "%M", *command).errors.split()[-1]) / 1024)


def row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def peers(maze: Path, seed: int) -> None:
    """A peer is stopped once it is slower than the best so far, and at 30 s."""
    heading("Maze", "Answer", "`solve`", "`--engine sat`", "`prove` + `audit`", "Best peer", "Its time")
    ratios: list[list[float]] = []
    for name, family in families.SUITE.items():
        maze.write_text(family(seed))
        ours, by_sat = median(PROMET, "solve", maze), median(PROMET, "solve", maze, "--engine", "sat")
        certificate = maze.with_suffix(".cert")
        proved, audited = median(PROMET, "prove", maze, "-o", certificate), median(PROMET, "audit", maze, certificate)
        answers, fastest, best = {ours.output, by_sat.output, audited.output}, "none", 30.0
        for peer in PEERS:
            theirs = run(sys.executable, "-B", HERE / "peers.py", peer, maze, limit=best)
            if theirs.code == 0:
                answers.add(theirs.output)
                best, fastest = min((best, fastest), (theirs.seconds, peer))
        if len(answers) > 1:
            sys.exit(f"{name}: the answers differ: {answers}")
        times = [ours.seconds, by_sat.seconds, proved.seconds + audited.seconds]
        ratios.append([best / seconds for seconds in times])
        row(name, " ".join(ours.output.split()[:2]), *times, fastest, best)
    row("Speed-up, geometric mean", "", *map(statistics.geometric_mean, zip(*ratios)), "", "")
    row("Speed-up, worst", "", *map(min, zip(*ratios)), "", "")


def seeds(maze: Path, first: int) -> None:
    """The spread over 20 seeds, by single runs. One that is stopped at 30 s counts as that."""
    heading("Maze", "`solve`, median", "worst", "`prove` + `audit`, median", "worst", "Stopped")
    certificate = maze.with_suffix(".cert")
    for name, family in families.SUITE.items():
        solving, proving, stopped = [], [], 0
        for seed in range(first, first + 20):
            maze.write_text(family(seed))
            solving.append(run(PROMET, "solve", maze, "--time-limit", 30).seconds)
            proved = run(PROMET, "prove", maze, "-o", certificate, "--time-limit", 30)
            stopped += proved.code != 0
            proving.append(proved.seconds + (0 if proved.code else run(PROMET, "audit", maze, certificate).seconds))
        row(name, statistics.median(solving), max(solving), statistics.median(proving), max(proving), stopped)


def scale(maze: Path, seed: int) -> None:
    heading("Rooms", "`wc -w`", "`solve`", "MB", "`prove`", "MB", "`audit`", "MB")
    certificate = maze.with_suffix(".cert")
    for depth in (17, 20, 24):
        maze.write_text(families.tree(seed, depth, 5000, "check\nhack"))
        cells: list[object] = [f"2^{depth}", median("env", "LC_ALL=C", "wc", "-w", maze).seconds]
        for command in (("solve", maze), ("prove", maze, "-o", certificate), ("audit", maze, certificate)):
            cells += [median(PROMET, *command).seconds, megabytes(PROMET, *command)]
        row(*cells)


def many(maze: Path, seed: int) -> None:
    heading("Mazes", "Tasks", "Cross-validated", "Seconds", "Tasks per second", "Cores busy")
    shapes = ("tree", "dag", "cyclic", "corridor")
    recipes = (("--shape", shapes[n % 4], "--rooms", 20, "--models", 6, "--seed", seed + n) for n in range(10_000))
    scripts = (run(PROMET, "generate", *recipe).output for recipe in recipes)
    maze.write_text("".join(script.removesuffix("end\n") for script in scripts))
    results = [json.loads(line) for line in run(PROMET, "solve", maze, "--json").output.splitlines()]
    timed, both = median(PROMET, "solve", maze), sum(len(result["engines"]) == 2 for result in results)
    row(10_000, len(results), both, timed.seconds, round(len(results) / timed.seconds), timed.busy / timed.seconds)


def steiner(maze: Path, _: int) -> None:
    heading("Points", "Seconds", "Result")
    for order, triplings in ((4, 0), (2, 2), (4, 1), (3, 2), (2, 3)):
        maze.write_text(families.steiner(order, triplings))
        solved = run(PROMET, "solve", maze, "--time-limit", 30)
        bounds = solved.errors.partition("needs ")[2].partition(";")[0]
        row((2**order - 1) * 3**triplings, solved.seconds, bounds or f"{solved.output.split()[1]} flips")


PARTS: dict[str, Callable[[Path, int], None]] = {
    "peers": peers,
    "seeds": seeds,
    "scale": scale,
    "many": many,
    "steiner": steiner,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", action="append", choices=list(PARTS), help="run this part; may be repeated")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for part in arguments.only or PARTS:
            PARTS[part](Path(scratch, "bench.maze"), arguments.seed)
