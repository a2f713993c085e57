#include "core/analysis/diagnose/contact_evidence.hpp"

#include <algorithm>

namespace sat::diagnose {
namespace {

// Pairs that are well apart, and rightly not listed, are what refutes a fault that makes phantoms. A few
// are measured in each frame at first, and later in ever fewer frames, if something has gone wrong.
constexpr std::size_t distant_pairs_a_frame = 4;
constexpr std::uint64_t opening_frames = 200;
constexpr double distant_reach = 1.5;  // sizes

std::uint8_t excuse_stratum(Excuses excuses) {
  if (has(excuses, Excuse::pushed_clear) || has(excuses, Excuse::entry_face)) return 3;
  if (has(excuses, Excuse::one_way)) return 2;
  return (excuses & ~only(Excuse::lift)).any() ? 1 : 0;
}

}  // namespace

std::vector<ContactReview> ContactEvidence::observe(const FrameGeometry& geometry, FramePlace place) {
  std::vector<ContactReview> reviews = review_contacts(geometry);
  excuses_.mark(geometry, reviews);
  habits_.observe(geometry, reviews);
  for (const ContactReview& review : reviews) {
    if (review.seam != ContactReview::Seam::none || review.filtered) continue;
    count(geometry, review);
    file(geometry, place, review);
  }
  if (geometry.frame().claims_contacts && (counts_.wrong > 0 || place.index < opening_frames) &&
      place.index % (1 + place.index / opening_frames) == 0)
    sample_distant_pairs(geometry, place, reviews);
  return reviews;
}

void ContactEvidence::count(const FrameGeometry& geometry, const ContactReview& review) {
  counts_.wrong += review.mistake != Mistake::none ? 1U : 0U;
  counts_.listed += review.reported ? 1U : 0U;
  counts_.biased += review.biased ? 1U : 0U;
  const Touch& touch = review.touch;
  if (!review.reported || geometry.is_sensor(touch.a) || geometry.is_sensor(touch.b)) return;
  if (!geometry.body(touch.a.slot).step || !geometry.body(touch.b.slot).step) return;
  const double tolerance = geometry.tolerance_of(touch);
  const double depth = -touch.truth.gap;
  const std::optional<double>& claimed = review.claim.depth;
  if (depth > (review.mistake == Mistake::none ? tolerance : 0.1 * geometry.size_of(touch))) {
    // Bodies at rest are where they were, whenever they are recorded.
    const Vec2 relative = *geometry.body(touch.b.slot).step - *geometry.body(touch.a.slot).step;
    counts_.as_found += review.mistake != Mistake::none || length(relative) > tolerance ? 1U : 0U;
  } else if (claimed ? *claimed > tolerance && depth < 0.45 * *claimed : depth <= tolerance) {
    if (review.mistake == Mistake::none || has(review.excuses, Excuse::other_poses))
      counts_.as_resolved += claimed ? 4 : 1;
  }
}

void ContactEvidence::file(const FrameGeometry& geometry, FramePlace place, const ContactReview& review) {
  if (review.mistake != Mistake::none) {
    const Pairing pairing =
        review.mistake == Mistake::missed ? pairing_of(geometry, review.touch) : Pairing{};
    wrong_[{review.mistake, excuse_stratum(review.excuses), pairing}].add(geometry, place, review);
  } else if (!review.reported) {
    near_.add(geometry, place, review);
  } else if (review.decisive && !review.biased && review.claim.depth.value_or(0) >= 0) {
    listed_.add(geometry, place, review);
  }
}

void ContactEvidence::sample_distant_pairs(const FrameGeometry& geometry, FramePlace place,
                                           std::span<const ContactReview> reviews) {
  const std::span<const PieceRef> moving = geometry.moving_pieces();
  const std::span<const ContactReview> listed(
      reviews.begin(), std::ranges::partition_point(reviews, &ContactReview::reported));
  for (std::size_t i = 0; i < std::min(distant_pairs_a_frame, 2 * moving.size()); ++i) {
    // Steps of a prime visit every piece, in no order that a game's own could echo.
    turn_ += 7919;
    const PieceRef piece = moving[turn_ / 3 % moving.size()];
    const Aabb box = geometry.posed(piece).bounds();
    const double reach = (turn_ % 4 == 0 ? 6 : 1) * distant_reach * box.longest_side();
    const std::vector<PieceRef> around = geometry.pieces_in(box.grown(reach));
    if (around.empty() || geometry.frame().bodies[piece.slot].asleep) continue;
    // The nearer it is, the more faults it refutes.
    const auto gap_to = [&](PieceRef candidate) {
      const Vec2 common = geometry.posed(candidate).bounds().intersection(box).size();
      const double gap = -std::min(common.x, common.y);
      return gap > 0 ? gap : HUGE_VAL;
    };
    PieceRef other = around[turn_ / 5 % around.size()];
    for (std::size_t more = 1; more <= turn_ % 7; ++more)
      other = std::ranges::min(other, around[(turn_ / 5 + more * 31) % around.size()], {}, gap_to);
    const SlotPair bodies = SlotPair{piece.slot, other.slot}.sorted();
    if (other.slot == piece.slot || !geometry.may_meet(piece, other) ||
        geometry.body(other.slot).bounds.overlaps(box) || geometry.part_of(piece).concave ||
        geometry.part_of(other).concave ||
        std::ranges::binary_search(listed, bodies, {},
                                   [](const ContactReview& r) { return r.touch.bodies().sorted(); }))
      continue;
    const ContactReview review{geometry.measure(std::min(piece, other), std::max(piece, other))};
    if (habits_.is_reported(pairing_of(geometry, review.touch))) apart_.add(geometry, place, review);
  }
}

}  // namespace sat::diagnose
