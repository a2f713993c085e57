#include "core/geometry/predicates.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

namespace sat {
namespace {

// A result and what rounding took from it: their sum is exact.
struct Unrounded {
  double value;
  double error;
};

Unrounded exact_sum(double a, double b) {
  const double sum = a + b;
  const double b_part = sum - a;
  return {sum, (a - (sum - b_part)) + (b - b_part)};
}

Unrounded exact_product(double a, double b) {
  const double product = a * b;
  return {product, std::fma(a, b, -product)};
}

// A sum kept as doubles of rising size whose bits do not overlap, so the last one gives its sign.
class ExactTotal {
 public:
  void add_product(double a, double b) {
    if (a == 0 || b == 0) return;
    const Unrounded product = exact_product(a, b);
    add(product.error);
    add(product.value);
  }

  int sign() const {
    if (size_ == 0) return 0;
    return parts_[size_ - 1] > 0 ? 1 : -1;
  }

 private:
  void add(double carry) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < size_; ++i) {
      const Unrounded sum = exact_sum(carry, parts_[i]);
      if (sum.error != 0) parts_[kept++] = sum.error;
      carry = sum.value;
    }
    if (carry != 0) parts_[kept++] = carry;
    size_ = kept;
  }

  std::array<double, 16> parts_{};
  std::size_t size_ = 0;
};

}  // namespace

int orientation_without_rounding(Vec2 a, Vec2 b, Vec2 c) {
  ExactTotal total;
  const auto add_product = [&total](Unrounded p, Unrounded q) {
    for (const double p_part : {p.error, p.value})
      for (const double q_part : {q.error, q.value}) total.add_product(p_part, q_part);
  };
  add_product(exact_sum(b.x, -a.x), exact_sum(c.y, -a.y));
  add_product(exact_sum(a.y, -b.y), exact_sum(c.x, -a.x));
  return total.sign();
}

bool lies_on_segment(Vec2 point, Vec2 a, Vec2 b) {
  return std::min(a.x, b.x) <= point.x && point.x <= std::max(a.x, b.x) && std::min(a.y, b.y) <= point.y &&
         point.y <= std::max(a.y, b.y) && orientation(a, b, point) == 0;
}

bool segments_cross(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  return orientation(a, b, c) * orientation(a, b, d) < 0 && orientation(c, d, a) * orientation(c, d, b) < 0;
}

bool segments_meet(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  return segments_cross(a, b, c, d) || lies_on_segment(c, a, b) || lies_on_segment(d, a, b) ||
         lies_on_segment(a, c, d) || lies_on_segment(b, c, d);
}

Vec2 crossing_point(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  const double before = std::abs(cross(d - c, a - c));
  const double after = std::abs(cross(d - c, b - c));
  return a + (b - a) * (before + after > 0 ? before / (before + after) : 0.5);
}

}  // namespace sat
