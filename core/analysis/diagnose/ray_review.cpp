#include "core/analysis/diagnose/ray_review.hpp"

#include <algorithm>

#include "core/evidence/observation.hpp"

namespace sat::diagnose {
namespace {

bool line_passes(const Aabb& box, Vec2 from, Vec2 travel) {
  const Vec2 half = box.size() / 2.0;
  return std::abs(cross(travel, box.center() - from)) <=
         std::abs(travel.x) * half.y + std::abs(travel.y) * half.x;
}

std::optional<RayReview::Crossing> crossing_with(const FrameGeometry& geometry, const RecordedRay& ray,
                                                 const Convex& path, PieceRef piece) {
  const PosedConvex posed = geometry.posed(piece);
  const double tolerance = ray_tolerance(geometry, piece);
  if (!line_passes(posed.bounds().grown(tolerance), ray.from, ray.to - ray.from)) return std::nullopt;
  const double gap = separation_of(path.view(), {}, posed.shape, posed.pose).gap;
  if (gap > tolerance) return std::nullopt;
  const RecordedBody& body = geometry.frame().bodies[piece.slot];
  const PlacedShape shape{shape_of_piece(geometry.body(piece.slot).solid->pieces[piece.piece]),
                          {body.position, body.angle}};
  const std::optional<RayCast> cast = cast_ray_at({ray.from, ray.to - ray.from}, shape, 1.01 * tolerance);
  if (!cast) return std::nullopt;
  const bool starts_on_it = cast->fraction * length(ray.to - ray.from) <= tolerance;
  return RayReview::Crossing{piece, *cast, tolerance,
                             gap > -tolerance || starts_on_it || geometry.is_sensor(piece)};
}

bool is_fair_fraction(const RecordedRay& ray, const RayReview::Crossing& crossing) {
  if (!ray.fraction || crossing.optional) return true;
  const Query query = Query::ray(ray.from, ray.to - ray.from, {});
  return std::abs(*ray.fraction - crossing.cast.fraction) <=
         fraction_slack(query, crossing.cast.normal, crossing.tolerance) + 1e-3;
}

}  // namespace

bool can_meet(const FrameGeometry& geometry, const RecordedRay& ray, PieceRef piece) {
  return (geometry.filter_of(piece).layer & ray.mask) != 0;
}

double ray_tolerance(const FrameGeometry& geometry, PieceRef piece) {
  const FrameGeometry::Body& body = geometry.body(piece.slot);
  const Vec2 size = geometry.posed(piece).bounds().size();
  // Unless the header vouches for the poses, the body may have moved since the ray was cast.
  const double motion = geometry.traits().poses == RecordedPoses::tested
                            ? 0
                            : length(body.step.value_or(Vec2{})) + body.turn * body.solid->size;
  return geometry.traits().margin + motion +
         2e-3 * std::max(std::min(size.x, size.y), 0.1 * std::max(size.x, size.y));
}

const RayReview::Crossing* RayReview::crossing_of(std::optional<std::uint32_t> slot) const {
  const auto found = std::ranges::find_if(crossings, [&](const Crossing& c) { return c.piece.slot == slot; });
  return found != crossings.end() ? &*found : nullptr;
}

const RayReview::Crossing* RayReview::first_owed() const {
  const auto found = std::ranges::find(crossings, false, &Crossing::optional);
  return found != crossings.end() ? &*found : nullptr;
}

RayReview review_ray(const FrameGeometry& geometry, const RecordedRay& ray) {
  RayReview review;
  if (ray.from == ray.to ||
      (ray.hit && (!geometry.body(*ray.hit).solid || geometry.body(*ray.hit).solid->self_intersecting)))
    return review;
  const Convex path = make_convex({ray.from, ray.to});
  std::vector<PieceRef> pieces =
      geometry.pieces_in(PosedConvex{path.view(), {}}.bounds().grown(0.01 * length(ray.to - ray.from)));
  for (const PieceRef piece : pieces)
    if (can_meet(geometry, ray, piece))
      if (const auto crossing = crossing_with(geometry, ray, path, piece))
        review.crossings.push_back(*crossing);
  std::ranges::stable_sort(review.crossings, {},
                           [](const RayReview::Crossing& c) { return c.cast.fraction; });
  // From inside a body, engines differ on all of it.
  for (const RayReview::Crossing& start : review.crossings)
    for (RayReview::Crossing& crossing : review.crossings)
      if (start.cast.inside && crossing.piece.slot == start.piece.slot) crossing.optional = true;

  const RayReview::Crossing* owed = review.first_owed();
  const RayReview::Crossing* claimed = review.crossing_of(ray.hit);
  const auto is_nearer = [&](const RayReview::Crossing& near, const RayReview::Crossing& far) {
    const Query query = Query::ray(ray.from, ray.to - ray.from, {});
    return far.cast.fraction - near.cast.fraction >
           fraction_slack(query, near.cast.normal, near.tolerance + far.tolerance);
  };
  if (ray.hit && claimed == nullptr) {
    review.mistake = Mistake::phantom;
  } else if (owed != nullptr && (claimed == nullptr || is_nearer(*owed, *claimed))) {
    review.mistake = Mistake::missed;
  } else if (claimed != nullptr && !is_fair_fraction(ray, *claimed)) {
    review.mistake = Mistake::wrong_fraction;
  }
  return review;
}

}  // namespace sat::diagnose
