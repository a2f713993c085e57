"""Circles, boxes and rays, as small games write them. Its argument names a slip."""
import json
import math
import sys

SLIP = sys.argv[1] if len(sys.argv) > 1 else ""
MISS = {"colliding": False}


def contact(x, y, depth):
    return {"colliding": True, "normal": [x, y], "depth": depth}


def circles(a, b):
    dx, dy = b["center"][0] - a["center"][0], b["center"][1] - a["center"][1]
    reach = a["radius"] + b["radius"]
    if SLIP == "x-for-y":
        dy = b["center"][0] - a["center"][1]
    if SLIP == "far-offset":
        return {"colliding": math.hypot(dx - 3, dy - 2) < reach}
    if math.hypot(dx, dy) >= reach:
        return MISS
    if SLIP == "offset-in-push":
        dx, dy = dx + 0.5, dy - 0.25
    distance = math.hypot(dx, dy)
    if distance == 0:
        return contact(1, 0, a["radius"] if SLIP == "one-radius" else reach)
    return contact(dx / distance, dy / distance, abs(reach - distance))


def box_and_circle(box, circle, sign):
    (x, y), (left, low), (right, high) = circle["center"], box["min"], box["max"]
    if SLIP == "zero-at-corner" and x in (left, right) and y in (low, high):
        return MISS
    dx, dy = x - min(max(x, left), right), y - min(max(y, low), high)
    distance = math.hypot(dx, dy)
    if distance >= circle["radius"]:
        return MISS
    if distance > 0:
        sign = 1 if SLIP == "either-order" else sign
        return contact(sign * dx / distance, sign * dy / distance, circle["radius"] - distance)
    sunk, nx, ny = min((x - left, -1, 0), (right - x, 1, 0), (y - low, 0, -1), (high - y, 0, 1))
    sign = -1 if SLIP == "either-order" else sign
    return contact(sign * nx, sign * ny, circle["radius"] + sunk)


def ray_and_circle(start, travel, circle):
    to_center = [c - s for c, s in zip(circle["center"], start)]
    along = sum(c * t for c, t in zip(to_center, travel)) / sum(t * t for t in travel)
    if SLIP != "endless":
        along = min(max(along, 0), 1)
    elif 0 in travel:  # as code that works with slopes does, in two different ways
        return {"hit": travel[0] == 0 and abs(to_center[1]) < circle["radius"]}
    return {"hit": math.dist(to_center, [along * t for t in travel]) <= circle["radius"]}


def ray_and_box(start, travel, box):
    hits = []
    for axis in (0, 1):
        for side in (box["min"], box["max"]) if travel[axis] else ():
            fraction = (side[axis] - start[axis]) / travel[axis]
            point = [s + fraction * t for s, t in zip(start, travel)]
            if 0 <= fraction <= 1 and box["min"][1 - axis] <= point[1 - axis] <= box["max"][1 - axis]:
                hits.append((math.hypot(*point) if SLIP == "from-origin" else fraction, fraction))
    return {"hit": True, "fraction": min(hits)[1]} if hits else {"hit": False}


def ray_and_segment(start, travel, segment):
    (ax, ay), (bx, by) = segment["a"], segment["b"]
    ex, ey, dx, dy = bx - ax, by - ay, ax - start[0], ay - start[1]
    turn = travel[0] * ey - travel[1] * ex
    along = [(dx * y - dy * x) / turn for x, y in ((ex, ey), travel)] if turn else [-1]
    return {"hit": all(0 <= share <= 1 for share in along)}


def answer(query):
    b = query["b"]
    if "ray" in query:
        start = query["ray"]["from"]
        travel = [t - s for t, s in zip(query["ray"]["to"], start)]
        return {"polygon": ray_and_box, "circle": ray_and_circle, "segment": ray_and_segment}[b["type"]](start, travel, b)
    a = query["a"]
    if "min" in a:
        return {"skip": True} if "min" in b else box_and_circle(a, b, 1)
    return box_and_circle(b, a, -1) if "min" in b else circles(a, b)


for line in sys.stdin:
    query = json.loads(line)
    print(json.dumps({"id": query["id"]} | answer(query)), flush=True)
