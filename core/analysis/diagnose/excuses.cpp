#include "core/analysis/diagnose/excuses.hpp"

#include <algorithm>

namespace sat::diagnose {
namespace {

// Shares of the smaller shape's size. A reused manifold drifts by a few slops, and a body that is stopped
// within one frame may have sunk far with nothing in the recording to show it.
constexpr double slight_share = 0.1;
constexpr double unseen_motion_share = 0.02;
constexpr double unseen_depth_share = 0.35;

PosedConvex posed_before(const FrameGeometry& geometry, PieceRef piece) {
  return {geometry.posed(piece).shape, geometry.body(piece.slot).pose_before};
}

// How far along a direction the two may have been from their recorded poses, within this frame.
double reach_along(const FrameGeometry& geometry, const Touch& touch, Vec2 direction) {
  double reach = unseen_motion_share * geometry.size_of(touch);
  for (const std::uint32_t slot : {touch.a.slot, touch.b.slot}) {
    const FrameGeometry::Body& body = geometry.body(slot);
    const RecordedBody& recorded = geometry.frame().bodies[slot];
    if (geometry.type_of(slot) == BodyType::fixed) continue;
    if (!body.step) return HUGE_VAL;
    const Vec2 planned = recorded.velocity.value_or(Vec2{}) * geometry.frame().dt.value_or(1 / 60.0);
    reach += std::abs(dot(*body.step, direction)) +
             std::max(std::abs(dot(body.step_before, direction)), std::abs(dot(planned, direction)));
    reach += (body.turn + body.turn_before) * body.solid->size;
  }
  return reach;
}

// Bodies that are pushed apart in every frame never sink much further than they move in one, nor glide on
// through each other at an unchanged speed.
bool could_be_resolved(const FrameGeometry& geometry, const Touch& touch, double depth) {
  const FrameGeometry::Body& a = geometry.body(touch.a.slot);
  const FrameGeometry::Body& b = geometry.body(touch.b.slot);
  const Vec2 relative = b.step.value_or(Vec2{}) - a.step.value_or(Vec2{});
  const double closing = -dot(relative, touch.truth.normal);
  const double tolerance = geometry.tolerance_of(touch);
  if (std::abs(closing) > tolerance && -touch.truth.gap > closing + tolerance &&
      length(relative - (b.step_before - a.step_before)) < 1e-3 * length(relative))
    return false;
  const auto step = [&](PieceRef piece) { return length(geometry.body(piece.slot).step.value_or(Vec2{})); };
  return depth <= 1.5 * (step(touch.a) + step(touch.b)) + slight_share * geometry.size_of(touch);
}

// The least that the pair must be moved for the claim to be true, and in which direction.
struct Discrepancy {
  double length = 0;
  Vec2 direction{};
  double excess_depth = 0;  // the claim is deeper than the truth by this
};

Discrepancy discrepancy_in(const FrameGeometry& geometry, const ContactReview& review) {
  const Separation& truth = review.touch.truth;
  const Claim& claim = review.claim;
  if (!review.reported) return {-truth.gap, truth.normal};
  if ((claim.normal && !is_unit(*claim.normal)) || !std::isfinite(claim.depth.value_or(0)))
    return {std::numeric_limits<double>::max(), truth.normal};
  const Vec2 normal = claim.normal.value_or(truth.normal);
  const double along = overlap_along(geometry.posed(review.touch.a), geometry.posed(review.touch.b), normal);
  const bool is_concave =
      geometry.part_of(review.touch.a).concave || geometry.part_of(review.touch.b).concave;
  const double overlap = is_concave || truth.gap > 0 ? -truth.gap : along;
  return {std::max(
              {truth.gap, is_concave ? 0 : (along + truth.gap) / 2, overlap - claim.depth.value_or(overlap)}),
          truth.normal, claim.depth.value_or(overlap) - overlap};
}

// A mover that takes one axis at a time, or sweeps, reports the face through which it came.
bool came_through_that_face(const FrameGeometry& geometry, const ContactReview& review) {
  const Touch& touch = review.touch;
  if (review.mistake != Mistake::wrong_normal || !is_unit(*review.claim.normal)) return false;
  if (!geometry.body(touch.a.slot).step || !geometry.body(touch.b.slot).step) return false;
  const Vec2 normal = *review.claim.normal;
  const auto is_face = [&](PieceRef piece, Vec2 outward) {
    const Segment face = geometry.posed(piece).face(outward);
    return face.a != face.b;
  };
  const double tolerance = geometry.tolerance_of(touch);
  const double along = overlap_along(geometry.posed(touch.a), geometry.posed(touch.b), normal);
  return (is_face(touch.a, normal) || is_face(touch.b, -normal)) && normal.x * normal.y == 0 &&
         overlap_along(posed_before(geometry, touch.a), posed_before(geometry, touch.b), normal) <=
             tolerance &&
         std::abs(review.claim.depth.value_or(along) - along) <= tolerance;
}

}  // namespace

std::string_view excuse_in_words(Excuse excuse) {
  constexpr std::array<std::string_view, excuse_count> words{
      "the platform acts one-way",
      "a lift may run through scenery",
      "resolving another contact takes the body clear of this one",
      "the normal is that of the face through which the body came",
      "the engine kept its manifold from an earlier frame",
      "the engine tested other poses than those recorded",
      "another contact had moved the body by the time this pair was tested",
      "the engine keeps a skin"};
  return words[static_cast<std::size_t>(excuse)];
}

std::optional<Touch> as_platform_and_mover(const FrameGeometry& geometry, const Touch& touch) {
  const auto rank = [&](PieceRef piece) {
    const Vec2 size = geometry.body(piece.slot).bounds.size();
    return std::pair(geometry.type_of(piece.slot), size.y / size.x);  // of two kinematic bodies, the flatter
  };
  const Touch ordered = rank(touch.b) < rank(touch.a) ? touch.reversed() : touch;
  if (geometry.type_of(ordered.a.slot) == BodyType::dynamic || geometry.is_sensor(touch.a) ||
      geometry.is_sensor(touch.b))
    return std::nullopt;
  return ordered;
}

void ExcuseFinder::mark(const FrameGeometry& geometry, std::span<ContactReview> reviews) {
  listed_.clear();
  if (std::ranges::any_of(reviews,
                          [](const ContactReview& review) { return review.mistake != Mistake::none; })) {
    for (std::uint32_t i = 0; i < reviews.size(); ++i) {
      const Touch& touch = reviews[i].touch;
      if (!reviews[i].reported || geometry.is_sensor(touch.a) || geometry.is_sensor(touch.b)) continue;
      for (const std::uint32_t slot : {touch.a.slot, touch.b.slot})
        if (geometry.type_of(slot) != BodyType::fixed) listed_.emplace_back(slot, i);
    }
    std::sort(listed_.begin(), listed_.end());
  }
  std::vector<Memory> now;
  now.reserve(reviews.size());
  for (ContactReview& review : reviews) {
    if (review.mistake != Mistake::none) review.excuses = excuses_for(geometry, review, reviews);
    if (review.reported || review.mistake != Mistake::none)
      now.push_back({review.touch.bodies().sorted(), review.reported,
                     review.mistake == Mistake::none || has(review.excuses, Excuse::reused),
                     has(review.excuses, Excuse::one_way), review.claim.normal});
  }
  // The reported ones come first, and each half is in order.
  const auto by_bodies = [](const Memory& p, const Memory& q) { return p.bodies < q.bodies; };
  std::inplace_merge(now.begin(), std::ranges::partition_point(now, &Memory::reported), now.end(), by_bodies);
  before_ = std::move(now);
}

const ExcuseFinder::Memory* ExcuseFinder::memory_of(const FrameGeometry& geometry,
                                                    const ContactReview& review) const {
  const SlotPair bodies = review.touch.bodies().sorted();
  if (!geometry.body(bodies.a).step || !geometry.body(bodies.b).step) return nullptr;
  const auto found = std::ranges::lower_bound(before_, bodies, {}, &Memory::bodies);
  return found != before_.end() && found->bodies == bodies ? &*found : nullptr;
}

std::span<const std::pair<std::uint32_t, std::uint32_t>> ExcuseFinder::listed_for(std::uint32_t slot) const {
  return std::ranges::equal_range(listed_, slot, {}, &std::pair<std::uint32_t, std::uint32_t>::first);
}

// How far the other contacts of its two bodies would move them.
double ExcuseFinder::pushes_on(const FrameGeometry& geometry, const ContactReview& review,
                               std::span<const ContactReview> reviews) const {
  constexpr std::size_t most_counted = 12;  // bounds the time for a body that meets thousands
  double sum = 0;
  for (const std::uint32_t slot : {review.touch.a.slot, review.touch.b.slot}) {
    const auto listed = listed_for(slot);
    for (const auto& entry : listed.first(std::min(listed.size(), most_counted))) {
      const ContactReview& other = reviews[entry.second];
      const double depth = other.claim.depth.value_or(-other.touch.truth.gap);
      if (&other != &review && depth > 0 && could_be_resolved(geometry, other.touch, depth)) sum += depth;
    }
  }
  return sum;
}

bool ExcuseFinder::is_pushed_clear(const FrameGeometry& geometry, const ContactReview& review,
                                   std::span<const ContactReview> reviews) const {
  for (const Touch& touch : {review.touch, review.touch.reversed()}) {
    // Two tiles of one floor give one push, so along each direction only the longest counts.
    Vec2 push{};
    for (const auto& entry : listed_for(touch.b.slot)) {
      const ContactReview& other = reviews[entry.second];
      const Separation& truth = other.touch.truth;
      if (other.mistake != Mistake::none && other.mistake != Mistake::wrong_normal) continue;
      const Vec2 way = other.claim.normal.value_or(truth.normal);
      const double depth = overlap_along(geometry.posed(other.touch.a), geometry.posed(other.touch.b), way);
      const Vec2 normal = other.touch.b.slot == touch.b.slot ? way : -way;
      if (is_unit(normal) && could_be_resolved(geometry, other.touch, depth))
        push += normal * std::max(0.0, depth - dot(push, normal));
    }
    if (push == Vec2{}) continue;
    const PosedConvex a = geometry.posed(touch.a);
    const PosedConvex b = geometry.posed(touch.b);
    const double gap = separation_of(a.shape, a.pose, b.shape, {b.pose.position + push, b.pose.rotation}).gap;
    if (gap >= -geometry.tolerance_of(touch)) return true;
  }
  return false;
}

// Whether the mover got into the platform from below or beside it, or dropped from standing on it.
bool ExcuseFinder::passes_one_way(const FrameGeometry& geometry, const ContactReview& review) const {
  const std::optional<Touch> touch = as_platform_and_mover(geometry, review.touch);
  if (!touch || !geometry.body(touch->a.slot).step || !geometry.body(touch->b.slot).step) return false;
  if (const Memory* before = memory_of(geometry, review)) return before->passing || before->reported;
  return overlap_along(posed_before(geometry, touch->a), posed_before(geometry, touch->b),
                       up_in(geometry.traits())) > geometry.tolerance_of(*touch);
}

Excuses ExcuseFinder::excuses_for(const FrameGeometry& geometry, const ContactReview& review,
                                  std::span<const ContactReview> reviews) const {
  Excuses excuses;
  const auto allow = [&](Excuse excuse, bool fits) { excuses[static_cast<std::size_t>(excuse)] = fits; };
  const Touch& touch = review.touch;
  if (review.mistake == Mistake::missed) {
    const auto [fixed_most, free_most] =
        std::minmax({geometry.type_of(touch.a.slot), geometry.type_of(touch.b.slot)});
    allow(Excuse::one_way, passes_one_way(geometry, review));
    allow(Excuse::lift, free_most == BodyType::kinematic && fixed_most == BodyType::fixed &&
                            !geometry.is_sensor(touch.a) && !geometry.is_sensor(touch.b));
    allow(Excuse::pushed_clear, is_pushed_clear(geometry, review, reviews));
  }
  allow(Excuse::entry_face, came_through_that_face(geometry, review));

  const Discrepancy error = discrepancy_in(geometry, review);
  const double size = geometry.size_of(touch);
  const double tolerance = geometry.tolerance_of(touch);
  const double whole = std::max(error.length, error.excess_depth) - tolerance;
  const double pushes = pushes_on(geometry, review, reviews);
  allow(Excuse::skin, whole <= slight_share * size);
  allow(Excuse::moved_first, pushes > 0 && whole <= pushes);

  const Memory* before = memory_of(geometry, review);
  const bool same_normal = before != nullptr && before->normal && review.claim.normal &&
                           length(*before->normal - *review.claim.normal) < 1e-5;
  allow(Excuse::reused,
        same_normal && before->sound &&
            std::abs(touch.truth.gap + review.claim.depth.value_or(0)) <= slight_share * size);

  if (geometry.traits().poses != RecordedPoses::tested && error.length < std::numeric_limits<double>::max()) {
    double reach = reach_along(geometry, touch, error.direction) + pushes + tolerance;
    if (review.mistake == Mistake::wrong_normal)
      reach = std::max(reach, reach_along(geometry, touch, *review.claim.normal) + pushes + tolerance);
    allow(Excuse::other_poses,
          error.length <= reach && error.excess_depth <= reach + unseen_depth_share * size);
  }
  return excuses;
}

}  // namespace sat::diagnose
