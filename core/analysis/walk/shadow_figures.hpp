// The numbers of a table of axes, rounded so that each row adds up as it is written.
#pragma once

#include <optional>
#include <string>

#include "core/narrow/pair/trace.hpp"

namespace sat::walk {

class ShadowFigures {
 public:
  explicit ShadowFigures(const Trace& trace);

  // The overlap is the difference of the two ends that make it, to the last digit.
  struct Row {
    std::string a_min, a_max, b_min, b_max;
    std::string overlap;  // "≈0" if it is too fine for six digits to show
  };
  Row row(const AxisTest& test) const;

  // A sentence, if the shadows are not in the scene's own coordinates.
  std::string remark() const;

 private:
  std::optional<Vec2> zero_;  // far from the origin, the point from which they are measured
  double unit_ = 1;           // a power of ten, for shapes that are tiny or huge
  int decimals_ = 2;          // enough for three digits of the largest end
};

}  // namespace sat::walk
