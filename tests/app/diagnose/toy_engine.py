"""A small game engine, written apart from satscope's, that records captures for `diagnose` to be tried on.

Usage: toy_engine.py FOLDER JOB...   writes FOLDER/0.jsonl, FOLDER/1.jsonl and so on.
A job is a scene and its options, such as drift,fault=winding,variant=1,pixels,omit=depth+velocity.
"""
import json
import math
import random
import sys

from toy_narrow import Collider, Narrow, dot
from toy_scenes import SCENES

DT = 1 / 60


def boxes_meet(a, b, reach=0):
    return a[0] <= b[2] + reach and b[0] <= a[2] + reach and a[1] <= b[3] + reach and b[1] <= a[3] + reach


class Engine:
    def __init__(self, options):
        self.options = options
        self.fault, self.variant = options.get("fault"), int(options.get("variant", 0))
        self.unit = 32 if "pixels" in options else 1  # pixels also have y down
        self.up = -1 if "pixels" in options else 1
        self.narrow = Narrow(options.get("fault", "").split("+"), self.variant, self.unit, "single" in options)
        self.omitted = options.get("omit", "").split("+")
        self.reach = 0.05 * self.unit if "speculative" in options else 0
        self.cell = 2 * self.unit
        self.random = random.Random(int(options.get("seed", 1)))
        self.bodies, self.gravity, self.responds, self.frames = [], 10, True, 120
        self.script = lambda frame: None
        self.rays = []

    def refresh(self, body, frame):
        body.colliders = [(index, Collider(self.narrow, body, piece, radius))
                          for index, (outline, radius) in enumerate(body.shapes)
                          for piece in self.narrow.pieces(outline)]
        boxes = [collider.box for _, collider in body.colliders]
        box = [pick(b[i] for b in boxes) for i, pick in enumerate((min, min, max, max))]
        if self.fault == "stale-aabb" and frame > 0:
            if self.variant == 0 or (self.variant == 2 and frame % 10):
                return
            if self.variant == 1:  # it follows the body, but does not turn with it
                box = [side + (body.x, body.y)[i % 2] for i, side in enumerate(body.first_box)]
        if frame == 0:
            body.first_box = [side - (body.x, body.y)[i % 2] for i, side in enumerate(box)]
        body.box = box

    def is_candidate(self, a, b):
        if not (a.moves() or b.moves()) or not (a.layer & b.mask and b.layer & a.mask):
            return False
        if self.fault == "center-cell-only":
            apart = max(abs(p // self.cell - q // self.cell) for p, q in ((a.x, b.x), (a.y, b.y)))
            if apart > self.variant:
                return False
        if "brute" in self.options:
            return True
        return boxes_meet(a.box, b.box, self.reach + (0.3 * self.unit if self.fault == "epsilon-too-large" else 0))

    def mend_seam(self, tile, mover, normal, depth):
        """Tiles stand in a row, so only their tops are exposed."""
        if not tile.body.tile or abs(normal[0]) < 1e-6 or self.fault == "ghost-seam":
            return normal, depth
        if self.variant == 0:
            return None
        up = (0, self.up)
        return up, self.narrow.shadow(tile, up)[1] - self.narrow.shadow(mover, up)[0]

    def detect(self):
        contacts = []
        for i, a in enumerate(self.bodies):
            for b in self.bodies[i + 1:]:
                if not self.is_candidate(a, b):
                    continue
                if "skips_next" in self.options and b is self.bodies[i + 1]:
                    continue
                if self.fault == "first-hit-only" and contacts and contacts[-1][0] is a:
                    break
                for shape_a, one in a.colliders:
                    for shape_b, other in b.colliders:
                        hit = self.narrow.collide(one, other, self.reach)
                        hit = hit and self.mend_seam(one, other, *hit)
                        if hit:
                            contacts.append((a, b, shape_a, shape_b, *hit))
        return contacts

    def cast(self, start, travel):
        """By slabs, against the bodies' boxes."""
        hits = []
        for body in self.bodies:
            enter, leave = -math.inf, math.inf
            for axis in (0, 1):
                low, high = body.box[axis] - start[axis], body.box[axis + 2] - start[axis]
                if travel[axis]:
                    near, far = sorted((low / travel[axis], high / travel[axis]))
                    enter, leave = max(enter, near), min(leave, far)
                elif low > 0 or high < 0 or self.fault == "ray-parallel":
                    leave = -math.inf
            if 0 <= enter <= leave and (enter <= 1 or self.fault == "ray-unbounded"):
                hits.append((enter, body.id))
        ray = {"from": start, "to": [s + t for s, t in zip(start, travel)], "hit": None}
        if hits:
            ray["fraction"], ray["hit"] = hits[0] if self.fault == "ray-not-nearest" else min(hits)
        return self.keep(ray)

    def solve(self, contacts):
        contacts = [c for c in contacts if not c[0].sensor and not c[1].sensor and c[0].give() + c[1].give()]
        overcorrects = self.fault == "overcorrection"
        targets = []
        for a, b, _, _, n, depth in contacts:
            closing = dot((a.vx - b.vx, a.vy - b.vy), n)
            bounce = max(a.bounce, b.bounce) * closing if closing > self.unit else 0
            target = bounce if depth >= 0 else depth / DT
            targets.append(max(depth, 0) / DT if overcorrects and self.variant == 1 else target)
        for _ in range(30):
            for (a, b, _, _, n, _), target in zip(contacts, targets):
                impulse = max(0, target + dot((a.vx - b.vx, a.vy - b.vy), n)) / (a.give() + b.give())
                a.kick(n, -impulse)
                b.kick(n, impulse)
        for a, b, _, _, n, depth in contacts:
            push = 0.2 * max(depth - 0.01 * self.unit, 0)
            if overcorrects:  # clear of the contact, by way of the velocity, or by each body the whole way
                push = (depth + 1e-4 * self.unit, 0, 2 * depth)[self.variant]
            a.shift(n, -push / (a.give() + b.give()))
            b.shift(n, push / (a.give() + b.give()))

    def advance(self, body):
        """A fast ball moves in short hops, and bounces off the scenery on the way."""
        radius = body.shapes[0][1]
        swept = radius and self.responds and self.fault != "tunneling" and not body.sensor
        hops = 1 + int(math.hypot(body.vx, body.vy) * DT / radius) if swept else 1
        for _ in range(hops):
            body.x, body.y = body.x + body.vx * DT / hops, body.y + body.vy * DT / hops
            for wall in self.bodies if hops > 1 else []:
                if wall.type == "static" and not wall.sensor and wall.layer & body.mask:
                    ball = Collider(self.narrow, body, *body.shapes[0])
                    hit = boxes_meet(wall.box, ball.box) and self.narrow.collide(wall.colliders[0][1], ball, 0)
                    if hit:
                        body.kick(hit[0], (1 + body.bounce) * max(0, -dot((body.vx, body.vy), hit[0])))
        body.angle += body.spin * DT
        body.x, body.y = self.narrow.round(body.x), self.narrow.round(body.y)

    def keep(self, fields):
        return {key: value for key, value in fields.items() if key not in self.omitted}

    def line(self, frame, contacts):
        bodies = [self.keep(body.record(frame == 0)) for body in self.bodies if frame == 0 or body.type != "static"]
        listed = []
        for a, b, shape_a, shape_b, n, depth in contacts:
            if (a.sensor or b.sensor) and "sensors" in self.omitted:
                continue
            sign = -1 if "b_to_a" in self.options else 1
            fields = {"a": a.id, "b": b.id, "normal": [sign * n[0], sign * n[1]], "depth": depth}
            if "shapes_met" not in self.omitted:
                fields.update(shape_a=shape_a, shape_b=shape_b)
            listed.append(self.keep(fields))
        rays = {"rays": [self.cast(*ray) for ray in self.rays]} if self.rays else {}
        text = json.dumps(self.keep({"frame": frame, "dt": DT, "bodies": bodies, "contacts": listed} | rays))
        if "decimals" in self.options:
            text = json.dumps(json.loads(text, parse_float=lambda x: round(float(x), int(self.options["decimals"]))))
        return text

    def run(self):
        header = {"satscope_capture": 1, "y_axis": "up" if self.up > 0 else "down", "cell_size": self.cell,
                  "normal": "b_to_a" if "b_to_a" in self.options else "a_to_b", "margin": self.reach}
        if "poses" in self.options:
            header["poses"] = self.options["poses"]
        yield json.dumps(self.keep(header) | {"normal": header["normal"]})
        for frame in range(int(self.options.get("frames", self.frames))):
            self.script(frame)
            for body in self.bodies:
                if frame == 0 or body.type != "static":
                    self.refresh(body, frame)
            contacts = self.detect()
            if "late" not in self.options:
                yield self.line(frame, contacts)
            for a, b, _, _, n, depth in contacts if "shoves" in self.options else []:
                a.shift(n, -depth / (a.give() + b.give()))
                b.shift(n, depth / (a.give() + b.give()))
            for body in self.bodies:
                body.before = (body.x, body.y, body.angle)
                body.vy -= self.up * self.gravity * self.unit * DT * body.give()
            if self.responds:
                self.solve(contacts)
            for body in self.bodies:
                if body.moves():
                    self.advance(body)
            if "late" in self.options:
                yield self.line(frame, contacts)
            for body in self.bodies:
                body.teleported = False


def main(folder, *jobs):
    for index, job in enumerate(jobs):
        scene, *words = job.split(",")
        engine = Engine(dict(word.partition("=")[::2] for word in words))
        SCENES[scene](engine)
        with open(f"{folder}/{index}.jsonl", "w") as file:
            file.writelines(line + "\n" for line in engine.run())


if __name__ == "__main__":
    main(*sys.argv[1:])
