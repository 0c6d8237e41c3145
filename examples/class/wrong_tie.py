"""Wrong: it tries the pairs of models in the wrong order. It also recurses, and tries every pair."""

import sys
from typing import NamedTuple


class Room(NamedTuple):
    model: int
    kind: int
    doors: "list[Room | None]"


words = iter(sys.stdin.read().split())


def read_room() -> Room | None:
    model = int(next(words))
    return Room(model, int(next(words)), [read_room(), read_room()]) if model else None


def distance(room: Room | None, flips: list[int]) -> float:
    if room is None:
        return 0
    is_open = config[room.model - 1] != (room.model in flips)
    if room.kind != 1 and is_open != (room.kind == 2):
        return float("inf")
    return 1 + min(distance(door, flips) for door in room.doors)


def hack() -> str:
    singles = [[model] for model in range(1, models + 1)]
    pairs = [[a, b] for b in range(1, models + 1) for a in range(1, b)]
    for flips in [[], *singles, *pairs]:
        if distance(entrance, flips) < float("inf"):
            return " ".join(map(str, ["flip", len(flips), *flips]))
    return "impossible"


for word in words:
    if word == "tree":
        models = int(next(words))
        entrance = read_room()
    elif word == "config":
        config: list[bool] = [next(words) == "1" for _ in range(models)]
    elif word == "check":
        rooms = distance(entrance, [])
        print(f"exit {rooms}" if rooms < float("inf") else "trapped")
    elif word == "hack":
        print(hack())
