function axes(ring) {
  return ring.flatMap((p, i) => {
    const q = ring[(i + 1) % ring.length];
    const dx = q[0] - p[0], dy = q[1] - p[1];
    const size = Math.hypot(dx, dy);
    if (size === 0) return []; // a repeated vertex
    // The second is for a polygon that is flat.
    return [[dy / size, -dx / size], [dx / size, dy / size]];
  });
}

function project(ring, [x, y]) {
  const dots = ring.map((p) => p[0] * x + p[1] * y);
  return [Math.min(...dots), Math.max(...dots)];
}

function collide(a, b) {
  if (!a.vertices || !b.vertices) return null;
  let depth = Infinity, normal;
  const all = [...axes(a.vertices), ...axes(b.vertices)];
  for (const [x, y] of [...all, [1, 0], [0, 1]]) {
    const [minA, maxA] = project(a.vertices, [x, y]);
    const [minB, maxB] = project(b.vertices, [x, y]);
    const forward = maxA - minB, back = maxB - minA;
    if (Math.min(forward, back) < 0) return false;
    if (Math.min(forward, back) < depth) {
      depth = Math.min(forward, back);
      normal = forward < back ? [x, y] : [-x, -y];
    }
  }
  return { colliding: true, normal, depth };
}
