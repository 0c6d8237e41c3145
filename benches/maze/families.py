"""The mazes of the benchmark. A seed gives the same maze on every run."""

import itertools
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

EXIT = 0
FREE = 0


@dataclass(frozen=True)
class Room:
    """`guard` is m if the room needs model m flipped, -m if it needs it left alone, or FREE."""

    guard: int
    doors: tuple[int, int]


def script(rooms: Sequence[Room], models: int, tasks: str) -> str:
    """A script in which every model is ordered closed."""
    rows = (
        f"{number} {abs(room.guard) or 1 + number % models} "
        f"{1 if room.guard == FREE else 2 if room.guard > 0 else 3} {room.doors[0]} {room.doors[1]}\n"
        for number, room in enumerate(rooms, 1)
    )
    return f"maze {len(rooms)} {models}\n{''.join(rows)}config{' 0' * models}\n{tasks}\n"


def random_guard(dice: random.Random, models: int, blocked: float) -> int:
    """A fifth of the rooms are free, and the share `blocked` are blocked as configured."""
    sign = dice.choices((0, 1, -1), (0.2, blocked, 0.8 - blocked))[0]
    return sign * dice.randint(1, models)


def tree(seed: int, depth: int, models: int, tasks: str) -> str:
    """A full binary tree that is free but for its last three levels, which are all blocked."""
    dice, size = random.Random(seed), 2**depth - 1
    rooms = [
        Room(
            dice.randint(1, models) if number >= 2 ** (depth - 3) else FREE,
            (2 * number, 2 * number + 1) if number < 2 ** (depth - 1) else (EXIT, EXIT),
        )
        for number in range(1, size + 1)
    ]
    return script(rooms, models, tasks)


def layers(seed: int, width: int, depth: int, models: int, blocked: float, tasks: str) -> str:
    """Each door leads to a random room of the next layer; the last layer leads out."""
    dice = random.Random(seed)

    def into(layer: int) -> int:
        return 2 + layer * width + dice.randrange(width) if layer < depth else EXIT

    rooms = [Room(FREE, (into(0), into(0)))]
    for layer in range(1, depth + 1):
        rooms += [Room(random_guard(dice, models, blocked), (into(layer), into(layer))) for _ in range(width)]
    return script(rooms, models, tasks)


def streets(seed: int, side: int, models: int, blocked: float, tasks: str) -> str:
    """One-way streets in alternating directions, on a cylinder whose far rim leads out."""
    dice = random.Random(seed)

    def corner(row: int, column: int) -> int:
        return EXIT if column == side else 1 + row % side * side + max(column, 0)

    rooms = [
        Room(
            random_guard(dice, models, blocked),
            (corner(row, column + (-1) ** row), corner(row + (-1) ** column, column)),
        )
        for row, column in itertools.product(range(side), repeat=2)
    ]
    return script(rooms, models, tasks)


def satisfying(clauses: Iterable[Sequence[int]], models: int) -> str:
    """A row of forks, one per clause, so that the hacks are the formula's models."""
    rooms: list[Room] = []
    for clause in clauses:
        after = len(rooms) + 2 * len(clause)
        for guard in clause[:-1]:
            rooms += [Room(FREE, (len(rooms) + 2, len(rooms) + 3)), Room(guard, (after, after))]
        rooms.append(Room(clause[-1], (after, after)))
    rooms.append(Room(FREE, (EXIT, EXIT)))
    return script(rooms, models, "hack any")


def random_clauses(seed: int, models: int, count: int, width: int, signs: Sequence[int]) -> str:
    dice = random.Random(seed)
    clauses = ([dice.choice(signs) * m for m in dice.sample(range(1, models + 1), width)] for _ in range(count))
    return satisfying(clauses, models)


def steiner(order: int, triplings: int) -> str:
    """The flips must meet every triple of a Steiner system.

    It starts from the projective space of 2^order - 1 points and is multiplied by the system of
    three points `triplings` times. Order 2 gives the affine spaces: 9, 27, 81 points.
    """
    size = 2**order - 1
    triples = {(a - 1, b - 1, (a ^ b) - 1) for a, b in itertools.combinations(range(1, size + 1), 2) if a ^ b > b}
    for _ in range(triplings):
        copies = [(0, 0, 0), (1, 1, 1), (2, 2, 2), *itertools.permutations(range(3))]
        triples = {(a + i * size, b + j * size, c + k * size) for a, b, c in triples for i, j, k in copies}
        triples |= {(point, point + size, point + 2 * size) for point in range(size)}
        size *= 3
    return satisfying(sorted([point + 1 for point in triple] for triple in triples), size)


SUITE: dict[str, Callable[[int], str]] = {
    "tree-2": lambda seed: tree(seed, 16, 1000, "hack"),
    "layers-2": lambda seed: layers(seed, 1000, 100, 1000, 0.5, "hack"),
    "streets-2": lambda seed: streets(seed, 200, 500, 0.3, "hack"),
    "layers-any": lambda seed: layers(seed, 50, 40, 200, 0.68, "hack any"),
    "streets-any": lambda seed: streets(seed, 30, 60, 0.38, "hack any"),
    "city-any": lambda seed: streets(seed, 60, 100, 0.33, "hack any"),
    "clauses-any": lambda seed: random_clauses(seed, 140, 546, 3, (1, -1)),
    "cover-any": lambda seed: random_clauses(seed, 35, 120, 5, (1,)),
}
