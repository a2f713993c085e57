#include "scenes/io/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "scenes/io/input_error.hpp"
#include "scenes/io/limits.hpp"

namespace sat {
namespace {

using namespace std::string_view_literals;

bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; }

// The length of the well-formed character that `text` starts with, or 0.
std::size_t utf8_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return 1;
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const std::size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (text.size() < size || !std::all_of(text.data() + 1, text.data() + size, is_continuation)) return 0;
  const auto second = static_cast<unsigned char>(text[1]);
  const bool overlong = (lead == 0xE0 && second < 0xA0) || (lead == 0xF0 && second < 0x90);
  const bool unassignable = (lead == 0xED && second > 0x9F) || (lead == 0xF4 && second > 0x8F);
  return overlong || unassignable ? 0 : size;
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    std::uint64_t word = 0x80;
    if (text.size() >= sizeof word) std::memcpy(&word, text.data(), sizeof word);
    const std::size_t size = (word & 0x8080808080808080U) == 0 ? sizeof word : utf8_length(text);
    if (size == 0) return false;
    text.remove_prefix(size);
  }
  return true;
}

void check_decoded_size(const std::string& text, const std::string& file) {
  if (text.size() + 4 > limits::file_bytes / 2)
    throw InputError(file, "",
                     fmt::format("is not UTF-8, and is larger than the limit of {} MiB for other encodings",
                                 limits::file_bytes / 2 / limits::mebibyte));
}

std::string mend_utf8(std::string_view bytes, const std::string& file) {
  // Windows-1252 is Latin-1, but for the 32 bytes from 0x80.
  constexpr std::u16string_view windows = u"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
  std::string text;
  while (!bytes.empty()) {
    const std::size_t size = utf8_length(bytes);
    const auto byte = static_cast<unsigned char>(bytes[0]);
    if (size > 0) {
      text += bytes.substr(0, size);
    } else {
      append_utf8(text, byte < 0xA0 ? char32_t{windows[byte - 0x80U]} : char32_t{byte});
    }
    bytes.remove_prefix(std::max<std::size_t>(size, 1));
    check_decoded_size(text, file);
  }
  return text;
}

std::string from_wide(std::string_view bytes, Encoding encoding, const std::string& file) {
  const std::size_t width = encoding == Encoding::utf16_le || encoding == Encoding::utf16_be ? 2 : 4;
  const bool little = encoding == Encoding::utf16_le || encoding == Encoding::utf32_le;
  const auto unit_at = [&](std::size_t at) {
    char32_t unit = 0;
    for (std::size_t i = 0; i < width && at + width <= bytes.size(); ++i)
      unit = unit << 8U | static_cast<unsigned char>(bytes[at + (little ? width - 1 - i : i)]);
    return unit;
  };
  std::string text;
  for (std::size_t at = 0; at + width <= bytes.size(); at += width) {
    char32_t character = unit_at(at);
    if (width == 2 && character >> 10U == 0xD800U >> 10U && unit_at(at + 2) >> 10U == 0xDC00U >> 10U) {
      at += 2;
      character = 0x10000 + ((character & 0x3FFU) << 10U) + (unit_at(at) & 0x3FFU);
    }
    append_utf8(text, character);
    check_decoded_size(text, file);
  }
  return text;
}

void unify_line_ends(std::string& text) {
  std::size_t out = text.find('\r');
  if (out == std::string::npos) return;
  for (std::size_t in = out; in < text.size(); ++in) {
    const char c = text[in];
    // Text that was converted twice has "\r\r\n".
    if (c == '\r' && text.compare(in, 3, "\r\r\n") == 0) ++in;
    if (c == '\r' && text[in + 1] == '\n') ++in;
    text[out++] = c == '\r' ? '\n' : c;
  }
  text.resize(out);
}

}  // namespace

Encoding encoding_of(std::string_view start) {
  if (start.starts_with("\xFF\xFE\0\0"sv)) return Encoding::utf32_le;
  if (start.starts_with("\0\0\xFE\xFF"sv)) return Encoding::utf32_be;
  if (start.starts_with("\xFF\xFE")) return Encoding::utf16_le;
  if (start.starts_with("\xFE\xFF")) return Encoding::utf16_be;
  if (start.size() < 4) return Encoding::utf8;
  if (start[0] != 0 && start[1] == 0 && start[2] != 0 && start[3] == 0) return Encoding::utf16_le;
  if (start[0] == 0 && start[1] != 0 && start[2] == 0 && start[3] != 0) return Encoding::utf16_be;
  return Encoding::utf8;
}

std::string decode_text(std::string bytes, const std::string& file) {
  if (const Encoding encoding = encoding_of(bytes); encoding != Encoding::utf8)
    bytes = from_wide(bytes, encoding, file);
  // Clipboards end their text with a zero, and DOS ended its files with Ctrl+Z.
  bytes.resize(bytes.find_last_not_of("\0\x1A"sv) + 1);
  if (const std::size_t zero = bytes.find('\0'); zero != std::string::npos)
    throw InputError(file, fmt::format("line {}", line_at(bytes, zero)),
                     "holds a zero byte, so it is not a text file");
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  std::size_t marks = 0;
  while (bytes.compare(marks, mark.size(), mark) == 0) marks += mark.size();
  bytes.erase(0, marks);
  if (!is_utf8(bytes)) bytes = mend_utf8(bytes, file);
  unify_line_ends(bytes);
  return bytes;
}

std::size_t line_at(std::string_view text, std::size_t offset) {
  text = text.substr(0, offset);
  std::size_t line = 1;
  for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) ++line;
  return line;
}

std::string place_at(std::string_view text, std::size_t offset, std::size_t first_line) {
  text = text.substr(0, offset);
  const std::string_view line = text.substr(text.rfind('\n') + 1);
  const auto column = std::count_if(line.begin(), line.end(), [](char c) { return !is_continuation(c); });
  return fmt::format("line {}, column {}", line_at(text, offset) + first_line - 1, column + 1);
}

std::string printable(std::string_view text, std::size_t longest) {
  std::size_t size = std::min(text.size(), longest);
  while (size > 0 && size < text.size() && is_continuation(text[size])) --size;
  std::string shown(text.substr(0, size));
  // A file's text must not be able to drive the terminal that shows the message.
  for (char& c : shown)
    if (static_cast<unsigned char>(c) < ' ' || c == '\x7F') c = ' ';
  return size < text.size() ? shown + "..." : shown;
}

std::string excerpt(std::string_view text) { return '"' + printable(text, 60) + '"'; }

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower)
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  return lower;
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string ending_of(std::string_view path) {
  const std::size_t dot = path.find_last_of("./");
  return dot == std::string_view::npos || path[dot] == '/' ? "" : lower_case(path.substr(dot));
}

std::optional<double> parse_number(std::string_view text) {
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
  double value = 0;
  const char* first = text.data();
  const char* last = first + text.size();
  const auto [end, error] = std::from_chars(first, last, value);
  if (end != last) return std::nullopt;
  if (error == std::errc::result_out_of_range) {
    const std::size_t exponent = text.find_first_of("eE");
    const bool too_small = exponent < 300 && text[exponent + 1] == '-';
    if (too_small) return text[0] == '-' ? -0.0 : 0.0;
  }
  if (error != std::errc{} || !std::isfinite(value)) return std::nullopt;
  return value;
}

}  // namespace sat
