// Colours by meaning. The hues follow Okabe and Ito's set, which stays distinct under the common kinds
// of colour blindness; whatever matters also differs in shape, dash or label.
#pragma once

#include <cstdint>

namespace sat::render {

// Not premultiplied. The default is invisible: no fill, or no outline.
struct Color {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 0;

  static constexpr Color rgb(std::uint32_t hex) {
    return {static_cast<std::uint8_t>(hex >> 16U), static_cast<std::uint8_t>(hex >> 8U),
            static_cast<std::uint8_t>(hex), 255};
  }
  // With its opacity multiplied by `share`, from 0 to 1.
  constexpr Color faded(double share) const { return {r, g, b, static_cast<std::uint8_t>(a * share)}; }
  bool operator==(const Color&) const = default;
};

Color mix(Color from, Color to, double share);

struct Palette {
  bool light = false;
  float line_scale = 1;  // a DrawList applies both to all that it is given
  float text_scale = 1;

  Color background;  // of the canvas
  Color panel;
  Color grid;  // the faint rulings
  Color text;
  Color muted;  // secondary text, and guide lines
  Color accent;

  Color dynamic_body;
  Color kinematic_body;
  Color static_body;
  Color sleeping_body;
  Color sensor;
  Color colliding;
  Color selection;

  Color body_a;  // of the inspected pair
  Color body_b;
  Color axis;
  Color overlap;
  Color gap;
  Color mtv;

  Color contact;
  Color speculative;
  Color normal;
  Color velocity;
  Color aabb;
  Color cell;
  Color candidate;
  Color sweep;

  Color good;  // the right answer
  Color warning;
  Color error;  // a wrong answer, or an outline that crosses itself
};

Palette dark_palette();
Palette light_palette();
// Light, with thick lines and large type.
Palette presentation_palette();

}  // namespace sat::render
