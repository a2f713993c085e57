#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sat::render {

struct Image {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> rgba;  // rows from the top, opaque
};

// The bytes of a PNG file.
std::string encode_png(const Image& image);

}  // namespace sat::render
