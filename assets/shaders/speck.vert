// A body a few pixels wide is one point.

uniform vec2 viewport;
uniform float scale;

layout(location = 0) in vec3 in_speck;  // centre, and size
layout(location = 1) in vec4 in_color;

flat out vec4 tint;

void main() {
  float size = in_speck.z * scale;
  float opacity = in_color.a * clamp(size, 0.5, 1.0);
  tint = vec4(in_color.rgb * opacity, opacity);
  gl_PointSize = max(size, 1.0);
  gl_Position = vec4((in_speck.xy / viewport * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}
