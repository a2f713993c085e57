#include "core/faults/cast_replay.hpp"

#include <algorithm>

#include "core/geometry/ring.hpp"
#include "core/geometry/shape_class.hpp"
#include "core/geometry/shape_parts.hpp"
#include "core/narrow/pair/prepared_pair.hpp"

namespace sat::faults {
namespace {

Prediction prediction_from(const Truth& truth, const Query& query, double slack) {
  Prediction prediction{truth.colliding, truth.marginal};
  if (!truth.colliding) return prediction;
  prediction.answers = {{truth.normal, truth.fraction}};
  prediction.any_normal = truth.inside || query.form == QueryForm::sweep;
  prediction.depth_slack = fraction_slack(query, truth.inside ? Vec2{} : truth.normal, slack);
  return prediction;
}

// SAT in time: each edge normal gives an interval in which the shadows overlap. None where that is not how
// the shapes are tested, or where every axis has some motion.
std::optional<Prediction> without_still_axes(const CastOverrides& cast, const Query& query, double slack) {
  const PreparedShape a = prepare_shape(query.a, Side::a, {});
  const PreparedShape b = prepare_shape(query.b, Side::b, {});
  if (a.concave() || b.concave() || a.pieces[0].radius + b.pieces[0].radius > 0) return std::nullopt;
  AxisAnswer entry{{}, -HUGE_VAL};
  double exit = HUGE_VAL;
  bool skipped = false;
  for (const PreparedShape* owner : {&a, &b}) {
    for (const Vec2 axis : owner->pieces[0].normals) {
      const double speed = dot(query.travel, axis);
      if (std::abs(speed) <= 1e-12 * length(query.travel)) {
        skipped = true;
        continue;
      }
      const Projection<double> mover = project<double>(a.pieces[0].vertices, 0, axis);
      const Projection<double> target = project<double>(b.pieces[0].vertices, 0, axis);
      const auto [from, to] =
          std::minmax({(target.min - mover.max) / speed, (target.max - mover.min) / speed});
      if (to < 0 && cast.skips_receding_axes) {
        skipped = true;
        continue;
      }
      if (from > entry.depth) entry = {speed > 0 ? -axis : axis, from};
      exit = std::min(exit, to);
    }
  }
  if (!skipped || (exit == HUGE_VAL && !cast.skips_receding_axes)) return std::nullopt;
  const double tie = fraction_slack(query, entry.normal, slack);
  const double last = query.endless || (cast.counts_beyond && !cast.skips_receding_axes) ? HUGE_VAL : 1;
  const double room =
      std::min({exit - entry.depth, last - entry.depth, cast.hits_if_abreast ? exit : entry.depth});
  entry.depth = std::max(entry.depth, 0.0);
  return Prediction{
      room >= 0, std::abs(room) <= tie, {entry}, entry.depth == 0 || query.form == QueryForm::sweep, tie};
}

// Casts from so far back that all of B lies ahead, and keeps the fractions of the query as it was asked.
Prediction along_the_line(const CastOverrides& cast, const Query& query, const Observation& seen) {
  const Aabb target = bounds_of(in_world(query.b));
  const Aabb start = bounds_of(in_world(query.a));
  const double far =
      (length(target.center() - start.center()) + length(target.size()) + length(start.size())) /
          length(query.travel) +
      1;
  const double back = cast.counts_behind || cast.enters_behind ? far : 0;
  const double span = back + (cast.counts_beyond || query.endless ? far : 1);
  Query line = query;
  line.a.transform.position -= query.travel * back;
  line.travel *= span;
  const Truth truth = true_cast(line, seen.slack, seen.inside_rule);
  Prediction prediction = prediction_from(truth, line, seen.slack);
  if (!truth.colliding) return prediction;
  prediction.depth_slack *= span;
  const double entry = prediction.answers[0].depth = truth.fraction * span - back;
  if (entry >= 0) return prediction;
  // Programs differ in which of the hits behind them they report.
  prediction.any_normal = true;
  for (const double other : {truth.exit * span - back, 0.0, -entry, back - truth.exit * span})
    if (cast.counts_behind) prediction.answers.push_back({truth.normal, other});
  return prediction;
}

// In the order of the edges.
std::vector<AxisAnswer> edge_crossings(const Query& query) {
  const Shape shape = in_world(query.b);
  const Vec2 from = query.ray_start();
  std::vector<AxisAnswer> crossings;
  for (const Ring* ring : rings_of(shape)) {
    const double outward = signed_area(*ring) < 0 ? -1 : 1;
    for (std::size_t i = 0; i + (rings_are_closed(shape) ? 0 : 1) < ring->size(); ++i) {
      const Vec2 edge = (*ring)[(i + 1) % ring->size()] - (*ring)[i];
      const double turn = cross(query.travel, edge);
      if (turn == 0) continue;
      const double along_ray = cross((*ring)[i] - from, edge) / turn;
      const double along_edge = cross((*ring)[i] - from, query.travel) / turn;
      if (along_edge >= 0 && along_edge <= 1 && along_ray >= 0 && (query.endless || along_ray <= 1))
        crossings.push_back({unit_or(right_perp(edge) * outward, {}), along_ray, true});
    }
  }
  return crossings;
}

void pick_another_crossing(const CastOverrides& cast, const Query& query, const Truth& truth,
                           Prediction& prediction) {
  using Pick = CastOverrides::Pick;
  std::vector<AxisAnswer> crossings = edge_crossings(query);
  if (crossings.empty()) {
    if (cast.pick != Pick::farthest || radius_of(query.b.shape) == nullptr) return;
    prediction.answers = {{truth.normal, truth.exit}};
    prediction.any_normal = true;
    // Some drop a far root that lies past the ray's end.
    prediction.verdict_is_moot = prediction.verdict_is_moot || (truth.exit > 1 && !query.endless);
    return;
  }
  const auto rank = [&](const AxisAnswer& crossing) {
    if (cast.pick == Pick::farthest) return -crossing.depth;
    if (cast.pick == Pick::nearest_to_origin)
      return length(query.ray_start() + query.travel * crossing.depth);
    return static_cast<double>(std::find(cast.side_order.begin(), cast.side_order.end(), crossing.normal) -
                               cast.side_order.begin());
  };
  if (cast.pick != Pick::first_edge && cast.pick != Pick::last_edge)
    std::stable_sort(crossings.begin(), crossings.end(),
                     [&](const auto& p, const auto& q) { return rank(p) < rank(q); });
  const AxisAnswer& picked = cast.pick == Pick::last_edge ? crossings.back() : crossings.front();
  if (std::abs(picked.depth - prediction.answers[0].depth) <= prediction.depth_slack) return;
  prediction.answers = {picked};
  prediction.depth_slack = std::max(prediction.depth_slack, 1e-3 * picked.depth);
}

}  // namespace

Prediction predict_cast(const Imitation& imitation, const Query& query, const Observation& seen) {
  const CastOverrides& cast = imitation.cast;
  const Truth truth =
      imitation.misreads.empty() ? seen.truth : true_cast(query, seen.slack, seen.inside_rule);
  if (cast.tests_only_the_end && query.form == QueryForm::sweep) {
    PlacedShape arrived = query.a;
    arrived.transform.position += query.travel;
    const PairAnswer end = test_pair(arrived, query.b);
    return {end.colliding, end.depth + end.distance <= seen.slack};
  }
  Prediction prediction = prediction_from(truth, query, seen.slack);
  if (query.travel == Vec2{}) return prediction;
  const bool runs_on =
      truth.inside ? cast.enters_behind || cast.counts_behind : cast.counts_behind || cast.counts_beyond;
  if (runs_on) prediction = along_the_line(cast, query, seen);
  // An exit past the end counts as well.
  if (truth.inside && cast.counts_beyond && !prediction.colliding &&
      seen.inside_rule == InsideRule::gives_exit)
    prediction = along_the_line(cast, query, seen);
  if (truth.inside && cast.counts_behind) prediction.verdict_is_moot = true;
  if (cast.skips_still_axes && !(cast.skips_receding_axes ? truth.colliding : prediction.colliding) &&
      !truth.inside)
    if (auto other = without_still_axes(cast, query, seen.slack)) return *other;
  if (cast.pick != CastOverrides::Pick::nearest && query.form == QueryForm::ray && truth.colliding &&
      !truth.inside && !prediction.answers.empty())
    pick_another_crossing(cast, query, truth, prediction);
  return prediction;
}

}  // namespace sat::faults
