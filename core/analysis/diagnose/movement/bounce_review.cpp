#include "core/analysis/diagnose/movement/bounce_review.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/support/median.hpp"

namespace sat::diagnose::movement {
namespace {

constexpr int telling_reversals = 3;
// In speed. Games with no gravity often speed a ball up by a few percent on purpose.
constexpr double least_gain = 1.06;
constexpr double least_gain_under_gravity = 1.01;
constexpr double least_total_gain = 1.25;
constexpr int telling_growths = 8;
constexpr int telling_growths_at_a_wall = 60;  // a run-up to full speed may go on against one

// Whether a second thing is near enough to have turned it. All of the scenery counts as one.
bool is_hemmed_in(const Stride& stride, const Neighbour& inside) {
  return std::ranges::any_of(stride.neighbours, [&](const Neighbour& other) {
    return other.piece.slot != inside.piece.slot && !(other.is_scenery() && inside.is_scenery()) &&
           std::min(other.before.distance, other.now.distance) <= stride.skin + length(stride.step);
  });
}

}  // namespace

void BounceReview::note_reversals(const Stride& stride) {
  const Neighbour* inside = nullptr;
  for (const Neighbour& neighbour : stride.neighbours)
    if (!neighbour.obstacle.one_way &&
        std::max(neighbour.now.distance, neighbour.before.distance) < -stride.fine)
      inside = &neighbour;
  // What the game says of its own speed comes first: a body that is pushed to and fro has not been reversed.
  const RecordedBody& recorded = stride.recorded();
  const auto [now, before] = recorded.velocity && velocity_before_
                                 ? std::pair(*recorded.velocity, *velocity_before_)
                             : recorded.move && move_before_ ? std::pair(*recorded.move, *move_before_)
                                                             : std::pair(stride.step, stride.step_before);
  for (const int axis : {0, 1}) {
    int& run = reversals_[static_cast<std::size_t>(axis)];
    const double ratio = before[axis] != 0 ? -now[axis] / before[axis] : 0;
    // A solver rattles what it cannot settle, but never by the same amount each way.
    const double spread = stride.character.tumbles ? 1.02 : 2.2;
    const bool is_reversed = ratio * spread > 1 && ratio < spread &&
                             std::abs(stride.step[axis]) > 2.5 * stride.fine &&
                             (run == 0 || stride.step[axis] * stride.step_before[axis] < 0);
    if (inside == nullptr || !is_reversed || is_hemmed_in(stride, *inside)) {
      run = 0;
      continue;
    }
    if (++run == 1) first_reversal_ = sighting_of(stride, inside->piece);
    if (run == telling_reversals && first_reversal_) repeated_.add(*first_reversal_);
  }
  if (inside != nullptr && reversals_ == std::array{0, 0} && dot(before, inside->now.normal) > 0 &&
      dot(now, inside->now.normal) > 0 && dot(stride.step, inside->now.normal) > stride.grain &&
      inside->now.distance < -stride.skin)
    ++clean_exits_;
}

// Speeds are taken a frame clear of the bounce on each side, and brought to its height.
void BounceReview::measure_bounce(const Stride& stride, const Bounce& bounce) {
  const double gravity = stride.character.gravity;
  const auto speed_at_bounce = [&](const Flight& flight) {
    const double along = dot(flight.step, bounce.normal);
    const double fallen =
        2 * gravity * stride.rise_of(flight.middle - bounce.at) * std::abs(stride.rise_of(bounce.normal));
    return std::sqrt(std::max(0.0, along * along + fallen));
  };
  const double in = speed_at_bounce(bounce.in);
  const double out = speed_at_bounce(flights_.back());
  if (dot(flights_.back().step, bounce.normal) <= 0 || in < 4 * stride.grain) return;
  const double gain = out / in;
  // A jump or a spring leaves at the same speed each time, however the body arrived.
  const bool is_repeat =
      std::abs(out - std::exchange(last_speed_out_, out)) <= 0.005 * out + stride.grain - stride.fine;
  if (gain < (gravity > 0 ? least_gain_under_gravity : least_gain) || gain > 2.5 || is_repeat) {
    run_ = {};
    run_gains_.clear();
    return;
  }
  run_.add(bounce.sighting);
  run_gains_.push_back(gain);
  double total = 1;
  for (const double each : run_gains_) total *= each;
  const auto [least, most] = std::ranges::minmax(run_gains_);
  const bool is_steady = most < least * (run_gains_.size() == 2 ? 1.04 : 1.25);
  if (run_gains_.size() < 2 || total < least_total_gain || !is_steady) return;
  if (gains_.empty()) gain_ = median(run_gains_);
  gains_.merge(std::exchange(run_, {}));
  run_gains_.clear();
}

void BounceReview::note_bounce(const Stride& stride) {
  const Vec2 end = stride.to().position;
  if (!flights_.empty() && flights_.back().frame + 1 != stride.place.index) {
    flights_.clear();
    bounce_.reset();
  }
  flights_.push_back({stride.step, end - stride.step / 2.0, stride.place.index});
  if (flights_.size() > 3) flights_.pop_front();
  if (bounce_ && stride.place.index == bounce_->sighting.place.index + 1)
    measure_bounce(stride, *std::exchange(bounce_, std::nullopt));
  if (flights_.size() < 3 || stride.has_company(stride.skin + length(stride.step)) ||
      stride.character.tumbles)
    return;
  const Flight& in = flights_.front();
  for (const Neighbour& neighbour : stride.neighbours) {
    const Vec2 normal = neighbour.before.normal;
    const double closing = -dot(in.step, normal);
    const bool turns = closing > 0 && dot(stride.step_before, normal) <= 0 && dot(stride.step, normal) > 0;
    if (turns && neighbour.before.distance <= 1.5 * closing + stride.skin && closing > stride.grain &&
        (!bounce_ || closing > -dot(in.step, bounce_->normal)))
      bounce_ = {sighting_of(stride, neighbour.piece), normal, in, stride.from.position};
  }
}

// At rest against a surface, a right game asks for the same small move into it in each frame.
void BounceReview::note_pressing(const Stride& stride, const Neighbour* surface, Vec2 heading, Press& press) {
  const RecordedBody& recorded = stride.recorded();
  const double speed = dot(recorded.move.value_or(recorded.velocity.value_or(Vec2{})), heading);
  const int needed = heading.x == 0 ? telling_growths : telling_growths_at_a_wall;
  // On a slope or a lift, some of a fall is real.
  const double unspent =
      stride.intent.source == Intent::Source::poses ? 0 : dot(stride.intent.move - stride.step, heading);
  if (surface == nullptr || speed <= 0 || unspent <= (stride.character.whole_pixels ? stride.grain : 0) ||
      speed < press.last * 0.999) {
    const bool is_cleared = surface != nullptr && speed >= 0 && speed < press.last / 2 && unspent >= 0;
    cleared_ += is_cleared && heading.x == 0 && press.growths < needed ? 1 : 0;
    press = {};
    return;
  }
  if (!press.sighting) press = {sighting_of(stride, surface->piece), speed, speed};
  if (speed <= press.last * 1.001 || !press.sighting) return;
  press.last = speed;
  if (++press.growths == needed && unspent > stride.fine) {
    if (kept_.empty()) kept_from_ = press.first;
    kept_.add(*press.sighting);
    kept_at_walls_ = kept_at_walls_ || heading.x != 0;
  }
  if (press.growths >= needed && kept_.episodes() == 1) kept_to_ = speed;
}

void BounceReview::observe(const Stride& stride) {
  note_reversals(stride);
  note_bounce(stride);
  if (!stride.character.tumbles) {
    const Neighbour* floor = stride.floor();
    const bool rests = floor != nullptr && stride.floor(&Neighbour::before) != nullptr &&
                       stride.rise_of(floor->now.normal) > 0.7;
    note_pressing(stride, rests ? floor : nullptr, -stride.up, presses_[0]);
    const Vec2 ahead{stride.intent.move.x > 0 ? 1 : -1, 0};
    const auto wall = std::ranges::find_if(stride.neighbours, [&](const Neighbour& n) {
      return stride.touches(n, n.now) && dot(n.now.normal, ahead) < -0.99;
    });
    note_pressing(stride, wall != stride.neighbours.end() && stride.step.x == 0 ? &*wall : nullptr, ahead,
                  presses_[1]);
  }
  velocity_before_ = stride.recorded().velocity;
  move_before_ = stride.recorded().move;
}

void BounceReview::conclude(Findings& findings) const {
  if (!repeated_.empty()) {
    const Sighting& first = repeated_.first();
    const bool is_proven = clean_exits_ <= repeated_.episodes() * 2;
    if (is_proven || clean_exits_ <= repeated_.episodes() * 10)
      findings.symptoms.push_back(
          {Kind::stuck, repeated_,
           fmt::format("{} is inside {}, and turns round in every frame", first.body.name(),
                       first.other.name()),
           is_proven ? proven("repeated-bounce", repeated_.episodes() * telling_reversals, clean_exits_)
                     : unproven("at other times it leaves an overlap without turning", {"repeated-bounce"})});
  }
  if (!gains_.empty())
    findings.symptoms.push_back(
        {Kind::energy, gains_,
         fmt::format("{} bounces off {} faster than it arrived", gains_.first().body.name(),
                     gains_.first().other.name()),
         unproven(fmt::format(
             "each bounce multiplies its speed by about {:.3g}, as a restitution above 1 would", gain_))});
  // A game may clear its fall, and forget to at walls.
  const std::uint64_t cleared = kept_at_walls_ ? 0 : cleared_;
  if (!kept_.empty() && cleared <= kept_.episodes())
    findings.symptoms.push_back(
        {Kind::energy, kept_,
         fmt::format("{} rests against {}, while its speed into it grows from {:.3g} to {:.3g}",
                     kept_.first().body.name(), kept_.first().other.name(), kept_from_, kept_to_),
         proven("velocity-kept", kept_.episodes() * 2, cleared)});
}

}  // namespace sat::diagnose::movement
