import json, math, sys

def axes(ring):
    for p, q in zip(ring, ring[1:] + ring[:1]):
        dx, dy = q[0] - p[0], q[1] - p[1]
        size = math.hypot(dx, dy)
        if size > 0:  # a repeated vertex gives no axis
            yield dy / size, -dx / size
            yield dx / size, dy / size  # if it is flat

def project(ring, axis):
    dots = [x * axis[0] + y * axis[1] for x, y in ring]
    return min(dots), max(dots)

def sat(a, b):
    depth, normal = math.inf, None
    for x, y in [*axes(a), *axes(b), (1, 0), (0, 1)]:
        min_a, max_a = project(a, (x, y))
        min_b, max_b = project(b, (x, y))
        forward, back = max_a - min_b, max_b - min_a
        if min(forward, back) < 0:
            return {"colliding": False}
        if min(forward, back) < depth:
            depth = min(forward, back)
            normal = (x, y) if forward < back else (-x, -y)
    return dict(colliding=True, normal=normal, depth=depth)

for line in sys.stdin:
    query = json.loads(line)
    a, b = query["a"], query["b"]
    answer = {"skip": True}
    if a["type"] == b["type"] == "polygon":
        answer = sat(a["vertices"], b["vertices"])
    answer["id"] = query["id"]
    print(json.dumps(answer), flush=True)
