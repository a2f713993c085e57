// The pairs that `check` asks about.
#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "core/evidence/query.hpp"
#include "core/evidence/shape_pair_changes.hpp"
#include "core/geometry/shape_class.hpp"
#include "core/geometry/shape_parts.hpp"
#include "core/support/names.hpp"

namespace sat::check {

enum class PairFamily : std::uint8_t {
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
};
constexpr Names<20> names_of(PairFamily) {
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
          "holes"};
}

struct Question {
  Shape a;
  Shape b;
  PairFamily family = PairFamily::random;
  Aabb bounds() const { return bounds_of_pair(a, b); }
  bool operator==(const Question&) const = default;
};

struct QuestionOptions {
  std::uint64_t seed = 1;
  std::size_t count = 3000;
  double range = 1e4;  // how far from the origin the program must be right
  std::set<QueryForm> forms{QueryForm::pair};
  std::set<ShapeClass> shapes;  // none stands for all
  bool concave = true;
  bool chains = false;
  bool holes = false;
};

// The families take turns, so any stretch of the list is a fair sample. Near the origin every number
// is exact in a 32-bit float, and pairs either touch exactly or are clearly apart or overlapping.
std::vector<Question> make_questions(const QuestionOptions& options);

// Scales the pair about the origin, then moves it.
Question rescaled(Question question, double scale, Vec2 offset = {});
// Rounds every number to a multiple of `step`.
Question snapped(Question question, double step);

}  // namespace sat::check
