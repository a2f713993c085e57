#include "scenes/io/packed_bytes.hpp"

#include <cstdint>
#include <stdexcept>

#include "scenes/io/text.hpp"

namespace sat {

std::string from_base64(std::string_view text, std::string_view signs) {
  std::string bytes;
  std::uint32_t bits = 0;
  unsigned count = 0;
  for (const char c : text) {
    if (is_blank(c) || c == '=') continue;
    if (!is_letter(c) && !is_digit(c) && c != signs[0] && c != signs[1])
      throw std::runtime_error("the data is not base64");
    const int digit = c == signs[0]   ? 62
                      : c == signs[1] ? 63
                      : c >= 'a'      ? c - 'a' + 26
                      : c >= 'A'      ? c - 'A'
                                      : c - '0' + 52;
    bits = bits << 6U | static_cast<std::uint32_t>(digit);
    count += 6;
    if (count >= 8) {
      count -= 8;
      bytes += static_cast<char>(bits >> count);
    }
  }
  return bytes;
}

std::string to_url_base64(std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
  std::string text;
  std::uint32_t bits = 0;
  unsigned count = 0;
  for (const char byte : bytes) {
    bits = bits << 8U | static_cast<unsigned char>(byte);
    for (count += 8; count >= 6; count -= 6) text += digits[bits >> (count - 6) & 63U];
  }
  if (count > 0) text += digits[bits << (6 - count) & 63U];
  return text;
}

std::vector<std::uint32_t> little_endian_words(std::string_view bytes) {
  std::vector<std::uint32_t> words(bytes.size() / 4);
  const auto byte = [data = bytes.data()](std::size_t at) {
    return std::uint32_t{static_cast<unsigned char>(data[at])};
  };
  for (std::size_t i = 0; i < words.size(); ++i)
    words[i] = byte(4 * i) | byte(4 * i + 1) << 8U | byte(4 * i + 2) << 16U | byte(4 * i + 3) << 24U;
  return words;
}

}  // namespace sat
