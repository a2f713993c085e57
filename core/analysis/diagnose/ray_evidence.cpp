#include "core/analysis/diagnose/ray_evidence.hpp"

#include <algorithm>

namespace sat::diagnose {
namespace {

// Bodies that a ray rightly passes by take a wide search, so only some rays get one.
constexpr std::size_t searched_rays_a_frame = 2;

// Of a body that the ray does not meet at all.
PieceRef piece_nearest_the_line(const FrameGeometry& geometry, const RecordedRay& ray) {
  PieceRef nearest{*ray.hit, 0};
  const auto distance = [&](PieceRef piece) {
    return std::abs(cross(ray.to - ray.from, geometry.posed(piece).bounds().center() - ray.from));
  };
  for (PieceRef piece = nearest; piece.piece < geometry.body(piece.slot).solid->pieces.size(); ++piece.piece)
    if (distance(piece) < distance(nearest)) nearest = piece;
  return nearest;
}

}  // namespace

void RayEvidence::observe(const FrameGeometry& geometry, FramePlace place) {
  const std::vector<RecordedRay>& rays = geometry.frame().rays;
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const Cast cast{geometry, place, i, rays[i], review_ray(geometry, rays[i])};
    const Mistake mistake = cast.review.mistake;
    const RayReview::Crossing* claimed = cast.review.crossing_of(rays[i].hit);
    if (mistake == Mistake::phantom) {
      add(wrong_[mistake], cast, piece_nearest_the_line(geometry, rays[i]), mistake);
    } else if (mistake == Mistake::missed) {
      add(wrong_[mistake], cast, cast.review.first_owed()->piece, mistake);
    } else if (claimed != nullptr && !claimed->optional) {
      add(mistake == Mistake::none ? hits_ : wrong_[mistake], cast, claimed->piece, mistake);
    }
    if (mistake == Mistake::none && (i + place.index) % rays.size() < searched_rays_a_frame)
      sample_a_body_passed_by(cast);
  }
}

// One that would have been the nearest hit, had it counted: behind the start, beside the ray or past its end.
void RayEvidence::sample_a_body_passed_by(const Cast& cast) {
  const RecordedRay& ray = cast.ray;
  const Vec2 travel = ray.to - ray.from;
  if (travel == Vec2{}) return;
  Aabb region;
  region.include(ray.from - travel);
  region.include(ray.to + travel);
  const RayReview::Crossing* claimed = cast.review.crossing_of(ray.hit);
  std::vector<PieceRef> pieces = cast.geometry.pieces_in(region.grown(0.1 * length(travel)));
  std::erase_if(pieces, [&](PieceRef piece) {
    const Aabb box = cast.geometry.posed(piece).bounds();
    const double along = dot(box.center() - ray.from, travel) / dot(travel, travel);
    return std::abs(cross(unit_or(travel, {}), box.center() - ray.from)) > box.longest_side() ||
           (claimed != nullptr && along > claimed->cast.fraction - box.longest_side() / length(travel)) ||
           cast.review.crossing_of(piece.slot) != nullptr || !can_meet(cast.geometry, ray, piece) ||
           cast.geometry.is_sensor(piece);
  });
  if (!pieces.empty()) add(misses_, cast, pieces[turn_++ % pieces.size()], Mistake::none);
}

void RayEvidence::add(Sampler& sampler, const Cast& cast, PieceRef piece, Mistake mistake) {
  const FrameGeometry& geometry = cast.geometry;
  const FrameGeometry::Body& body = geometry.body(piece.slot);
  const RecordedRay& ray = cast.ray;
  const Vec2 way = unit_or(ray.to - ray.from, {1, 0});
  const double size = geometry.part_of(piece).size;
  const Sampler::Situation situation{{0, body.serial, static_cast<std::uint32_t>(cast.index), piece.piece},
                                     cast.place,
                                     body.pose.relative({ray.from, {way.x, way.y}}),
                                     length(ray.to - ray.from),
                                     size};
  sampler.add(situation, [&] {
    Sample sample{.place = cast.place,
                  .b = sample_body(geometry, piece),
                  .mistake = mistake,
                  .size = size,
                  .tolerance = ray_tolerance(geometry, piece),
                  .ray = ray,
                  .ray_index = cast.index};
    if (ray.hit == piece.slot) sample.claim = {.colliding = true, .fraction = ray.fraction};
    if (ray.hit) sample.hit = sample_body(geometry, {*ray.hit, 0});
    for (const RayReview::Crossing& other : cast.review.crossings) {
      const std::uint64_t serial = geometry.body(other.piece.slot).serial;
      if (other.optional && other.piece.slot != ray.hit) continue;
      sample.other_hits[0].earlier = sample.other_hits[0].earlier || serial < body.serial;
      sample.other_hits[0].later = sample.other_hits[0].later || serial > body.serial;
    }
    return sample;
  });
}

std::vector<Group> RayEvidence::judge(const RecordingTraits& traits) const {
  if (wrong_.empty()) return {};
  CaseFile file(traits);
  for (const auto& entry : wrong_) file.add(entry.second);
  file.add(hits_);
  file.add(misses_);
  std::vector<Group> groups = file.explain();
  std::ranges::move(file.describe_the_rest(), std::back_inserter(groups));
  return groups;
}

bool RayEvidence::is_thinned() const {
  return std::ranges::any_of(wrong_, [](const auto& entry) { return entry.second.is_thinned(); });
}

}  // namespace sat::diagnose
