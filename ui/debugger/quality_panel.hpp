// The Quality tab: how the solver fares over a run, beside a run that is pinned.
#pragma once

#include "ui/parts/feature.hpp"
#include "ui/parts/shell.hpp"
#include "ui/parts/simulation.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui::debugger {

class QualityPanel : public Feature {
 public:
  QualityPanel(Simulation& simulation, const View& view, Shell& shell)
      : simulation_(simulation), view_(view), shell_(shell) {}

  void contribute(Contributions& to) override;
  void scene_opened() override { measuring_ = false; }
  void update() override;
  void paint(render::DrawList& list) override;
  void legend(std::vector<render::LegendEntry>& entries) override;
  bool working() const override { return simulation_.filling_in(); }
  void report(StateReport& state) const override;

 private:
  bool shows_pinned() const { return simulation_.pinned() && view_.source().editable(); }
  void run_again();
  void draw();
  void draw_controls();
  void draw_plots(const monitor::Report& report);

  Simulation& simulation_;
  const View& view_;
  Shell& shell_;
  bool measuring_ = false;
};

}  // namespace sat::ui::debugger
