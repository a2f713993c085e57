// Fill and outline from the signed distance to the shape, so edges are smooth with no multisampling.

uniform float scale;
uniform sampler2D points;  // in rows of 2,048

in vec2 pixel;
flat in ivec2 range;
flat in vec4 ends;
flat in vec3 sizes;  // radius, width and dash
flat in vec4 fill;
flat in vec4 stroke;

out vec4 color;

float squared_distance(vec2 offset, vec2 edge) {
  vec2 away = offset - edge * clamp(dot(offset, edge) / max(dot(edge, edge), 1e-9), 0.0, 1.0);
  return dot(away, away);
}

float core_distance() {
  float nearest = squared_distance(pixel - ends.xy, ends.zw - ends.xy);
  if (range.y <= 2) return sqrt(nearest);
  vec2 sides = vec2(0);  // the least and the greatest: inside, they have one sign
  vec2 from = ends.zw;
  for (int i = 0; i < range.y; ++i) {
    int index = range.x + i;
    vec2 to = texelFetch(points, ivec2(index & 2047, index >> 11), 0).xy;
    vec2 edge = to - from;
    vec2 offset = pixel - from;
    nearest = min(nearest, squared_distance(offset, edge));
    float side = edge.x * offset.y - edge.y * offset.x;
    sides = vec2(min(sides.x, side), max(sides.y, side));
    from = to;
  }
  return (sides.x < 0.0) != (sides.y > 0.0) ? -sqrt(nearest) : sqrt(nearest);
}

void main() {
  if (sizes.x < 0.0) {
    color = fill;
    return;
  }
  float outside = (core_distance() - sizes.x) * scale;
  float width = sizes.y * scale;
  float inked = clamp(max(width, 1.0) * 0.5 + 0.5 - abs(outside), 0.0, 1.0) * min(width, 1.0);
  if (sizes.z > 0.0) {
    float along = dot(pixel - ends.xy, ends.zw - ends.xy) / max(distance(ends.xy, ends.zw), 1e-6);
    float from_middle = abs(mod(along + 0.5 * sizes.z, 2.0 * sizes.z) - sizes.z);
    inked *= clamp((0.5 * sizes.z - from_middle) * scale + 0.5, 0.0, 1.0);
  }
  vec4 ink = stroke * inked;
  color = ink + fill * clamp(0.5 - outside, 0.0, 1.0) * (1.0 - ink.a);
}
