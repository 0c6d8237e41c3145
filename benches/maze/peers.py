"""The best hack without promet: `peers.py cadical|rc2|clingo|cpsat FILE` prints its answer line.

Each peer first finds a hack of the fewest flips. All then share one way to reach the smallest list.
The file must be one that families.py wrote.
"""

import itertools
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from families import EXIT, FREE, Room

Hack = list[int]
# A hack of the fewest flips that obeys these flip literals and flips one of these models.
Search = Callable[[Sequence[int], Sequence[int]], Hack | None]
Start = tuple[Hack, Search] | None


class Problem:
    def __init__(self, path: str) -> None:
        header, *rows, _, task = Path(path).read_text().splitlines()
        self.models = int(header.split()[2])
        self.limit = self.models if task.endswith("any") else 2
        fields = (map(int, row.split()) for row in rows)
        self.rooms = [Room((FREE, m, -m)[kind - 1], (a, b)) for _, m, kind, a, b in fields]
        self.flips = list(range(1, self.models + 1))

    def clauses(self) -> tuple[list[list[int]], int]:
        """The escape clauses, with a simple path if there may be cycles, and the last variable."""
        last = self.models + len(self.rooms)
        acyclic = all(door == EXIT or door > n for n, room in enumerate(self.rooms, 1) for door in room.doors)
        clauses = [[self.models + 1]]
        entering: dict[int, list[int]] = {}
        for number, room in enumerate(self.rooms, 1):
            here = self.models + number
            if room.guard != FREE:
                clauses.append([-here, room.guard])
            if EXIT in room.doors:
                continue
            onward = [self.models + door for door in set(room.doors) if door not in (1, number)]
            if not acyclic:
                for taken, there in enumerate(onward, last + 1):
                    entering.setdefault(there, []).append(taken)
                    clauses += [[-taken, here], [-taken, there]]
                onward, last = list(range(last + 1, last + 1 + len(onward))), last + len(onward)
            clauses.append([-here, *onward])
        clauses += [[-a, -b] for doors in entering.values() for a, b in itertools.combinations(doors, 2)]
        return clauses, last


class Cadical:
    """CaDiCaL with the clauses loaded, and a totalizer that grows on demand."""

    def __init__(self, problem: Problem, clauses: list[list[int]], last: int) -> None:
        from pysat.solvers import Cadical195

        self.problem, self.last, self.solver = problem, last, Cadical195(bootstrap_with=clauses)

    def solve(self, assumptions: Sequence[int]) -> Hack | None:
        if not self.solver.solve(assumptions):
            return None
        return [flip for flip in self.solver.get_model()[: self.problem.models] if flip > 0]

    def fewest(self, low: int, high: int) -> Start:
        from pysat.card import ITotalizer

        counter = ITotalizer(self.problem.flips, max(high, 1), self.last)
        self.solver.append_formula(counter.cnf.clauses)
        self.last = max(self.last, counter.top_id)
        for size in range(low, high + 1):
            bound = [-output for output in counter.rhs[size : size + 1]]
            if (hack := self.solve(bound)) is not None:
                self.solver.append_formula([[literal] for literal in bound])
                return hack, self.search
        return None

    def search(self, fixed: Sequence[int], window: Sequence[int]) -> Hack | None:
        self.last += 1
        self.solver.add_clause([*window, -self.last])
        return self.solve([*fixed, self.last])


def cadical(problem: Problem) -> Start:
    solver = Cadical(problem, *problem.clauses())
    if problem.limit < problem.models:
        return solver.fewest(0, problem.limit)
    some = solver.solve([])
    return None if some is None else solver.fewest(0, len(some))


def rc2(problem: Problem) -> Start:
    from pysat.examples.rc2 import RC2
    from pysat.formula import WCNF

    (clauses, last), formula = problem.clauses(), WCNF()
    formula.extend(clauses)
    formula.extend([[-flip] for flip in problem.flips], weights=[1] * problem.models)
    optimiser = RC2(formula, solver="g4", exhaust=True, minz=True)
    if optimiser.compute() is None or optimiser.cost > problem.limit:
        return None
    return Cadical(problem, clauses, last).fewest(optimiser.cost, optimiser.cost)


def clingo(problem: Problem) -> Start:
    from clingo import Control

    control: Any = Control(["--sign-def=neg", "--opt-strategy=bb"])
    with control.backend() as program:
        # Atoms are numbered from 1, so atom m is "flip model m" and a guard is a literal as it stands.
        flips = [program.add_atom() for _ in problem.flips]
        out = [0] + [program.add_atom() for _ in problem.rooms]
        program.add_rule(flips, choice=True)
        for number, room in enumerate(problem.rooms, 1):
            for door in set(room.doors):
                program.add_rule([out[number]], [literal for literal in (room.guard, out[door]) if literal])
        program.add_rule([], [-out[1]])
        weighted = [(flip, 1) for flip in flips]
        program.add_minimize(0, weighted)
        if problem.limit < problem.models:
            program.add_weight_rule([], problem.limit + 1, weighted)

    def last_model(assumptions: Sequence[int]) -> Hack | None:
        hack = None
        with control.solve(assumptions, yield_=True) as models:
            for model in models:
                hack = [flip for flip in flips if model.is_true(flip)]
        return hack

    def search(fixed: Sequence[int], window: Sequence[int]) -> Hack | None:
        with control.backend() as program:
            hit = program.add_atom()
            for flip in window:
                program.add_rule([hit], [flip])
        return last_model([*fixed, hit])

    if (best := last_model([])) is None:
        return None
    control.configuration.solve.opt_mode, control.configuration.solve.models = "ignore", "1"
    with control.backend() as program:
        program.add_weight_rule([], len(best) + 1, weighted)
    return best, search


def cpsat(problem: Problem) -> Start:
    from ortools.sat.python import cp_model

    clauses, last = problem.clauses()
    base: Any = cp_model.CpModel()
    literals = {number: base.new_bool_var("") for number in range(1, last + 1)}
    literals |= {-number: ~variable for number, variable in literals.items()}
    for clause in clauses:
        base.add_bool_or(literals[number] for number in clause)
    size = sum(literals[flip] for flip in problem.flips)
    base.add(size <= problem.limit)

    def solve(model: Any) -> Hack | None:
        solver: Any = cp_model.CpSolver()
        solver.parameters.num_workers = 2
        if solver.solve(model) == cp_model.INFEASIBLE:
            return None
        return [flip for flip in problem.flips if solver.value(literals[flip])]

    def search(fixed: Sequence[int], window: Sequence[int]) -> Hack | None:
        model = base.clone()
        model.add_bool_and(literals[number] for number in fixed)
        model.add_bool_or(literals[flip] for flip in window)
        return solve(model)

    base.minimize(size)
    if (best := solve(base)) is None:
        return None
    base.clear_objective()
    base.add(size == len(best))
    return best, search


def smallest_list(hack: Hack, search: Search) -> Hack:
    """Bisects for each position in turn; `fixed` settles every model below the one at hand."""
    fixed: list[int] = []
    for position in range(len(hack)):
        while open_models := range(len(fixed) + 1, hack[position]):
            window = open_models[: (len(open_models) + 1) // 2]
            if (better := search(fixed, window)) is None:
                fixed += [-model for model in window]
            else:
                hack = better
        fixed.append(hack[position])
    return hack


PEERS: dict[str, Callable[[Problem], Start]] = {"cadical": cadical, "rc2": rc2, "clingo": clingo, "cpsat": cpsat}

if __name__ == "__main__":
    start = PEERS[sys.argv[1]](Problem(sys.argv[2]))
    if start is None:
        print("impossible")
    else:
        print("flip", len(start[0]), *smallest_list(*start))
