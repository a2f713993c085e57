// What can be measured of a step's real state. Goals test readings, and pseudocode shows them.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/walk/spot.hpp"

namespace sat::course {

class StepPlayer;

struct Reading {
  std::string_view name;
  // NaN, which meets no goal, if it is about a pair and there is none.
  std::function<double(const StepPlayer&)> value;
  walk::Part part = walk::Part::none;  // what it measures on the canvas
  bool yes_or_no = false;              // 1 or 0

  std::string text(const StepPlayer& player) const;
};

// Every control is one too.
const std::vector<Reading>& all_readings();
// Null for an unknown name.
const Reading* find_reading(std::string_view name);

}  // namespace sat::course
