// The npm package `sat`. scripts/test installs it beside this file.
const SAT = require("sat");

// It asks for counter-clockwise convex polygons, and takes a segment as a polygon of two points.
function convert(shape) {
  const vector = ([x, y]) => new SAT.Vector(x, y);
  if (shape.type === "circle") return new SAT.Circle(vector(shape.center), shape.radius);
  if (shape.type === "capsule") return null;
  const all = shape.vertices ?? [shape.a, shape.b];
  const points = all.filter((p, i) => String(p) !== String(all[(i + 1) % all.length]));
  const area = points.reduce((sum, [x, y], i, ring) => sum + x * ring[(i + 1) % ring.length][1] - y * ring[(i + 1) % ring.length][0], 0);
  return new SAT.Polygon(new SAT.Vector(), (area < 0 ? points.reverse() : points).map(vector));
}

require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const query = JSON.parse(line);
  const [a, b] = [query.a, query.b].map(convert);
  if (!a || !b) return console.log(JSON.stringify({ id: query.id, skip: true }));
  const kind = (shape) => (shape instanceof SAT.Circle ? "Circle" : "Polygon");
  const response = new SAT.Response();
  const colliding = SAT[`test${kind(a)}${kind(b)}`](a, b, response);
  const { x, y } = response.overlapN;
  console.log(JSON.stringify({ id: query.id, colliding, normal: [x, y], depth: response.overlap }));
});
