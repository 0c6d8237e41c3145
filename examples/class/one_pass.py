"""Right, and fast enough for every case: one pass over the tree, without recursion."""

import sys

words = iter(sys.stdin.read().split())
# The rooms in preorder: model, type, and the number of rooms up to here.
rooms: list[tuple[int, int, int]] = []
has_exit: list[bool] = []
config: list[int] = []
models = 0


def read_tree() -> None:
    rooms.clear()
    has_exit.clear()
    doors = [(-1, 1)]
    while doors:
        parent, depth = doors.pop()
        model = int(next(words))
        if model == 0:
            has_exit[parent] = True
        else:
            doors += [(len(rooms), depth + 1)] * 2
            rooms.append((model, int(next(words)), depth))
            has_exit.append(False)


def ways_out(limit: int) -> list[tuple[int, list[int]]]:
    """The length and the flips of every route that needs at most `limit` flips."""
    found = []
    route: list[tuple[int, bool]] = []  # For each room: its model or 0, and whether it needs a flip.
    wishes = {True: [0] * (models + 1), False: [0] * (models + 1)}
    flips: list[int] = []
    for (model, kind, depth), is_last in zip(rooms, has_exit, strict=True):
        while len(route) >= depth:
            left, flipped = route.pop()
            wishes[flipped][left] -= 1
            if flipped and wishes[True][left] == 0:
                flips.pop()
        if len(route) < depth - 1:
            continue
        model, flip = (0, False) if kind == 1 else (model, config[model - 1] != (kind == 2))
        is_new = flip and wishes[True][model] == 0
        if wishes[not flip][model] > 0 or (is_new and len(flips) == limit):
            continue
        if is_new:
            flips.append(model)
        wishes[flip][model] += 1
        route.append((model, flip))
        if is_last:
            found.append((depth, sorted(flips)))
    return found


for word in words:
    if word == "tree":
        models = int(next(words))
        read_tree()
    elif word == "config":
        config = [int(next(words)) for _ in range(models)]
    elif word == "check":
        lengths = [length for length, _ in ways_out(0)]
        print(f"exit {min(lengths)}" if lengths else "trapped")
    elif word == "hack":
        hacks = [[len(flips), *flips] for _, flips in ways_out(2)]
        print(*["flip", *min(hacks)] if hacks else ["impossible"])
