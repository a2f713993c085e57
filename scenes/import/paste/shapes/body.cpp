#include "scenes/import/paste/shapes/body.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/import/paste/text/names.hpp"
#include "scenes/io/text.hpp"

namespace sat::paste {

Body measured_body(const Measures& measures) {
  Body body{measures.shape()};
  body.measures = measures;
  return body;
}

std::string ray_name(std::string_view name) {
  return mentions(name, " ray ") ? std::string(name) : name.empty() ? "ray" : std::string(name) + " ray";
}

std::string name_for_shape(const Name& name) {
  const auto before_index = [](std::string_view text) { return std::string(text.substr(0, text.find('['))); };
  if (name.label.empty()) return before_index(name.heading);
  // The words before a label are a part of it in `ship poly:`, but are its type in `Polygon poly =`.
  constexpr std::size_t longest_title = 24;
  const std::string& words = name.heading;
  const auto is_plain = [&name](char c) {
    return c == ' ' || (c >= 'a' && c <= 'z') || (name.by_colon && is_name_character(c));
  };
  const bool titled =
      !words.empty() && words.size() <= longest_title && std::ranges::all_of(words, is_plain) &&
      !declares(words) && !name.label.starts_with('[') &&
      (name.by_colon || (!is_number_type(words) && !is_point_type(words) && !takes_list(words)));
  return (titled ? words + ' ' : "") + before_index(name.label);
}

double checked_radius(double radius, std::size_t line, const Report& report) {
  if (radius < 0) report.refuse(line, fmt::format("a radius must not be negative, but is {}", radius));
  return radius;
}

double radians_of(const Number& angle, std::string_view name, std::size_t line, const Report& report) {
  if (angle.text.ends_with("deg") || mentions(name, " deg degrees ")) return angle.value * pi / 180;
  if (std::abs(angle.value) > 2 * pi && !angle.text.ends_with("rad") && !mentions(name, " rad radians "))
    report.refuse(
        line, fmt::format("the angle {0} may be degrees or radians; write {0}deg or {0}rad", angle.value));
  return angle.value;
}

}  // namespace sat::paste
