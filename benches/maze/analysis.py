"""Measures the figures of docs/analysis.md. Run nothing else meanwhile.

    python3 benches/maze/analysis.py target/release/promet suite|why|seal [--seeds N] [--limit SECONDS]

Each figure is the time of one whole process. It fails if a seal leaves a way out.
"""

import argparse
import json
import random
import statistics
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import families
from problems import ENTRANCE, EXIT, FREE, Maze, Room
from timing import Run, figure, heading, row, run

PARTS = ("hacks", "why", "seal")
ROOMS = 2000
MODELS = 100


@dataclass(frozen=True)
class Trial:
    promet: Path
    seeds: range
    limit: float
    maze: Path

    def ask(self, command: str, *options: object) -> Run:
        return run(self.promet, command, self.maze, "--time-limit", self.limit, *options)

    def analyse(self, part: str, *options: object) -> Run:
        return self.ask("analyse", "--json", "--only", part, *options)

    def certify(self, part: str) -> Run:
        return self.analyse(part, "--certificate", self.maze.with_suffix(".cert"))


def spread(runs: Sequence[Run]) -> str:
    """The median and the worst of those that finished."""
    times = [one.seconds for one in runs if one.finished]
    if not times:
        return "stopped"
    stopped = f", {len(runs) - len(times)} stopped" if len(times) < len(runs) else ""
    return f"{figure(statistics.median(times))} / {figure(max(times))}{stopped}"


def suite(trial: Trial) -> None:
    heading("The speed suite: median / worst", "Maze", "`solve`", *(f"`{part}`" for part in PARTS))
    for name, family in families.SUITE.items():
        runs = []
        for seed in trial.seeds:
            trial.maze.write_text(family(seed).script())
            runs.append([trial.ask("solve"), *map(trial.analyse, PARTS)])
        row(name, *map(spread, zip(*runs)))


def why(trial: Trial) -> None:
    heading("`why` against 20 times `solve` and a second", "Maze", "`solve`", "`why`", "Most of that allowance")
    for name in ("layers-2", "streets-2"):
        runs = []
        for seed in trial.seeds:
            trial.maze.write_text(families.SUITE[name](seed).script())
            runs.append((trial.ask("solve"), trial.analyse("why")))
        most = max(analysed.seconds / (20 * solved.seconds + 1) for solved, analysed in runs)
        row(name, *map(spread, zip(*runs)), f"{most:.0%}")


def fanned(seed: int, ways: int, width: int, blocked: float) -> Maze:
    """Free rooms fan out into `ways` doors, and layers follow. Few flips near the entrance shut other mazes."""
    dice = random.Random(seed)
    depth = (ROOMS - ways) // width

    def into(layer: int) -> int:
        return ways + layer * width + dice.randrange(width) if layer < depth else EXIT

    def child(room: int) -> int:
        return room if room < ways else into(0)

    rooms = [Room(FREE, (child(2 * room), child(2 * room + 1))) for room in range(1, ways)]
    for layer in range(1, depth + 1):
        rooms += [Room(families.random_guard(dice, MODELS, blocked), (into(layer), into(layer))) for _ in range(width)]
    return Maze(rooms, MODELS)


def tree(seed: int, ways: int) -> Maze:
    """A full tree that is free until it has `ways` branches."""
    dice = random.Random(seed)
    rooms = [
        Room(
            FREE if room < ways else families.random_guard(dice, MODELS, 0.1),
            (2 * room, 2 * room + 1) if room < 1024 else (EXIT, EXIT),
        )
        for room in range(1, 2048)
    ]
    return Maze(rooms, MODELS)


def corridors(seed: int, length: int) -> Maze:
    """Open corridors side by side. Sealing them is a random set cover."""
    dice = random.Random(seed)
    rooms: list[Room] = []
    while len(rooms) < ROOMS - length:
        fork = len(rooms) + 1
        is_last = fork + length >= ROOMS - length
        rooms.append(Room(FREE, (fork + 1, fork + 1 + (0 if is_last else length))))
        onward = [*range(fork + 2, fork + length + 1), EXIT]
        rooms += [Room(-model, (door, door)) for model, door in zip(dice.sample(range(1, MODELS + 1), length), onward)]
    return Maze(rooms, MODELS)


OPEN_MAZES: dict[str, Callable[[int], Maze]] = {
    "layers, 50 wide": lambda seed: families.layers(seed, 50, 40, MODELS, 0.1),
    "layers, 200 wide": lambda seed: families.layers(seed, 200, 10, MODELS, 0.1),
    "streets": lambda seed: families.streets(seed, 45, MODELS, 0.1),
    "a tree, free up to 32 branches": partial(tree, ways=32),
    **{
        f"{ways} ways into layers {width} wide": partial(fanned, ways=ways, width=width, blocked=0.1)
        for ways, widths in ((8, (20, 50, 100, 200)), (16, (20, 50, 100, 200)), (32, (200,)))
        for width in widths
    },
    **{f"corridors of {length} rooms": partial(corridors, length=length) for length in (2, 5, 20)},
}


def is_open(maze: Maze, flips: Sequence[int]) -> bool:
    met = {ENTRANCE}
    pending = [ENTRANCE]
    while pending and EXIT not in met:
        guard, doors = maze.rooms[pending.pop() - 1]
        if guard == FREE or (guard > 0) == (abs(guard) in flips):
            pending += set(doors) - met
            met.update(doors)
    return EXIT in met


def seal(trial: Trial) -> None:
    heading("`seal` on open mazes: median / worst", "Maze", "Flips", "`seal`", "With a certificate")
    for name, family in OPEN_MAZES.items():
        mazes = (family(seed) for seed in range(trial.seeds.start, sys.maxsize))
        sizes, plain, certified = [], [], []
        for _, maze in zip(trial.seeds, (maze for maze in mazes if is_open(maze, []))):
            trial.maze.write_text(maze.script())
            plain.append(trial.analyse("seal"))
            certified.append(trial.certify("seal") if plain[-1].finished else plain[-1])
            report = json.loads(plain[-1].output)
            if plain[-1].finished:
                flips = report["seal"]
                sizes.append("none" if flips is None else str(len(flips)))
            else:
                least, flips = report["partial"]["seal"]["at_least"], report["partial"]["seal"]["best"]
                sizes.append(f"{least} or more" if flips is None else f"{least} to {len(flips)}")
            if flips is not None and is_open(maze, flips):
                sys.exit(f"{name}: {flips} leaves a way out")
        row(name, ", ".join(sizes), spread(plain), spread(certified))


def main() -> None:
    tables = {"suite": suite, "why": why, "seal": seal}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("promet", type=Path)
    parser.add_argument("table", choices=list(tables))
    parser.add_argument("--seeds", type=int, default=3, metavar="N", help="how many mazes of a kind (default 3)")
    parser.add_argument("--limit", type=float, default=10.0, metavar="SECONDS", help="for each run (default 10)")
    options = parser.parse_args()
    if options.seeds < 1:
        parser.error("--seeds must be at least 1")
    with tempfile.TemporaryDirectory() as scratch:
        seeds = range(1, options.seeds + 1)
        tables[options.table](Trial(options.promet.resolve(), seeds, options.limit, Path(scratch) / "bench.maze"))


if __name__ == "__main__":
    main()
