"""Records a pygame game for satscope. Save it beside your game as satscope_pygame.py.

    from satscope_pygame import Recorder
    recorder = Recorder("run.jsonl")        # with seconds=10, it keeps only those until F9 or save()
    recorder.frame(player, walls)           # at the end of each frame: what moves, and what stops it

Then run `satscope diagnose run.jsonl`, or watch with `satscope run.jsonl --follow`.
To have more causes named, call recorder.move(player, dx, dy) with each move that the game asks for.
"""
from __future__ import annotations

import json
import math
import numbers
import os
import warnings
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Dict, Tuple

import pygame

Box = Tuple[float, float, float, float]  # left, top, width, height
Fields = Dict[str, Any]

# A thing's roles are the bits of its layer.
SOLID, MOVER, SENSOR, LEDGE = 1, 2, 4, 8
BOX_ATTRIBUTES = ("hitbox", "hit_box", "hit_rect", "collision_rect", "rect")
ONE_FRAME_FIELDS = ("move", "teleported")


class Recorder:
    """Writes a capture to `path`.

    seconds: keep only the last so many in memory, and write them on `key` or save().
    fps: gives the length of a frame, where frame() is told no `dt`.
    box: the attribute that holds an object's collision rect, if it is none of BOX_ATTRIBUTES.
    circles: an object with a `radius` is a circle, as for pygame.sprite.collide_circle.
    margin: a gap or overlap that the game keeps on purpose, in pixels.
    """

    def __init__(self, path: str | os.PathLike[str] = "run.jsonl", *, seconds: float | None = None,
                 key: int | None = pygame.K_F9, fps: float = 60, box: str | None = None,
                 circles: bool = False, margin: float = 0) -> None:
        header = {"satscope_capture": 1, "y_axis": "down", "poses": "final", "barriers": "all", "margin": margin}
        self._tape = _Tape(path, header, seconds)
        self._key = key if seconds is not None else None
        self._key_was_down = False
        self._dt = 1 / fps
        self._attributes = ((box,) if box else ()) + BOX_ATTRIBUTES
        self._circles = circles
        self._bodies: dict[object, _Body] = {}
        self._last_id = 0
        self._told: list[tuple[Any, str, Any]] = []

    def frame(self, movers: Any = (), solids: Any = (), *, one_way: Any = (), sensors: Any = (),
              scroll: Sequence[float] = (0, 0), dt: float | None = None) -> None:
        """Records where everything ended this frame. Whatever is no longer passed is removed.

        Each argument is a Rect, an (x, y, w, h), an object with a rect, or any nesting of Groups, lists
        and dicts of them. Solids and `one_way` ledges stop movers; movers pass one another, unless they
        are also among the solids. In a game that scrolls by shifting its rects, `scroll` is the camera's
        place in the level. `dt` is in seconds.
        """
        bodies: dict[object, _Body] = {}
        for role, things in ((MOVER, movers), (SOLID, solids), (LEDGE, one_way), (SENSOR, sensors)):
            for key, name, thing, (x, y, w, h) in self._find(things, (role,)):
                box = (x + scroll[0], y + scroll[1], w, h)
                if math.isfinite(sum(box)):
                    bodies.setdefault(key, _Body(thing, name, box)).roles |= role
                else:
                    warnings.warn("satscope: a rect is not finite, and is left out", stacklevel=2)
        self._identify(bodies)
        fields = {body.id: self._fields_of(body) for body in bodies.values()}
        self._add_told(bodies, fields)
        self._bodies = bodies
        self._tape.add(fields, self._dt if dt is None else float(dt))
        self._poll_key()

    def move(self, thing: Any, dx: float, dy: float, velocity: Sequence[float] | None = None) -> None:
        """Tells how far the game wants `thing` to go in this frame, before collisions. Calls add up.

        `thing` may also be its key in a dict that frame() is given. `velocity` is in pixels a second.
        """
        self._told.append((thing, "move", [float(dx), float(dy)]))
        if velocity is not None:
            self._told.append((thing, "velocity", [float(velocity[0]), float(velocity[1])]))

    def teleported(self, thing: Any) -> None:
        """Tells that `thing` was put in its place in this frame, as by a respawn or a door."""
        self._told.append((thing, "teleported", True))

    def save(self, path: str | os.PathLike[str] | None = None) -> None:
        """Writes the seconds that are kept. Without `seconds` all is written already."""
        self._tape.save(path)

    def close(self) -> None:
        self._tape.close()

    def _find(self, things: Any, place: tuple[Any, ...]) -> Iterator[tuple[object, str, Any, Box]]:
        """Yields each thing with the key by which it is known from frame to frame, its name and its box."""
        name = place[-1] if isinstance(place[-1], str) else ""
        if (box := _as_box(things)) is not None:
            yield place if name else id(things), name, things, box
        elif (box := self._box_of(things)) is not None:
            own_name = getattr(things, "name", None)
            yield id(things), name or (own_name if isinstance(own_name, str) else type(things).__name__), things, box
        elif isinstance(things, Mapping):
            for key, thing in things.items():
                yield from self._find(thing, place + (key,))
        elif things is None or isinstance(things, (pygame.Surface, str, numbers.Real)):
            return  # such as the image in an (image, rect) pair
        elif isinstance(things, Iterable):
            for thing in things:
                yield from self._find(thing, place + (None,))
        else:
            raise TypeError(f"satscope: a {type(things).__name__} has none of {', '.join(self._attributes)}; "
                            "name its rect with Recorder(box=...)")

    def _box_of(self, thing: Any) -> Box | None:
        for attribute in self._attributes:
            value = getattr(thing, attribute, None)
            if value is not None and (box := _as_box(value() if callable(value) else value)) is not None:
                return box
        return None

    def _identify(self, bodies: dict[object, _Body]) -> None:
        """Gives each body its id. A bare rect that was built anew takes over from the one that it replaces."""
        gone: dict[tuple[int, Box], list[_Body]] = defaultdict(list)
        for key, old in self._bodies.items():
            if key in bodies:
                bodies[key].follow(old)
            elif _as_box(old.thing) is not None:
                gone[old.roles, old.box].append(old)
        rebuilt = [body for body in bodies.values() if not body.id and _as_box(body.thing) is not None]
        for body in rebuilt:
            if same := gone.get((body.roles, body.box)):
                body.follow(same.pop())
        left = [old for same in gone.values() for old in same]
        pairs = [(old, body) for body in rebuilt if not body.id for old in left if old.may_become(body)]
        taken = set()
        for old, body in sorted(pairs, key=lambda pair: math.dist(pair[0].box, pair[1].box)):
            if not body.id and old.id not in taken:
                body.follow(old)
                taken.add(old.id)
        for body in bodies.values():
            if not body.id:
                self._last_id += 1
                body.id = self._last_id

    def _fields_of(self, body: _Body) -> Fields:
        if body.fields:
            return body.fields
        x, y, w, h = body.box
        shape: Fields = {"type": "polygon", "vertices": [[0, 0], [w, 0], [w, h], [0, h]]}
        if self._circles and hasattr(body.thing, "radius"):
            shape = {"type": "circle", "center": [w / 2, h / 2], "radius": float(body.thing.radius)}
        if body.roles & LEDGE:
            shape["one_way"] = [0, -1]
        is_mover = body.roles & MOVER
        body.fields = {
            "name": body.name.encode("utf-8", "replace").decode(),  # JSON readers refuse a lone surrogate
            "type": "kinematic" if is_mover or body.has_moved else "static",
            "position": [x, y],
            "layer": body.roles,
            "mask": (SOLID | LEDGE | SENSOR if is_mover else 0) | (MOVER if body.roles != MOVER else 0),
            "sensor": bool(body.roles & SENSOR),
            "shapes": [shape],
        }
        return body.fields

    def _add_told(self, bodies: dict[object, _Body], fields: dict[int, Fields]) -> None:
        told, self._told = self._told, []
        if not told:
            return
        ids: dict[object, int] = {}
        for body in (*self._bodies.values(), *bodies.values()):
            ids[body.name] = ids[id(body.thing)] = body.id
        movers = [body for body in bodies.values() if body.roles & MOVER]
        for body in movers:
            ids.update((id(getattr(body.thing, name)), body.id) for name in self._attributes
                       if _as_box(getattr(body.thing, name, None)) is not None)
        for thing, field, value in told:
            found = ids.get(thing if isinstance(thing, str) else id(thing))
            if found is None and len(movers) == 1 and _as_box(thing) is not None:
                found = movers[0].id  # a rect that was built and dropped within the frame
            if found is None or found not in fields or (field != "teleported" and not math.isfinite(sum(value))):
                continue
            if field == "move":
                value = [a + b for a, b in zip(value, fields[found].get("move", (0, 0)))]
            fields[found] = {**fields[found], field: value}

    def _poll_key(self) -> None:
        # Polled, so that the game still gets every event.
        down = self._key is not None and pygame.display.get_init() and pygame.key.get_pressed()[self._key]
        if down and not self._key_was_down:
            self.save()
        self._key_was_down = bool(down)


def _as_box(value: Any) -> Box | None:
    if isinstance(value, (pygame.Rect, getattr(pygame, "FRect", pygame.Rect))):
        return value.x, value.y, value.w, value.h
    if isinstance(value, (tuple, list)) and len(value) == 4 and all(isinstance(n, numbers.Real) for n in value):
        return float(value[0]), float(value[1]), float(value[2]), float(value[3])
    return None


@dataclass
class _Body:
    thing: Any  # held, so that Python cannot give its id() to another
    name: str
    box: Box
    roles: int = 0
    id: int = 0
    has_moved: bool = False
    moves_in_place: bool = False
    fields: Fields | None = None

    def follow(self, old: _Body) -> None:
        moved = self.box[:2] != old.box[:2]
        self.id = old.id
        self.has_moved = old.has_moved or moved
        self.moves_in_place = self.thing is old.thing and (old.moves_in_place or moved)
        if (self.box, self.roles, self.name) == (old.box, old.roles, old.name) and not hasattr(self.thing, "radius"):
            self.fields = old.fields

    def may_become(self, new: _Body) -> bool:
        """One tile leaving as the next appears is no motion, nor is one bullet dying as another is fired."""
        (x, y, w, h), (new_x, new_y, new_w, new_h) = self.box, new.box
        overlaps = x < new_x + new_w and new_x < x + w and y < new_y + new_h and new_y < y + h
        if self.roles != new.roles:
            return False
        if self.roles & MOVER:
            return overlaps or not self.moves_in_place
        return overlaps and (w, h) == (new_w, new_h)


class _Tape:
    """Turns whole frames into their changes, and writes them at once or keeps the last few seconds."""

    def __init__(self, path: str | os.PathLike[str], header: Fields, seconds: float | None) -> None:
        self._path = os.path.abspath(path)
        self._header = header
        self._seconds = seconds
        self._number = 0
        self._now: dict[int, Fields] = {}
        self._kept: deque[Fields] = deque()
        self._kept_seconds = 0.0
        self._before_kept: dict[int, Fields] = {}
        self._file = open(path, "w", encoding="ascii") if seconds is None else None
        self._write(header)

    def add(self, bodies: dict[int, Fields], dt: float) -> None:
        frame: Fields = {"frame": self._number, "dt": dt, "bodies": []}
        if removed := [id_ for id_ in self._now if id_ not in bodies]:
            frame["removed"] = removed
        for id_, fields in bodies.items():
            old = self._now.get(id_, {})
            if fields is old:
                continue
            if changes := {k: v for k, v in fields.items() if k in ONE_FRAME_FIELDS or old.get(k) != v}:
                frame["bodies"].append({"id": id_, **changes})
        self._now = bodies
        self._number += 1
        if self._seconds is None:
            self._write(frame)
            return
        self._kept.append(frame)
        self._kept_seconds += dt
        while len(self._kept) > 1 and self._kept_seconds - self._kept[0]["dt"] >= self._seconds:
            self._kept_seconds -= self._kept[0]["dt"]
            _apply(self._kept.popleft(), self._before_kept)

    def save(self, path: str | os.PathLike[str] | None) -> None:
        if not self._kept:
            return
        first, *rest = self._kept
        bodies = dict(self._before_kept)
        _apply(first, bodies)
        whole = {"frame": first["frame"], "dt": first["dt"], "bodies": list(bodies.values())}
        with open(path or self._path, "w", encoding="ascii") as file:
            file.writelines(_line(entry) for entry in (self._header, whole, *rest))

    def close(self) -> None:
        if self._file:
            self._file.close()
            self._file = None

    def _write(self, entry: Fields) -> None:
        if self._file:
            self._file.write(_line(entry))
            self._file.flush()


def _apply(frame: Fields, bodies: dict[int, Fields]) -> None:
    for id_ in frame.get("removed", ()):
        del bodies[id_]
    for changes in frame["bodies"]:
        lasting = {k: v for k, v in changes.items() if k not in ONE_FRAME_FIELDS}
        bodies[changes["id"]] = {**bodies.get(changes["id"], {}), **lasting}


def _line(entry: Fields) -> str:
    return json.dumps(entry, separators=(",", ":"), default=float) + "\n"  # `default` is for numpy's numbers
