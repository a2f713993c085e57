"""The toy engine's bodies and scenes. Scenes are laid out in metres with y up, and converted."""
import math


class Body:
    def __init__(self, engine, shapes, x, y, vx=0, vy=0, **fields):
        unit, up = engine.unit, engine.up
        self.id = f"b{len(engine.bodies)}" if "named" in engine.options else len(engine.bodies) + 1
        self.shapes = [([(px * unit, py * unit * up) for px, py in outline[:1] + outline[1:][::up]], radius * unit)
                       for outline, radius in shapes]
        far = float(engine.options.get("far", 0))
        self.x, self.y, self.vx, self.vy = (x + far) * unit, (y + far) * unit * up, vx * unit, vy * unit * up
        self.type, self.angle, self.spin, self.scale, self.bounce = "dynamic", 0, 0, (1, 1), 0
        self.layer, self.mask = 1, 1
        self.sensor = self.asleep = self.teleported = self.tile = False
        self.__dict__.update(fields)
        self.first, self.before = not engine.bodies, (self.x, self.y, self.angle)
        engine.bodies.append(self)

    def moves(self):
        return self.type != "static" and not self.asleep

    def give(self):
        return 1 if self.type == "dynamic" and not self.asleep else 0

    def kick(self, n, impulse):
        self.vx, self.vy = self.vx + n[0] * impulse * self.give(), self.vy + n[1] * impulse * self.give()

    def shift(self, n, distance):
        self.x, self.y = self.x + n[0] * distance * self.give(), self.y + n[1] * distance * self.give()

    def record(self, whole):
        fields = {"id": self.id, "position": [self.x, self.y], "angle": self.angle, "velocity": [self.vx, self.vy],
                  "aabb": self.box, "asleep": self.asleep}
        if self.teleported:
            fields["teleported"] = True
        if whole:
            fields.update(type=self.type, scale=self.scale, layer=self.layer, mask=self.mask, sensor=self.sensor,
                          shapes=[shape_record(*shape) for shape in self.shapes])
        return fields


def shape_record(outline, radius):
    if len(outline) == 1:
        return {"type": "circle", "center": outline[0], "radius": radius}
    if len(outline) == 2:
        return {"type": "segment", "a": outline[0], "b": outline[1]}
    return {"type": "polygon", "vertices": outline}


def box(w, h, x=0, y=0):
    return [(x - w, y - h), (x + w, y - h), (x + w, y + h), (x - w, y + h)], 0


def ball(radius):
    return [(0, 0)], radius


def blob(random):
    sides = random.randint(3, 6)
    wide = random.uniform(0.4, 2)
    tall = wide * random.uniform(0.4, 1)
    turns = [(i + random.uniform(-0.3, 0.3)) * 2 * math.pi / sides for i in range(sides)]
    return [(wide * math.cos(t), tall * math.sin(t)) for t in turns], 0


def arena(engine):
    """Large and small shapes are put down anew in each frame, so that many lie one inside another."""
    engine.gravity, engine.responds, engine.frames = 0, False, 60
    random = engine.random
    shapes = (box(2, 1.5), blob(random), blob(random), box(0.3, 0.2), ball(0.3), ball(0.5))
    if "wedges" in engine.options:
        shapes = [([(-1, -1), (2 + i, -1), (-1, 1)], 0) for i in range(3)] + [box(0.5, 0.5)] * 3
    for shape in shapes:
        Body(engine, [shape], 0, 0)
    if "enemies" in engine.options:  # of several sizes, which meet only the other side
        engine.bodies.clear()
        for i in range(8):
            Body(engine, [ball(0.4 + i / 10)], 0, 0, layer=2 - i % 2, mask=1 + i % 2)

    def scatter(_):
        for body in engine.bodies:
            body.x, body.y = (random.uniform(-3, 3) * engine.unit for _ in "xy")
            body.angle, body.teleported = random.uniform(0, 6), True
    engine.script = scatter


def sight(engine):
    """Rays are cast among crates. Some run along an axis."""
    engine.gravity, engine.responds, engine.frames = 0, False, 60
    random = engine.random
    for i in range(16):
        Body(engine, [box(random.uniform(0.3, 1), random.uniform(0.3, 1))], i % 4 * 3, i // 4 * 3, type="static")

    def aim(_):
        engine.rays = []
        for turn in (random.uniform(0, 7), random.uniform(0, 7), random.randrange(4) * math.pi / 2):
            start = [1.5 + 3 * random.randrange(3), random.uniform(0, 9)][::random.choice((1, -1))]
            engine.rays.append((start, [round(6 * math.cos(turn), 9), round(6 * math.sin(turn), 9)]))
    engine.script = aim


def drift(engine):
    """Shapes of every kind glide and spin through one another, and nothing responds."""
    engine.gravity, engine.responds, engine.frames = 0, False, 20
    random, fault = engine.random, engine.fault
    for i in range(10):
        outline, radius = blob(random)
        if i % 4 == 3:
            outline, radius = ball(random.uniform(0.4, 1))
        elif i % 4 == 1 and fault in (None, "winding"):
            outline.reverse()
        elif i % 4 == 1 and fault == "zero-length-edge":
            outline.append(outline[0])
        elif i % 4 == 2 and fault in (None, "concave-as-convex"):
            outline = [(-0.5, -0.5), (-0.5, 1.5), (-1, 1.5), (-1, -1), (1.5, -1), (1.5, -0.5)]
        scale = (random.uniform(0.6, 1.8), 1) if not radius and fault in (None, "scaled-normals") else (1, 1)
        x, y = random.uniform(-2, 6), random.uniform(-2, 6)
        Body(engine, [(outline, radius)], x, y, 3 * (2 - x) + random.uniform(-4, 4), 3 * (2 - y) + random.uniform(-4, 4),
             angle=random.uniform(0, 6), spin=random.uniform(-4, 4), scale=scale)
    for i in range(2):
        Body(engine, [ball(0.5 + i / 4)], 9, 9, vx=i)
        Body(engine, [([(0, 0), (1, 0)], 0)], 1.5 * i, -6, vx=-2 * i)

    def turn_back(frame):
        for body in engine.bodies if frame and frame % 40 == 0 else []:
            body.vx, body.vy = -body.vx, -body.vy
    engine.script = turn_back


def sticks(engine):
    """Level segments slide along three lines."""
    engine.gravity, engine.responds, engine.frames = 0, False, 20
    for i in range(9):
        Body(engine, [([(0, 0), (1, 0)], 0)], 1.75 * (i // 3), i % 3 / 2, vx=engine.random.uniform(-4, 4))


def pile(engine):
    """Shapes fall on a floor, and the engine responds to whatever it finds."""
    engine.frames = 90
    random = engine.random
    Body(engine, [box(8, 0.5)], 0, -0.5, type="static")
    for i in range(8):
        shape = ball(0.5) if i % 4 == 3 else blob(random)
        Body(engine, [shape], 2.5 * (i % 4) - 4 + random.uniform(-0.5, 0.5), 1.8 + 2.6 * (i // 4),
             angle=random.uniform(0, 6))


def stack(engine):
    engine.frames = 240
    Body(engine, [box(5, 0.5)], 0, -0.5, type="static")
    for i in range(5):
        Body(engine, [box(0.5, 0.5)], 0.03 * (i % 2), 0.52 + 1.02 * i)


def tiles(engine):
    for i in range(12):
        Body(engine, [box(0.5, 0.5)], i, -0.5, type="static", tile=True)
    Body(engine, [box(0.4, 0.4)], 0.413, 0.385, vx=0.5)
    Body(engine, [ball(0.3)], 4, 0.3, vx=2)


def shots(engine):
    """Fast balls bounce round a room, and past a thin wall that stands in it."""
    engine.gravity, engine.frames = 0, 60
    for w, h, x, y in ((12, 1, 0, -6), (12, 1, 0, 6), (1, 5, -11, 0), (1, 5, 11, 0), (0.03, 2, 0, 0)):
        Body(engine, [box(w, h)], x, y, type="static")
    for i, (y, vy) in enumerate(((0, 0), (2.2, 0), (-3, 31), (1, -47))):
        Body(engine, [ball(0.1)], -7.3, y, vx=70 + 7 * i, vy=vy, bounce=1, layer=2 << i, mask=1)
    for wall in engine.bodies[:5]:
        wall.mask = 255


def level(engine):
    """A little of everything that a healthy game does."""
    engine.frames = 200
    Body(engine, [box(20, 0.5)], 0, -0.5, type="static")
    Body(engine, [box(0.05, 3)], 0, 2.5, type="static")
    Body(engine, [box(1, 0.05)], -3, 2, type="static", sensor=True)
    Body(engine, [ball(0.3)], -3, 5, bounce=0.7)
    Body(engine, [box(1, 0.2), box(0.2, 0.6, -0.8, 0.8)], -7, 1)
    Body(engine, [box(0.3, 0.3)], -6.8, 3)
    Body(engine, [box(0.5, 0.5)], -1.5, 3, layer=2, mask=2)
    sleepers = [Body(engine, [box(0.5, 0.5)], 9, 0.5 + i) for i in range(3)]
    jumper = Body(engine, [box(0.3, 0.3)], 2, 0.3, vx=-1)
    lift = Body(engine, [box(1, 0.1)], 14, 1, type="kinematic")
    Body(engine, [box(0.4, 0.4)], 14, 1.5)

    def script(frame):
        lift.vy = engine.unit * (0.2 if frame % 8 < 4 else -0.2)
        for body in sleepers:
            body.asleep = frame > 60
        if frame == 150:
            jumper.x, jumper.teleported = jumper.x - 1.2 * engine.unit, True
    engine.script = script


SCENES = {scene.__name__: scene for scene in (arena, sticks, sight, drift, pile, stack, tiles, shots, level)}
