uniform sampler2D atlas;

in vec2 texel;
flat in vec4 tint;
out vec4 color;

void main() {
  // The power makes up for blending without gamma, which thins small type.
  color = texel.x < 0.0 ? tint : tint * pow(texelFetch(atlas, ivec2(texel), 0).r, 0.8);
}
