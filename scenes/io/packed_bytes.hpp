// Bytes packed into text, as editors do with a layer's cells, and a link with its scene.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sat {

// What stands for the digits 62 and 63.
inline constexpr std::string_view usual_base64 = "+/";
inline constexpr std::string_view url_base64 = "-_";

// Blanks are skipped. Throws std::runtime_error with the cause.
std::string from_base64(std::string_view text, std::string_view signs = usual_base64);
// With url_base64, and no padding.
std::string to_url_base64(std::string_view bytes);

// Bytes that do not fill a last word are dropped.
std::vector<std::uint32_t> little_endian_words(std::string_view bytes);

}  // namespace sat
