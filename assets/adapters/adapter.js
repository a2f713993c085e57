// satscope check -- node adapter.js

// Call your own test here. Return null for shapes that it does not support.
// A polygon is {type: "polygon", vertices: [[x, y], ...]}. The normal is a unit vector from A to B;
// leave out normal and depth if you have none. This sample knows only circles.
function collide(a, b) {
  if (a.type !== "circle" || b.type !== "circle") return null;
  const dx = b.center[0] - a.center[0], dy = b.center[1] - a.center[1];
  const apart = Math.hypot(dx, dy);
  const depth = a.radius + b.radius - apart;
  return { colliding: depth >= 0, normal: apart ? [dx / apart, dy / apart] : [1, 0], depth };
}

import("node:readline").then(({ createInterface }) =>
  createInterface({ input: process.stdin }).on("line", (line) => {
    const { id, a, b } = JSON.parse(line);
    console.log(JSON.stringify({ id, ...(collide(a, b) ?? { skip: true }) }));
  }));
