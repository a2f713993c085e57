#pragma once

#include <cmath>
#include <initializer_list>

namespace sat::render {

// The least of 1, 2 or 5 times a power of ten that is at least `least`: the spacing of a scale's marks.
inline double round_step(double least) {
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  for (const double factor : {1.0, 2.0, 5.0})
    if (power * factor >= least) return power * factor;
  return power * 10;
}

}  // namespace sat::render
