#include "scenes/import/paste/rewrite.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "core/geometry/vec2.hpp"
#include "scenes/io/text.hpp"

namespace sat::paste {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 45> plain_spellings{{
    {"\u2212", "-"}, {"\u2010", "-"},  {"\u2011", "-"},  {"\u2012", "-"},   {"\u2013", "-"},
    {"\u2014", "-"}, {"\uFE63", "-"},  {"\u00A0", " "},  {"\u2002", " "},   {"\u2003", " "},
    {"\u2007", " "}, {"\u2009", " "},  {"\u202F", " "},  {"\u3000", " "},   {"\u200B", ""},
    {"\u200E", ""},  {"\u200F", ""},   {"\u2060", ""},   {"\uFEFF", ""},    {"\u2018", "'"},
    {"\u2019", "'"}, {"\u201C", "\""}, {"\u201D", "\""}, {"\u2026", "..."}, {"\u22EE", "..."},
    {"\u3001", ","}, {"\u3010", "["},  {"\u3011", "]"},  {"\u27E8", "("},   {"\u27E9", ")"},
    {"\u2502", "|"}, {"\u2503", "|"},  {"\u00D7", "*"},  {"\u00B0", "deg"}, {"\u2192", " "},
    {"\u25B6", " "}, {"\u25BC", " "},  {"\u2022", " "},  {"&quot;", "\""},  {"&lt;", "<"},
    {"&gt;", ">"},   {"\\\"", "'"},    {"\\n", " "},     {"\\t", " "},      {"\\r", " "},
}};

class PathReader {
 public:
  PathReader(std::string_view data, std::size_t line, const Report& report)
      : data_(data), line_(line), report_(report) {}

  std::string lists() {
    char command = 0;
    while (skip_separators()) {
      if (is_letter(data_.front())) {
        command = data_.front();
        data_.remove_prefix(1);
      }
      follow(command);
      // Further pairs after a move are lines.
      if (command == 'M' || command == 'm') command = command == 'M' ? 'L' : 'l';
      if (command == 'Z' || command == 'z') command = '?';
    }
    finish("polyline");
    return out_;
  }

 private:
  bool skip_separators() {
    data_.remove_prefix(std::min(data_.find_first_not_of(", \t\n"), data_.size()));
    return !data_.empty();
  }

  double number() {
    if (skip_separators() && data_.front() == '+') data_.remove_prefix(1);
    double value = 0;
    const char* first = data_.data();
    const auto [end, error] = std::from_chars(first, first + data_.size(), value);
    if (error != std::errc{})
      report_.refuse(line_, "expected a number in the path, but got " + excerpt(data_));
    data_.remove_prefix(static_cast<std::size_t>(end - first));
    return value;
  }

  void follow(char command) {
    const Vec2 origin = command >= 'a' ? pen_ : Vec2{};
    const char kind = lower_case({&command, 1})[0];
    if (kind == 'z') {
      finish("");
      pen_ = start_;
      return;
    }
    if (std::string_view("mlhv").find(kind) == std::string_view::npos)
      report_.refuse(line_, "the path has curves or unknown commands; only M, L, H, V and Z can be read");
    if (kind == 'm') finish("polyline");
    if (kind != 'm' && points_.empty()) add_pen();
    if (kind != 'v') pen_.x = origin.x + number();
    if (kind != 'h') pen_.y = origin.y + number();
    if (kind == 'm') start_ = pen_;
    add_pen();
  }

  void add_pen() { points_ += fmt::format("({}, {}), ", pen_.x, pen_.y); }

  void finish(std::string_view kind) {
    if (!points_.empty()) out_ += fmt::format("{}({}), ", kind, points_);
    points_.clear();
  }

  std::string_view data_;
  std::size_t line_;
  const Report& report_;
  Vec2 pen_{};
  Vec2 start_{};
  std::string points_;
  std::string out_;
};

// "M 10 20 L", and not a name such as "M1" or "m2.x".
bool is_path_data(std::string_view data) {
  data = trimmed(data);
  if (data.size() < 8 || (data[0] != 'M' && data[0] != 'm')) return false;
  const std::string_view rest = trimmed(data.substr(1));
  return !is_letter(rest[0]) && std::count_if(rest.begin(), rest.end(), is_digit) >= 4 &&
         rest.find_first_not_of("0123456789.,+-eE \t\nMmLlHhVvZzCcSsQqTtAa") == std::string_view::npos;
}

}  // namespace

std::string with_plain_characters(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  while (!text.empty()) {
    const auto byte = [&text](std::size_t i) { return static_cast<unsigned char>(text[i]); };
    std::size_t size = 1;
    const bool special = byte(0) >= 0xC2 || text[0] == '&' || text[0] == '\\';
    const auto* spelling =
        !special ? plain_spellings.end()
                 : std::find_if(plain_spellings.begin(), plain_spellings.end(),
                                [&text](const auto& pair) { return text.starts_with(pair.first); });
    if (spelling != plain_spellings.end()) {
      plain += spelling->second;
      size = spelling->first.size();
    } else if (text.starts_with("\x1B[")) {
      size = std::min(text.find_first_not_of("0123456789;", 2), text.size() - 1) + 1;
    } else if (text.size() >= 3 && byte(0) == 0xEF &&
               (byte(1) == 0xBC || (byte(1) == 0xBD && byte(2) < 0x9F))) {
      // The full-width forms of East Asian keyboards are ASCII, shifted.
      plain += static_cast<char>((byte(1) == 0xBC ? 0x20U : 0x60U) + (byte(2) & 0x3FU));
      size = 3;
    } else if (text.size() >= 3 && byte(0) == 0xE2 && (byte(1) == 0x94 || byte(1) == 0x95)) {
      plain += '-';  // a table's rules
      size = 3;
    } else {
      plain += text[0];
    }
    text.remove_prefix(size);
  }
  return plain;
}

std::string with_paths_as_lists(std::string_view text, Report& report) {
  if (is_path_data(text)) return PathReader(text, 1, report).lists();
  std::string out;
  std::size_t line = 1;
  for (std::size_t open = text.find_first_of("\"'"); open != std::string_view::npos;
       open = text.find_first_of("\"'")) {
    const std::string_view data = text.substr(open + 1, text.find_first_of("\"'", open + 1) - open - 1);
    line += line_at(text, open) - 1;
    out += text.substr(0, open);
    if (open + data.size() + 1 < text.size() && is_path_data(data)) {
      const std::size_t breaks = line_at(data, data.size()) - 1;
      out += '[' + PathReader(data, line, report).lists() + std::string(breaks, '\n') + ']';
      line += breaks;
      text.remove_prefix(open + data.size() + 2);
    } else {
      out += text[open];
      text.remove_prefix(open + 1);
    }
  }
  return out.append(text);
}

}  // namespace sat::paste
