# satscope check -- python3 adapter.py
import json, math, sys

def collide(a, b):
    """Call your own test here. Return None for shapes that it does not support.

    A polygon is {"type": "polygon", "vertices": [[x, y], ...]}. The normal is a unit vector from A
    to B; leave out "normal" and "depth" if you have none. This sample knows only circles.
    """
    if a["type"] != "circle" or b["type"] != "circle":
        return None
    dx, dy = b["center"][0] - a["center"][0], b["center"][1] - a["center"][1]
    apart = math.hypot(dx, dy)
    depth = a["radius"] + b["radius"] - apart
    return {"colliding": depth >= 0, "normal": [dx / apart, dy / apart] if apart else [1, 0], "depth": depth}

for line in sys.stdin:
    query = json.loads(line)
    answer = collide(query["a"], query["b"]) or {"skip": True}
    print(json.dumps({"id": query["id"], **answer}), flush=True)
