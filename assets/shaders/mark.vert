// One instance for each Mark: a quad around it, which mark.frag shades by distance.

uniform vec2 viewport;
uniform sampler2D points;  // in rows of 2,048

layout(location = 0) in ivec2 in_range;  // first point, and count
layout(location = 1) in float in_radius;  // negative for a plain triangle of a large fill
layout(location = 2) in vec4 in_fill;
layout(location = 3) in vec4 in_stroke;
layout(location = 4) in vec2 in_pen;  // width, and dash

out vec2 pixel;
flat out ivec2 range;
flat out vec4 ends;
flat out vec3 sizes;
flat out vec4 fill;
flat out vec4 stroke;

vec2 point(int i) {
  int index = in_range.x + i;
  return texelFetch(points, ivec2(index & 2047, index >> 11), 0).xy;
}

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  vec2 a = point(0);
  vec2 b = point(in_range.y - 1);
  float reach = in_radius + in_pen.x * 0.5 + 1.0;
  if (in_radius < 0.0) {
    pixel = point(min(gl_VertexID, 2));
  } else if (in_range.y <= 2) {
    vec2 along = distance(a, b) > 1e-3 ? normalize(b - a) : vec2(1, 0);
    vec2 offset = (corner * 2.0 - 1.0) * reach;
    pixel = mix(a, b, corner.x) + along * offset.x + vec2(-along.y, along.x) * offset.y;
  } else {
    vec2 low = a;
    vec2 high = a;
    for (int i = 1; i < in_range.y; ++i) {
      low = min(low, point(i));
      high = max(high, point(i));
    }
    pixel = mix(low - reach, high + reach, corner);
  }
  range = in_range;
  ends = vec4(a, b);
  sizes = vec3(in_radius, in_pen);
  fill = vec4(in_fill.rgb * in_fill.a, in_fill.a);
  stroke = vec4(in_stroke.rgb * in_stroke.a, in_stroke.a);
  gl_Position = vec4((pixel / viewport * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}
