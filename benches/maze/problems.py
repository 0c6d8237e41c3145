"""The three kinds of problem, each in its own terms. A literal m means "flip model m", and -m "leave it"."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

ENTRANCE = 1
EXIT = 0
FREE = 0


class Room(NamedTuple):
    """`guard` is the literal that lets one through, or FREE."""

    guard: int
    doors: tuple[int, int]


class Arc(NamedTuple):
    tail: int
    head: int
    guard: int


@dataclass(frozen=True)
class Graph:
    """The fewest flips that open a path from ENTRANCE to EXIT. The other nodes are 2 to `nodes`."""

    nodes: int
    arcs: Sequence[Arc]
    models: int
    limit: int | None = None


@dataclass(frozen=True)
class Maze:
    rooms: Sequence[Room]
    models: int
    limit: int | None = None

    def script(self) -> str:
        return script(self.rooms, self.models, "hack any" if self.limit is None else f"hack {self.limit}")

    def graph(self) -> Graph:
        arcs = [
            Arc(number, door, room.guard)
            for number, room in enumerate(self.rooms, 1)
            for door in ({EXIT} if EXIT in room.doors else set(room.doors))
        ]
        return Graph(len(self.rooms), arcs, self.models, self.limit)


@dataclass(frozen=True)
class Formula:
    """The fewest flips that satisfy every clause."""

    clauses: Sequence[Sequence[int]]
    models: int
    limit: None = None

    def is_cover(self) -> bool:
        return all(literal > 0 for clause in self.clauses for literal in clause)

    def script(self) -> str:
        """A row of forks, one per clause, so that the hacks are the formula's models."""
        rooms: list[Room] = []
        for clause in self.clauses:
            after = len(rooms) + 2 * len(clause)
            for guard in clause[:-1]:
                rooms += [Room(FREE, (len(rooms) + 2, len(rooms) + 3)), Room(guard, (after, after))]
            rooms.append(Room(clause[-1], (after, after)))
        rooms.append(Room(FREE, (EXIT, EXIT)))
        return script(rooms, self.models, "hack any")


def script(rooms: Sequence[Room], models: int, tasks: str) -> str:
    return "".join(script_lines(rooms, len(rooms), models, tasks))


def device(number: int, guard: int, models: int) -> tuple[int, int]:
    """A room's model and type, if every model is ordered closed."""
    return abs(guard) or 1 + number % models, 1 if guard == FREE else 2 if guard > 0 else 3


def as_json(rooms: Iterable[Room], models: int, name: Callable[[int], int | str]) -> str:
    """The same maze as `script_lines` writes, with one check."""
    listed = []
    for number, (guard, doors) in enumerate(rooms, 1):
        model, kind = device(number, guard, models)
        targets = ["exit" if door == EXIT else name(door) for door in doors]
        listed.append({"id": name(number), "model": model, "type": kind, "doors": targets})
    return json.dumps({"models": models, "config": [0] * models, "rooms": listed, "tasks": ["check"]})


def script_lines(rooms: Iterable[Room], count: int, models: int, tasks: str) -> Iterable[str]:
    """A script in which every model is ordered closed."""
    yield f"maze {count} {models}\n"
    for number, (guard, (left, right)) in enumerate(rooms, 1):
        model, kind = device(number, guard, models)
        yield f"{number} {model} {kind} {left} {right}\n"
    yield f"config{' 0' * models}\n{tasks}\n"


def lines_of_numbers(rows: Iterable[Iterable[int]]) -> str:
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)
