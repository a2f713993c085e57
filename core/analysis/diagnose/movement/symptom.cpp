#include "core/analysis/diagnose/movement/symptom.hpp"

#include <algorithm>
#include <ranges>

#include "core/geometry/vector_text.hpp"
#include "core/mover/move_and_slide.hpp"

namespace sat::diagnose::movement {
namespace {

constexpr std::size_t most_starts = 1000;
constexpr std::uint64_t longest_pause = 3;  // in frames, within an episode

}  // namespace

Retrace retrace_of(const BodySample& body) {
  Retrace retrace{.from = body.pose_before, .went = body.pose.position - body.pose_before.position};
  for (const Pose& pose : std::views::reverse(body.past))
    retrace.trail.push_back(pose.apply(body.solid->centroid));
  return retrace;
}

Sighting sighting_of(const Stride& stride, PieceRef other) {
  Sighting sighting{stride.place,
                    sample_body(stride.geometry, {stride.slot, 0}),
                    sample_body(stride.geometry, other),
                    {},
                    stride.intent.source};
  Retrace& retrace = sighting.retrace = retrace_of(sighting.body);
  if (stride.intent.source != Intent::Source::poses) retrace.wanted = stride.intent.move;
  const bool falls = stride.character.gravity > 0 || stride.floor(&Neighbour::before) != nullptr;
  retrace.should =
      mover::move_and_slide(stride.surroundings(stride.fine / 8),
                            {stride.intent.move, falls ? std::optional(stride.up) : std::nullopt})
          .moved;
  return sighting;
}

bool Series::add(FramePlace place, FunctionRef<Sighting()> sight) {
  const bool begins = empty() || place.index > last_ + longest_pause;
  ++frames_;
  last_ = place.index;
  episodes_ += begins ? 1 : 0;
  if (!begins || starts_.size() == most_starts) return begins;
  const Sighting seen = sight();
  if (empty()) first_ = seen;
  starts_.push_back(
      {place.index, {seen.body.slot, seen.other.slot}, seen.body.middle(), length(seen.retrace.went)});
  return begins;
}

void Series::merge(const Series& other) {
  if (other.empty()) return;
  if (empty() || other.first_.place.index < first_.place.index) first_ = other.first_;
  episodes_ += other.episodes_;
  frames_ += other.frames_;
  starts_.insert(starts_.end(), other.starts_.begin(), other.starts_.end());
  std::ranges::stable_sort(starts_, {}, &Episode::frame);
  starts_.resize(std::min(starts_.size(), most_starts));
}

naming::Cause proven(std::string_view fault, std::size_t explained, std::size_t contradicted,
                     std::string fitted) {
  return {faults::named(fault), {faults::named(fault)}, {explained, contradicted}, std::move(fitted)};
}

naming::Cause unproven(std::string pattern, std::initializer_list<std::string_view> candidates) {
  naming::Cause cause{.pattern = std::move(pattern)};
  for (const std::string_view name : candidates) cause.candidates.push_back(faults::named(name));
  return cause;
}

std::string move_text(Vec2 move, Vec2 up) {
  for (const int axis : {0, 1})
    if (std::abs(move[axis]) < 1e-3 * length(move)) move[axis] = 0;
  return move == Vec2{} ? "nowhere" : screen_offset_text(move, up.y < 0);
}

}  // namespace sat::diagnose::movement
