// satscope check -- node adapter.js
// Call your own code from these functions. Return null for whatever it does not support, and leave out any
// number that it does not give. For more than pairs, add --ask pairs,rays,sweeps,moves before the --.
//
// A point is [x, y]. A shape is one of these:
//   {type: "polygon", vertices}
//     A box also has min and max.
//   {type: "circle", center, radius}
//   {type: "segment", a, b}
//   {type: "capsule", a, b, radius}

// true or false, or {colliding, normal, depth},
// with the normal from A to B. null skips.
function collide(a, b) {
  // For boxes: if (a.min && b.min) return ...
  // This sample knows only circles.
  if (a.type !== "circle") return null;
  if (b.type !== "circle") return null;
  const dx = b.center[0] - a.center[0];
  const dy = b.center[1] - a.center[1];
  const apart = Math.hypot(dx, dy);
  const depth = a.radius + b.radius - apart;
  const normal =
    apart ? [dx / apart, dy / apart] : [1, 0];
  return { colliding: depth >= 0, normal, depth };
}

// true or false, or
// {hit, fraction (0 to 1), point, normal}.
function castRay(from, to, shape) {
  return null; // your ray test
}

// The same. The fraction counts lengths of the
// direction.
function castEndlessRay(from, direction, shape) {
  return null; // your endless ray test
}

// {toi: when A, moving by `move`, first meets B:
// 0 to 1, or null}.
function sweep(a, move, b) {
  return null; // your swept test
}

// [dx, dy]: how far A gets. An obstacle is a
// shape, which may have one_way: a direction
// toward its solid side.
function moveAndSlide(a, move, obstacles) {
  return null; // your mover
}

// The rest speaks satscope's protocol, and needs no change.
function answerForSatscope(line) {
  const { id, a, b, ray, motion, move, obstacles } = JSON.parse(line);
  const [key, given] = ray ? ["hit", ray.to ? castRay(ray.from, ray.to, b) : castEndlessRay(ray.from, ray.direction, b)]
    : move ? ["moved", moveAndSlide(a, move, obstacles)]
    : motion ? ["toi", sweep(a, motion.a.translation, b)] : ["colliding", collide(a, b)];
  const answer = given == null ? { skip: true } : typeof given === "object" && !Array.isArray(given) ? given : { [key]: given };
  // JSON would write a NaN as null, which means no hit.
  return JSON.stringify({ id, ...answer }, (_, value) => (Number.isNaN(value) ? "NaN" : value));
}

if (typeof process !== "undefined") {
  import("node:readline").then(({ createInterface }) =>
    createInterface({ input: process.stdin }).on("line", (line) => console.log(answerForSatscope(line))));
}
