// matter-js. After the engine is made:
//
//   const recorder = satscope.recordMatter(Matter, engine, options);
//
// A body's name is its `label`.
(function () {
  "use strict";
  const { satscope } = globalThis;
  const { Recorder } = satscope;

  // Matter's velocities are in units per sixtieth of a second, whatever the step.
  const BASE_STEPS_PER_SECOND = 60;
  // Its default `slop`: the overlap that the solver leaves.
  const SLOP = 0.05;

  const point = ({ x, y }) => [x, y];
  const tidy = (value) => Math.round(value * 1e9) / 1e9;

  // Matter keeps only world vertices. A circle collides as its polygon, so that is what is recorded.
  function shapeOf(part, body) {
    const cos = Math.cos(body.angle);
    const sin = Math.sin(body.angle);
    const vertices = part.vertices.map((vertex) => {
      const [x, y] = [vertex.x - body.position.x, vertex.y - body.position.y];
      return [tidy(cos * x + sin * y), tidy(cos * y - sin * x)];
    });
    const { category, mask, group } = body.collisionFilter;
    return {
      type: "polygon",
      vertices,
      sensor: part.isSensor || undefined,
      ...Recorder.material(body.friction, body.restitution),
      ...Recorder.layers(category, mask, group),
    };
  }

  function describe(body, before = {}) {
    // The first part of a compound is its hull, which never collides.
    const parts = body.parts.length > 1 ? body.parts.slice(1) : body.parts;
    const rate = body.isStatic ? 0 : BASE_STEPS_PER_SECOND;
    return {
      key: body,
      name: body.label,
      type: body.isStatic ? "static" : "dynamic",
      start: before.start,
      position: point(body.position),
      angle: body.angle,
      velocity: [body.velocity.x * rate, body.velocity.y * rate],
      angular_velocity: body.angularVelocity * rate,
      // A body that wakes during a step has missed that step's tests.
      asleep: body.isSleeping || before.asleep,
      parts,
      shapes: parts.map((part) => shapeOf(part, body)),
    };
  }

  // The depth is left out: Matter measures it in mid-step, at poses that its solver then corrects.
  function contactOf({ collision, bodyA, bodyB }) {
    return { a: bodyA.parent, b: bodyB.parent, partA: bodyA, partB: bodyB, normal: point(collision.normal) };
  }

  satscope.recordMatter = function (Matter, engine, options) {
    const recorder = new Recorder(
      { y_axis: "down", normal: "b_to_a", margin: SLOP, barriers: "all" },
      options,
    );
    const allBodies = () => Matter.Composite.allBodies(engine.world);
    let before = new Map();
    const noteStarts = (startOf) => {
      before = new Map(
        allBodies().map((body) => [body, { start: point(startOf(body)), asleep: body.isSleeping }]),
      );
    };

    const listeners = {
      beforeUpdate: () => noteStarts((body) => body.position),
      // Since 0.20. It also sees what the game's own beforeUpdate listeners did.
      beforeSolve: () =>
        noteStarts((body) => (body.isStatic || body.isSleeping ? body.position : body.positionPrev)),
      afterUpdate() {
        const { lastDelta, timestamp } = engine.timing;
        if (lastDelta === 0) return;
        // Pairs are stamped with the time at which the step began. Older ones linger between sleepers.
        const found = engine.pairs.list.filter((pair) => pair.timeUpdated > timestamp - 1.01 * lastDelta);
        // A game lets a body through a platform by clearing the pair's isActive, or by setting its isSensor.
        const isDropped = (pair) =>
          !pair.isActive || (pair.isSensor && !pair.bodyA.isSensor && !pair.bodyB.isSensor);
        const dropped = new Set(found.filter(isDropped).map((pair) => pair.id));
        recorder.frame({
          dt: lastDelta / 1000,
          // A body that a callback added during the step waits for the next, in which it is first tested.
          bodies: allBodies()
            .filter((body) => before.has(body))
            .map((body) => describe(body, before.get(body))),
          contacts: found.filter((pair) => !dropped.has(pair.id)).map(contactOf),
          meets: (a, b) =>
            !(a.parent.isStatic && b.parent.isStatic) &&
            Matter.Detector.canCollide(a.parent.collisionFilter, b.parent.collisionFilter) &&
            !dropped.has(Matter.Pair.id(a, b)),
        });
      },
    };
    for (const [event, listener] of Object.entries(listeners)) {
      Matter.Events.on(engine, event, listener);
      recorder.cleanups.push(() => Matter.Events.off(engine, event, listener));
    }
    return recorder;
  };
})();
