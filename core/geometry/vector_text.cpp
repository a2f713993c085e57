#include "core/geometry/vector_text.hpp"

#include <fmt/core.h>

namespace sat {

std::string vector_text(Vec2 vector, FunctionRef<std::string(double)> number_text, double noise) {
  const auto text = [&](double value) { return number_text(std::abs(value) < noise ? 0 : value + 0.0); };
  return fmt::format("({}, {})", text(vector.x), text(vector.y));
}

std::string vector_text(Vec2 vector, int significant_digits, double noise) {
  return vector_text(
      vector, [=](double value) { return fmt::format("{:.{}g}", value, significant_digits); }, noise);
}

}  // namespace sat
