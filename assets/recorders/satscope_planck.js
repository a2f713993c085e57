// planck. After the world is made:
//
//   const recorder = satscope.recordPlanck(world, options);
//
// A body's name is its user data, if that is a string, or else the user data's `name`.
(function () {
  "use strict";
  const { satscope } = globalThis;
  const { Recorder } = satscope;

  // Two polygons touch when their skins do, and each skin is twice the default linearSlop.
  const TWO_SKINS = 0.02;
  const ALL_CATEGORIES = 0xffff;

  const point = ({ x, y }) => [x, y];
  const skinOf = (fixture) => (fixture.getType() === "circle" ? 0 : fixture.getShape().getRadius());

  function listOf(first, next = (item) => item.getNext()) {
    const items = [];
    for (let item = first; item; item = next(item)) items.push(item);
    return items;
  }

  // As in Box2D, the fields with m_ are how a polygon's or an edge's vertices are read.
  function outlineOf(shape) {
    switch (shape.getType()) {
      case "circle":
        return { type: "circle", center: point(shape.getCenter()), radius: shape.getRadius() };
      case "edge":
        return { type: "segment", a: point(shape.m_vertex1), b: point(shape.m_vertex2) };
      default:
        return { type: shape.getType(), vertices: shape.m_vertices.slice(0, shape.m_count).map(point) };
    }
  }

  function shapeOf(fixture) {
    const mask = fixture.getFilterMaskBits();
    return {
      ...outlineOf(fixture.getShape()),
      sensor: fixture.isSensor() || undefined,
      ...Recorder.material(fixture.getFriction(), fixture.getRestitution()),
      ...Recorder.layers(
        fixture.getFilterCategoryBits(),
        // The default is written as every layer, which is the capture's default.
        mask === ALL_CATEGORIES ? mask | ~ALL_CATEGORIES : mask,
        fixture.getFilterGroupIndex(),
      ),
    };
  }

  function describe(body, before) {
    const parts = listOf(body.getFixtureList()).reverse();
    const data = body.getUserData();
    const name = typeof data === "string" ? data : data && data.name;
    return {
      key: body,
      name: typeof name === "string" ? name : "",
      type: body.getType(),
      start: before.start,
      position: point(body.getPosition()),
      angle: body.getAngle(),
      velocity: point(body.getLinearVelocity()),
      angular_velocity: body.getAngularVelocity(),
      // A body that wakes during a step has missed that step's tests.
      asleep: !body.isStatic() && !(body.isAwake() && before.awake),
      bullet: body.isBullet(),
      parts,
      shapes: parts.map(shapeOf),
    };
  }

  function contactOf(contact) {
    const [partA, partB] = [contact.getFixtureA(), contact.getFixtureB()];
    const pair = { a: partA.getBody(), b: partB.getBody(), partA, partB };
    const manifold = contact.getWorldManifold(null);
    const count = contact.getManifold().pointCount;
    if (count === 0) return pair; // a sensor
    const depth = -Math.min(...manifold.separations.slice(0, count)) - skinOf(partA) - skinOf(partB);
    return {
      ...pair,
      normal: point(manifold.normal),
      depth,
      points: manifold.points.slice(0, count).map(point),
    };
  }

  satscope.recordPlanck = function (world, options) {
    const recorder = new Recorder({ y_axis: "up", margin: TWO_SKINS, barriers: "static" }, options);
    const activeBodies = () =>
      listOf(world.getBodyList()).filter((body) => body.isActive() && body.getFixtureList());
    let before = new Map();

    const listeners = {
      "pre-step"() {
        before = new Map(
          activeBodies().map((body) => [body, { start: point(body.getPosition()), awake: body.isAwake() }]),
        );
      },
      "post-step"(dt) {
        if (!(dt > 0)) return;
        const contacts = listOf(world.getContactList());
        // Switched off by a pre-solve listener, as for a one-way platform.
        const dropped = new Map();
        for (const contact of contacts.filter((each) => !each.isEnabled())) {
          const [a, b] = [contact.getFixtureA(), contact.getFixtureB()];
          dropped.set(a, [b, ...(dropped.get(a) || [])]);
        }
        const isDropped = (a, b) => dropped.has(a) && dropped.get(a).includes(b);
        recorder.frame({
          dt,
          // A body that a callback added during the step waits for the next, in which it is first tested.
          bodies: activeBodies()
            .filter((body) => before.has(body))
            .reverse()
            .map((body) => describe(body, before.get(body))),
          contacts: contacts.filter((contact) => contact.isTouching() && contact.isEnabled()).map(contactOf),
          // The bodies answer for their types and joints, and the fixtures for their filters.
          meets: (a, b) =>
            a.getBody().shouldCollide(b.getBody()) &&
            a.shouldCollide(b) &&
            !isDropped(a, b) &&
            !isDropped(b, a),
        });
      },
    };
    for (const [event, listener] of Object.entries(listeners)) {
      world.on(event, listener);
      recorder.cleanups.push(() => world.off(event, listener));
    }
    return recorder;
  };
})();
