#pragma once

#include <array>

#include "ui/debugger/playback.hpp"

namespace sat {

class Workbench;

// A switch for each kind of breakpoint, and the list of hits.
class BreakpointsPanel {
 public:
  BreakpointsPanel();

  // Returns the hit that was clicked, if any.
  std::optional<monitor::BreakHit> draw(Workbench& bench, Playback& playback);

  void arm(const monitor::Breakpoint& breakpoint);
  // For another scene, where the ids would name other bodies, and the limits be in other units.
  void disarm();
  std::vector<monitor::Breakpoint> armed() const;

 private:
  struct Switch {
    bool on = false;
    monitor::Breakpoint breakpoint;
  };

  static void draw_switch(Workbench& bench, Switch& one);
  static void draw_scope(Workbench& bench, Switch& one);

  std::array<Switch, names_of(monitor::BreakKind{}).size()> switches_;
};

}  // namespace sat
