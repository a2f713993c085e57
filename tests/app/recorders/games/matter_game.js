// A hero walks through a coin and respawns, a crate rides a lift, and a shot hits a thin wall.
"use strict";
const { load, satscope, options, mistake, FRAMES, HERO, finish } = require("./node_game.js");
const Matter = load("matter-js");
const { Bodies, Body, Composite, Composites, Engine, Events } = Matter;

const engine = Engine.create();
const recorder = satscope.recordMatter(Matter, engine, options);

const fixed = (label, ...box) => Bodies.rectangle(...box, { label, isStatic: true });
const hero = Bodies.rectangle(60, 470, 30, 50, { label: HERO, inertia: Infinity, friction: 0 });
const coin = Bodies.circle(200, 470, 10, { label: "coin", isStatic: true, isSensor: true });
const lift = fixed("lift", 200, 200, 200, 20);
const crate = Bodies.rectangle(200, 169, 40, 40, { label: "crate", friction: 1 });
const shot = Bodies.circle(700, 300, 6, { label: "shot", frictionAir: 0 });
// The ghost falls through the lift, since their group never collides.
const ghost = Bodies.rectangle(130, 60, 20, 20, { label: "ghost" });
ghost.collisionFilter.group = lift.collisionFilter.group = Body.nextGroup(true);
ghost.collisionFilter.category = 2;
hero.collisionFilter.mask = 1;
const table = Body.create({
  label: "table",
  parts: [
    Bodies.rectangle(560, 440, 80, 10),
    Bodies.rectangle(530, 465, 10, 40),
    Bodies.rectangle(590, 465, 10, 40),
  ],
});
const pile = Composites.stack(640, 408, 1, 3, 0, 0, (x, y) => Bodies.rectangle(x, y, 30, 30));
Composite.add(engine.world, [fixed("floor", 450, 550, 1100, 100), fixed("wall", 820, 300, 4, 400)]);
Composite.add(engine.world, [hero, coin, lift, crate, shot, ghost, table, pile]);
Events.on(engine, "collisionStart", ({ pairs }) => {
  if (pairs.some((pair) => pair.isSensor)) Composite.remove(engine.world, coin);
});

Body.setVelocity(shot, { x: mistake === "tunneling" ? 50 : 4, y: 0 });
for (let frame = 0; frame < FRAMES; frame++) {
  Body.setVelocity(hero, { x: 2, y: hero.velocity.y });
  if (frame === 170) Body.setPosition(hero, { x: 60, y: 470 });
  // Without the third argument Matter gives the lift no velocity, and so no grip.
  Body.setPosition(lift, { x: 200 + 40 * (1 - Math.cos(frame / 40)), y: 200 }, mistake !== "not-carried");
  Engine.update(engine, 1000 / 60);
}
finish(recorder);
