"""Prints the tables of docs/performance.md. Start it with benches/run, and run nothing else meanwhile."""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import alone
import race
import refutations
from bench import Bench

PARTS: dict[str, Callable[[Bench], None]] = {
    "families": race.on_families,
    "public": race.on_public,
    "sat": refutations.compare,
    "seeds": alone.seeds,
    "trees": alone.trees,
    "forms": alone.forms,
    "corridor": alone.corridor,
    "many": alone.many,
    "steiner": alone.steiner,
}


def existing(text: str) -> Path:
    path = Path(text).resolve()
    if not path.exists():
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    return path


def positive(text: str) -> float:
    if not float(text) > 0:
        raise argparse.ArgumentTypeError("it must be more than 0")
    return float(text)


def main() -> None:
    parser = argparse.ArgumentParser(prog="benches/run", description=__doc__)
    option = parser.add_argument
    option("--only", action="append", choices=list(PARTS), help="run this part; may be repeated")
    option("--public", type=existing, metavar="DIR", help="a folder of files named scp*, kcsp* and data.N")
    option("--seed", type=int, default=1, help="the first seed (default 1)")
    option("--seeds", type=int, default=20, metavar="N", help="how many the part `seeds` tries (default 20)")
    option("--peer-limit", type=positive, default=30.0, metavar="SECONDS", help="for each peer (default 30)")
    option("--steiner-limit", type=positive, default=60.0, metavar="SECONDS", help="for each cover (default 60)")
    option("--promet", type=existing, required=True, help="benches/run sets it from PROMET, or builds it")
    option("--varisat", type=existing, help="an existing build of benches/varisat.rs")
    options = vars(parser.parse_args())
    if options["seeds"] < 1:
        parser.error("--seeds must be at least 1")
    parts = options.pop("only") or PARTS
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(**options, scratch=Path(scratch))
        for part in parts:
            start = time.perf_counter()
            PARTS[part](bench)
            print(f"({part} took {time.perf_counter() - start:.0f} s)", file=sys.stderr)


if __name__ == "__main__":
    main()
