"""The parts that time promet with no other solver: its spread, its growth, and its bounds."""

import json
import os
import re
import statistics
import sys

import families
from bench import Bench, Measured
from problems import as_json, script, script_lines
from timing import heading, median, require_agreement, row, run, with_memory

TREE_DEPTHS = (17, 20, 24)
FORMS_DEPTH = 18
CORRIDOR_LENGTHS = (5_000, 50_000, 500_000)
GROWTH_COLUMNS = ("`solve`", "MB", "`prove`", "MB", "`audit`", "MB", "Certificate MB")


def seeds(bench: Bench) -> None:
    """Single runs. One that is stopped counts as the time it had."""
    columns = ("`solve`, median", "worst", "`prove` + `audit`, median", "worst", "Largest certificate MB", "Stopped")
    heading(f"Seeds {bench.seed} to {bench.seed + bench.seeds - 1}", "Maze", *columns)
    for name, family in families.SUITE.items():
        solving, proving = [], []
        largest = 0
        stopped = 0
        for seed in range(bench.seed, bench.seed + bench.seeds):
            bench.maze.write_text(family(seed).script())
            solved = run(*bench.solve())
            certifying = [run(*bench.prove())]
            if certifying[0].finished:
                certifying.append(run(*bench.audit()))
                largest = max(largest, bench.certificate.stat().st_size)
            runs = [solved, *certifying]
            require_agreement(f"{name}, seed {seed}", (one.output for one in runs if one.finished))
            stopped += not all(one.finished for one in runs)
            solving.append(solved.seconds)
            proving.append(sum(one.seconds for one in certifying))
        spread = (statistics.median(solving), max(solving), statistics.median(proving), max(proving))
        row(name, *spread, largest / 1e6, stopped)


def growth_cells(ours: Measured) -> list[object]:
    cells: list[object] = []
    for one, megabytes in zip((ours.solved, ours.proved, ours.audited), ours.megabytes):
        cells += [one.seconds if one and one.finished else "stopped", megabytes]
    return [*cells, ours.certificate_megabytes] if ours.audited else [*cells, "none", "", "none"]


def trees(bench: Bench) -> None:
    heading("Large trees", "Rooms", "Plain C++", "MB", *GROWTH_COLUMNS)
    models = 5000
    for depth in TREE_DEPTHS:
        with bench.maze.open("w") as file:
            rooms = families.tree_rooms(bench.seed, depth, models)
            file.writelines(script_lines(rooms, 2**depth - 1, models, "check\nhack 2"))
        name = f"2^{depth}"
        plain, megabytes = with_memory(bench.plain("tree"), bench.maze)
        ours = bench.measure(name)
        require_agreement(name, (one.output for one in (plain, ours.solved) if one.finished))
        row(name, plain.seconds, megabytes, *growth_cells(ours))


def forms(bench: Bench) -> None:
    heading("One tree in three forms", "Form", "File MB", "Seconds", "MB read per second", "Peak MB")
    models = 5000
    rooms = list(families.tree_rooms(bench.seed, FORMS_DEPTH, models))
    texts = {
        "rows": script(rooms, models, "check"),
        "JSON, numbered rooms": as_json(rooms, models, int),
        "JSON, named rooms": as_json(rooms, models, "room-{}".format),
    }
    answers = []
    for name, text in texts.items():
        bench.maze.write_text(text)
        solved, megabytes = with_memory(*bench.solve())
        answers.append(solved.output)
        size = len(text) / 1e6
        row(name, size, solved.seconds, size / solved.seconds, megabytes)
    require_agreement("the three forms", answers)


def corridor(bench: Bench) -> None:
    heading("A corridor that needs a flip for each room", "Rooms", *GROWTH_COLUMNS)
    for length in CORRIDOR_LENGTHS:
        name = f"{length:,}"
        bench.maze.write_text(families.corridor(length).script())
        ours = bench.measure(name)
        row(name, *growth_cells(ours))
        if not ours.solved.finished:
            return
        if ours.solved.output.split() != ["flip", *map(str, [length, *range(1, length + 1)])]:
            sys.exit(f"the corridor of {name} rooms needs every model flipped")


def many(bench: Bench) -> None:
    heading("Many small mazes", "Mazes", "Tasks", "Cross-validated", "Seconds", "Tasks per second", "Cores busy")
    mazes = []
    for seed in range(bench.seed, bench.seed + 5_000):
        mazes += [families.layers(seed, 4, 5, 6, 0.5), families.streets(seed, 4, 6, 0.4)]
    bench.maze.write_text("".join(script(maze.rooms, maze.models, "check\nhack") for maze in mazes))

    before = os.times()
    detailed = run(*bench.solve(), "--json")
    after = os.times()
    busy = after.children_user + after.children_system - before.children_user - before.children_system
    results = [json.loads(line) for line in detailed.output.splitlines()]
    confirmed = sum(len(result["engines"]) > 1 for result in results)
    seconds = median(*bench.solve()).seconds
    counts = (f"{count:,}" for count in (len(mazes), len(results), confirmed))
    row(*counts, seconds, len(results) / seconds, busy / detailed.seconds)


def steiner(bench: Bench) -> None:
    heading(f"Steiner covers, in at most {bench.steiner_limit:g} s", "Points", "Optimum", "Seconds", "MB", "Bounds")
    for points, optimum in families.STEINER_OPTIMA.items():
        bench.maze.write_text(families.steiner(points).script())
        solved, megabytes = with_memory(*bench.solve(bench.steiner_limit))
        if solved.finished:
            low = high = int(solved.output.split()[1])
        elif bounds := re.search(r"at least (\d+) flips?(?: and at most (\d+))?", solved.errors):
            low, high = int(bounds[1]), int(bounds[2] or points)
        else:
            sys.exit(f"Steiner {points}: no bounds in {solved.errors!r}")
        if not low <= optimum <= high:
            sys.exit(f"Steiner {points}: the optimum is {optimum}, not {low} to {high}")
        seconds = solved.seconds if solved.finished else "stopped"
        row(points, optimum, seconds, megabytes, "solved" if solved.finished else f"{low} to {high}")
