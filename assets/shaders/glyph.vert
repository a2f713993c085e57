// One instance for each glyph or plate, in the framebuffer's own pixels.

uniform vec2 viewport;
uniform float scale;

layout(location = 0) in vec4 in_box;    // corner, and size
layout(location = 1) in vec2 in_texel;  // negative for a plate
layout(location = 2) in vec4 in_color;

out vec2 texel;
flat out vec4 tint;

void main() {
  vec2 offset = vec2(gl_VertexID & 1, gl_VertexID >> 1) * in_box.zw;
  texel = in_texel.x < 0.0 ? in_texel : in_texel + offset;
  tint = vec4(in_color.rgb * in_color.a, in_color.a);
  gl_Position = vec4(((in_box.xy + offset) / (viewport * scale) * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}
