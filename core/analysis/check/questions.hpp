// The pairs, rays, sweeps and moves that `check` asks about.
#pragma once

#include <cstdint>
#include <set>

#include "core/evidence/move_query.hpp"
#include "core/evidence/query.hpp"
#include "core/evidence/shape_pair_changes.hpp"
#include "core/geometry/shape_class.hpp"
#include "core/geometry/shape_parts.hpp"
#include "core/support/names.hpp"

namespace sat::check {

enum class Family : std::uint8_t {
  random,
  near,
  contained,
  lopsided,
  boxes,
  thin,
  touching,
  concentric,
  repeated_vertex,
  collinear_vertex,
  collinear_segments,
  corners,
  mixed,
  concave,
  tiny,
  huge,
  far,
  beyond_range,
  chains,
  holes,
  whole_numbers,
  turned_boxes,
  parallel,
  inside,
  behind,
  short_of,
  tiles,
  slopes,
  ledges,
};
constexpr Names<29> names_of(Family) {
  return {"random",
          "near",
          "contained",
          "lopsided",
          "boxes",
          "thin",
          "touching",
          "concentric",
          "repeated-vertex",
          "collinear-vertex",
          "collinear-segments",
          "corners",
          "mixed",
          "concave",
          "tiny",
          "huge",
          "far",
          "beyond-range",
          "chains",
          "holes",
          "whole-numbers",
          "turned-boxes",
          "parallel",
          "inside",
          "behind",
          "short",
          "tiles",
          "slopes",
          "ledges"};
}

// A Query in world coordinates, and the family that it was drawn from.
struct Question {
  Shape a;
  Shape b;
  Family family = Family::random;
  QueryForm form = QueryForm::pair;
  Vec2 travel{};
  bool endless = false;
  std::vector<MoveObstacle> obstacles;  // of a move. B is the first

  MoveQuery move_query() const { return {a, travel, obstacles}; }
  Query query() const { return {{a, {}}, {b, {}}, form, travel, endless}; }
  Aabb bounds() const { return bounds_of_pair(a, b); }
  // Of the smaller shape, or of a ray's target.
  double size() const;
  bool operator==(const Question&) const = default;
};

struct QuestionOptions {
  std::uint64_t seed = 1;
  std::size_t count = 3000;  // of each form
  double range = 1e4;        // how far from the origin the program must be right
  std::set<QueryForm> forms{QueryForm::pair};
  std::set<ShapeClass> shapes;  // none stands for all
  bool concave = true;
  bool chains = false;
  bool holes = false;

  bool allows(ShapeClass shape) const {
    return shape == ShapeClass::chain ? chains : shapes.empty() || shapes.contains(shape);
  }
};

// Whether a cast has one right answer by any convention. It must move, a sweep must start clear, and a ray
// must not start on the outline.
bool is_fair_cast(const Question& question);

// Scales the question about the origin, then moves it.
Question rescaled(Question question, double scale, Vec2 offset = {});
// Rounds every number to a multiple of `step`.
Question snapped(Question question, double step);

}  // namespace sat::check
