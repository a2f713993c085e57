// The fonts, as the canvas uses them: to measure labels, and to draw them with no window.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sat::render {

// The font to use on a system that has none of its own. Give it before any text is measured.
void set_last_resort_font(std::string bytes);

// A malformed sequence gives U+FFFD.
std::u32string to_characters(std::string_view text);

// Sizes are of the em, in pixels.
float text_width(std::string_view utf8, float size);
float advance_of(char32_t character, float size);

struct GlyphImage {
  int left = 0;  // from the pen
  int top = 0;   // from the baseline, downward
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> coverage;
};

// `shift` is the pen's share of a pixel to the right.
GlyphImage rasterize(char32_t character, float size, float shift);

}  // namespace sat::render
