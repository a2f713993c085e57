"""SAT as the tutorials write it, with bugs on request: tutorial_sat.py [BUG or STYLE]...

It shares nothing with satscope's own faults. Where they make one choice (which perpendicular, which
tie wins, < or <=), it makes the other or offers both.
"""
import json
import math
import struct
import sys

ON = set(sys.argv[1:])


def real(x):
    return struct.unpack("f", struct.pack("f", x))[0] if "float32" in ON else x


def dot(p, q):
    return real(real(p[0] * q[0]) + real(p[1] * q[1]))


def minus(p, q):
    return real(p[0] - q[0]), real(p[1] - q[1])


def unit(v):
    size = real(math.hypot(*v))
    if size == 0 and "divides-by-zero" not in ON:
        return (0.0, 0.0)
    return real(v[0] / size), real(v[1] / size)


def parts(shape):
    points = shape.get("vertices") or ([shape["center"]] if "center" in shape else [shape["a"], shape["b"]])
    return [(real(x), real(y)) for x, y in points], real(shape.get("radius", 0))


def edges(points):
    pairs = list(zip(points, points[1:] + points[:1])) if len(points) > 1 else []
    if "open-loop" in ON and len(points) > 2:
        pairs.pop()
    return [(p, q) for p, q in pairs if p != q or ON & {"zero-axis", "divides-by-zero"}]


def axis_of(p, q):
    dx, dy = minus(q, p)
    axis = (dx, dy) if "edge-direction" in ON else (dy, -dx) if "right-perp" in ON else (-dy, dx)
    return axis if "raw-axes" in ON else unit(axis)


def shadow(points, radius, axis):
    values = [dot(p, axis) for p in points]
    if len(points) == 1:
        return real(values[0] - radius), real(values[0] + radius)
    low = min(values + [0]) if "from-zero" in ON else min(values)
    high = max(values + [5e-324]) if ON & {"from-zero", "min-value"} else max(values)
    return low, high


def mean(points):
    return sum(p[0] for p in points) / len(points), sum(p[1] for p in points) / len(points)


def axes_for(a, b):
    axes = [axis_of(p, q) for p, q in ([] if "only-b" in ON and len(b) > 1 else edges(a))]
    axes += [axis_of(p, q) for p, q in ([] if "only-a" in ON and len(a) > 1 else edges(b))]
    if "merges-axes" in ON:
        axes = [axis for points in (a, b) for axis in one_for_each_slope(axis_of(p, q) for p, q in edges(points))]
    for own, other in (a, b), (b, a):
        if len(own) == 1 and "no-circle-axis" not in ON:
            nearest = min(other, key=lambda p: math.dist(p, own[0]))
            axes += [unit(minus(own[0], nearest))] if nearest != own[0] else []
        if len(own) == 2 and "no-segment-axis" not in ON:
            axes.append(unit(minus(own[1], own[0])))
    return axes


def one_for_each_slope(axes):
    return list({round(y / x, 6) if x else math.inf: (x, y) for x, y in axes}.values())


def two_circles(a, b, reach):
    apart = minus(b, a)
    size = math.hypot(*apart)
    if size > reach + (0.05 if "fat-epsilon" in ON else 0):
        return None
    if size == 0:
        return ([math.nan, math.nan] if "nan-center" in ON else [1, 0]), reach
    return unit(apart), max(reach - size, 0)


def one_sided(a, b):
    best = None
    for own, other, sign in (a, b, 1), (b, a, -1):
        for p, q in edges(own):
            normal = axis_of(p, q)
            depth = -min(dot(minus(v, p), normal) for v in other)
            if depth < 0:
                return None
            if best is None or depth < best[1]:
                best = (sign * normal[0], sign * normal[1]), depth
    return best


def apart_on_axis(min_a, max_a, min_b, max_b):
    if "max-for-min" in ON:
        return max_a < max_b or max_b < min_a
    if "no-equal-case" in ON:
        return not (min_a < min_b <= max_a or min_b < min_a <= max_b)
    if "same-test-twice" in ON:
        return max_a < min_b or min_b > max_a
    slack = 0.05 if "fat-epsilon" in ON else -0.1 if "needs-depth" in ON else 0
    overlap = min(max_a - min_b, max_b - min_a)
    return overlap <= -slack if "strict" in ON else overlap < -slack


def collide(a, radius_a, b, radius_b):
    if len(a) == len(b) == 1:
        return two_circles(a[0], b[0], radius_a + radius_b)
    if "one-sided" in ON and min(len(a), len(b)) > 2:
        return one_sided(a, b)
    best = None
    for index, axis in enumerate(axes_for(a, b)):
        (min_a, max_a), (min_b, max_b) = shadow(a, radius_a, axis), shadow(b, radius_b, axis)
        if "swaps-b" in ON:
            min_b, max_b = max_b, min_b
        if apart_on_axis(min_a, max_a, min_b, max_b):
            return None
        forward, backward = real(max_a - min_b), real(max_b - min_a)
        depth = min(max_a, max_b) - max(min_a, min_b) if "common-part" in ON else min(forward, backward)
        if "by-minima" in ON:
            depth = forward if min_a < min_b else backward
        turn = dot(minus(mean(b), mean(a)), axis) < 0 if "by-centers" in ON else backward <= forward
        if "second-pass" in ON and index >= len(edges(a)):
            turn = not turn
        if best is None or depth <= best[1]:
            best = (-axis[0], -axis[1]) if turn and "never-turns" not in ON else axis, max(depth, 0)
    return best


def is_convex(points):
    ring = [p for p, q in zip(points, points[1:] + points[:1]) if p != q]
    turns = [(q[0] - p[0]) * (r[1] - q[1]) - (q[1] - p[1]) * (r[0] - q[0])
             for p, q, r in zip(ring, ring[1:] + ring[:1], ring[2:] + ring[:2])]
    return min(turns) >= 0 or max(turns) <= 0


def answer(a, b):
    known = {"polygon"} if "polygons-only" in ON else {"polygon", "circle", "segment"}
    if any(s["type"] not in known for s in (a, b)):
        return {"skip": True}
    if "takes-concave" not in ON and not all(is_convex(s["vertices"]) for s in (a, b) if "vertices" in s):
        return {"skip": True}
    found = collide(*parts(a), *parts(b))
    if found is None or "verdict-only" in ON:
        return {"colliding": found is not None}
    (x, y), depth = found
    sign = -1 if "backwards" in ON else 1
    return {"colliding": True, "normal": [sign * x, sign * y], "depth": depth}


if __name__ == "__main__":
    for line in sys.stdin:
        query = json.loads(line)
        print(json.dumps({"id": query["id"], **answer(query["a"], query["b"])}), flush=True)
