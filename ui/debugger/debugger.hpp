// The timeline, breakpoints and watches in the window, on the simulation or on a recording.
#pragma once

#include "ui/debugger/breakpoints_panel.hpp"
#include "ui/debugger/watch_panel.hpp"
#include "ui/frame/feature.hpp"

namespace sat {

class Debugger : public Feature {
 public:
  Debugger();
  ~Debugger() override;

  void contribute(Workbench& bench, Contributions& to) override;
  void start(Workbench& bench) override;
  void scene_opened(Workbench& bench) override;
  void update(Workbench& bench) override;
  void paint(const Workbench& bench, render::DrawList& list) override;
  void legend(const Workbench& bench, std::vector<render::LegendEntry>& entries) override;
  bool timeline_row(Workbench& bench) override;

  void timeline_replaced(Timeline& timeline) override;
  StepOutcome step(Timeline& timeline) override;
  Callback publish(Timeline& timeline) override;

  BreakpointsPanel breakpoints;
  WatchPanel watches;

 private:
  class Live;

  Playback& playback(const Workbench& bench) const;
  void go_to_hit(Workbench& bench, const monitor::BreakHit& hit);
  void go_to_mark(Workbench& bench, int direction);
  void report_state(const Workbench& bench, const monitor::Report& report) const;

  std::unique_ptr<Live> live_;
  const Playback* planned_ = nullptr;  // the one that was given plan_
  monitor::Plan plan_;
  std::uint64_t stops_seen_ = 0;
  std::optional<monitor::BreakHit> awaited_;  // to be shown once its frame is
  bool arriving_ = false;                     // at --at-step
};

}  // namespace sat
