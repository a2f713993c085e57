#include "core/analysis/check/judge.hpp"

#include "core/analysis/check/replay.hpp"
#include "core/analysis/check/spellings.hpp"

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

Claim single_precision_claim(const PlacedShape& a, const PlacedShape& b) {
  const PairAnswer answer = test_pair(a, b, {.precision = Precision::single});
  return {answer.colliding, answer.normal, answer.depth};
}

}  // namespace

double Tolerance::length_for(const PlacedShape& a, const PlacedShape& b) const {
  const auto size_of = [](const PlacedShape& placed) {
    const Vec2 size = bounds_of(placed.shape).size() * placed.transform.scale;
    return std::max(std::abs(size.x), std::abs(size.y));
  };
  const double first = size_of(a);
  const double second = size_of(b);
  // A pebble on a plain is rounded like the plain.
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
      most = std::max(
          most, dot(piece.vertices[furthest_vertex<double>(piece.vertices, along)], along) + piece.radius);
    return most;
  };
  return extent(a, Side::a, direction) + extent(b, Side::b, -direction);
}

std::vector<Claim> replays(const PlacedShape& a, const PlacedShape& b, Fault fault) {
  if (fault == Fault::float_precision) return {single_precision_claim(a, b)};
  const Replayer replayer(a, b, {.relative = 1e-9});
  std::vector<Claim> claims;
  for (const Spelling& spelling : usual_spellings()) {
    if (spelling.fault != fault) continue;
    const Prediction prediction = replayer.predict(spelling.alone());
    if (prediction.answers.empty()) claims.push_back({prediction.colliding});
    for (const AxisAnswer& answer : prediction.answers)
      claims.push_back({prediction.colliding, answer.normal, answer.depth});
  }
  return claims;
}

std::vector<Fault> faults_explaining(const PlacedShape& a, const PlacedShape& b, const Claim& claim,
                                     Tolerance tolerance) {
  std::vector<Fault> faults;
  const Replayer replayer(a, b, tolerance);
  if (replayer.compare(replayer.predict({}), claim).all()) return faults;
  for (const Spelling& spelling : usual_spellings())
    if ((faults.empty() || faults.back() != spelling.fault) &&
        replayer.compare(replayer.predict(spelling.alone()), claim).all())
      faults.push_back(spelling.fault);

  // No two programs round alike, so ask only whether rounding is coarse enough here to matter.
  const Aabb place = bounds_of(transformed(a.shape, a.transform));
  Tolerance rounded = tolerance;
  rounded.margin += 4 * double{std::numeric_limits<float>::epsilon()} * length(place.center());
  if (judge_claim(a, b, claim, tolerance).mistake != Mistake::none &&
      judge_claim(a, b, claim, rounded).mistake == Mistake::none)
    faults.push_back(Fault::float_precision);
  return faults;
}

}  // namespace sat
