"""A tile platformer that shares no code with satscope, with right movers and mistaken ones.

Usage: toy_platformer.py FOLDER JOB...  Job N is recorded to FOLDER/N.jsonl. A job is a list of options, such as
"fault=wrong-axis,gives=velocity,metres,seed=3". It plays in pixels with y down, and is converted as it is written.
"""
import json
import random
import sys

TILE, WIDTH, HEIGHT, GRAVITY = 32, 20, 28, 0.5
LEVEL = ["##############",
         "#............#",
         "#............#",
         "#............#",
         "#.........##.#",
         "#..---.#.....#",
         "#......#.....#",
         "##############"]


class Box:
    def __init__(self, x, y, w, h, one_way=False):
        self.x, self.y, self.w, self.h, self.one_way, self.speed = x, y, w, h, one_way, 0

    def overlap(self, other):
        x = min(self.x + self.w, other.x + other.w) - max(self.x, other.x)
        y = min(self.y + self.h, other.y + other.h) - max(self.y, other.y)
        return (x, y) if x > 1e-9 and y > 1e-9 else None


class Game:
    def __init__(self, options):
        self.options, self.fault = options, options.get("fault")
        self.random = random.Random(options.get("seed", "1"))
        self.tiles = [Box(x * TILE, y * TILE, TILE, 8 if c == "-" else TILE, c == "-")
                      for y, row in enumerate(LEVEL) for x, c in enumerate(row) if c != "."]
        self.player = Box(41, 180, WIDTH, HEIGHT)
        self.lift = None
        if "lift" in options:
            self.lift = Box(40, 100, 96, 12)
            self.lift.speed, self.player.x, self.player.y = 1.25, 100, 60
            self.tiles.append(self.lift)
        self.vx = self.vy = 0
        self.floor = self.landed = None
        self.remainder = [0, 0]

    def tested(self):
        p, skin = self.player, float(self.options.get("skin", 0))
        if self.fault == "collider-offset":
            return Box(p.x + 7, p.y + 5, p.w, p.h)
        grown = 4 if self.fault == "collider-size" else skin
        return Box(p.x - grown, p.y - grown, p.w + 2 * grown, p.h + 2 * grown)

    def catches(self, ledge, feet_before, dy):
        if self.fault == "one-way-snap":
            return dy > 0
        if self.fault == "one-way-fall":
            return dy > 0 and feet_before < ledge.y
        return dy > 0 and feet_before <= ledge.y + 1e-9

    def hits(self, dy=0):
        box = self.tested()
        return [t for t in self.tiles if box.overlap(t) and (not t.one_way or self.catches(t, box.y + box.h - dy, dy))]

    def put_back_x(self, dx):
        for tile in self.hits():
            box = self.tested()
            if not box.overlap(tile):
                continue
            rise = box.y + box.h - tile.y
            if "steps" in self.options and self.floor and rise <= 10:
                self.player.y -= rise
            else:
                self.player.x += tile.x - box.x - box.w if dx > 0 else tile.x + tile.w - box.x

    def put_back_y(self, dy):
        for tile in self.hits(dy):
            box = self.tested()
            if box.overlap(tile):
                self.player.y += tile.y - box.y - box.h if dy > 0 else tile.y + tile.h - box.y
                self.land(tile if dy > 0 else None)

    def land(self, tile):
        self.landed = tile
        self.vy = self.vy if self.fault == "velocity-kept" and tile else 0

    def move_x(self, dx):
        self.player.x += dx
        if self.fault == "move-undone" and self.hits():
            self.player.x -= dx
        elif dx:
            self.put_back_x(dx)

    def move_y(self, dy):
        self.player.y += dy
        if dy:
            self.put_back_y(dy)

    def move_both(self, dx, dy):
        self.player.x += dx
        self.player.y += dy
        if self.fault == "wrong-axis":
            self.put_back_y(dy)
            return self.put_back_x(dx)
        for tile in reversed(self.hits(dy)):
            if not (overlap := self.player.overlap(tile)):
                continue
            if overlap[0] < overlap[1] and not tile.one_way:
                self.player.x += overlap[0] if self.player.x > tile.x else -overlap[0]
            else:
                is_above = self.player.y < tile.y
                self.player.y += -overlap[1] if is_above else overlap[1]
                self.land(tile if is_above else None)

    def whole(self, axis, amount):
        if "whole" not in self.options:
            return amount
        self.remainder[axis] += amount
        pixels = round(self.remainder[axis])
        self.remainder[axis] -= pixels
        return pixels

    def step(self, frame):
        if self.lift:
            self.lift.speed *= -1 if frame % 60 == 0 else 1
            self.lift.x += self.lift.speed
            if self.floor is self.lift and self.fault != "not-carried":
                self.move_x(self.lift.speed)
        elif frame % 45 == 1:
            speed = 0.35 if self.fault == "ghost-seam" else 4.3
            self.vx = self.random.choice([-speed, speed, speed, 0])
        jumps = self.floor and not self.lift and self.fault != "ghost-seam" and self.random.random() < 0.03
        self.vy = -self.random.uniform(7, 11) if jumps else min(self.vy + GRAVITY, 12)
        asked = [self.vx, self.vy]
        dx, dy = self.whole(0, self.vx), self.whole(1, self.vy)
        self.landed = None
        if self.fault in ("wrong-axis", "ghost-seam"):
            self.move_both(dx, dy)
        elif "y-first" in self.options:
            self.move_y(dy)
            self.move_x(dx)
        else:
            self.move_x(dx)
            self.move_y(dy)
        self.floor = self.landed
        if self.player.y < -TILE or self.player.y > 9 * TILE or ("respawns" in self.options and frame % 200 == 0):
            self.player.x, self.player.y, self.vy = 41, 180, 0
        return asked


def record(options, out):
    game = Game(options)
    if "steps" in options:
        game.tiles.append(Box(96, 7 * TILE - 8, 48, 8))
    scale, flip = (1 / TILE, -1) if "metres" in options else (1, 1)

    def point(x, y):
        return [x * scale, y * scale * flip]

    def body(name, box, kind):
        corners = [point(0, 0), point(box.w, 0), point(box.w, box.h), point(0, box.h)]
        fields = {"id": name, "type": kind, "position": point(box.x, box.y),
                  "shapes": [{"type": "polygon", "vertices": corners}]}
        return fields | ({"one_way": [0, -flip]} if box.one_way and "undeclared" not in options else {})

    print(json.dumps({"satscope_capture": 1, "y_axis": "down" if flip > 0 else "up"}), file=out)
    level = [body("lift", t, "kinematic") if t is game.lift else body(i, t, "static") for i, t in enumerate(game.tiles)]
    print(json.dumps({"frame": 0, "bodies": level + [body("player", game.player, "kinematic")]}), file=out)
    for frame in range(1, int(options.get("frames", 1200))):
        asked = game.step(frame)
        player = {"id": "player", "position": point(game.player.x, game.player.y)}
        gives = options.get("gives", "move")
        if gives != "poses":
            player[gives] = point(*asked) if gives == "move" else point(60 * game.vx, 60 * game.vy)
        lift = [{"id": "lift", "position": point(game.lift.x, game.lift.y)}] if game.lift else []
        print(json.dumps({"frame": frame, "dt": 1 / 60, "bodies": [player] + lift}), file=out)


for index, job in enumerate(sys.argv[2:]):
    with open(f"{sys.argv[1]}/{index}.jsonl", "w", encoding="utf-8") as file:
        record(dict(option.partition("=")[::2] for option in job.split(",")), file)
