// As in the mover, A is a point, and each obstacle is swollen by A's shape.
#include "core/analysis/moves/rules.hpp"

#include <algorithm>

#include "core/geometry/shape_class.hpp"

namespace sat::moves {
namespace {

using mover::Barrier;

constexpr double hair = 1e-4;  // far above rounding, and far below the rooms' grid
// A mover that pushes out by the least overlap may slip round a corner that it barely clips.
constexpr double corner_slip = 6;
// Pushing out of a curve, a few times over, leaves some overlap.
constexpr double curve_overlap = 0.5;
// A round shape that is pushed out of tiles feels their corners. This share of the move may go astray.
constexpr double round_drift = 0.2;
// Climbing a slope of 45 degrees at level speed makes the way this much longer, and a little more.
constexpr double longest_way = 1.5;

bool has_only_boxes(const MoveQuery& query) {
  return std::ranges::all_of(query.obstacles,
                             [](const MoveObstacle& one) { return class_of(one.shape) == ShapeClass::box; });
}

std::array<Vec2, 4> corners_of(const Aabb& box) {
  return {box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}};
}

bool is_passed(const Barrier& barrier) {
  const auto is_ahead = [&](Vec2 corner) { return dot(corner, *barrier.one_way) > hair; };
  return barrier.one_way && std::ranges::any_of(corners_of(barrier.bounds()), is_ahead);
}

}  // namespace

Rules::Rules(const MoveQuery& query, const Allowance& allowance)
    : move_(query.move),
      allowance_(allowance),
      round_(class_of(query.a) != ShapeClass::box),
      around_(
          Room(query)
              .surroundings({}, allowance.overlap + (round_ || !has_only_boxes(query) ? curve_overlap : 0))
              .without(is_passed)),
      swept_{{}, {}},
      square_(has_only_boxes(query)) {
  swept_.include(move_);
  find_corners();
  square_ = square_ && (!round_ || corners_.empty());
  reach_ = {first_face(0), first_face(1)};
}

bool Rules::is_inside(Vec2 position) const {
  return std::ranges::any_of(around_.barriers(), [&](const Barrier& b) { return b.holds(position); });
}

bool Rules::ends_clear() const {
  return !is_inside(move_) && !is_inside({move_.x, 0}) && !is_inside({0, move_.y});
}

bool Rules::is_covered(Vec2 position) const {
  return std::ranges::any_of(
      around_.barriers(), [&](const Barrier& b) { return b.bounds().grown(-hair / 2).contains(position); });
}

bool Rules::is_clear(Vec2 from, Vec2 to) const {
  return std::ranges::none_of(around_.barriers(), [&](const Barrier& barrier) {
    const auto entry = barrier.entry(from, to - from);
    return entry && entry->too_deep < 1;
  });
}

void Rules::find_corners() {
  const Aabb nearby = swept_.grown(corner_slip + (round_ ? around_.mover_size().x / 2 : 0));
  for (const Barrier& barrier : around_.barriers())
    for (const Vec2 corner : corners_of(barrier.bounds())) {
      if (!nearby.contains(corner)) continue;
      const auto covered = [&](Vec2 beside) { return is_covered(beside); };
      // Of the four quarters about an exposed corner, only its own obstacle's is solid.
      if (std::ranges::count_if(corners_of(Aabb{corner, corner}.grown(hair)), covered) <= 1)
        corners_.push_back(corner);
    }
}

// A mover may take its axes in any order, so any face within the swept box may be the one that stops it.
double Rules::first_face(int axis) const {
  const int other = 1 - axis;
  const double sign = move_[axis] < 0 ? -1 : 1;
  double nearest = std::abs(move_[axis]);
  for (const Barrier& barrier : around_.barriers()) {
    const Aabb& box = barrier.bounds();
    Vec2 at = sign > 0 ? box.min : box.max;
    const double distance = at[axis] * sign;
    const double low = std::max(swept_.min[other], box.min[other] + hair);
    const double high = std::min(swept_.max[other], box.max[other] - hair);
    if (distance < -allowance_.overlap || distance >= nearest || low > high) continue;
    const auto is_exposed = [&](double along) {
      at[other] = along;
      return along >= low && along <= high && !is_covered(at);
    };
    const auto exposed_beside = [&](const Barrier& b) {
      return is_exposed(b.bounds().min[other]) || is_exposed(b.bounds().max[other]);
    };
    if (is_exposed(low) || is_exposed(high) || std::ranges::any_of(around_.barriers(), exposed_beside))
      nearest = distance;
  }
  // A skin catches on a corner that the shape itself would clear.
  for (const Vec2 corner : corners_)
    if (allowance_.skin > 0 && swept_.grown(allowance_.gap).contains(corner))
      nearest = std::min(nearest, std::max(corner[axis] * sign, 0.0));
  return nearest;
}

// The rooms are so small that one bend is enough.
bool Rules::has_route(Vec2 moved) const {
  std::vector<Vec2> bends{moved, {moved.x, 0}, {0, moved.y}};
  bends.insert(bends.end(), corners_.begin(), corners_.end());
  if (!square_)
    for (const double side : {-0.5, 0.5}) bends.push_back(moved * 0.5 + left_perp(moved) * side);
  return std::ranges::any_of(bends, [&](Vec2 bend) { return is_clear({}, bend) && is_clear(bend, moved); });
}

Breach Rules::judge(Vec2 moved) const {
  if (!is_finite(moved) || length(moved) > max_coordinate) return Breach::overshot;
  if (is_inside(moved)) return Breach::inside;
  const Aabb near_the_way = swept_.grown(allowance_.gap);
  const auto is_near = [&](const Barrier& barrier) { return barrier.bounds().overlaps(near_the_way); };
  if (std::ranges::none_of(around_.barriers(), is_near))
    return length(moved - move_) > allowance_.overlap ? Breach::diverted : Breach::none;
  return square_ ? judge_by_axes(moved) : judge_by_length(moved);
}

Breach Rules::judge_by_axes(Vec2 moved) const {
  const auto slack_on = [&](int axis) {
    return allowance_.gap + (round_ && !has_face_across(axis) ? round_drift * length(move_) : 0);
  };
  const double slip = corners_.empty() || !(has_face_across(0) || has_face_across(1)) ? 0 : corner_slip;
  for (const int axis : {0, 1})
    if (std::max(swept_.min[axis] - moved[axis], moved[axis] - swept_.max[axis]) >
        slack_on(axis) + (has_face_across(1 - axis) ? slip : 0))
      return Breach::overshot;
  if (!has_route(moved)) return Breach::through;
  Breach breach = Breach::none;
  for (const int axis : {0, 1}) {
    const double sign = move_[axis] < 0 ? -1 : 1;
    double needed = reach_[axis];
    // Slipping back round a corner loses ground too.
    for (const Vec2 corner : corners_)
      if (has_face_across(1 - axis) && corner[axis] * sign <= 0)
        needed = std::min(needed, corner[axis] * sign);
    if (move_[axis] == 0 || moved[axis] * sign >= needed - slack_on(axis)) continue;
    if (has_face_across(axis)) return Breach::stopped_short;
    breach = Breach::snagged;
  }
  return breach;
}

// On a slope or a curve, a right mover may stop, slide or climb.
Breach Rules::judge_by_length(Vec2 moved) const {
  const double slack = longest_way * allowance_.gap;
  if (length(moved) > longest_way * length(move_) + slack) return Breach::overshot;
  if (!has_route(moved)) return Breach::through;
  // It ends at a surface, unless it went on from one: so at least as far as the first that some route meets.
  double room = length(move_);
  for (const Barrier& barrier : around_.barriers()) {
    if (barrier.gap_at(moved).distance <= slack) return Breach::none;
    for (const Vec2 bend : {move_, Vec2{move_.x, 0}, Vec2{0, move_.y}}) {
      if (const auto entry = barrier.entry({}, bend))
        room = std::min(room, length(bend) * entry->time);
      else if (const auto later = barrier.entry(bend, move_ - bend))
        room = std::min(room, length(bend + (move_ - bend) * later->time));
    }
  }
  return length(moved) < room - 2 * slack ? Breach::stopped_short : Breach::none;
}

}  // namespace sat::moves
