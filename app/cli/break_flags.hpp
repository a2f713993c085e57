#pragma once

#include "app/cli/command.hpp"
#include "core/analysis/monitor/monitor.hpp"
#include "scenes/io/json/output.hpp"

namespace sat::app {

// `--break CONDITION`, for a command that steps a world.
class BreakFlags {
 public:
  void declare(Arguments& arguments);
  bool armed() const { return !conditions_.empty(); }

  // Before the first step. Throws std::invalid_argument for a condition that makes no sense.
  void arm(World& world);
  // After each step. Returns whether to stop. If armed, it detects the contacts of the new poses.
  bool check(World& world);

  // Whole lines; empty unless armed.
  std::string text() const;
  // null, or an object for the first condition that was hit.
  json::Tree first_hit() const;

 private:
  std::vector<std::string> conditions_;
  monitor::Monitor monitor_;
  std::vector<monitor::BreakHit> hits_;
  std::uint64_t steps_ = 0;
};

}  // namespace sat::app
