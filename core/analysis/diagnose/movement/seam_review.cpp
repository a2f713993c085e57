#include "core/analysis/diagnose/movement/seam_review.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sat::diagnose::movement {
namespace {

constexpr std::size_t most_known_stops = 100;

}  // namespace

void SeamReview::observe(const Stride& stride) {
  range_.include(stride.from.position);
  range_.include(stride.to().position);
  fine_ = stride.fine;
}

void SeamReview::note_stop_at(const Stride& stride, int axis, const Face& buried) {
  const double tile = buried.owner->obstacle.piece.bounds().size()[axis];
  const bool is_cut = std::abs(stride.step[axis]) > stride.grain;
  fills_a_cell_ = fills_a_cell_ || std::abs(tile - stride.extent[axis]) <= stride.skin;
  if (!stride.intent.sure_of(axis)) {
    guesses_cut_short_ += guessed_.add(stride, buried.owner->piece) && is_cut ? 1 : 0;
  } else if (known_.add(stride, buried.owner->piece) && known_stops_.size() < most_known_stops) {
    known_stops_.push_back({stride.to().position, axis, buried.normal[axis] < 0, tile});
  }
}

void SeamReview::note_stop_in_the_open(const Stride& stride, int axis) {
  if (!stride.intent.sure_of(axis)) {
    guesses_in_the_open_ += std::abs(stride.step[axis]) < 0.5 * std::abs(stride.intent.move[axis]) ? 1 : 0;
  } else if (stride.step[axis] == 0) {
    in_the_open_.add(stride, {stride.slot, 0});
  }
}

// The tile that it is leaving can push it on, just as the next one can hold it back.
void SeamReview::note_overshoot(const Stride& stride, int axis, Vec2 behind) {
  const std::optional<Face> face = faces_ahead(stride, behind).buried;
  if (!face || std::abs(face->gap) > stride.fine / 8 || stride.holder(&Neighbour::before) != nullptr ||
      std::abs(stride.step[axis] - stride.intent.move[axis]) > 0.3 * stride.extent[axis])
    return;
  if (stride.intent.source == Intent::Source::move || !stride.intent.sure_of(axis))
    note_stop_at(stride, axis, *face);
}

// A screen is often a whole number of tiles wide. Its edge is then a seam that the body never gets past,
// after crossing the others freely.
bool SeamReview::are_edges_of_the_screen() const {
  return std::ranges::all_of(known_stops_, [&](const Stop& stop) {
    const double furthest = (stop.forward ? range_.max : range_.min)[stop.axis];
    return std::abs(stop.at[stop.axis] - furthest) <= fine_ && range_.size()[stop.axis] > 2 * stop.tile;
  });
}

void SeamReview::conclude(Findings& findings) const {
  // A game that freezes now and then will do so at a seam too.
  const bool is_known =
      !known_.empty() && !are_edges_of_the_screen() &&
      (known_.first().source == Intent::Source::move || known_.episodes() > in_the_open_.episodes());
  // A player who lets go of the key stops anywhere. To be cut short exactly at a seam is no such accident,
  // nor is to stop nowhere else.
  const std::uint64_t guesses = guessed_.episodes();
  const bool guesses_tell = guesses_cut_short_ >= (guesses >= 3 * guesses_in_the_open_ ? 1 : 2) ||
                            (guesses >= 3 && guesses >= 5 * guesses_in_the_open_ && !fills_a_cell_);
  Series unseen = in_the_open_;
  Series seams = guessed_;
  (is_known ? seams : unseen).merge(known_);
  if (is_known || guesses_tell)
    findings.symptoms.push_back({Kind::snag, seams,
                                 fmt::format("{} is stopped by an edge of {} that its neighbour covers",
                                             seams.first().body.name(), seams.first().other.name()),
                                 is_known || guesses_cut_short_ >= 2
                                     ? proven("ghost-seam", seams.episodes(), 0)
                                     : unproven("it stops exactly at the seam", {"ghost-seam"})});
  if (!unseen.empty())
    findings.notes.try_emplace(Findings::Remark::unrecorded_wall,
                               fmt::format("In frame {}, {} is stopped by something that is not in the "
                                           "capture, such as the edge of the screen.",
                                           unseen.first().place.number, unseen.first().body.name()));
}

}  // namespace sat::diagnose::movement
