// The npm package `matter-js`. scripts/test installs it beside this file. Its normals point from B to A.
const { Body, Collision, Vertices } = require("matter-js");

// It moves the vertices so that their centroid is at the body's position.
function convert(shape) {
  const vertices = shape.vertices.map(([x, y]) => ({ x, y }));
  return Body.create({ position: Vertices.centre(vertices), vertices });
}

require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, a, b } = JSON.parse(line);
  // Its circles are polygons that only approximate them.
  if (a.type !== "polygon" || b.type !== "polygon") return console.log(JSON.stringify({ id, skip: true }));
  const hit = Collision.collides(convert(a), convert(b));
  console.log(JSON.stringify({ id, colliding: hit !== null, normal: hit && [hit.normal.x, hit.normal.y], depth: hit?.depth }));
});
