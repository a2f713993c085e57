#include "scenes/io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/support/from_chars.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/input_error.hpp"

namespace sat {
namespace {

using namespace std::string_view_literals;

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

std::string decode_text(std::string bytes, const std::string& file) {
  const Encoding encoding = Encoding::of(bytes);
  return decode_text(std::move(bytes), encoding, file);
}

std::string decode_text(std::string bytes, Encoding encoding, const std::string& file) {
  std::string text = encoding.to_utf8(std::move(bytes), file);
  // Clipboards end their text with a zero, and DOS ended its files with Ctrl+Z.
  text.resize(text.find_last_not_of("\0\x1A"sv) + 1);
  if (const std::size_t zero = text.find('\0'); zero != std::string::npos)
    throw InputError(file, fmt::format("line {}", line_at(text, zero)),
                     "holds a zero byte, so it is not a text file");
  // A file that went through two tools may have a byte-order mark from each.
  constexpr std::string_view mark = "\uFEFF";
  std::size_t start = 0;
  while (text.compare(start, mark.size(), mark) == 0) start += mark.size();
  text.erase(0, start);
  unify_line_ends(text);
  return text;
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

std::string quoted_word(std::string_view word) {
  const auto is_plain = [](char c) {
    return is_letter(c) || is_digit(c) || std::string_view("+,-./:=@_").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string(R"('"'"')") : std::string(1, c);
  return quoted + '\'';
}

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
  const std::string name = file_name_of(path);
  const std::size_t dot = name.rfind('.');
  return dot == std::string::npos ? "" : lower_case(name.substr(dot));
}

std::optional<double> parse_number(std::string_view text) {
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
  double value = 0;
  const char* first = text.data();
  const char* last = first + text.size();
  const auto [end, error] = from_chars(first, last, value);
  if (end != last) return std::nullopt;
  if (error == std::errc::result_out_of_range) {
    // With under 300 digits before it, a negative exponent can only have made the number too small.
    const std::size_t exponent = text.find_first_of("eE");
    const bool too_small = exponent < 300 && text[exponent + 1] == '-';
    if (too_small) return text[0] == '-' ? -0.0 : 0.0;
  }
  if (error != std::errc{} || !std::isfinite(value)) return std::nullopt;
  return value;
}

}  // namespace sat
