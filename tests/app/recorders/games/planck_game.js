// A hero runs through a coin, jumps onto a one-way ledge and respawns. A flail swings, and a shot hits a thin wall.
"use strict";
const { load, satscope, options, mistake, FRAMES, HERO, finish } = require("./node_game.js");
const { World, Box, Circle, Chain, RevoluteJoint } = load("planck");

const world = new World({ gravity: { x: 0, y: -10 }, continuousPhysics: mistake !== "tunneling" });
const recorder = satscope.recordPlanck(world, options);

function add(userData, type, x, y, shape, fixture = {}) {
  const body = world.createBody({ userData, type, position: { x, y } });
  body.createFixture(shape, { density: 1, ...fixture });
  return body;
}

add("floor", "static", 0, 0, new Chain([30, 20, 10, 5, 0, -5].map((x) => ({ x, y: 0 }))));
add("wall", "static", 25, 4, new Box(0.05, 4));
const ledge = add("ledge", "static", 12, 1.6, new Box(2.5, 0.1));
const coin = add("coin", "static", 3, 0.6, new Circle(0.3), { isSensor: true });
const hero = add(HERO, "dynamic", 0, 0.6, new Box(0.4, 0.5), { friction: 0 });
hero.setFixedRotation(true);
add("shot", "dynamic", 20, 3, new Circle(0.1)).setLinearVelocity({ x: 90, y: 0 });
for (let i = 0; i < 3; i++) add("crate", "dynamic", -3, 0.55 + 1.05 * i, new Box(0.5, 0.5));
// The links overlap at their joints, and the twins are in a group that never collides.
let link = add("hook", "static", 4, 9, new Box(0.3, 0.3));
for (let i = 0; i < 3; i++) {
  const next = add("link", "dynamic", 4.5 + i, 9, new Box(0.7, 0.1));
  world.createJoint(new RevoluteJoint({}, link, next, { x: 4 + i, y: 9 }));
  link = next;
}
for (const x of [27, 27.3]) add("twin", "dynamic", x, 1, new Circle(0.5), { filterGroupIndex: -1 });

let isTaken = false;
world.on("begin-contact", (contact) => {
  isTaken = isTaken || contact.getFixtureA().isSensor() || contact.getFixtureB().isSensor();
});
world.on("pre-solve", (contact) => {
  const onLedge = [contact.getFixtureA(), contact.getFixtureB()].some(
    (fixture) => fixture.getBody() === ledge,
  );
  if (onLedge && hero.getPosition().y < 2.15) contact.setEnabled(false);
});

for (let frame = 0; frame < FRAMES; frame++) {
  hero.setLinearVelocity({ x: 4, y: frame === 140 ? 7 : hero.getLinearVelocity().y });
  if (frame === 270) hero.setPosition({ x: 0, y: 0.6 });
  if (isTaken && coin.getFixtureList()) world.destroyBody(coin);
  world.step(1 / 60);
}
finish(recorder);
