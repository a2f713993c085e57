#include "core/evidence/observation.hpp"

#include "core/geometry/ring.hpp"
#include "core/narrow/pair/prepared_pair.hpp"
#include "core/narrow/pair/ray.hpp"
#include "core/narrow/pair/sweep.hpp"
#include "core/narrow/separation.hpp"

namespace sat {
namespace {

// The least gap between B and the whole path of A: minus the depth, if they overlap.
double clearance_of_path(const Query& query) {
  const Vec2 origin = origin_for(query.b, query.b);
  const PreparedShape a = prepare_shape(query.a, Side::a, origin);
  const PreparedShape b = prepare_shape(query.b, Side::b, origin);
  const double past_b = length(b.bounds.center() - a.bounds.center()) + 2 * b.bounds.longest_side();
  const Vec2 travel = query.endless ? unit_or(query.travel, {}) * past_b : query.travel;
  double least = HUGE_VAL;
  for (const Convex& piece : a.pieces) {
    Ring ends = piece.vertices;
    for (const Vec2 vertex : piece.vertices) ends.push_back(vertex + travel);
    const Convex path = make_convex(convex_hull(ends), piece.radius);
    for (const Convex& other : b.pieces)
      least = std::min(least, separation_of(path.view(), {}, other.view(), {}).gap);
  }
  return least;
}

void cast_ray_by_rule(const Query& query, double slack, InsideRule rule, Truth& truth) {
  const Vec2 from = query.ray_start();
  const std::optional<RayCast> hit = cast_ray_at({from, query.travel, query.endless}, query.b);
  if (!hit) return;
  truth.colliding = true;
  truth.inside = hit->inside;
  truth.normal = hit->normal;
  truth.fraction = hit->fraction;
  truth.exit = hit->exit;
  if (hit->inside && rule == InsideRule::misses) truth.colliding = false;
  if (hit->inside && rule == InsideRule::gives_exit) {
    truth.colliding = query.endless || hit->exit <= 1;
    truth.marginal = truth.marginal || std::abs(hit->exit - 1) * length(query.travel) <= 10 * slack;
    truth.fraction = hit->exit;
  }
  truth.points = {from + query.travel * truth.fraction};
}

// At a corner, any normal between those of its two edges will do.
bool is_normal_at(const PlacedShape& shape, Vec2 point, Vec2 normal, double slack) {
  return push_needed(shape, {Circle{point, 0}, {}}, normal) <= slack;
}

Mistake mistake_in_cast(const Observation& seen) {
  const Claim& claim = seen.claim;
  const Truth& truth = seen.truth;
  if (truth.marginal) return Mistake::none;
  if (claim.colliding != truth.colliding) return claim.colliding ? Mistake::phantom : Mistake::missed;
  if (!claim.colliding) return Mistake::none;
  // The face by which a ray leaves is not known here, so an exit gets the slack of a glancing hit.
  const double slack = fraction_slack(seen.query, truth.inside ? Vec2{} : truth.normal, seen.slack);
  if (claim.fraction && !(std::abs(*claim.fraction - truth.fraction) <= slack))
    return Mistake::wrong_fraction;
  if (seen.query.form == QueryForm::sweep) return Mistake::none;
  if (claim.point && !(length(*claim.point - truth.points[0]) <= 2 * slack * length(seen.query.travel)))
    return Mistake::wrong_point;
  if (!claim.normal || truth.inside || length(*claim.normal - truth.normal) <= 20 * seen.relative)
    return Mistake::none;
  const bool unit = std::abs(length(*claim.normal) - 1) <= 10 * seen.relative;
  return unit && (truth.concave || is_normal_at(seen.query.b, truth.points[0], *claim.normal, seen.slack))
             ? Mistake::none
             : Mistake::wrong_normal;
}

// A program that gives only the point of a hit has given its fraction too, if the point is on the ray.
void derive_fraction(Observation& seen) {
  Claim& claim = seen.claim;
  const Vec2 travel = seen.query.travel;
  if (claim.fraction || !claim.point || travel == Vec2{}) return;
  const Vec2 offset = *claim.point - seen.query.ray_start();
  if (std::abs(cross(offset, travel)) <= seen.slack * length(travel))
    claim.fraction = dot(offset, travel) / dot(travel, travel);
}

}  // namespace

double fraction_slack(const Query& query, Vec2 normal, double slack) {
  constexpr double most_glancing = 0.05;  // a sine
  return slack /
         std::max({std::abs(dot(query.travel, normal)), most_glancing * length(query.travel), 1e-300});
}

Truth true_cast(const Query& query, double slack, InsideRule rule) {
  Truth truth;
  const double clearance = clearance_of_path(query);
  truth.distance = std::max(clearance, 0.0);
  truth.marginal = std::abs(clearance) <= slack;
  truth.concave = prepare_shape(query.b, Side::b, {}).concave();
  if (query.form == QueryForm::ray) {
    cast_ray_by_rule(query, slack, rule, truth);
  } else if (clearance <= slack) {
    if (const auto impact = sweep_pair(query.a, {query.travel}, query.b, {})) {
      truth.colliding = true;
      truth.fraction = impact->time;
      truth.normal = impact->normal;
      truth.points = {impact->point};
    }
  }
  return truth;
}

Observation observe(Query query, const Claim& claim, Tolerance tolerance, InsideRule rule) {
  Observation seen{std::move(query), claim};
  const PlacedShape& a = seen.query.form == QueryForm::ray ? seen.query.b : seen.query.a;
  const PlacedShape& b = seen.query.b;
  seen.size = smaller_size(bounds_of(in_world(a)), bounds_of(in_world(b)));
  seen.slack = tolerance.length_for(a, b);
  seen.relative = tolerance.relative;
  seen.inside_rule = rule;
  if (seen.query.form == QueryForm::pair) {
    Judgement judgement = judge_claim(a, b, claim, tolerance);
    seen.mistake = judgement.mistake;
    seen.truth = {std::move(judgement.expected)};
    seen.truth.marginal = std::abs(seen.truth.gap()) <= seen.slack;
  } else {
    derive_fraction(seen);
    seen.truth = true_cast(seen.query, seen.slack, rule);
    seen.mistake = mistake_in_cast(seen);
  }
  return seen;
}

}  // namespace sat
