// The browser's engine under node, beside the native one on one thread and beside Rapier, in one run.
// usage: node bench.mjs [REPEATS]. `scripts/bench --web` builds what it needs.
import RAPIER from "@dimforge/rapier2d-simd-compat";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onLinux, root, underNode } from "./programs.mjs";

const steps = 300;
const repeats = Number(process.argv[2] ?? 3);

// Sleeping is off everywhere, or a resting pyramid would cost nothing.
function builtIn(name) {
  const scene = JSON.parse(execFileSync(join(root, "build/tests/bench/write_scene"), [name, "10000"], { maxBuffer: 2 ** 30 }));
  return { ...scene, settings: { ...scene.settings, sleep: false } };
}

function colliderOf(shape) {
  if (shape.type === "circle") return RAPIER.ColliderDesc.ball(shape.radius).setTranslation(...shape.center ?? [0, 0]);
  if (shape.type === "capsule") {
    const [[ax, ay], [bx, by]] = [shape.a, shape.b];
    return RAPIER.ColliderDesc.capsule(Math.hypot(bx - ax, by - ay) / 2, shape.radius)
      .setTranslation((ax + bx) / 2, (ay + by) / 2).setRotation(Math.atan2(ax - bx, by - ay));
  }
  if (shape.type !== "polygon") throw new Error(`the benchmark has no ${shape.type} for Rapier`);
  // Rapier has quicker code for a box.
  const [x, y] = shape.vertices[0].map(Math.abs);
  const isBox = shape.vertices.length === 4 && shape.vertices.every((p) => Math.abs(p[0]) === x && Math.abs(p[1]) === y);
  return isBox ? RAPIER.ColliderDesc.cuboid(x, y) : RAPIER.ColliderDesc.convexHull(new Float32Array(shape.vertices.flat()));
}

// With its defaults, which are 4 sub-steps and no continuous collision.
function timeRapier(scene) {
  const [x, y] = scene.settings.gravity;
  const world = new RAPIER.World({ x, y });
  world.timestep = scene.settings.dt;
  for (const body of scene.bodies) {
    const kind = body.type === "static" ? RAPIER.RigidBodyDesc.fixed() : RAPIER.RigidBodyDesc.dynamic();
    const made = world.createRigidBody(kind.setTranslation(...body.position ?? [0, 0]).setRotation(body.angle ?? 0)
      .setLinvel(...body.velocity ?? [0, 0]).setAngvel(body.angular_velocity ?? 0).setCanSleep(false));
    for (const shape of body.shapes) {
      world.createCollider(colliderOf(shape).setDensity(body.density ?? 1).setFriction(body.friction ?? 0.6)
        .setRestitution(body.restitution ?? 0), made);
    }
  }
  const start = performance.now();
  for (let step = 0; step < steps; ++step) world.step();
  const each = (performance.now() - start) / steps;
  world.free();
  return each;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

await RAPIER.init();
const folder = mkdtempSync(join(tmpdir(), "satscope-"));
const path = join(folder, "scene.json");
const run = ["run", path, "--steps", `${steps}`, "--threads", "1", "--json"];
console.log(`Rapier ${RAPIER.version()}, node ${process.version}, ${steps} steps, the median of ${repeats}\n`);
console.log("| Scene | Bodies | Native | WebAssembly | Rapier | WebAssembly over native | Rapier over WebAssembly |");
console.log("|---|---|---|---|---|---|---|");
for (const name of ["swarm", "pile", "pyramid"]) {
  const scene = builtIn(name);
  writeFileSync(path, JSON.stringify(scene));
  const turns = [];
  for (let turn = 0; turn < repeats; ++turn) {
    const native = JSON.parse(onLinux(run).stdout);
    const web = JSON.parse((await underNode(run, { files: { [path]: readFileSync(path) } })).stdout);
    if (web.hash !== native.hash) throw new Error(`${name}: the two builds disagree`);
    turns.push([native.step_ms, web.step_ms, timeRapier(scene)]);
  }
  const [native, web, rapier] = [0, 1, 2].map((engine) => median(turns.map((turn) => turn[engine])));
  const times = [native, web, rapier].map((ms) => `${ms.toFixed(1)} ms`).join(" | ");
  console.log(`| \`${name}\` | ${scene.bodies.length} | ${times} | ${(web / native).toFixed(2)} | ${(rapier / web).toFixed(1)} |`);
}
rmSync(folder, { recursive: true });
