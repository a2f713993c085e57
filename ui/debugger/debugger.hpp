// The timeline, breakpoints and watches in the window, on the simulation or on a recording.
#pragma once

#include "ui/debugger/breakpoints_panel.hpp"
#include "ui/debugger/watch_panel.hpp"
#include "ui/parts/feature.hpp"
#include "ui/parts/notices.hpp"
#include "ui/parts/preferences.hpp"
#include "ui/parts/shell.hpp"
#include "ui/parts/simulation.hpp"
#include "ui/parts/transport.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui::debugger {

// As the command line gives them; empty for those that it does not.
struct Flags {
  std::string at_step;
  std::string breakpoint;
};

class Debugger : public Feature {
 public:
  Debugger(Simulation& simulation, Transport& transport, View& view, Shell& shell, Notices& notices,
           Preferences& preferences, Flags flags)
      : simulation_(simulation),
        transport_(transport),
        view_(view),
        shell_(shell),
        notices_(notices),
        preferences_(preferences),
        flags_(std::move(flags)) {}

  void contribute(Contributions& to) override;
  void start() override;
  void scene_opened() override;
  void update() override;
  void paint(render::DrawList& list) override;
  void legend(std::vector<render::LegendEntry>& entries) override;
  bool timeline_row() override;

  bool working() const override { return arriving_; }
  void report(StateReport& state) const override;

  void arm(const monitor::Breakpoint& breakpoint) { breakpoints_.arm(breakpoint); }

 private:
  FrameSource& source() const;
  void restore_history_budget();
  void draw_history_controls();
  void go_to_hit(const monitor::BreakHit& hit);
  void go_to_mark(int direction);
  Simulation& simulation_;
  Transport& transport_;
  View& view_;
  Shell& shell_;
  Notices& notices_;
  Preferences& preferences_;

  Flags flags_;
  BreakpointsPanel breakpoints_{view_};
  WatchPanel watches_{view_};
  monitor::Plan plan_;
  bool planned_ = false;  // whether this scene's monitor has been given plan_
  std::uint64_t stops_seen_ = 0;
  std::optional<monitor::BreakHit> awaited_;  // to be shown once its frame is
  bool arriving_ = false;                     // at --at-step
};

}  // namespace sat::ui::debugger
