#pragma once

#include <array>

#include "ui/frames/frame_source.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui::debugger {

// A switch for each kind of breakpoint, and the list of hits.
class BreakpointsPanel {
 public:
  explicit BreakpointsPanel(const View& view);

  // Returns the hit that was clicked, if any.
  std::optional<monitor::BreakHit> draw(FrameSource& source);

  void arm(const monitor::Breakpoint& breakpoint);
  // For another scene, where the ids would name other bodies, and the limits be in other units.
  void disarm();
  std::vector<monitor::Breakpoint> armed() const;

 private:
  struct Switch {
    bool on = false;
    monitor::Breakpoint breakpoint;
  };

  static bool has_limit(const Switch& one) {
    return monitor::default_limit(one.breakpoint.kind, {}).has_value();
  }
  void draw_switch(Switch& one);
  void draw_scope(Switch& one);

  const View& view_;
  std::array<Switch, names_of(monitor::BreakKind{}).size()> switches_;
};

}  // namespace sat::ui::debugger
