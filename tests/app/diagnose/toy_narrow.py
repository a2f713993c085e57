"""A tutorial-style SAT that shares nothing with satscope. Each fault can be switched on, in two variants."""
import math
import struct


def f32(x):
    return struct.unpack("f", struct.pack("f", x))[0]


def rotate(p, angle):
    c, s = math.cos(angle), math.sin(angle)
    return (c * p[0] - s * p[1], s * p[0] + c * p[1])


def dot(a, b):
    return a[0] * b[0] + a[1] * b[1]


def sub(a, b):
    return (a[0] - b[0], a[1] - b[1])


def mean(points):
    return (sum(p[0] for p in points) / len(points), sum(p[1] for p in points) / len(points))


def edges(points):
    return list(zip(points, points[1:] + points[:1]))


def area(points):
    return sum(p[0] * q[1] - p[1] * q[0] for p, q in edges(points)) / 2


def centroid(points):
    whole = area(points)
    if abs(whole) < 1e-9:
        return mean(points)
    return tuple(sum((p[i] + q[i]) * (p[0] * q[1] - p[1] * q[0]) for p, q in edges(points)) / (6 * whole)
                 for i in (0, 1))


def hull(points):
    def half(ordered):
        chain = []
        for p in ordered:
            while len(chain) > 1 and area([chain[-2], chain[-1], p]) <= 0:
                chain.pop()
            chain.append(p)
        return chain[:-1]
    return half(sorted(points)) + half(sorted(points, reverse=True))


def holds(outer, inner):
    if len(outer.points) < 3:
        return False
    sign = math.copysign(1, area(outer.points))
    return all(2 * sign * area([p, q, v]) > inner.radius * math.dist(p, q)
               for p, q in edges(outer.points) for v in inner.points)


class Collider:
    """A circle (one point), a segment (two) or a polygon, in the world."""

    def __init__(self, narrow, body, local, radius):
        self.body, self.local, self.radius = body, local, radius
        self.points = [narrow.place(body, p) for p in local]
        if "collider-size" in narrow.faults:
            self.radius = radius = radius * narrow.growth
        if "bounding-shape" in narrow.faults:
            self.points, self.radius = narrow.stand_in(self.points, radius)
            radius = self.radius
        xs, ys = zip(*self.points)
        self.box = [min(xs) - radius, min(ys) - radius, max(xs) + radius, max(ys) + radius]


class Narrow:
    def __init__(self, faults, variant, unit, single):
        self.faults, self.other, self.unit = faults, variant == 1, unit
        self.growth = 0.5 if self.other else 2
        self.round = f32 if single or "float-precision" in faults else float

    def place(self, body, p):
        x, y, angle = body.before if "stale-pose" in self.faults else (body.x, body.y, body.angle)
        p = (p[0] * body.scale[0], p[1] * body.scale[1])
        if "collider-size" in self.faults:
            p = (p[0] * self.growth, p[1] * self.growth)
        if "collider-offset" in self.faults and body.first and body.layer == 1:
            x, y = x + 0.75 * self.unit, y - 0.5 * self.unit
        if "collider-offset" in self.faults and body.layer == 2:
            x, y = x + body.shapes[0][1], y + body.shapes[0][1]
        if "truncated-coordinates" in self.faults:
            x, y = map(math.floor if self.other else int, (x, y))
        if "angle-units" in self.faults:
            angle = -angle if self.other else math.radians(angle)
        if "transform-order" in self.faults:
            p = rotate((p[0] + x, p[1] + y), angle)
        else:
            p = rotate(p, angle)
            p = (p[0] + x, p[1] + y)
        return (self.round(p[0]), self.round(p[1]))

    def stand_in(self, points, radius):
        if self.other:
            middle = mean(points)
            return [middle], radius + max(math.dist(middle, p) for p in points)
        xs, ys = zip(*points)
        left, right, low, high = min(xs) - radius, max(xs) + radius, min(ys) - radius, max(ys) + radius
        return [(left, low), (right, low), (right, high), (left, high)], 0

    def shortcut(self, a, b, n, depth):
        """What the faults that spoil a right answer make of it."""
        if "outline-only" in self.faults and (holds(a, b) or holds(b, a)):
            return None
        if "center-push" in self.faults:
            line = sub(*((mean if self.other else centroid)(shape.points) for shape in (b, a)))
            n = (line[0] / math.hypot(*line), line[1] / math.hypot(*line)) if any(line) else n
        reach = a.radius + b.radius
        if "circle-depth" in self.faults and reach:
            depth = reach if self.other else abs(reach - depth)
        if "circle-inside" in self.faults and depth > reach > 0 and not (a.radius and b.radius):
            return None if self.other else ((-n[0], -n[1]), reach)
        return n, depth

    def pieces(self, outline):
        """A concave outline is a fan about its first vertex."""
        if len(outline) < 4 or len(hull(outline)) >= len(set(outline)):
            return [outline]
        if "concave-as-convex" in self.faults:
            return [outline if self.other else hull(outline)]
        return [[outline[0], p, q] for p, q in zip(outline[1:], outline[2:])]

    def axes(self, shape):
        if len(shape.points) == 1:
            return []
        points, body = shape.points, shape.body
        if "unrotated-normals" in self.faults:
            points = [(p[0] * body.scale[0], p[1] * body.scale[1]) for p in shape.local]
        if "scaled-normals" in self.faults:
            points = shape.local
        sides = [sub(q, p) for p, q in edges(points)]
        if "missing-closing-edge" in self.faults and len(sides) > 2:
            sides.pop()
        if "edge-as-axis" in self.faults:
            return sides
        found = [(-e[1], e[0]) if self.other else (e[1], -e[0]) for e in sides]
        if "scaled-normals" in self.faults:
            sx, sy = body.scale if self.other else (1, 1)
            found = [rotate((n[0] * sx, n[1] * sy), body.angle) for n in found]
        if len(points) == 2 and "missing-segment-axis" not in self.faults:
            found.append(sides[0])
        return found

    def shadow(self, shape, axis):
        values = [self.round(dot(p, axis)) for p in shape.points]
        if "projection-from-zero" in self.faults and len(values) > 1:
            values.append(0)
        reach = shape.radius * math.hypot(*axis)
        return min(values) - reach, max(values) + reach

    def circles(self, a, b):
        d = sub(b.points[0], a.points[0])
        distance = math.hypot(*d)
        depth = a.radius + b.radius - distance
        if distance == 0:
            spoiled = (math.nan, math.nan) if self.other else (0, 0)
            return (spoiled if "coincident-centers" in self.faults else (1, 0)), depth
        return (d[0] / distance, d[1] / distance), depth

    def one_sided(self, a, b):
        best = None
        for owner, rest, sign in ((a, b, 1), (b, a, -1)):
            for p, q in edges(owner.points):
                size = math.dist(p, q) * (-1 if self.other else 1)
                n = ((q[1] - p[1]) / size, (p[0] - q[0]) / size)
                depth = dot(p, n) - min(dot(v, n) for v in rest.points)
                if best is None or depth < best[1]:
                    best = ((sign * n[0], sign * n[1]), depth)
        return best

    def least_overlap(self, a, b):
        owners = [b if self.other else a] if "one-polygon-axes" in self.faults and not a.radius + b.radius else [a, b]
        axes = [axis for owner in owners for axis in self.axes(owner)]
        for ball, rest in ((a, b), (b, a)):
            if ball.radius and "missing-circle-axis" not in self.faults:
                axes.append(sub(min(rest.points, key=lambda p: math.dist(p, ball.points[0])), ball.points[0]))
        best = None
        for axis in axes:
            size = math.hypot(*axis)
            if size == 0:
                if "zero-length-edge" in self.faults:
                    if not self.other:
                        return None
                    best = ((0, 0), 0) if not best or best[1] > 0 else best
                continue
            unit = (axis[0] / size, axis[1] / size)
            if "unnormalized-axis" not in self.faults:
                axis = unit
            (low_a, high_a), (low_b, high_b) = self.shadow(a, axis), self.shadow(b, axis)
            if "swapped-interval" in self.faults and (high_a < high_b if self.other else low_a > low_b):
                return None
            forward, backward = high_a - low_b, high_b - low_a
            depth = min(forward, backward)
            if "containment-overlap" in self.faults:
                depth = min(high_a, high_b) - max(low_a, low_b)
            reverse = backward < forward
            if "center-direction" in self.faults:
                middle = mean if self.other else centroid
                reverse = dot(sub(middle(b.points), middle(a.points)), axis) < 0
            if "unoriented-normal" in self.faults:
                reverse = False
            n = axis if self.other else unit
            if best is None or depth < best[1]:
                best = ((-n[0], -n[1]) if reverse else n, depth)
        return best

    def collide(self, a, b, reach):
        """(normal from a to b, depth), or None if they are further apart than `reach`."""
        if a.radius and b.radius:
            hit = self.circles(a, b)
        elif "winding" in self.faults and len(a.points) > 2 and len(b.points) > 2:
            hit = self.one_sided(a, b)
        else:
            hit = self.least_overlap(a, b)
        if hit is None:
            return None
        n, depth = hit
        if "epsilon-too-large" in self.faults:
            depth += 0.25 * self.unit
            if depth >= 0 and not self.other:
                depth = max(0, depth - 0.25 * self.unit)
        if depth < -reach:
            return None
        return self.shortcut(a, b, (-n[0], -n[1]) if "flipped-normal" in self.faults else n, depth)
