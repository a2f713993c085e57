// Phaser 3 and 4, with Arcade physics. In a scene's create():
//
//   const recorder = satscope.recordPhaser(this, options);
//
// Two things are solid to each other only if a collider joins them. Phaser keeps no list of the pairs that
// a game passes to physics.collide() in update(), so give those as an option: {pairs: [[player, walls]]}.
// A body's name is its game object's, or else its texture's.
(function () {
  "use strict";
  const { satscope } = globalThis;
  const { Recorder } = satscope;

  // Any depth would do: Phaser puts a body back inside the bounds however far out it is.
  const BOUNDS_DEPTH = 64;
  // Phaser leaves two boxes exactly edge to edge, but for rounding.
  const FLUSH = 1e-3;
  const SIDES = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
  const EVERY_SIDE = Object.keys(SIDES);

  // Phaser 3 has a set of its own, with the members in an array.
  const membersOf = (set) => (Array.isArray(set.entries) ? set.entries : [...set]);
  const centreOf = (box) => [box.x + box.width / 2, box.y + box.height / 2];

  // A box that is solid on one side is one-way. One with two or three is a one-way edge for each.
  function boxShapes({ width, height }, sides) {
    const [x, y] = [width / 2, height / 2];
    const box = {
      type: "polygon",
      vertices: [
        [-x, -y],
        [x, -y],
        [x, y],
        [-x, y],
      ],
    };
    if (sides.length === 1) return [{ ...box, one_way: SIDES[sides[0]] }];
    if (sides.length === 0 || sides.length === EVERY_SIDE.length) return [box];
    return sides.map((side) => {
      const [u, v] = SIDES[side];
      return {
        type: "segment",
        a: [(u || -1) * x, (v || -1) * y],
        b: [(u || 1) * x, (v || 1) * y],
        one_way: [u, v],
      };
    });
  }

  function areFlush(a, b) {
    const gapX = Math.max(a.x - b.x - b.width, b.x - a.x - a.width);
    const gapY = Math.max(a.y - b.y - b.height, b.y - a.y - a.height);
    return Math.abs(Math.max(gapX, gapY)) <= FLUSH;
  }

  // Who meets whom in one step. Each thing that a collider names gets a layer: a sprite, a group, a tile
  // layer or a rectangle of bounds. Past 32 they share, and `meets` tells them apart.
  class Links {
    constructor(layerOf) {
      this.layerOf = layerOf;
      this.roles = new Map();
      this.tileLayers = new Set();
    }

    // The bodies and tile layers in whatever was given to a collider.
    expand(thing) {
      if (!thing) return [];
      if (Array.isArray(thing)) return thing.flatMap((each) => this.expand(each));
      if (thing.body) return [thing.body];
      if (thing.isParent) return thing.children ? this.expand(thing.getChildren()) : [];
      if (thing.isTilemap && thing.layer) this.tileLayers.add(thing);
      return [thing];
    }

    roleOf(member) {
      if (!this.roles.has(member)) this.roles.set(member, { layer: 0, mask: 0, isSolid: false, links: [] });
      return this.roles.get(member);
    }

    add(first, second, link) {
      const sides = [first, second].map((thing) => ({
        layer: this.layerOf(thing),
        members: new Set(this.expand(thing)),
      }));
      sides.forEach((side, index) => {
        const other = sides[1 - index];
        for (const member of side.members) this.join(member, side.layer, other, link);
      });
    }

    join(member, layer, other, link) {
      const role = this.roleOf(member);
      role.layer |= layer;
      role.mask |= other.layer;
      role.isSolid = role.isSolid || !link.overlapOnly;
      role.links.push({ ...link, others: other.members });
    }

    // What is only ever tested for overlap is a sensor.
    filterOf(member) {
      const { layer, mask, isSolid, links } = this.roleOf(member);
      return { layer: layer >>> 0, mask: mask >>> 0, sensor: (links.length > 0 && !isSolid) || undefined };
    }

    // A part is {member, box, isOff, mayRefuse}.
    meets(a, b) {
      const [first, second] = [this.roleOf(a.member), this.roleOf(b.member)];
      const links = first.links.filter((link) => link.others.has(b.member));
      if (links.some((link) => link.isBounds)) return true;
      const allows = (p, q) => p.collisionMask === undefined || (p.collisionMask & q.collisionCategory) !== 0;
      if (a.isOff || b.isOff || !allows(a.member, b.member) || !allows(b.member, a.member)) return false;
      if (!first.isSolid || !second.isSolid) return links.length > 0;
      if (a.member.immovable && b.member.immovable) return false;
      // The game's callbacks are not ours to call. Where one has a say, only the outcome shows what it said.
      const isSure = (link) => !(link.mayRefuse || a.mayRefuse || b.mayRefuse);
      return links.some((link) => !link.overlapOnly && (isSure(link) || areFlush(a.box, b.box)));
    }
  }

  function entryOf(key, name, part, shapes, filter) {
    return {
      key,
      name,
      type: "static",
      position: centreOf(part.box),
      parts: shapes.map(() => part),
      shapes: shapes.map((shape) => ({ ...shape, ...filter })),
    };
  }

  function describeBody(body, filter, motion) {
    const object = body.gameObject || {};
    const isFree = Boolean(body.moves) && !body.immovable;
    const sides = EVERY_SIDE.filter((side) => body.checkCollision[side]);
    // The open sides of a platform are its shape. Those of a free body are a say in each of its collisions.
    const hasOpenSides = (isFree || body.isCircle) && sides.length < EVERY_SIDE.length;
    const part = {
      member: body,
      box: body,
      isOff: body.checkCollision.none || sides.length === 0,
      mayRefuse: hasOpenSides || body.customSeparateX || body.customSeparateY,
    };
    const offCentre = [body.halfWidth - body.width / 2, body.halfHeight - body.height / 2];
    const shapes = body.isCircle
      ? [{ type: "circle", center: offCentre, radius: body.halfWidth }]
      : boxShapes(body, isFree ? EVERY_SIDE : sides);
    const material = Recorder.material(undefined, Math.max(body.bounce.x, body.bounce.y));
    const name = object.name || (object.texture && object.texture.key) || object.type;
    const entry = entryOf(body, name, part, shapes, { ...filter, ...material });
    if (!motion) return entry;
    return {
      ...entry,
      type: isFree ? "dynamic" : "kinematic",
      start: motion.start,
      move: isFree ? motion.move : undefined,
      velocity: [body.velocity.x, body.velocity.y],
    };
  }

  // A map has thousands of tiles, so each is described again only when it or its layer changes.
  function describeTiles(layer, filter, cache, entries) {
    const { data, name, callbacks } = layer.layer;
    const origin = layer.tileToWorldXY(0, 0);
    const placing = [
      origin.x,
      origin.y,
      layer.scaleX,
      layer.scaleY,
      filter.layer,
      filter.mask,
      filter.sensor,
    ].join();
    for (const row of data) {
      for (const tile of row) {
        // Phaser never tests a tile that its neighbours cover on all sides.
        if (!tile || tile.index === -1 || !tile.hasInterestingFace) continue;
        const solid =
          tile.collideUp | (tile.collideDown << 1) | (tile.collideLeft << 2) | (tile.collideRight << 3);
        if (solid === 0) continue;
        const mayRefuse = Boolean(tile.collisionCallback || callbacks[tile.index]);
        let known = cache.get(tile);
        if (!known || known.placing !== placing || known.solid !== solid || known.mayRefuse !== mayRefuse) {
          const { x, y } = layer.tileToWorldXY(tile.x, tile.y);
          const box = { x, y, width: tile.width * layer.scaleX, height: tile.height * layer.scaleY };
          const shapes = boxShapes(
            box,
            EVERY_SIDE.filter((side, bit) => solid & (1 << bit)),
          );
          const part = { member: layer, box, mayRefuse };
          known = {
            placing,
            solid,
            mayRefuse,
            entry: entryOf(tile, `${name} ${tile.x},${tile.y}`, part, shapes, filter),
          };
          cache.set(tile, known);
        }
        entries.push(known.entry);
      }
    }
  }

  function describeBounds(bounds, checked, filter, cache, entries) {
    const { x, y, width, height } = bounds;
    const boxes = {
      up: { x: x - BOUNDS_DEPTH, y: y - BOUNDS_DEPTH, width: width + 2 * BOUNDS_DEPTH, height: BOUNDS_DEPTH },
      down: { x: x - BOUNDS_DEPTH, y: y + height, width: width + 2 * BOUNDS_DEPTH, height: BOUNDS_DEPTH },
      left: { x: x - BOUNDS_DEPTH, y, width: BOUNDS_DEPTH, height },
      right: { x: x + width, y, width: BOUNDS_DEPTH, height },
    };
    if (!cache.has(bounds)) cache.set(bounds, { up: {}, down: {}, left: {}, right: {} });
    for (const side of EVERY_SIDE.filter((each) => checked[each])) {
      const part = { member: bounds, box: boxes[side] };
      const shapes = boxShapes(part.box, EVERY_SIDE);
      entries.push(entryOf(cache.get(bounds)[side], `world bounds, ${side}`, part, shapes, filter));
    }
  }

  class Watcher {
    constructor(scene, recorder, pairs) {
      this.world = scene.physics.world;
      this.recorder = recorder;
      this.pairs = pairs;
      this.layers = new WeakMap();
      this.layerCount = 0;
      this.cache = new WeakMap();
      this.motions = new Map();
      this.dt = 0;
    }

    layerOf(thing) {
      if (!this.layers.has(thing)) this.layers.set(thing, 1 << (this.layerCount++ % 32));
      return this.layers.get(thing);
    }

    stepped(dt) {
      this.dt += dt;
      for (const body of membersOf(this.world.bodies)) {
        if (!this.motions.has(body)) {
          const { x, y } = body.prev;
          this.motions.set(body, {
            start: centreOf({ x, y, width: body.width, height: body.height }),
            move: [0, 0],
          });
        }
        if (!body.moves || body.directControl) continue;
        const { move } = this.motions.get(body);
        move[0] += body.newVelocity.x;
        move[1] += body.newVelocity.y;
      }
      // Pairs that the game collides by hand are still overlapping until its update() has run.
      if (this.pairs.length === 0) this.writeFrame();
    }

    linksAmong(bodies, bounded) {
      const links = new Links((thing) => this.layerOf(thing));
      for (const {
        active,
        object1,
        object2,
        overlapOnly,
        processCallback,
      } of this.world.colliders.getActive()) {
        if (!active || !object1) continue;
        links.add(object1, object2 || object1, { overlapOnly, mayRefuse: Boolean(processCallback) });
      }
      for (const [first, second] of this.pairs) links.add(first, second || first, {});
      for (const body of bodies.filter((each) => each.collideWorldBounds && each.moves)) {
        const bounds = body.customBoundsRectangle || this.world.bounds;
        if (!bounded.has(bounds)) bounded.set(bounds, []);
        bounded.get(bounds).push(body);
      }
      for (const [bounds, inside] of bounded) {
        // The list is new in each step, so it borrows a layer from something that lasts.
        this.layers.set(inside, this.layerOf(this.world));
        links.add(bounds, inside, { isBounds: true });
      }
      return links;
    }

    writeFrame() {
      if (this.dt === 0) return;
      const { world, cache, motions } = this;
      // A body that update() added waits for the next step, in which it first moves.
      const moving = membersOf(world.bodies).filter((body) => motions.has(body));
      const bodies = [...moving, ...membersOf(world.staticBodies)].filter((body) => body.enable);
      const bounded = new Map();
      const links = this.linksAmong(bodies, bounded);
      const entries = bodies.map((body) => describeBody(body, links.filterOf(body), motions.get(body)));
      for (const layer of links.tileLayers) describeTiles(layer, links.filterOf(layer), cache, entries);
      for (const bounds of bounded.keys()) {
        describeBounds(bounds, world.checkCollision, links.filterOf(bounds), cache, entries);
      }
      this.recorder.frame({ dt: this.dt, bodies: entries, meets: (a, b) => links.meets(a, b) });
      motions.clear();
      this.dt = 0;
    }
  }

  // A scene that restarts goes on in the same recording: the seconds before a death are the ones wanted.
  const recorders = new WeakMap();

  satscope.recordPhaser = function (scene, options = {}) {
    if (!scene.physics || !scene.physics.world) {
      throw new Error("satscope: recordPhaser takes a scene with Arcade physics, in or after its create()");
    }
    let { recorder, detach } = recorders.get(scene) || {};
    if (detach) detach();
    if (!recorder || recorder.stopped) {
      recorder = new Recorder({ y_axis: "down", barriers: "all" }, options);
      recorder.cleanups.push(() => recorders.get(scene).detach());
      scene.events.once("destroy", () => recorder.stop());
    }
    const watcher = new Watcher(scene, recorder, options.pairs || []);
    watcher.world.on("worldstep", watcher.stepped, watcher);
    scene.events.on("postupdate", watcher.writeFrame, watcher);
    detach = () => {
      watcher.world.off("worldstep", watcher.stepped, watcher);
      scene.events.off("postupdate", watcher.writeFrame, watcher);
    };
    recorders.set(scene, { recorder, detach });
    return recorder;
  };
})();
