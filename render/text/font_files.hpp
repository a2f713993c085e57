// Where fonts come from: the system on Linux, and the program itself elsewhere.
#pragma once

#include <cstdint>
#include <string_view>

namespace sat::render {

enum class FontRole : std::uint8_t { text, bold, mono, cjk };

struct FontFile {
  std::string_view bytes;  // empty if there is none, or none yet. They last as long as the program.
  int face = 0;            // within a collection
};

// Reads it at the first call, or sends for it.
FontFile font_file(FontRole role);
// Whether there is one to be had. Reads nothing.
bool has_font(FontRole role);
// Goes up when one that was sent for has come.
int fonts_version();

}  // namespace sat::render
