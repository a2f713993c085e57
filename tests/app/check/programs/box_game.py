"""A test of two boxes by their centres, as small games write it. Its argument names a slip."""
import json
import sys

SLIP = sys.argv[1] if len(sys.argv) > 1 else ""


def center_and_size(box):
    (left, low), (right, high) = box["min"], box["max"]
    x, y = (left + right) / 2, (low + high) / 2
    return (int(x), int(y), right - left, high - low) if SLIP == "int" else (x, y, right - left, high - low)


def overlap(a, b):
    ax, ay, aw, ah = center_and_size(a)
    bx, by, bw, bh = center_and_size(b)
    if SLIP == "corner":
        bx, by = b["min"]
    if SLIP == "w-for-h":
        bh = bw
    half = 1 if SLIP == "full-extents" else 0.5
    touches = SLIP == "one-inclusive" and bx - ax == (aw + bw) * half
    return (touches or abs(bx - ax) < (aw + bw) * half) and abs(by - ay) < (ah + bh) * half


for line in sys.stdin:
    query = json.loads(line)
    boxes = "min" in query["a"] and "min" in query["b"]
    answer = {"colliding": overlap(query["a"], query["b"])} if boxes else {"skip": True}
    print(json.dumps({"id": query["id"]} | answer), flush=True)
