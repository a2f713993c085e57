#include "core/analysis/diagnose/movement/pop_review.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sat::diagnose::movement {
namespace {

// What games allow on purpose, as shares of the body's height or width.
constexpr double highest_step = 0.52;  // up a ledge, or down to keep to the ground
constexpr double highest_step_in_the_air = 0.36;
constexpr double deepest_one_way_catch = 0.26;
constexpr double widest_corner_nudge = 0.52;
constexpr double steepest_walk = 1.8;  // rise over run: 61 degrees

// The part of the step that lies outside what was asked for. A bounce may turn any of that round.
Vec2 excess_of(const Stride& stride) {
  Vec2 excess{};
  for (const int axis : {0, 1}) {
    const double step = stride.step[axis];
    const double asked = stride.intent.move[axis];
    const bool ends_on_it = std::ranges::any_of(stride.neighbours, [&](const Neighbour& n) {
      return stride.touches(n, n.now) && n.now.normal[axis] * step > 0.9 * std::abs(step);
    });
    const bool may_bounce =
        !ends_on_it && step * asked < 0 && std::abs(step) <= 1.3 * std::abs(asked) + stride.grain;
    if (!may_bounce) excess[axis] = step - std::clamp(step, std::min(asked, 0.0), std::max(asked, 0.0));
  }
  return excess;
}

// What its move ran into, or it was already in. A floor that it merely walks on comes last.
const Neighbour* obstacle_met(const Stride& stride) {
  const Vec2 move = stride.intent.move;
  const Neighbour* met = nullptr;
  double deepest = -stride.skin;
  for (const Neighbour& neighbour : stride.neighbours) {
    const double depth = -neighbour.before.distance - dot(move, neighbour.before.normal);
    if (!neighbour.is_scenery() || depth <= deepest) continue;
    deepest = depth;
    met = &neighbour;
  }
  return met;
}

bool is_innocent(const Stride& stride, Vec2 excess) {
  const Vec2 move = stride.intent.move;
  const double rise = stride.rise_of(excess);
  const double run = std::abs(stride.step.x);
  const bool stood = stride.floor(&Neighbour::before) != nullptr;

  // Out of an overlap, by about the shortest way.
  double depth = 0;
  for (const Neighbour& neighbour : stride.neighbours)
    if (neighbour.is_wall()) depth += std::max(0.0, -neighbour.before.distance);
  if (length(excess) <= 1.5 * depth + stride.skin) return true;
  // Along a slope or round a corner, no further than the move was long.
  if (stride.on_slant() && length(stride.step) <= length(move) + stride.skin) return true;
  if (std::abs(excess.x) <= stride.skin) {
    if (stride.on_slant() && std::abs(rise) <= steepest_walk * std::max(run, std::abs(move.x)) + stride.skin)
      return true;
    const Neighbour* floor = stride.floor();
    const double in_the_air =
        floor != nullptr && floor->obstacle.one_way ? deepest_one_way_catch : highest_step_in_the_air;
    const double limit = stride.extent.y * (stood ? highest_step : in_the_air);
    // A probe in whole pixels may overshoot the ledge by a few.
    const bool is_near_floor = std::ranges::any_of(stride.neighbours, [&](const Neighbour& n) {
      return stride.rise_of(n.now.normal) > 0.3 && n.now.distance >= -stride.skin &&
             n.now.distance <= std::abs(move.x) + stride.skin;
    });
    if (std::abs(rise) <= limit && (floor != nullptr || ((is_near_floor || stood) && run > 0))) return true;
  }
  // Round the corner of what was in its way, and on.
  for (const int axis : {0, 1}) {
    const int other = 1 - axis;
    const bool goes_on = stride.step[other] * move[other] > 0;
    if (goes_on && std::abs(excess[other]) <= stride.skin &&
        std::abs(excess[axis]) <=
            (axis == 0 ? widest_corner_nudge : highest_step_in_the_air) * stride.extent[axis] &&
        std::ranges::any_of(stride.neighbours, [&](const Neighbour& n) {
          return n.before.normal[other] * move[other] < 0 && std::abs(n.before.normal[other]) > 0.7 &&
                 n.before.distance <= std::abs(move[other]) + stride.skin &&
                 std::abs(n.now.distance) <= stride.skin && std::abs(n.now.normal[axis]) > 0.1;
        }))
      return true;
  }
  return false;
}

// In the open, a leap of a few sizes across its way, while it goes on as before. A respawn or a wrap does
// neither.
bool is_bolt_from_the_blue(const Stride& stride, Vec2 excess, int axis) {
  const double leap = std::abs(excess[axis]);
  const bool is_in_the_open = std::ranges::none_of(stride.neighbours, [&](const Neighbour& n) {
    return n.now.distance <= stride.skin || n.before.distance < -stride.skin ||
           (n.before.distance + dot(stride.intent.move, n.before.normal) < 0 &&
            stride.rise_of(n.before.normal) < 0.99);
  });
  const bool is_known = stride.intent.source == Intent::Source::move ||
                        (axis == 1 && stride.floor(&Neighbour::before) != nullptr);
  return is_known && is_in_the_open && leap > stride.size() && leap < 5 * stride.size() &&
         std::abs(stride.step_before[axis]) <= stride.skin &&
         std::abs(stride.step[1 - axis] - stride.step_before[1 - axis]) <= stride.skin;
}

}  // namespace

void PopReview::file(const Pop& pop) {
  if (pops_.empty()) first_excess_ = pop.excess;
  all_alike_ = all_alike_ && dot(unit_or(pop.excess, {}), unit_or(first_excess_, {})) > 0.9;
  votes_.add(pop.matches, pops_.add(pop.sighting), pop.certain);
}

// A jump slows all the way up, and a climb keeps its speed. A body that is kicked up a wall does neither.
void PopReview::note_climb(const Stride& stride) {
  const auto wall = std::ranges::find_if(stride.neighbours, [&](const Neighbour& n) {
    return n.is_wall() && stride.touches(n, n.now) && stride.touches(n, n.before) &&
           std::abs(n.now.normal.x) > 0.99;
  });
  const double rise = stride.rise_of(stride.step);
  const double gain = rise - stride.rise_of(stride.step_before);
  if (wall == stride.neighbours.end() || rise <= 0 || stride.floor() != nullptr) {
    kicks_ = 0;
    climbed_ = 0;
    return;
  }
  // Where it is known to want to fall, a slow climb adds up.
  if (stride.intent.source != Intent::Source::poses) {
    const bool is_unasked = stride.intent.source == Intent::Source::move &&
                            stride.rise_of(stride.intent.move) <= 0 &&
                            rise <= 2 * stride.skin + 0.1 * stride.extent.y;
    const double before = std::exchange(climbed_, is_unasked ? climbed_ + rise : 0);
    if (before <= highest_step * stride.extent.y && climbed_ > highest_step * stride.extent.y)
      file({sighting_of(stride, wall->piece), {}, stride.up * climbed_, true});
    return;
  }
  if (gain <= std::max(2 * stride.skin, 0.25 * rise)) return;
  kicks_ = stride.place.index <= last_kick_ + 8 ? kicks_ + 1 : 1;
  last_kick_ = stride.place.index;
  if (kicks_ >= 3) file({sighting_of(stride, wall->piece), {}, stride.up * gain});
}

void PopReview::observe(const Stride& stride, const Matches& matches) {
  up_ = stride.up;
  // A jump or a knock goes on in the next frame, unless it hits something. A pop does not.
  if (const std::optional<Pop> pop = std::exchange(waiting_, std::nullopt);
      pop && stride.place.index == pop->sighting.place.index + 1 &&
      (!pop->must_fall || stride.rise_of(stride.step) < 0) &&
      dot(stride.step, unit_or(pop->excess, {})) < 0.4 * length(pop->excess) &&
      std::ranges::none_of(stride.neighbours, [&](const Neighbour& n) {
        return stride.touches(n, n.now) && dot(n.now.normal, unit_or(pop->excess, {})) < -0.5 &&
               n.before.distance > -stride.fine;
      }))
    file(*pop);
  if (stride.unresolved || stride.has_company(stride.skin + length(stride.intent.move))) return;
  note_climb(stride);

  const Vec2 excess = excess_of(stride);
  const int axis = std::abs(excess.x) > std::abs(excess.y) ? 0 : 1;
  const bool is_given = stride.intent.source == Intent::Source::move;
  const bool certain = stride.intent.sure_of(axis);
  if (std::abs(excess[axis]) <= std::max(2 * stride.skin, (certain ? 0.1 : 0.3) * stride.extent[axis]))
    return;
  const FrameGeometry::Body& body = stride.geometry.body(stride.slot);
  if (length(body.pose.position - body.first_pose.position) <= stride.fine && excess.x != 0 && excess.y != 0)
    return;  // a respawn
  if (is_bolt_from_the_blue(stride, excess, axis)) {
    const Neighbour* floor = stride.floor(&Neighbour::before);
    waiting_ = {sighting_of(stride, floor != nullptr ? floor->piece : PieceRef{stride.slot, 0}), matches,
                excess, is_given, !is_given};
    return;
  }
  const Neighbour* met = obstacle_met(stride);
  // From a standstill, it may be a game that moves a cell at a time.
  if (met == nullptr || (stride.intent.move == Vec2{} && met->before.distance >= -stride.skin && !is_given) ||
      is_innocent(stride, excess))
    return;
  // A respawn leaves the place. A collision's answer ends at the surface, or near where it began.
  const bool ends_flush = std::ranges::any_of(stride.neighbours, [&](const Neighbour& n) {
    return n.is_scenery() && std::abs(n.now.distance) <= stride.skin && dot(n.now.normal, excess) > 0;
  });
  const bool is_along_one_axis = std::abs(excess[1 - axis]) <= std::max(stride.skin, 0.2 * stride.size()) ||
                                 length(excess) < 1.5 * stride.size();
  const bool met_a_wall = std::ranges::any_of(stride.neighbours, [&](const Neighbour& n) {
    return n.is_scenery() && stride.rise_of(n.before.normal) < 0.99 &&
           n.before.distance + dot(stride.intent.move, n.before.normal) < 0;
  });
  if (!is_along_one_axis || !(ends_flush || (met_a_wall && length(excess) < 1.5 * stride.size()))) return;
  // A dash goes the way that it was going, or starts from rest, and nothing is in its way.
  if (!is_given && !met_a_wall && met->before.distance > -stride.skin && axis == 0) return;

  const Pop pop{sighting_of(stride, met->piece), matches, excess,
                stride.intent.source != Intent::Source::poses};
  if (is_given || (certain && stride.recorded().velocity.value_or(Vec2{})[axis] * excess[axis] < 0)) {
    file(pop);
  } else {
    waiting_ = pop;
  }
}

void PopReview::conclude(const ReplayTally& tally, Findings& findings) const {
  if (pops_.empty()) return;
  const Sighting& first = pops_.first();
  const std::string pattern =
      all_alike_ && pops_.frames() > 1
          ? fmt::format("it is always thrown {}", std::abs(first_excess_.x) > std::abs(first_excess_.y)
                                                      ? (first_excess_.x > 0 ? "to the right" : "to the left")
                                                  : dot(first_excess_, up_) > 0 ? "up"
                                                                                : "down")
          : "it lasts one frame, and the motion before it does not lead to it";
  findings.symptoms.push_back(
      {Kind::pop, pops_,
       fmt::format(
           "{} {}jumps {}, which nothing asked for", first.body.name(),
           first.other.slot == first.body.slot ? "" : fmt::format("meets {} and ", first.other.name()),
           move_text(first_excess_, up_)),
       tally.cause_of(votes_, {"wrong-axis", "one-way-snap"}, pattern)});
}

}  // namespace sat::diagnose::movement
