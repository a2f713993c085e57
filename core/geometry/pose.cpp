#include "core/geometry/pose.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace sat {
namespace {

// The Taylor coefficients of sin(x)/x (first = 2) or cos(x) (first = 1) in x², without the leading 1.
// Within an eighth of a turn, eight terms are exact to the last bit or two.
constexpr std::array<double, 8> taylor_terms(double first) {
  std::array<double, 8> terms{};
  double term = 1;
  for (double& slot : terms) {
    term /= -first * (first + 1);
    slot = term;
    first += 2;
  }
  return terms;
}

double power_series(const std::array<double, 8>& c, double x) {
  const double x2 = x * x;
  const double low = (c[0] + c[1] * x) + (c[2] + c[3] * x) * x2;
  const double high = (c[4] + c[5] * x) + (c[6] + c[7] * x) * x2;
  return x * (low + high * (x2 * x2));
}

}  // namespace

Rotation Rotation::from_angle(double angle) {
  static constexpr auto sine_terms = taylor_terms(2);
  static constexpr auto cosine_terms = taylor_terms(1);
  // A quarter turn in two parts. The first has 33 bits, so its product with the count is exact.
  constexpr double quarter_high = 1.57079632673412561417;
  constexpr double quarter_low = 6.07710050650619224932e-11;
  // Adding this rounds to a whole number, and leaves that number in the lowest bits.
  constexpr double rounder = 0x1.8p52;

  if (std::abs(angle) > 1e6) angle = std::fmod(angle, 2 * pi);
  const double shifted = angle * (2 / pi) + rounder;
  const double quarters = shifted - rounder;
  const double x = (angle - quarters * quarter_high) - quarters * quarter_low;
  const double sine = x + x * power_series(sine_terms, x * x);
  const double cosine = 1 + power_series(cosine_terms, x * x);

  const std::array<double, 4> cycle{cosine, 0 - sine, 0 - cosine, sine};
  const auto quadrant = std::bit_cast<std::uint64_t>(shifted);
  return {cycle[quadrant & 3U], cycle[(quadrant + 3) & 3U]};
}

}  // namespace sat
