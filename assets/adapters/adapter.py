# satscope check -- python3 adapter.py
# Call your own code from these functions. Return None for whatever it does
# not support, and leave out any number that it does not give. For more than
# pairs, add --ask pairs,rays,sweeps,moves before the --.
#
# A point is [x, y]. A shape is one of these:
#   {"type": "polygon", "vertices": [...]}; a box also has "min" and "max"
#   {"type": "circle", "center": ..., "radius": ...}
#   {"type": "segment", "a": ..., "b": ...}; a "capsule" also has "radius"
import json
import math
import sys


def collide(a, b):
    """True or False, or {"colliding", "normal" (from A to B), "depth"}."""
    # For boxes: if "min" in a and "min" in b: return your_test(a["min"], ...)
    # This sample knows only circles.
    if a["type"] != "circle" or b["type"] != "circle":
        return None
    dx, dy = b["center"][0] - a["center"][0], b["center"][1] - a["center"][1]
    apart = math.hypot(dx, dy)
    depth = a["radius"] + b["radius"] - apart
    normal = [dx / apart, dy / apart] if apart else [1, 0]
    return {"colliding": depth >= 0, "normal": normal, "depth": depth}


def cast_ray(start, end, shape):
    """True or False, or {"hit", "fraction" (0 to 1), "point", "normal"}."""
    return None  # your ray test


def cast_endless_ray(start, direction, shape):
    """The same. The fraction counts lengths of the direction."""
    return None  # your endless ray test


def sweep(a, move, b):
    """{"toi": when A, moving by `move`, first meets B: 0 to 1, or None}."""
    return None  # your swept test


def move_and_slide(a, move, obstacles):
    """[dx, dy]: how far A gets. An obstacle is a shape, which may have
    "one_way": a direction toward its solid side."""
    return None  # your mover


for line in sys.stdin:
    query = json.loads(line)
    a, b, ray = query.get("a"), query.get("b"), query.get("ray")
    if ray and "to" in ray:
        key, answer = "hit", cast_ray(ray["from"], ray["to"], b)
    elif ray:
        key, answer = "hit", cast_endless_ray(ray["from"], ray["direction"], b)
    elif "move" in query:
        key, answer = "moved", move_and_slide(a, query["move"], query["obstacles"])
    elif "motion" in query:
        key, answer = "toi", sweep(a, query["motion"]["a"]["translation"], b)
    else:
        key, answer = "colliding", collide(a, b)
    if not isinstance(answer, dict):
        answer = {"skip": True} if answer is None else {key: answer}
    print(json.dumps({"id": query["id"], **answer}), flush=True)
