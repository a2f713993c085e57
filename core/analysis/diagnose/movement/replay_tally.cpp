#include "core/analysis/diagnose/movement/replay_tally.hpp"

#include <algorithm>
#include <utility>

#include "core/faults/entries/entry.hpp"
#include "core/faults/entries/simple_movers.hpp"
#include "core/mover/move_and_slide.hpp"

namespace sat::diagnose::movement {
namespace {

struct FaultyMover {
  Fault fault;
  const faults::MoverVariant* variant;
};

// The other movement faults show too little in one frame, and have reviews of their own.
const std::vector<FaultyMover>& faulty_movers() {
  static const auto movers = [] {
    std::vector<FaultyMover> all;
    for (const char* name : {"move-undone", "wrong-axis", "one-way-snap"})
      for (const faults::MoverVariant& variant : faults::entry(faults::named(name)).movers)
        all.push_back({faults::named(name), &variant});
    return all;
  }();
  return movers;
}

// On the axis where they differ most. A part of the move that is guessed may be a third out.
double distance_between(const Stride& stride, Vec2 a, Vec2 b, bool forgives_guesses) {
  double most = 0;
  for (const int axis : {0, 1}) {
    const double doubt =
        forgives_guesses && !stride.intent.sure_of(axis) ? std::abs(stride.intent.move[axis]) / 3 : 0;
    most = std::max(most, std::abs(a[axis] - b[axis]) - doubt);
  }
  return most;
}

}  // namespace

void Votes::add(const Matches& matches, bool begins_episode, bool is_certain) {
  by_mover.resize(faulty_movers().size());
  if (begins_episode) {
    ++episodes;
    certain += is_certain ? 1 : 0;
    in_episode.reset();
  }
  for (std::size_t i = 0; i < by_mover.size(); ++i) by_mover[i] += matches[i] && !in_episode[i] ? 1 : 0;
  in_episode |= matches;
}

// Frame after frame of one situation counts as two cases.
void ReplayTally::Score::Count::add(std::uint64_t frame) {
  run = frame <= last + 20 ? run + 1 : 1;
  last = frame;
  cases += run <= 2 ? 1 : 0;
}

// Most frames are a walk along a floor, or the same push on the same wall. A sample of those is enough.
bool ReplayTally::is_worth_replaying(const Stride& stride) {
  const Vec2 move = stride.intent.move;
  const auto is_near = [&](const Neighbour& n) { return n.before.distance <= length(move) + stride.skin; };
  if (!std::ranges::any_of(stride.neighbours, is_near) || stride.has_company(stride.skin + length(move)))
    return false;
  const bool is_plain = distance_between(stride, stride.step, {move.x, 0}, false) <= stride.grain &&
                        std::abs(move.y) <= stride.skin && stride.floor() != nullptr;
  return !is_plain || ++plain_strides_ % 16 < 2;
}

void ReplayTally::observe(const Stride& stride) {
  const Vec2 move = stride.intent.move;
  const bool is_same =
      stride.step == Vec2{} && stride.step_before == Vec2{} && move == std::exchange(last_move_, move);
  repeats_ = is_same ? repeats_ + 1 : 0;
  if (repeats_ > 2) return;
  matches_.reset();
  if (stride.unresolved || !is_worth_replaying(stride)) return;

  const mover::Surroundings around = stride.surroundings();
  const mover::Request request{move, stride.up};
  const std::array right{mover::move_and_slide(around, request).moved,
                         mover::move_and_slide(around, {move}).moved,
                         faults::move_by_axes(around, request, faults::Axis::x).moved,
                         faults::move_by_axes(around, request, faults::Axis::y).moved};
  scores_.resize(faulty_movers().size());
  for (std::size_t i = 0; i < scores_.size(); ++i) {
    const Vec2 predicted = faulty_movers()[i].variant->move(around, request).moved;
    double error = HUGE_VAL;
    for (const Vec2 moved : right) error = std::min(error, distance_between(stride, predicted, moved, false));
    if (error <= stride.grain) continue;
    // It must also be nearer to this mover than to a right one.
    const double miss = distance_between(stride, predicted, stride.step, true);
    const bool is_right = std::ranges::any_of(
        right, [&](Vec2 moved) { return distance_between(stride, moved, stride.step, false) < error / 2; });
    matches_[i] = miss <= stride.skin && !is_right;
    if (matches_[i]) {
      scores_[i].explained.add(stride.place.index);
    } else if (error > stride.skin && is_right && std::ranges::any_of(right, [&](Vec2 moved) {
                 return distance_between(stride, moved, stride.step, false) <= stride.grain;
               })) {
      scores_[i].contradicted.add(stride.place.index);
    }
  }
}

naming::Cause ReplayTally::cause_of(const Votes& votes, std::initializer_list<std::string_view> faults,
                                    std::string pattern) const {
  naming::Cause cause = unproven(std::move(pattern));
  std::optional<std::size_t> best;
  for (std::size_t i = 0; i < std::min(scores_.size(), votes.by_mover.size()); ++i) {
    const Fault fault = faulty_movers()[i].fault;
    if (std::ranges::count(faults, name_of(fault)) == 0 || votes.by_mover[i] == 0 ||
        votes.by_mover[i] * 2 < votes.episodes)
      continue;
    const Score& score = scores_[i];
    if (score.contradicted.cases <= 2 * score.explained.cases &&
        std::ranges::count(cause.candidates, fault) == 0)
      cause.candidates.push_back(fault);
    // A guessed move could be a coincidence once.
    const bool is_proven = votes.by_mover[i] * 4 >= votes.episodes * 3 &&
                           score.contradicted.cases * 8 <= score.explained.cases &&
                           (votes.certain > 0 || votes.by_mover[i] >= 2);
    const auto merit = [&](std::size_t k) {
      return std::pair(votes.by_mover[k], -static_cast<double>(scores_[k].contradicted.cases));
    };
    if (is_proven && (!best || merit(i) > merit(*best))) best = i;
  }
  if (!best) return cause;
  const FaultyMover& mover = faulty_movers()[*best];
  return proven(name_of(mover.fault), scores_[*best].explained.cases, scores_[*best].contradicted.cases,
                std::string(mover.variant->values));
}

}  // namespace sat::diagnose::movement
