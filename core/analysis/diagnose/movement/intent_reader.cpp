#include "core/analysis/diagnose/movement/intent_reader.hpp"

#include <algorithm>
#include <utility>

#include "core/support/median.hpp"

namespace sat::diagnose::movement {

bool IntentReader::trusts(Intent::Source source) const {
  return source == Intent::Source::poses || (source == Intent::Source::move ? move_ : velocity_).holds();
}

// A steady run on an axis, on the level and alone, shows whether the source means what it should.
void IntentReader::weigh(const Stride& stride, const Intent& intent, Trust& trust) {
  const auto slopes = [](const Neighbour& neighbour) {
    const PosedConvex& piece = neighbour.obstacle.piece;
    return !std::ranges::all_of(piece.shape.normals,
                                [&](Vec2 normal) { return is_level(piece.pose.rotation.apply(normal)); });
  };
  if (stride.has_company(stride.size()) || stride.on_slant() || stride.holder() != nullptr ||
      std::ranges::any_of(stride.neighbours, slopes))
    return;
  for (const int axis : {0, 1}) {
    const double step = stride.step[axis];
    if (std::abs(step) <= stride.grain || std::abs(step - stride.step_before[axis]) > 0.25 * std::abs(step))
      continue;
    ++(std::abs(step - intent.move[axis]) <= stride.grain ? trust.kept : trust.broken);
  }
}

std::optional<double> IntentReader::frame_time(const Stride& stride, Vec2 velocity) {
  constexpr std::size_t kept_ratios = 15;
  const int axis = std::abs(stride.step.x) > std::abs(stride.step.y) ? 0 : 1;
  if (stride.step[axis] * velocity[axis] > 0 && stride.step[axis] * stride.step_before[axis] > 0) {
    if (ratios_.size() == kept_ratios) ratios_.erase(ratios_.begin());
    ratios_.push_back(stride.step[axis] / velocity[axis]);
  }
  const std::optional<double> dt = stride.geometry.frame().dt;
  if (ratios_.empty()) return velocity == Vec2{} ? dt.value_or(1 / 60.0) : dt;
  const double measured = median(ratios_);
  // Whole pixels and gravity blur the measure, so a usual value that is near it is better.
  for (const double usual : {dt.value_or(1 / 60.0), 1.0})
    if (measured > usual * (dt ? 0.5 : 0.9) && measured < usual * (dt ? 2 : 1.1)) return usual;
  return measured;
}

// A velocity may be recorded before or after gravity is added, and before or after a collision clears it. So
// a step that lies between this frame's and the last one's is free, and a shortfall is certain only if both
// wanted more.
std::optional<Intent> IntentReader::from_velocity(const Stride& stride) {
  const std::optional<Vec2> velocity = stride.recorded().velocity;
  const std::optional<Vec2> before = std::exchange(velocity_before_, velocity);
  const std::optional<double> dt = velocity && before ? frame_time(stride, *velocity) : std::nullopt;
  if (!dt || !velocity || !before) return std::nullopt;
  Intent intent{.source = Intent::Source::velocity};
  const Vec2 fall = -stride.up * stride.character.gravity;
  for (const int axis : {0, 1}) {
    const double now = (*velocity)[axis] * *dt;
    const double then = (*before)[axis] * *dt;
    const double step = stride.step[axis];
    bool& certain = intent.certain[static_cast<std::size_t>(axis)];
    const bool is_cleared = now * then <= 0 && std::abs(now) < std::abs(then);
    if (std::abs(step - then) <= stride.fine && then != 0) {
      intent.move[axis] = step;
      certain = true;
    } else if (is_cleared || (now == 0 && then == 0)) {
      intent.move[axis] = std::abs(step - now) <= stride.fine && now != 0 ? step : then + fall[axis];
      // At rest on a floor with its velocity cleared, it wanted nothing but to fall.
      certain = then == 0;

    } else if (now * then < 0 && std::abs(step - now) > stride.grain) {
      intent.move[axis] = then + fall[axis];
    } else {
      const bool is_between = std::abs(step - (now + then) / 2) <= std::abs(now - then) / 2 + stride.fine;
      intent.move[axis] = is_between && now * then > 0 ? step : now;
      certain = now * then > 0 || std::abs(step - now) <= stride.grain;
    }
  }
  return intent;
}

Intent IntentReader::read(const Stride& stride) {
  const Intent guess{stride.step_before - stride.up * stride.character.gravity};
  const std::optional<Intent> by_velocity = from_velocity(stride);
  if (by_velocity) weigh(stride, *by_velocity, velocity_);
  if (const std::optional<Vec2> move = stride.recorded().move) {
    const Intent given{*move, {true, true}, Intent::Source::move};
    weigh(stride, given, move_);
    if (move_.holds()) return given;
  }
  return by_velocity && velocity_.holds() ? *by_velocity : guess;
}

}  // namespace sat::diagnose::movement
