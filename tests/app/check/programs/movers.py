"""Movers as games write them, sharing no code with satscope. The argument names one; the rest are its options."""
import json
import math
import sys

NAME, OPTIONS = sys.argv[1], sys.argv[2:]


def bounds(shape):
    if shape["type"] != "polygon":
        raise NotImplementedError
    xs, ys = zip(*shape["vertices"])
    return [min(xs), min(ys)], [max(xs), max(ys)]


class Body:
    def __init__(self, query):
        self.start, high = bounds(query["a"])
        self.at = list(self.start)
        self.size = [high[0] - self.at[0], high[1] - self.at[1]]
        self.tiles = []
        for tile in query["obstacles"]:
            low, high = bounds(tile)
            side = tile.get("one_way", [0, 0])[1] if "ledges" in OPTIONS else 0
            above = self.at[1] >= high[1] if side > 0 else self.at[1] + self.size[1] <= low[1]
            if not side or above:
                self.tiles.append((low, high))

    def overlap(self, tile, i):
        return min(self.at[i] + self.size[i] - tile[0][i], tile[1][i] - self.at[i])

    def hits(self):
        return (t for t in self.tiles if self.overlap(t, 0) > 1e-9 and self.overlap(t, 1) > 1e-9)

    def place(self, tile, i, step, skin=0):
        if step:
            self.at[i] = tile[0][i] - self.size[i] - skin if step > 0 else tile[1][i] + skin


AXES = (1, 0) if "y-first" in OPTIONS else (0, 1)


def steps(move, longest):
    count = max(1, math.ceil(max(map(abs, move)) / longest))
    return [[move[0] / count, move[1] / count]] * count


def place_by_axes(body, move, skin=0):
    for i in AXES:
        body.at[i] += move[i]
        for tile in body.hits():
            body.place(tile, i, move[i], skin)


def small_steps(body, move):
    for step in steps(move, 4):
        place_by_axes(body, step, 0.05 if "skin" in OPTIONS else 0)


def pixels(body, move):
    for i in AXES:
        for _ in range(abs(round(move[i]))):
            body.at[i] += math.copysign(1, move[i])
            if any(body.hits()):
                body.at[i] -= math.copysign(1, move[i])
                break


def undo(body, move):
    for i in AXES:
        body.at[i] += move[i]
        if any(body.hits()):
            body.at[i] -= move[i]


def fine_undo(body, move):
    for step in steps(move, 1):
        undo(body, step)


def both_axes(body, move):
    body.at = [body.at[0] + move[0], body.at[1] + move[1]]
    for i in 1, 0:
        for tile in body.hits():
            body.place(tile, i, move[i])


def push_out(body, move):
    for step in steps(move, 5):
        body.at = [body.at[0] + step[0], body.at[1] + step[1]]
        if "largest-first" in OPTIONS:
            def area(t):
                return math.prod(max(0, min(body.at[i] + body.size[i], t[1][i]) - max(body.at[i], t[0][i])) for i in AXES)
            body.tiles.sort(key=area, reverse=True)
        for tile in body.hits():
            i = int(body.overlap(tile, 1) <= body.overlap(tile, 0))
            body.place(tile, i, tile[0][i] + tile[1][i] - 2 * body.at[i] - body.size[i])


def int_rect(body, move):
    body.tiles = [([int(v) for v in low], [int(v) for v in high]) for low, high in body.tiles]
    ends = [int(body.at[i] + move[i]) for i in (0, 1)]
    body.at = [int(v) for v in body.at]
    small_steps(body, [ends[0] - body.at[0], ends[1] - body.at[1]])


def feet_for_corner(body, move):
    body.at[1] -= body.size[1]
    small_steps(body, move)
    body.at[1] += body.size[1]


def no_left_wall(body, move):
    for step in steps(move, 4):
        if step[0] < 0:
            body.at[0] += step[0]
        place_by_axes(body, [max(step[0], 0), step[1]])


def no_walls(body, move):
    body.at = [body.at[0] + move[0], body.at[1] + move[1]]


for line in sys.stdin:
    query = json.loads(line)
    try:
        body = Body(query)
        globals()[NAME](body, query["move"])
        answer = {"moved": [body.at[0] - body.start[0], body.at[1] - body.start[1]]}
    except NotImplementedError:
        if "crashes" in OPTIONS:
            raise
        answer = {"skip": True}
    print(json.dumps({"id": query["id"], **answer}), flush=True)
