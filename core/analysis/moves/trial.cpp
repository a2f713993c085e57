#include "core/analysis/moves/trial.hpp"

#include "core/faults/entries/simple_movers.hpp"
#include "core/geometry/shape_class.hpp"
#include "core/mover/move_and_slide.hpp"

namespace sat::moves {
namespace {

// The one box that two make, if they share a whole side.
std::optional<Aabb> joined(const MoveObstacle& p, const MoveObstacle& q) {
  if (p.one_way != q.one_way || class_of(p.shape) != ShapeClass::box || class_of(q.shape) != ShapeClass::box)
    return std::nullopt;
  Aabb box = bounds_of(p.shape);
  const Aabb other = bounds_of(q.shape);
  const auto lines_up = [&](int axis) {
    return box.min[axis] == other.min[axis] && box.max[axis] == other.max[axis];
  };
  if (!box.overlaps(other) || !(lines_up(0) || lines_up(1))) return std::nullopt;
  box.include(other);
  return box;
}

}  // namespace

Trial::Trial(MoveQuery asked, Vec2 answer, const Allowance& allowance)
    : query(std::move(asked)),
      room(query),
      around(room.surroundings()),
      rules(query, allowance),
      moved(answer),
      expected(mover::move_and_slide(around, {query.move}).moved),
      breach(rules.judge(answer)) {}

bool is_fair(const MoveQuery& query, const Allowance& allowance) {
  const mover::Surroundings around = Room(query).surroundings();
  if (query.move == Vec2{} || query.obstacles.empty() || around.inside({})) return false;
  const Rules rules(query, allowance);
  for (const faults::Axis first : {faults::Axis::x, faults::Axis::y})
    if (rules.judge(faults::move_by_axes(around, {query.move}, first).moved) != Breach::none) return false;
  return rules.judge(mover::move_and_slide(around, {query.move}).moved) == Breach::none;
}

MoveQuery without_seams(MoveQuery query) {
  std::vector<MoveObstacle>& all = query.obstacles;
  for (std::size_t i = 0; i < all.size(); ++i)
    for (std::size_t j = i + 1; j < all.size(); ++j)
      if (const std::optional<Aabb> box = joined(all[i], all[j])) {
        all[i].shape = make_box(box->size().x / 2, box->size().y / 2, box->center());
        all.erase(all.begin() + static_cast<std::ptrdiff_t>(j));
        j = i;  // the larger box may now reach one that was passed over
      }
  return query;
}

}  // namespace sat::moves
