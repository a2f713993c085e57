// A hero runs over tiles, takes a coin, jumps onto a one-way ledge, meets a wall and respawns.
// A crate rides a lift, a ball bounces off the world's bounds, a stone falls on the tiles, and a shot hits a thin wall.
"use strict";
require("./blank_page.js");
const { load, satscope, options, mistake, FRAMES, HERO, finish } = require("./node_game.js");
const Phaser = load("phaser/dist/phaser-arcade-physics.js");

const [EMPTY, SOLID, LEDGE] = [-1, 0, 1];
const tileAt = (x, y) =>
  y === 15 || (x === 14 && y > 9 && y < 15) ? SOLID : y === 12 && x > 6 && x < 11 ? LEDGE : EMPTY;

function create() {
  const recorder = satscope.recordPhaser(this, options);
  const add = (name, x, y, width, height, isStatic) =>
    this.physics.add.existing(this.add.zone(x, y, width, height).setName(name), isStatic);

  const data = Array.from({ length: 18 }, (row, y) => Array.from({ length: 25 }, (tile, x) => tileAt(x, y)));
  const ground = this.make.tilemap({ data, tileWidth: 32, tileHeight: 32 }).createLayer(0, []);
  ground.setCollision(SOLID);
  ground.forEachTile((tile) => tile.index === LEDGE && tile.setCollision(false, false, true, false));

  const hero = add(HERO, 40, 440, 24, 40);
  const coin = add("coin", 140, 460, 16, 16, true);
  add("bush", 90, 460, 40, 40, true); // has no collider
  const stone = add("stone", 720, 100, 16, 16);
  stone.body.setVelocityY(mistake === "tile-bias" ? 3000 : 0);
  const wall = add("wall", 500, 100, 4, 100, true);
  const shot = add("shot", 380, 100, 8, 8);
  shot.body.setAllowGravity(false).setVelocityX(mistake === "tunneling" ? 3000 : 200);
  const ball = add("ball", 600, 60, 20, 20);
  ball.body.setCircle(10).setBounce(0.8).setVelocityX(250).setCollideWorldBounds(true);
  const lift = add("lift", 200, 200, 200, 16);
  lift.body.setImmovable(true).setAllowGravity(false);
  const crate = add("crate", 200, 170, 30, 30);

  this.physics.add.collider([hero, stone, ball], ground);
  this.physics.add.collider(crate, lift);
  this.physics.add.collider(shot, wall);
  this.physics.add.overlap(hero, coin, () => coin.destroy());

  setImmediate(() => {
    for (let frame = 0; frame < FRAMES; frame++) {
      hero.body.setVelocityX(120);
      if (frame === 85) hero.body.setVelocityY(-480);
      if (frame === 260) hero.body.reset(40, 440);
      // Phaser carries a rider only as far as its own step moved the lift.
      const speed = frame % 120 < 60 ? 60 : -60;
      if (mistake === "not-carried") lift.x += speed / 60;
      else lift.body.setVelocityX(speed);
      this.game.headlessStep((frame * 1000) / 60, 1000 / 60);
    }
    finish(recorder);
  });
}

new Phaser.Game({
  type: Phaser.HEADLESS,
  width: 800,
  height: 600,
  banner: false,
  audio: { noAudio: true },
  input: { keyboard: false, mouse: false, touch: false },
  physics: { default: "arcade", arcade: { gravity: { y: 900 } } },
  scene: { create },
  callbacks: { postBoot: (game) => setImmediate(() => game.headlessStep(0, 0)) },
});
