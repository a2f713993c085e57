#include "core/geometry/vector_text.hpp"

#include <fmt/format.h>

namespace sat {

std::string vector_text(Vec2 vector, FunctionRef<std::string(double)> number_text, double noise) {
  const auto text = [&](double value) { return number_text(std::abs(value) < noise ? 0 : value + 0.0); };
  return fmt::format("({}, {})", text(vector.x), text(vector.y));
}

std::string vector_text(Vec2 vector, int significant_digits, double noise) {
  return vector_text(
      vector, [=](double value) { return fmt::format("{:.{}g}", value, significant_digits); }, noise);
}

std::string screen_offset_text(Vec2 offset, bool y_down) {
  const std::string across = fmt::format("{:.4g} {}", std::abs(offset.x), offset.x > 0 ? "right" : "left");
  const std::string along =
      fmt::format("{:.4g} {}", std::abs(offset.y), (offset.y > 0) == y_down ? "down" : "up");
  return offset.x == 0 ? along : offset.y == 0 ? across : across + " and " + along;
}

}  // namespace sat
