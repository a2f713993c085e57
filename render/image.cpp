#include "render/image.hpp"

#include <stb_image_write.h>

#include <stdexcept>

namespace sat::render {

std::string encode_png(const Image& image) {
  std::string bytes;
  const auto append = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
  };
  if (stbi_write_png_to_func(append, &bytes, image.width, image.height, 4, image.rgba.data(), 0) == 0)
    throw std::runtime_error("the picture could not be encoded as PNG");
  return bytes;
}

}  // namespace sat::render
