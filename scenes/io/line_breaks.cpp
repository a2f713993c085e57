#include "scenes/io/line_breaks.hpp"

namespace sat {
namespace {

std::string_view character_at(std::string_view text, std::size_t start) {
  std::size_t end = start + 1;
  while (end < text.size() && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) ++end;
  return text.substr(start, end - start);
}

bool may_break_between(std::string_view before, std::string_view after) {
  constexpr std::string_view closing = "，。、；：？！）》”’,.;:?!) ";
  constexpr std::string_view opening = "（《“‘(";
  const auto is_wide = [](std::string_view character) {
    return static_cast<unsigned char>(character[0]) >= 0xE3U;
  };
  if (closing.find(after) != std::string_view::npos || opening.find(before) != std::string_view::npos)
    return false;
  return before == " " || is_wide(before) || is_wide(after);
}

// Where the line that starts the text ends.
std::size_t end_of_first_line(std::string_view text, double width,
                              FunctionRef<double(std::string_view)> width_of) {
  std::size_t last_break = 0;
  double used = 0;
  std::string_view before;
  for (std::size_t at = 0; at < text.size(); at += before.size()) {
    const std::string_view character = character_at(text, at);
    if (character == "\n") return at + 1;
    if (at > 0 && may_break_between(before, character)) last_break = at;
    used += width_of(character);
    if (at > 0 && used > width && character != " ") return last_break > 0 ? last_break : at;
    before = character;
  }
  return text.size();
}

}  // namespace

std::vector<std::string_view> wrap_lines(std::string_view text, double width,
                                         FunctionRef<double(std::string_view)> width_of) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::size_t end = end_of_first_line(text, width, width_of);
    const std::string_view line = text.substr(0, end);
    lines.push_back(line.substr(0, line.find_last_not_of(" \r\n") + 1));
    text.remove_prefix(end);
  }
  return lines;
}

}  // namespace sat
