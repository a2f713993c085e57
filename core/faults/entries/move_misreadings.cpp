#include "core/faults/entries/move_misreadings.hpp"

#include <fmt/format.h>

#include "core/geometry/shape_parts.hpp"
#include "core/geometry/vector_text.hpp"

namespace sat::faults {
namespace misread_move {
namespace {

using BoxChange = std::function<Aabb(const Aabb&)>;

// Stretches the shape to fill the changed box. A round one stays round.
void refit(Shape& shape, const BoxChange& change) {
  const Aabb from = bounds_of(shape);
  const Aabb to = change(from);
  Vec2 scale{1};
  for (const int axis : {0, 1})
    if (from.size()[axis] > 0) scale[axis] = std::max(to.size()[axis], 0.0) / from.size()[axis];
  for (Vec2* point : points_of(shape)) *point = to.min + (*point - from.min) * scale;
  if (double* radius = radius_of(shape)) *radius *= std::min(scale.x, scale.y);
}

struct Whose {
  std::string_view words;
  bool mover = false;
  bool obstacles = false;
};
constexpr Whose the_mover{"A", true, false};
constexpr Whose the_obstacles{"each obstacle", false, true};
constexpr Whose all_shapes{"each shape", true, true};

MoveMisreading changing(std::string_view fault, Whose whose, std::string_view how, const BoxChange& change) {
  return {fault, fmt::format("{} is tested {}", whose.words, how), [=](MoveQuery& query) {
            if (whose.mover) refit(query.a, change);
            if (whose.obstacles)
              for (MoveObstacle& obstacle : query.obstacles) refit(obstacle.shape, change);
            return Vec2{};
          }};
}

// Moves the two corners by shares of the size.
BoxChange by_shares(Vec2 lower, Vec2 upper) {
  return [=](const Aabb& box) { return Aabb{box.min + lower * box.size(), box.max + upper * box.size()}; };
}

BoxChange by_lengths(Vec2 lower, Vec2 upper) {
  return [=](const Aabb& box) { return Aabb{box.min + lower, box.max + upper}; };
}

void add_offsets_and_sizes(Whose whose, std::vector<MoveMisreading>& all) {
  const auto offset = [&](std::string_view how, Vec2 share) {
    all.push_back(changing("collider-offset", whose, how, by_shares(share, share)));
  };
  offset("with its corner taken for its centre", Vec2{-0.5});
  offset("with its centre taken for its corner", Vec2{0.5});
  for (const double side : {-1.0, 1.0}) {
    offset("half its height from where it is", {0, side / 2});
    offset("its own height from where it is", {0, side});
    offset("half its size from where it is", {side / 2, -side / 2});
  }
  const auto size = [&](std::string_view how, const BoxChange& change) {
    all.push_back(changing("collider-size", whose, how, change));
  };
  size("at twice its size, about its centre", by_shares(Vec2{-0.5}, Vec2{0.5}));
  size("at half its size, about its centre", by_shares(Vec2{0.25}, Vec2{-0.25}));
  size("at twice its size, from its corner", by_shares({}, Vec2{1}));
  size("at half its size, from its corner", by_shares({}, Vec2{-0.5}));
  size("with its far edges one unit out", by_lengths({}, Vec2{1}));
  size("with its far edges one unit in", by_lengths({}, Vec2{-1}));
  const auto slip = [&](std::string_view how, int across, int down) {
    all.push_back(changing("", whose, how, [=](const Aabb& box) {
      return Aabb{box.min, box.min + Vec2{box.size()[across], box.size()[down]}};
    }));
  };
  slip("with its width for its height", 0, 0);
  slip("with its height for its width", 1, 1);
  slip("with its width and its height swapped", 1, 0);
}

// What else is cut, beside the shapes' positions.
enum class Cuts : std::uint8_t { nothing, sizes, far_corners };
// The end of the move is cut too: as counted from where A was, or from where it was cut to.
enum class End : std::uint8_t { from_start, from_cut_start, kept };

MoveMisreading cutting_positions(bool floors, Whose whose, Cuts also, End end, bool tells_the_cut) {
  const auto cut = [floors](Vec2 v) {
    return floors ? Vec2{std::floor(v.x), std::floor(v.y)} : Vec2{std::trunc(v.x), std::trunc(v.y)};
  };
  const MoveMisreading shapes = changing("", whose, "", [=](const Aabb& box) {
    const Vec2 size = also == Cuts::sizes ? cut(box.size()) : box.size();
    return Aabb{cut(box.min), also == Cuts::far_corners ? cut(box.max) : cut(box.min) + size};
  });
  return {"truncated-coordinates",
          fmt::format("the position of {} is {} to whole numbers{}", whose.words, floors ? "floored" : "cut",
                      end == End::kept ? "" : ", after the move too"),
          [=](MoveQuery& query) {
            const Vec2 start = bounds_of(query.a).min;
            shapes.apply(query);
            const Vec2 cut_start = bounds_of(query.a).min;
            if (end != End::kept)
              query.move = cut((end == End::from_start ? start : cut_start) + query.move) - cut_start;
            return tells_the_cut ? cut_start - start : Vec2{};
          }};
}

void add_cuts(bool floors, Cuts also, std::vector<MoveMisreading>& all) {
  for (const Whose whose : {all_shapes, the_mover})
    for (const End end : {End::from_start, End::from_cut_start, End::kept})
      for (const bool tells_the_cut : {true, false})
        all.push_back(cutting_positions(floors, whose, also, end, tells_the_cut));
  all.push_back(cutting_positions(floors, the_obstacles, also, End::kept, false));
}

}  // namespace
}  // namespace misread_move

std::vector<MoveMisreading> usual_move_misreadings() {
  using namespace misread_move;
  std::vector<MoveMisreading> all;
  for (const Whose whose : {the_mover, the_obstacles, all_shapes}) add_offsets_and_sizes(whose, all);
  for (const bool floors : {false, true})
    for (const Cuts also : {Cuts::sizes, Cuts::nothing, Cuts::far_corners}) add_cuts(floors, also, all);
  return all;
}

MoveMisreading with_sides_moved(Vec2 lower, Vec2 upper) {
  using namespace misread_move;
  const Vec2 growth = upper - lower;
  // A skin adds a little to each side of a shape that is only offset.
  const bool keeps_size = length(growth) < 0.25;
  return changing(keeps_size ? "collider-offset" : "collider-size", the_mover,
                  keeps_size ? vector_text((lower + upper) / 2.0, 3) + " from where it is"
                             : fmt::format("with its lower corner moved by {} and its upper by {}",
                                           vector_text(lower, 3), vector_text(upper, 3)),
                  by_lengths(lower, upper));
}

}  // namespace sat::faults
