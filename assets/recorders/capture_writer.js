// Records a game for `satscope diagnose` and satscope's window. MIT licence.
//
// This first part writes the capture. The engine's part follows it, and says how to attach.
// Load the file with a script tag, `import` or `require`: each defines the global `satscope`.
//
// Options:
//   file      where to write, or the download's name: "run.jsonl"
//   seconds   keep only so many seconds, until save() or the key. A browser keeps 30 unless told
//   key       the key that saves in a browser: "F9". null for none
//   y_axis, margin, barriers   replace the engine's own in the header
(function () {
  "use strict";
  const satscope = (globalThis.satscope = globalThis.satscope || {});
  if (typeof module === "object") module.exports = satscope;

  // What the reader assumes of a new body, so these need no writing.
  const DEFAULTS = {
    name: "",
    type: "dynamic",
    position: null,
    angle: 0,
    velocity: [0, 0],
    angular_velocity: 0,
    asleep: false,
    bullet: false,
    shapes: null,
  };
  const FIELDS = Object.keys(DEFAULTS);
  const ALL_LAYERS = 0xffffffff;
  const GROUP_LAYER = 0x80000000;
  const LARGEST = 1e15; // that the reader takes
  // Engines that keep vertices or positions in another frame hand them back with this much noise.
  const NOISE = 1e-6;
  // A game that walks a body by setting its position does so in like steps. A longer one is a jump.
  const JUMP_RATIO = 4;

  // Never require("fs"): a bundler would try to find it for the browser.
  function nodeFiles() {
    const node = globalThis.process || {};
    if (node.getBuiltinModule) return node.getBuiltinModule("fs");
    return node.mainModule ? node.mainModule.require("fs") : null;
  }

  function download(name, lines) {
    const { document, Blob, URL } = globalThis;
    if (!document) throw new Error("there are neither files nor downloads here; use text()");
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob(lines, { type: "application/jsonl" }));
    link.download = name;
    link.click();
    // The browser reads the data some time after the click.
    globalThis.setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  }

  function same(a, b, tolerance) {
    if (Object.is(a, b)) return true;
    if (typeof a === "number") return Math.abs(a - b) <= tolerance;
    if (!a || !b || typeof a !== "object") return false;
    if (Array.isArray(a)) return a.length === b.length && a.every((item, i) => same(item, b[i], tolerance));
    const keys = Object.keys(a);
    return keys.length === Object.keys(b).length && keys.every((key) => same(a[key], b[key], tolerance));
  }

  const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  const isInRange = (value) => Math.abs(value) <= LARGEST;
  const toLine = (value) => JSON.stringify(value) + "\n";
  // Half a surrogate pair, as slice() can leave, has no UTF-8.
  const wellFormed = (text) => text.replace(/\p{Surrogate}/gu, "\ufffd");

  // A box round all that the shape covered on its way from `start`.
  function sweptBox(shape, body, start, margin) {
    const cos = Math.cos(body.angle || 0);
    const sin = Math.sin(body.angle || 0);
    const reach = (shape.radius || 0) + margin;
    const box = { left: Infinity, low: Infinity, right: -Infinity, high: -Infinity };
    for (const [u, v] of shape.vertices || (shape.center ? [shape.center] : [shape.a, shape.b])) {
      for (const from of [start, body.position]) {
        const x = from[0] + cos * u - sin * v;
        const y = from[1] + sin * u + cos * v;
        box.left = Math.min(box.left, x - reach);
        box.right = Math.max(box.right, x + reach);
        box.low = Math.min(box.low, y - reach);
        box.high = Math.max(box.high, y + reach);
      }
    }
    return box;
  }

  // A callback may place a body after the step's tests, whose contacts then say nothing of where it is.
  // That shows as more travel than its speed allows.
  function wasPlacedLate(body, entry, dt) {
    const travel = distance(body.position, body.start || body.position);
    if (body.type === "static") return travel > NOISE;
    const speed = Math.max(Math.hypot(...body.velocity), Math.hypot(...entry.written.velocity));
    const excess = travel - 2 * speed * dt;
    if (excess <= 0) return false;
    const boxes = body.shapes.map((shape) => sweptBox(shape, body, body.position, 0));
    return boxes.every((box) => excess > Math.max(box.right - box.left, box.high - box.low));
  }

  // Sweep and prune. Scenery is kept apart, since its pieces are many and never meet each other.
  function forEachNearPair(pieces, visit) {
    const open = { scenery: [], moving: [] };
    const meet = (piece, others) => {
      let kept = 0;
      for (const other of others) {
        if (other.right < piece.left) continue;
        others[kept++] = other;
        if (other.low <= piece.high && piece.low <= other.high && other.id !== piece.id) visit(other, piece);
      }
      others.length = kept;
    };
    for (const piece of pieces.sort((a, b) => a.left - b.left)) {
      meet(piece, open.moving);
      if (!piece.isScenery) meet(piece, open.scenery);
      (piece.isScenery ? open.scenery : open.moving).push(piece);
    }
  }

  // The newest frames, and every body as it stood before the oldest of them.
  class Backlog {
    constructor(seconds) {
      this.seconds = seconds;
      this.frames = [];
      this.length = 0;
      this.bodies = new Map();
    }

    static apply(frame, bodies) {
      for (const id of frame.removed || []) bodies.delete(id);
      for (const change of frame.bodies || []) {
        bodies.set(change.id, {
          ...bodies.get(change.id),
          ...change,
          move: undefined,
          teleported: undefined,
        });
      }
    }

    add(line, dt) {
      this.frames.push({ line, dt });
      this.length += dt;
      while (this.frames.length > 1 && this.length - this.frames[0].dt >= this.seconds) {
        const oldest = this.frames.shift();
        this.length -= oldest.dt;
        Backlog.apply(JSON.parse(oldest.line), this.bodies);
      }
    }

    lines() {
      const lines = this.frames.map((frame) => frame.line);
      if (lines.length === 0) return lines;
      const first = JSON.parse(lines[0]);
      const bodies = new Map(this.bodies);
      Backlog.apply(first, bodies);
      lines[0] = toLine({ ...first, removed: undefined, bodies: [...bodies.values()] });
      return lines;
    }
  }

  // A failure to write is told once on the console, and the game goes on.
  class Recorder {
    constructor(header, options = {}) {
      const { y_axis = header.y_axis, margin = header.margin, barriers = header.barriers } = options;
      this.header = { satscope_capture: 1, poses: "final", ...header, y_axis, margin, barriers };
      this.file = options.file || "run.jsonl";
      this.files = nodeFiles();
      this.known = new Map();
      this.frameCount = 0;
      this.idCount = 0;
      this.cleanups = [];
      if (options.seconds > 0 || !this.files) this.backlog = new Backlog(options.seconds || 30);
      else this.attempt(this.file, () => this.openFile());
      this.saveOnKey(options.key === undefined ? "F9" : options.key);
    }

    // The kept frames as a whole capture.
    text() {
      return this.lines().join("");
    }

    // Writes the kept frames, or downloads them. Recording goes on. Returns whether it worked.
    save(file = this.file) {
      if (!this.backlog) return this.attempt(file, () => this.files.copyFileSync(this.file, file));
      if (!this.files) return this.attempt(file, () => download(file, this.lines()));
      return this.attempt(file, () => this.files.writeFileSync(file, this.text()));
    }

    // Detaches from the engine. What was kept can still be saved.
    stop() {
      this.stopped = true;
      for (const cleanup of this.cleanups.splice(0)) cleanup();
    }

    // ---- For the engine's part ----

    // Layers have no groups. A shape whose group always collides gets a layer that its fellows share, and
    // `meets` takes back whatever else that lets in.
    static layers(category, mask, group) {
      const shared = group > 0 ? GROUP_LAYER : 0;
      const layer = (category | shared) >>> 0;
      const meets = (mask | shared) >>> 0;
      return { layer: layer === 1 ? undefined : layer, mask: meets === ALL_LAYERS ? undefined : meets };
    }

    // Engines take amounts that the reader refuses, such as an endless friction.
    static material(friction, restitution) {
      const amount = (value) => (value >= 0 ? Math.min(value, LARGEST) : undefined);
      return { friction: amount(friction), restitution: amount(restitution) || undefined };
    }

    // bodies: all that exist. Each has the capture's fields, and
    //   key      the engine's object, which stands for the body from frame to frame
    //   parts    the engine's object for each shape
    //   start    where the step began, if the game may have moved it since the last one
    //   move     what the step then asked for
    //   Scenery that has not changed may be the same object as last time, which saves comparing it.
    // contacts: {a, b} are keys, {partA, partB} parts. Left out, the frame makes no claim.
    // meets(partA, partB): whether the engine tests two shapes that are near each other.
    frame({ dt, bodies, contacts, meets }) {
      if (this.stopped) return;
      const number = this.frameCount++;
      const changes = bodies.map((body) => this.update(body, number, contacts && dt)).filter(Boolean);
      const removed = [];
      for (const [key, entry] of this.known) {
        if (entry.seen === number) continue;
        removed.push(entry.id);
        this.known.delete(key);
      }
      const some = (list) => (list.length > 0 ? list : undefined);
      const line = toLine({
        frame: number,
        dt,
        removed: some(removed),
        bodies: some(changes),
        ignored: some(this.ignoredPairs(meets)),
        contacts: contacts && contacts.map((contact) => this.withIds(contact)).filter(Boolean),
      });
      if (this.backlog) this.backlog.add(line, dt);
      else if (!this.attempt(this.file, () => this.files.writeFileSync(this.descriptor, line))) this.stop();
    }

    // ---- Private ----

    attempt(file, action) {
      try {
        action();
        return true;
      } catch (error) {
        globalThis.console.error(`satscope: cannot write ${file}: ${error.message}`);
        return false;
      }
    }

    openFile() {
      this.stopped = true; // unless all of this works
      this.descriptor = this.files.openSync(this.file, "w");
      this.cleanups.push(() => this.files.closeSync(this.descriptor));
      this.files.writeFileSync(this.descriptor, toLine(this.header));
      this.stopped = false;
    }

    saveOnKey(key) {
      if (!key || !this.backlog || !globalThis.addEventListener) return;
      const listener = (event) => {
        if (!event.repeat && (event.key === key || event.code === key)) this.save();
      };
      // On the way down, so that a game which swallows keys cannot hide it.
      globalThis.addEventListener("keydown", listener, true);
      this.cleanups.push(() => globalThis.removeEventListener("keydown", listener, true));
    }

    lines() {
      if (!this.backlog) return [this.files.readFileSync(this.file, "utf8")];
      return [toLine(this.header), ...this.backlog.lines()];
    }

    // One NaN would make the whole capture unreadable, so such a body counts as removed.
    isReadable({ name, position, angle = 0, velocity = [], angular_velocity = 0 }, number) {
      if ([...position, angle, ...velocity, angular_velocity].every(isInRange)) return true;
      if (!this.hasWarned) {
        globalThis.console.error(
          `satscope: in frame ${number}, the motion of "${name}" is not finite; it is left out`,
        );
      }
      this.hasWarned = true;
      return false;
    }

    // Returns what has changed of the body, if anything. `dt` is given where the engine reports contacts.
    update(body, number, dt) {
      let entry = this.known.get(body.key);
      if (entry && entry.body === body) {
        entry.seen = number;
        return null;
      }
      if (!this.isReadable(body, number)) return null;
      if (!entry) {
        entry = { id: ++this.idCount, written: { ...DEFAULTS }, shove: 0 };
        this.known.set(body.key, entry);
      }
      entry.seen = number;

      const last = entry.written.position;
      entry.wasPlacedLate = Boolean(last && dt) && wasPlacedLate(body, entry, dt);
      const change = last ? this.travel(entry, body, last) : {};
      const type = body.type === "static" && entry.travels ? "kinematic" : body.type;
      const fields = { ...body, type, name: wellFormed(String(body.name || "")) };
      for (const field of FIELDS) {
        const value = fields[field] === undefined ? DEFAULTS[field] : fields[field];
        if (same(value, entry.written[field], field === "shapes" ? NOISE : 0)) continue;
        change[field] = entry.written[field] = value;
      }
      const start = change.teleported || !last ? body.position : last;
      entry.body = body;
      entry.pieces = body.shapes.map((shape, index) =>
        Object.assign(sweptBox(shape, body, start, this.header.margin || 0), {
          id: entry.id,
          isScenery: type === "static",
          isUntested: entry.wasPlacedLate,
          layer: shape.layer === undefined ? 1 : shape.layer,
          mask: shape.mask === undefined ? ALL_LAYERS : shape.mask,
          part: body.parts[index],
        }),
      );
      return Object.keys(change).length > 0 ? { id: entry.id, ...change } : null;
    }

    // Tells a jump from a walk, for a body that the game placed by hand.
    travel(entry, body, last) {
      const start = entry.wasPlacedLate ? body.position : body.start || body.position;
      const shove = distance(start, last);
      const jumped = shove > Math.max(NOISE, JUMP_RATIO * entry.shove);
      const turned = !same(body.angle || 0, entry.written.angle, NOISE);
      if ((shove > NOISE && !jumped) || (turned && entry.turned)) entry.travels = body.type === "static";
      entry.shove = shove;
      entry.turned = turned;
      if (jumped) return { teleported: true };
      if (!body.move) return {};
      return { move: body.move.map((step, axis) => step + (shove > NOISE ? start[axis] - last[axis] : 0)) };
    }

    // Pairs that the layers allow and the engine skips. Only near ones matter, which keeps the list short.
    ignoredPairs(meets) {
      const pieces = [];
      for (const entry of this.known.values()) for (const piece of entry.pieces) pieces.push(piece);
      const pairs = new Map();
      forEachNearPair(pieces, (a, b) => {
        if (!(a.layer & b.mask) || !(b.layer & a.mask)) return;
        if (!a.isUntested && !b.isUntested && meets(a.part, b.part)) return;
        const pair = a.id < b.id ? [a.id, b.id] : [b.id, a.id];
        pairs.set(pair.join(), pair);
      });
      return [...pairs.values()];
    }

    withIds({ a, b, partA, partB, ...rest }) {
      const [first, second] = [this.known.get(a), this.known.get(b)];
      if (!first || !second) return null; // removed by a callback during the step
      if (first.wasPlacedLate || second.wasPlacedLate) return null;
      const indexOf = (part, { parts }) =>
        parts.length > 1 && parts.includes(part) ? parts.indexOf(part) : undefined;
      const shapes = { shape_a: indexOf(partA, first.body), shape_b: indexOf(partB, second.body) };
      return { a: first.id, b: second.id, ...shapes, ...rest };
    }
  }

  satscope.Recorder = Recorder;
})();
