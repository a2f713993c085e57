#include "core/evidence/judge.hpp"

#include "core/narrow/pair/prepared_pair.hpp"

namespace sat {
namespace {

bool normal_is_right(const PlacedShape& a, const PlacedShape& b, Vec2 normal, const PairAnswer& expected,
                     double slack, double relative) {
  // A fast inverse square root is off by 0.2%.
  if (!(std::abs(length(normal) - 1) <= 10 * relative + 1e-12)) return false;
  normal /= length(normal);
  return length(normal - expected.normal) <= 2 * relative ||
         push_needed(a, b, normal) <= expected.depth + slack;
}

Mistake mistake_in(const PlacedShape& a, const PlacedShape& b, const Claim& claim, const PairAnswer& expected,
                   Tolerance tolerance) {
  const double slack = tolerance.length_for(a, b);
  const bool touching = expected.depth + expected.distance <= slack;
  if (claim.colliding != expected.colliding && !touching)
    return claim.colliding ? Mistake::phantom : Mistake::missed;
  if (!claim.colliding || expected.concave) return Mistake::none;
  // Shapes that only touch need no push, so programs may leave its direction open.
  if (claim.normal && !touching && !normal_is_right(a, b, *claim.normal, expected, slack, tolerance.relative))
    return Mistake::wrong_normal;
  const double depth_slack = slack + tolerance.relative * expected.depth + expected.distance;
  if (claim.depth && !(std::abs(*claim.depth - expected.depth) <= depth_slack)) return Mistake::wrong_depth;
  return Mistake::none;
}

}  // namespace

double Tolerance::length_for(const PlacedShape& a, const PlacedShape& b) const {
  const auto size_of = [](const PlacedShape& placed) {
    const Vec2 size = bounds_of(placed.shape).size() * placed.transform.scale;
    return std::max(std::abs(size.x), std::abs(size.y));
  };
  const double first = size_of(a);
  const double second = size_of(b);
  // A small shape on a huge one is rounded as coarsely as the huge one, so that adds a little too.
  return relative * (std::min(first, second) + 0.002 * std::max(first, second)) + margin +
         2 * default_epsilon;
}

Judgement judge_claim(const PlacedShape& a, const PlacedShape& b, const Claim& claim, Tolerance tolerance) {
  PairAnswer expected = test_pair(a, b);
  const Mistake mistake = mistake_in(a, b, claim, expected, tolerance);
  return {mistake, std::move(expected)};
}

double push_needed(const PlacedShape& a, const PlacedShape& b, Vec2 direction) {
  const Vec2 origin = origin_for(a, b);
  const auto extent = [origin](const PlacedShape& shape, Side side, Vec2 along) {
    double most = -std::numeric_limits<double>::infinity();
    for (const Convex& piece : prepare_shape(shape, side, origin).pieces)
      most = std::max(most, project<double>(piece.vertices, piece.radius, along).max);
    return most;
  };
  return extent(a, Side::a, direction) + extent(b, Side::b, -direction);
}

}  // namespace sat
