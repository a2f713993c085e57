import json, math, sys

def axes(ring):
    for (x, y), (u, v) in zip(ring, ring[1:] + ring[:1]):
        size = math.hypot(u - x, v - y)
        if size > 0:  # a repeated vertex gives no axis
            yield (v - y) / size, (x - u) / size
            yield (u - x) / size, (v - y) / size  # for a flat polygon

def project(ring, axis):
    dots = [x * axis[0] + y * axis[1] for x, y in ring]
    return min(dots), max(dots)

def sat(a, b):
    depth, normal = math.inf, None
    for axis in [*axes(a), *axes(b), (1, 0), (0, 1)]:
        (min_a, max_a), (min_b, max_b) = project(a, axis), project(b, axis)
        forward, back = max_a - min_b, max_b - min_a
        if min(forward, back) < 0:
            return {"colliding": False}
        if min(forward, back) < depth:
            depth = min(forward, back)
            normal = axis if forward < back else (-axis[0], -axis[1])
    return {"colliding": True, "normal": normal, "depth": depth}

for line in sys.stdin:
    query = json.loads(line)
    a, b = query["a"], query["b"]
    polygons = a["type"] == b["type"] == "polygon"
    answer = sat(a["vertices"], b["vertices"]) if polygons else {"skip": True}
    print(json.dumps({"id": query["id"], **answer}), flush=True)
