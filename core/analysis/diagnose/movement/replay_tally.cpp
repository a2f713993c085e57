#include "core/analysis/diagnose/movement/replay_tally.hpp"

#include <algorithm>
#include <utility>

#include "core/faults/entries/entry.hpp"
#include "core/faults/entries/simple_movers.hpp"
#include "core/mover/move_and_slide.hpp"

namespace sat::diagnose::movement {
namespace {

// Movers that are described alike differ only in which tile they take first, which no recording shows. They
// are one model, and it predicts whatever any of them does.
struct Model {
  Fault fault;
  std::string_view values;
  std::vector<const mover::Mover*> movers;
};

// The other movement faults show too little in one frame, and have reviews of their own.
const std::vector<Model>& models() {
  static const auto all = [] {
    std::vector<Model> list;
    for (const char* name : {"move-undone", "wrong-axis", "one-way-snap"}) {
      const Fault fault = faults::named(name);
      for (const faults::MoverVariant& variant : faults::entry(fault).movers) {
        auto model = std::ranges::find(list, variant.values, &Model::values);
        if (model == list.end()) model = list.insert(model, {fault, variant.values});
        model->movers.push_back(&variant.move);
      }
    }
    return list;
  }();
  return all;
}

double distance_between(Vec2 a, Vec2 b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)); }

// One stride, under the right movers and then under each faulty one.
class Replay {
 public:
  enum class Outcome : std::uint8_t { tells_nothing, explained, contradicted };

  explicit Replay(const Stride& stride)
      : stride_(stride),
        around_(stride.surroundings(stride.fine / 8)),
        request_{stride.intent.move, stride.up},
        right_{mover::move_and_slide(around_, request_).moved,
               mover::move_and_slide(around_, {request_.move}).moved,
               faults::move_by_axes(around_, request_, faults::Axis::x).moved,
               faults::move_by_axes(around_, request_, faults::Axis::y).moved} {}

  Outcome outcome_of(const Model& model) const {
    bool all_are_refuted = true;
    for (const mover::Mover* mover : model.movers) {
      const Vec2 predicted = (*mover)(around_, request_).moved;
      if (explains(predicted)) return Outcome::explained;
      all_are_refuted = all_are_refuted && is_refuted(*mover, predicted);
    }
    return all_are_refuted ? Outcome::contradicted : Outcome::tells_nothing;
  }

 private:
  Vec2 nearest_right(Vec2 moved) const {
    return std::ranges::min(right_, {}, [&](Vec2 right) { return distance_between(right, moved); });
  }
  double error_of(Vec2 moved) const { return distance_between(nearest_right(moved), moved); }

  bool leaps(Vec2 predicted) const {
    const Vec2 move = request_.move;
    return predicted.x * move.x < 0 || predicted.y * move.y < 0 ||
           length(predicted) > length(move) + stride_.skin;
  }

  // It must hit the mark on the axis where it errs most. After a leap, games differ in what they do on the
  // other.
  bool explains(Vec2 predicted) const {
    const Vec2 error = predicted - nearest_right(predicted);
    const int axis = std::abs(error.x) > std::abs(error.y) ? 0 : 1;
    const int other = 1 - axis;
    const Vec2 step = stride_.step;
    if (std::abs(error[axis]) <= stride_.grain || error_of(step) < std::abs(error[axis]) / 2) return false;
    const double doubt = (leaps(predicted) ? stride_.skin : stride_.grain / 2) +
                         (stride_.intent.sure_of(other) ? 0 : std::abs(request_.move[other]));
    const auto fits = [&](Vec2 moved) { return std::abs(moved[other] - step[other]) <= doubt; };
    return std::abs(predicted[axis] - step[axis]) <= stride_.skin &&
           (fits(predicted) ||
            (leaps(predicted) && (fits(request_.move) || std::ranges::any_of(right_, fits))));
  }

  bool is_refuted(const mover::Mover& mover, Vec2 predicted) const {
    if (error_of(predicted) <= stride_.skin || distance_between(predicted, stride_.step) <= stride_.skin)
      return false;
    // A guess that was wrong refutes nothing.
    const bool is_known = stride_.intent.sure_of(0) && stride_.intent.sure_of(1);
    if (!is_known && error_of(stride_.step) > stride_.grain) return false;
    if (!leaps(predicted)) return true;
    // Nor does a leap that hangs on an overlap too slight for the game to have seen.
    return error_of(mover(stride_.surroundings(stride_.skin), request_).moved) > stride_.skin;
  }

  const Stride& stride_;
  mover::Surroundings around_;
  mover::Request request_;
  std::array<Vec2, 4> right_;
};

}  // namespace

void Votes::add(const Matches& matches, bool begins_episode, bool is_certain) {
  constexpr int most_from_an_episode = 8;
  by_model.resize(models().size());
  if (begins_episode) {
    ++episodes;
    certain += is_certain ? 1 : 0;
    in_episode = 0;
  }
  if (++in_episode > most_from_an_episode) return;
  ++cases;
  for (std::size_t i = 0; i < by_model.size(); ++i) by_model[i] += matches[i] ? 1 : 0;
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
  const bool is_plain = distance_between(stride.step, {move.x, 0}) <= stride.grain &&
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

  const Replay replay(stride);
  scores_.resize(models().size());
  for (std::size_t i = 0; i < scores_.size(); ++i) {
    const Replay::Outcome outcome = replay.outcome_of(models()[i]);
    matches_[i] = outcome == Replay::Outcome::explained;
    if (matches_[i]) scores_[i].explained.add(stride.place.index);
    if (outcome == Replay::Outcome::contradicted) scores_[i].contradicted.add(stride.place.index);
  }
}

naming::Cause ReplayTally::cause_of(const Votes& votes, std::initializer_list<std::string_view> faults,
                                    std::string pattern) const {
  naming::Cause cause = unproven(std::move(pattern));
  std::optional<std::size_t> best;
  const auto merit = [&](std::size_t i) {
    return std::pair(votes.by_model[i], -static_cast<double>(scores_[i].contradicted.cases));
  };
  for (std::size_t i = 0; i < std::min(scores_.size(), votes.by_model.size()); ++i) {
    const Fault fault = models()[i].fault;
    const std::uint64_t predicted = votes.by_model[i];
    const std::uint64_t explained = scores_[i].explained.cases;
    const std::uint64_t contradicted = scores_[i].contradicted.cases;
    if (std::ranges::count(faults, name_of(fault)) == 0 || predicted == 0 || predicted * 2 < votes.cases)
      continue;
    if (contradicted <= 2 * explained && std::ranges::count(cause.candidates, fault) == 0)
      cause.candidates.push_back(fault);
    // A guessed move could be a coincidence once.
    const bool is_proven = predicted * 4 >= votes.cases * 3 && contradicted * 5 <= explained &&
                           (votes.certain > 0 || votes.episodes >= 2);
    if (is_proven && (!best || merit(i) > merit(*best))) best = i;
  }
  if (!best) return cause;
  const Model& model = models()[*best];
  return proven(name_of(model.fault), scores_[*best].explained.cases, scores_[*best].contradicted.cases,
                std::string(model.values));
}

}  // namespace sat::diagnose::movement
