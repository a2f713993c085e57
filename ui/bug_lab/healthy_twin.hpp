// What a world would be doing without its fault.
#pragma once

#include <optional>

#include "core/history/timeline.hpp"

namespace sat::ui::bug_lab {

// It parts from the world that has the fault at the last edit, or at the earliest frame that it has seen
// since.
class HealthyTwin {
 public:
  static constexpr std::size_t max_bodies = 2000;  // it is stepped on the window's thread

  // Steps for a few milliseconds at most. Returns whether it has caught up.
  bool follow(const World& with_fault, const TimelineStatus& timeline);
  void forget() { *this = {}; }

  // Null unless it has caught up.
  const World* world() const { return caught_up_ ? &*twin_ : nullptr; }

 private:
  std::optional<World> origin_;
  std::optional<World> twin_;
  std::uint64_t origin_frame_ = 0;
  std::uint64_t frame_ = 0;
  std::uint64_t revision_ = 0;
  Settings settings_;  // of the world that has the fault
  bool caught_up_ = false;
};

}  // namespace sat::ui::bug_lab
