"""A right SAT inside a program that misbehaves in one way: unruly.py WAY [FILE]"""
import json
import math
import os
import subprocess
import sys
import time
import zlib

sys.dont_write_bytecode = True
from tutorial_sat import answer, parts

WAY = sys.argv[1]


def boxes_meet(a, b):
    (p, r), (q, s) = parts(a), parts(b)
    return all(min(v[k] for v in p) - r <= max(v[k] for v in q) + s and
               min(v[k] for v in q) - s <= max(v[k] for v in p) + r for k in (0, 1))


def spoiled(a, b):
    right = answer(a, b)
    if WAY == "hangs-on-segments" and a["type"] == b["type"] == "segment":
        time.sleep(600)
    if WAY == "crashes-on-capsules" and "capsule" in (a["type"], b["type"]):
        raise KeyError("what is a capsule?")
    if WAY == "skips" or "skip" in right:
        return {"skip": True}
    if WAY == "always-hits":
        return {"colliding": True}
    if WAY == "boxes-only":
        return {"colliding": boxes_meet(a, b)}
    if WAY == "lies" and zlib.crc32(json.dumps([a, b]).encode()) % 10 == 0:
        return {"colliding": not right["colliding"]}
    if WAY == "errors" and a["type"] == "segment":
        return {"error": "out of cheese"}
    if right["colliding"]:
        x, y = right["normal"]
        right.update({"halves-depth": {"depth": right["depth"] / 2},
                      "turns-normal": {"normal": [0.96 * x - 0.28 * y, 0.28 * x + 0.96 * y]},
                      "nan": {"normal": [math.nan, math.nan]}}.get(WAY, {}))
    return right


if WAY.startswith("spawns"):
    with open(sys.argv[2], "a") as pids:
        print(os.getpid(), subprocess.Popen(["sleep", "600"]).pid, file=pids)
    if WAY == "spawns-and-interrupts":
        os.kill(os.getppid(), 2)
        time.sleep(600)
if WAY == "silent":
    time.sleep(600)

for line in list(sys.stdin) if WAY == "buffers" else sys.stdin:
    query = json.loads(line)
    reply = {"id": query["id"], **spoiled(query["a"], query["b"])}
    if WAY == "chatters":
        sys.stdout.buffer.write(b"caf\xe9 \x1b[31m debug\n" + line.encode() + b"testing... ")
        print("x" * 3000, file=sys.stderr)
    print(reply if WAY == "prints-a-dict" else json.dumps(reply), flush=True)
