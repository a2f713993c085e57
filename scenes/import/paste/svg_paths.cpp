// SVG path data, such as "M 0 0 L 4 0 l -4 3 Z", rewritten as lists of points.
#include "scenes/import/paste/rewrite.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/geometry/vec2.hpp"
#include "scenes/io/text.hpp"

namespace sat::paste {
namespace {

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
