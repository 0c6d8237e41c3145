"""Exact encodings of a hack in the styles that people write, to measure `check-encoding` on.

    python3 benches/encoders.py STYLE [COUNTER] [--disguise] < SCRIPT

The script is one `maze`, one `config` and one `hack K` or `hack any`. `--disguise` shuffles the
clauses, and the numbers and signs of all variables but the flips.
"""

import itertools
import random
import sys
from collections.abc import Callable, Iterable, Sequence

EXIT, ENTRANCE = 0, 1


class Maze:
    def __init__(self, script: str) -> None:
        rows = [line.split() for line in script.splitlines() if line.strip()]
        config = next(row[1:] for row in rows if row[0] == "config")
        limit = next(row[1] for row in rows if row[0] == "hack")
        self.models = len(config)
        self.limit = self.models if limit == "any" else int(limit)
        self.guard: dict[int, list[int]] = {}
        self.onward: dict[int, list[int]] = {}
        self.last: set[int] = set()
        for room, model, kind, *doors in (map(int, row) for row in rows if row[0].isdigit()):
            is_passable = (config[model - 1] == "1") == (kind == 2)
            self.guard[room] = [] if kind == 1 else [-model if is_passable else model]
            self.onward[room] = [] if EXIT in doors else sorted(set(doors) - {room})
            self.last |= {room} if EXIT in doors else set()
        self.rooms = list(self.guard)
        self.doors = [(room, door) for room in self.rooms for door in self.onward[room]]
        self.earlier: dict[int, list[int]] = {room: [] for room in self.rooms}
        for room, door in self.doors:
            self.earlier[door].append(room)


class Formula:
    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.variables = maze.models
        self.clauses: list[Sequence[int]] = []

    def add(self, *literals: int) -> None:
        self.clauses.append(literals)

    def fresh(self) -> int:
        self.variables += 1
        return self.variables

    def row(self, length: int) -> list[int]:
        return [self.fresh() for _ in range(length)]

    def passable_rooms(self) -> dict[int, int]:
        """A new variable for each room, which implies its guard."""
        variables = {room: self.fresh() for room in self.maze.rooms}
        for room, variable in variables.items():
            for guard in self.maze.guard[room]:
                self.add(-variable, guard)
        return variables

    def doors(self) -> dict[tuple[int, int], int]:
        return {door: self.fresh() for door in self.maze.doors}

    def either(self, *inputs: int) -> int:
        """A gate with both its directions."""
        gate = self.fresh()
        self.add(-gate, *inputs)
        self.clauses += [(gate, -literal) for literal in inputs]
        return gate

    def both(self, *inputs: int) -> int:
        return -self.either(*(-literal for literal in inputs))

    def differ(self, a: int, b: int) -> int:
        gate = self.fresh()
        self.clauses += [(-gate, a, b), (-gate, -a, -b), (gate, -a, b), (gate, a, -b)]
        return gate

    def disguise(self) -> None:
        dice = random.Random(0)
        own = list(range(self.maze.models + 1, self.variables + 1))
        dice.shuffle(own)
        name = [*range(self.maze.models + 1), *(dice.choice((v, -v)) for v in own)]
        self.clauses = [[name[v] if v > 0 else -name[-v] for v in c] for c in self.clauses]
        dice.shuffle(self.clauses)

    def dimacs(self) -> str:
        lines = (" ".join(map(str, [*clause, 0])) for clause in self.clauses)
        return "\n".join([f"p cnf {self.variables} {len(self.clauses)}", *lines, ""])


def pairwise(cnf: Formula, inputs: Iterable[int], limit: int) -> None:
    cnf.clauses += itertools.combinations([-literal for literal in inputs], limit + 1)


def sequential(cnf: Formula, inputs: Iterable[int], limit: int) -> None:
    before: list[int] = []
    for literal in inputs:
        counts = cnf.row(min(limit, len(before) + 1))
        for count in range(len(before) + 1):
            fewer = [-before[count - 1]] if count else []
            cnf.add(-literal, *fewer, *counts[count : count + 1])
        cnf.clauses += [(-old, new) for old, new in zip(before, counts, strict=False)]
        before = counts


def adder(cnf: Formula, inputs: Iterable[int], limit: int) -> None:
    """A binary sum, and a clause for each way of exceeding the limit."""
    column, bits = list(inputs), []
    while column:
        carries = []
        while len(column) > 1:
            a, b, *column = column
            total, carry = cnf.differ(a, b), cnf.both(a, b)
            if column:
                c = column.pop(0)
                total, carry = cnf.differ(total, c), cnf.either(carry, cnf.both(total, c))
            column.append(total)
            carries.append(carry)
        bits.append(column[0])
        column = carries
    for place, bit in enumerate(bits):
        if not limit >> place & 1:
            cnf.add(-bit, *(-bits[p] for p in range(place + 1, len(bits)) if limit >> p & 1))


def path(cnf: Formula, maze: Maze) -> None:
    """Doors from the entrance on, at most one into each room."""
    on_route, taken = cnf.passable_rooms(), cnf.doors()
    cnf.add(on_route[ENTRANCE])
    for room in maze.rooms:
        if room not in maze.last:
            cnf.add(-on_route[room], *(taken[room, door] for door in maze.onward[room]))
        ways_in = [taken[other, room] for other in maze.earlier[room]]
        cnf.clauses += [(-way, on_route[room]) for way in ways_in]
        sequential(cnf, ways_in, 0 if room == ENTRANCE else 1)


def path_back(cnf: Formula, maze: Maze) -> None:
    """Doors from an exit back, at most one out of each room."""
    on_route, taken = cnf.passable_rooms(), cnf.doors()
    cnf.add(*(on_route[room] for room in maze.last))
    for room in maze.rooms:
        if room != ENTRANCE:
            cnf.add(-on_route[room], *(taken[other, room] for other in maze.earlier[room]))
        ways_out = [taken[room, door] for door in maze.onward[room]]
        cnf.clauses += [(-way, on_route[room]) for way in ways_out]
        pairwise(cnf, ways_out, 1)


def flow(cnf: Formula, maze: Maze) -> None:
    """A room on the route has exactly one door in and one out, and no other has any."""
    on_route, taken = cnf.passable_rooms(), cnf.doors()
    cnf.add(on_route[ENTRANCE])
    for room in maze.rooms:
        ways_in = [taken[other, room] for other in maze.earlier[room]]
        ways_out = [taken[room, door] for door in maze.onward[room]]
        for ways, is_end in ((ways_in, room == ENTRANCE), (ways_out, room in maze.last)):
            pairwise(cnf, ways, 0 if is_end else 1)
            if not is_end:
                cnf.add(-on_route[room], *ways)
                cnf.clauses += [(-way, on_route[room]) for way in ways]


def steps(cnf: Formula, maze: Maze) -> None:
    """A variable for each room at each step, which asks for a next room."""
    layers = [cnf.passable_rooms() for _ in maze.rooms]
    cnf.add(layers[0][ENTRANCE])
    for layer, following in zip(layers, [*layers[1:], {}], strict=True):
        for room in set(maze.rooms) - maze.last:
            cnf.add(-layer[room], *(following[door] for door in maze.onward[room] if following))


def plan(cnf: Formula, maze: Maze) -> None:
    """As a planner would: one room at each step, which asks for a room before it."""
    layers = [cnf.passable_rooms() for _ in maze.rooms]
    cnf.add(*(layer[room] for layer in layers for room in maze.last))
    for before, layer in zip([{}, *layers], layers, strict=False):
        sequential(cnf, layer.values(), 1)
        for room in maze.rooms:
            if before or room != ENTRANCE:
                cnf.add(-layer[room], *(before[other] for other in maze.earlier[room] if before))


def circuit(cnf: Formula, maze: Maze) -> None:
    """Breadth-first search, unrolled into gates that have both their directions."""
    reached = {ENTRANCE: cnf.both(*maze.guard[ENTRANCE])}
    for _ in maze.rooms[1:]:
        ways = {
            room: [reached[other] for other in [room, *maze.earlier[room]] if other in reached] for room in maze.rooms
        }
        reached = {r: cnf.both(cnf.either(*w), *maze.guard[r]) for r, w in ways.items() if w}
    cnf.add(*(reached[room] for room in maze.last if room in reached))


def escapes(cnf: Formula, maze: Maze) -> None:
    """ "One gets out from here within so many doors", in gates that have one direction."""
    within: dict[int, int] = {}
    for _ in maze.rooms:
        sooner, within = within, cnf.passable_rooms()
        for room in set(maze.rooms) - maze.last:
            onward = cnf.fresh()
            cnf.add(-within[room], onward)
            cnf.add(-onward, *(sooner[other] for other in [room, *maze.onward[room]] if sooner))
    cnf.add(within[ENTRANCE])


def chosen_doors(cnf: Formula, maze: Maze) -> dict[tuple[int, int], int]:
    """Doors from the entrance on, which the caller must keep from forming a cycle."""
    on_route, taken = cnf.passable_rooms(), cnf.doors()
    cnf.add(on_route[ENTRANCE])
    for room in set(maze.rooms) - maze.last:
        cnf.add(-on_route[room], *(taken[room, door] for door in maze.onward[room]))
    cnf.clauses += [(-way, on_route[door]) for (_, door), way in taken.items()]
    return taken


def binary_ranks(cnf: Formula, maze: Maze) -> None:
    """A number for each room that falls along the route, compared from the highest bit."""
    rank = {room: cnf.row(len(maze.rooms).bit_length()) for room in maze.rooms}
    for (room, door), falls in chosen_doors(cnf, maze).items():
        for high, low in zip(rank[room], rank[door], strict=True):
            later = cnf.fresh()
            cnf.clauses += [(-falls, high, -low), (-falls, high, later), (-falls, -low, later)]
            falls = later
        cnf.add(-falls)


def ripple_ranks(cnf: Formula, maze: Maze) -> None:
    """A number that rises from the entrance, compared from the lowest bit by two-way gates."""
    reached = cnf.passable_rooms()
    rank = {room: cnf.row(len(maze.rooms).bit_length()) for room in maze.rooms}
    cnf.add(*(reached[room] for room in maze.last))
    for room in set(maze.rooms) - {ENTRANCE}:
        ways = []
        for other in maze.earlier[room]:
            is_less = cnf.either()
            for low, high in zip(rank[other], rank[room], strict=True):
                is_less = cnf.either(cnf.both(-low, high), cnf.both(-cnf.differ(low, high), is_less))
            ways.append(cnf.both(reached[other], is_less))
        cnf.add(-reached[room], *ways)


def unary_ranks(cnf: Formula, maze: Maze) -> None:
    """Variable k of a room says that its rank is over k."""
    over = {room: cnf.row(len(maze.rooms)) for room in maze.rooms}
    for ladder in over.values():
        cnf.clauses += [(-higher, lower) for lower, higher in itertools.pairwise(ladder)]
    for (room, door), way in chosen_doors(cnf, maze).items():
        cnf.add(-way, over[door][0])
        cnf.add(-way, -over[room][-1])
        cnf.clauses += [(-way, -a, b) for a, b in zip(over[room], over[door][1:], strict=False)]


def closure(cnf: Formula, maze: Maze) -> None:
    """A variable for each pair of rooms says that chosen doors lead from one to the other."""
    leads = {pair: cnf.fresh() for pair in itertools.product(maze.rooms, repeat=2)}
    cnf.clauses += [(-leads[room, room],) for room in maze.rooms]
    for (room, door), way in chosen_doors(cnf, maze).items():
        cnf.add(-way, leads[room, door])
        cnf.clauses += [(-way, -leads[start, room], leads[start, door]) for start in maze.rooms]


PATHS = [path, path_back, flow]
STEPS = [steps, plan, escapes, circuit]
ORDERS = [binary_ranks, ripple_ranks, unary_ranks, closure]
STYLES: dict[str, Callable[[Formula, Maze], None]]
STYLES = {style.__name__.replace("_", "-"): style for style in PATHS + STEPS + ORDERS}
COUNTERS = {counter.__name__: counter for counter in (sequential, pairwise, adder)}


def encode(script: str, style: str, counter: str = "sequential", disguise: bool = False) -> str:
    maze = Maze(script)
    cnf = Formula(maze)
    STYLES[style](cnf, maze)
    if maze.limit < maze.models:
        COUNTERS[counter](cnf, range(1, maze.models + 1), maze.limit)
    if disguise:
        cnf.disguise()
    return cnf.dimacs()


if __name__ == "__main__":
    style, counter, *_ = [word for word in sys.argv[1:] if word != "--disguise"] + ["sequential"]
    print(encode(sys.stdin.read(), style, counter, "--disguise" in sys.argv), end="")
