#include "core/analysis/diagnose/movement/drift_review.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sat::diagnose::movement {
namespace {

constexpr int frames_to_judge = 12;
constexpr int frames_to_judge_a_ride = 8;  // a narrow platform is soon gone from under it
constexpr int frames_to_judge_a_guess = 30;
constexpr double least_slip = 0.1;       // of the body's width
constexpr double steepest_floor = 0.72;  // a sine: games may slide down more than 46 degrees on purpose
constexpr double fastest_creep = 0.012;  // of its size in a frame. Nobody walks that slowly

bool is_against_a_wall(const Stride& stride, double heading) {
  return std::ranges::any_of(stride.neighbours, [&](const Neighbour& n) {
    return stride.touches(n, n.now) && n.now.normal.x * heading < 0 && std::abs(n.now.normal.x) > 0.75;
  });
}

}  // namespace

void DriftReview::stand_on_platform(const Stride& stride, const Neighbour& floor) {
  const double motion = floor.obstacle.motion.x;
  const Intent& intent = stride.intent;
  const bool is_given = intent.source == Intent::Source::move;
  // A velocity may or may not include the platform's, so only an idle one says anything.
  const bool is_idle = intent.sure_of(0) && intent.move.x == 0;
  const double own = stride.step.x - (is_given ? intent.move.x : 0);
  const bool may_hold_the_carry = is_given && std::abs(intent.move.x - motion) <= stride.fine;
  // At the top of a jump through a one-way platform it is level with it, and not yet on it.
  if (may_hold_the_carry || (is_given && stride.rise_of(intent.move) > 0) ||
      is_against_a_wall(stride, motion) || is_against_a_wall(stride, stride.step.x) ||
      is_against_a_wall(stride, intent.move.x) ||
      (!is_given && !is_idle && ride_.frames > 0 &&
       std::abs(own / motion - ride_.own / ride_.platform) >
           0.1 + (stride.grain - stride.fine) / std::abs(motion))) {
    ride_ = {};
    return;
  }
  if (!ride_.sighting) ride_.sighting = sighting_of(stride, floor.piece);
  ++ride_.frames;
  ride_.own += own * (motion > 0 ? 1 : -1);
  ride_.platform += std::abs(motion);
  ride_.certain = ride_.frames == 1 || (ride_.certain && (is_given || is_idle));
  ride_.turned = ride_.turned || (ride_.frames > 5 && motion * platform_motion_.x < 0);
  const double ratio = ride_.own / ride_.platform;
  if (ride_.is_counted || ride_.frames < frames_to_judge_a_ride ||
      ride_.platform < std::max(4 * least_slip * stride.extent.x, 6 * stride.grain))
    return;

  // Games differ by a few frames in when a ride begins.
  const double doubt = 0.1 + std::max(2 * stride.grain / ride_.platform, 3.0 / ride_.frames);
  const bool is_carried = std::abs(ratio - 1) <= 0.1 + 2 * stride.grain / ride_.platform;
  if (!is_carried && std::abs(ratio - 1) <= doubt) return;
  if (is_carried) {
    ++carried_;
  } else if (std::abs(ride_.own) <= (is_given ? doubt * ride_.platform : stride.fine)) {
    left_behind_.add(*ride_.sighting);
  } else if (ride_.certain || (ride_.turned && ride_.frames > frames_to_judge_a_guess)) {
    if (miscarried_.empty()) carry_ratio_ = ratio;
    miscarried_.add(*ride_.sighting);
  } else {
    return;
  }
  ride_.is_counted = true;
}

void DriftReview::stand_on_scenery(const Stride& stride, const Neighbour& floor) {
  const Intent& intent = stride.intent;
  const Vec2 normal = floor.now.normal;
  const bool is_idle = intent.source != Intent::Source::poses && intent.move.x == 0;
  const double speed = std::abs(stride.step.x);
  // A round body on a corner rolls off it, and rightly.
  const bool is_on_a_face = length(floor.before.normal - normal) < 1e-3;
  const double fall =
      intent.source == Intent::Source::move ? -stride.rise_of(intent.move) : stride.character.gravity;
  const double predicted = fall * std::abs(normal.x * normal.y);
  const bool may_be_idle =
      !intent.sure_of(0) && speed <= std::max(fastest_creep * stride.size(), 1.2 * predicted);
  if (!(is_idle || may_be_idle) || !is_on_a_face || std::abs(normal.x) > steepest_floor ||
      stride.has_company(stride.skin) || (is_level(normal) && stride.on_slant()) ||
      is_against_a_wall(stride, -stride.step.x) ||
      (rest_.frames > 0 && std::abs(rest_.slope - normal.x) > 0.01)) {
    rest_ = {};
    return;
  }
  if (!rest_.sighting && speed > 0) rest_.sighting = sighting_of(stride, floor.piece);
  ++rest_.frames;

  rest_.slope = normal.x;
  rest_.certain = rest_.certain && is_idle;
  // A landing slides further than a rest does.
  if (rest_.frames > 2) {
    rest_.own += stride.step.x;
    rest_.predicted += predicted;
    rest_.fastest = std::max(rest_.fastest, speed);
    rest_.slowest = std::min(rest_.slowest, speed);
  }
  if (rest_.is_counted || rest_.frames < (rest_.certain ? frames_to_judge : frames_to_judge_a_guess)) return;

  const bool is_slope = std::abs(normal.x) > 0.03;
  const double distance = std::abs(rest_.own);
  if (is_slope && rest_.fastest == 0 && rest_.frames == frames_to_judge_a_guess &&
      !is_against_a_wall(stride, normal.x) &&
      std::ranges::count_if(stride.neighbours, [&](const Neighbour& n) {
        return stride.touches(n, n.now) && n.now.normal.x * normal.x <= 0;
      }) == 0)
    ++still_on_slopes_;
  if (!rest_.sighting || distance < std::max(0.5 * least_slip * stride.extent.x, 2 * stride.grain)) return;
  const bool is_downhill = is_slope && rest_.own * normal.x > 0;
  const bool is_steady = rest_.slowest > 0.7 * rest_.fastest;
  const bool is_predicted = std::abs(distance - rest_.predicted) <= 0.2 * rest_.predicted;
  if (is_downhill && (is_predicted || (rest_.certain && distance > rest_.predicted / 2))) {
    creeps_.add(*rest_.sighting);
  } else if (rest_.certain && !is_downhill && distance > fastest_creep * stride.size() * rest_.frames) {
    pushed_.add(*rest_.sighting);
  } else if (rest_.certain || (is_downhill && is_steady)) {
    if (slips_.empty()) slip_rate_ = distance / rest_.frames;
    slips_downhill_ = slips_downhill_ || is_downhill;
    slips_.add(*rest_.sighting);
  } else {
    return;
  }
  rest_.is_counted = true;
}

void DriftReview::observe(const Stride& stride) {
  const Neighbour* floor = stride.floor();
  if (floor == nullptr || stride.floor(&Neighbour::before) == nullptr || stride.unresolved) {
    ride_ = rest_ = {};
    return;
  }
  if (floor->is_scenery()) {
    ride_ = {};
    return stand_on_scenery(stride, *floor);
  }
  rest_ = {};
  // Ice does not carry, and few games mean a platform that turns to.
  const BodyDef& platform = *stride.geometry.body(floor->piece.slot).solid->definition;
  if (floor->type != BodyType::kinematic || floor->obstacle.motion.x == 0 || !is_level(floor->now.normal) ||
      stride.geometry.body(floor->piece.slot).turn > 0 ||
      platform.friction * stride.recorded().definition->friction == 0)
    return;
  stand_on_platform(stride, *floor);
  platform_motion_ = floor->obstacle.motion;
}

void DriftReview::conclude(Findings& findings) const {
  const auto add = [&](const Series& cases, std::string_view verb, naming::Cause cause) {
    if (!cases.empty())
      findings.symptoms.push_back(
          {Kind::drift, cases,
           fmt::format("{} {} {}", cases.first().body.name(), verb, cases.first().other.name()),
           std::move(cause)});
  };
  // Without `move`, a body that is carried elsewhere may here be walking against the platform.
  if (carried_ * 4 <= left_behind_.episodes()) {
    add(left_behind_, "stands on a moving platform, and is left behind by",
        proven("not-carried", left_behind_.episodes(), carried_));
  } else if (!left_behind_.empty() && left_behind_.first().source == Intent::Source::move) {
    add(left_behind_, "stands on a moving platform, and is left behind by",
        unproven("at other times it is carried", {"not-carried"}));
  }
  add(miscarried_, "slips on",
      unproven(fmt::format("it is carried {:.2g} times as far as the platform goes", carry_ratio_)));
  // A game that stands still on some slopes has a limit, and means to slide down the others.
  if (still_on_slopes_ == 0) {
    add(creeps_, "stands idle, and creeps down", proven("slope-drift", creeps_.episodes(), 0));
    if (creeps_.empty() && slips_downhill_)
      add(slips_, "stands idle, and creeps down",
          unproven(fmt::format("it goes {:.2g} downhill in each frame", slip_rate_), {"slope-drift"}));
  }
  if (!slips_downhill_ && creeps_.empty())
    add(slips_, "stands idle, and creeps along",
        unproven(fmt::format("it goes {:.2g} in each frame", slip_rate_)));
  if (!pushed_.empty())
    findings.notes.try_emplace(
        Findings::Remark::unrecorded_force,
        fmt::format(R"(From frame {}, {} is moved along {} without asking, as by a conveyor or a wind.)",
                    pushed_.first().place.number, pushed_.first().body.name(), pushed_.first().other.name()));
}

}  // namespace sat::diagnose::movement
