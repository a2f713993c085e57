#include "render/palette.hpp"

#include <cmath>

namespace sat::render {

Color mix(Color from, Color to, double share) {
  const auto channel = [share](int a, int b) {
    return static_cast<std::uint8_t>(std::lround(a + (b - a) * share));
  };
  return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), channel(from.a, to.a)};
}

Palette dark_palette() {
  return {
      .background = Color::rgb(0x12151B),
      .panel = Color::rgb(0x1B1F27),
      .grid = Color::rgb(0x242A35),
      .text = Color::rgb(0xE4E8EF),
      .muted = Color::rgb(0x929CAD),
      .accent = Color::rgb(0x56B4E9),
      .dynamic_body = Color::rgb(0x8DB4DC),
      .kinematic_body = Color::rgb(0x3CBF9A),
      .static_body = Color::rgb(0x828B99),
      .sleeping_body = Color::rgb(0x6A6F9E),
      .sensor = Color::rgb(0xCC79A7),
      .colliding = Color::rgb(0xF08A4B),
      .selection = Color::rgb(0xFFFFFF),
      .body_a = Color::rgb(0x56B4E9),
      .body_b = Color::rgb(0xE69F00),
      .axis = Color::rgb(0xC3CAD6),
      .overlap = Color::rgb(0xE58FBE),
      .gap = Color::rgb(0x2FC99C),
      .mtv = Color::rgb(0xF0E442),
      .contact = Color::rgb(0xFFFFFF),
      .speculative = Color::rgb(0xA9B3C4),
      .normal = Color::rgb(0x2FC99C),
      .velocity = Color::rgb(0xB9E3FA),
      .aabb = Color::rgb(0xB58DB8),
      .cell = Color::rgb(0x3D8FD1),
      .candidate = Color::rgb(0xCFC86A),
      .sweep = Color::rgb(0xCC79A7),
      .good = Color::rgb(0x2FC99C),
      .warning = Color::rgb(0xF0C242),
      .error = Color::rgb(0xFF6F4D),
  };
}

Palette light_palette() {
  return {
      .light = true,
      .background = Color::rgb(0xFFFFFF),
      .panel = Color::rgb(0xF1F3F6),
      .grid = Color::rgb(0xE3E7ED),
      .text = Color::rgb(0x1A1F28),
      .muted = Color::rgb(0x5C6675),
      .accent = Color::rgb(0x0072B2),
      .dynamic_body = Color::rgb(0x3C6E9F),
      .kinematic_body = Color::rgb(0x008563),
      .static_body = Color::rgb(0x6B7482),
      .sleeping_body = Color::rgb(0x9C9FC6),
      .sensor = Color::rgb(0xB0528A),
      .colliding = Color::rgb(0xD55E00),
      .selection = Color::rgb(0x11151C),
      .body_a = Color::rgb(0x0072B2),
      .body_b = Color::rgb(0xC77C00),
      .axis = Color::rgb(0x454E5C),
      .overlap = Color::rgb(0xB8468A),
      .gap = Color::rgb(0x008563),
      .mtv = Color::rgb(0x3B1F8F),
      .contact = Color::rgb(0x11151C),
      .speculative = Color::rgb(0x6B7482),
      .normal = Color::rgb(0x008563),
      .velocity = Color::rgb(0x1F5F8B),
      .aabb = Color::rgb(0x94619A),
      .cell = Color::rgb(0x2B83C6),
      .candidate = Color::rgb(0x8A8200),
      .sweep = Color::rgb(0xB0528A),
      .good = Color::rgb(0x008563),
      .warning = Color::rgb(0x9A6B00),
      .error = Color::rgb(0xC8380F),
  };
}

Palette presentation_palette() {
  Palette palette = light_palette();
  palette.line_scale = 2;
  palette.text_scale = 1.5F;
  return palette;
}

}  // namespace sat::render
