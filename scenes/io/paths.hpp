// Between our paths, which are UTF-8, and the standard library's. On Windows its own conversion from a
// std::string takes the bytes for another encoding.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace sat {

inline std::filesystem::path as_path(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

// With "/" between its parts.
inline std::string text_of(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

}  // namespace sat
