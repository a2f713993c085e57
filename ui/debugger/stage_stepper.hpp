// Steps inside a frame, one stage at a time. It only looks: the simulation stays where it is.
#pragma once

#include <memory>
#include <optional>

#include "core/analysis/stages/stage_effect.hpp"
#include "ui/parts/feature.hpp"
#include "ui/parts/shell.hpp"
#include "ui/parts/simulation.hpp"
#include "ui/parts/transport.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui::debugger {

class StageStepper : public Feature {
 public:
  StageStepper(Simulation& simulation, Transport& transport, View& view, Shell& shell)
      : simulation_(simulation), transport_(transport), view_(view), shell_(shell) {}

  void contribute(Contributions& to) override;
  void scene_opened() override;
  void update() override;
  void paint(render::DrawList& list) override;
  void legend(std::vector<render::LegendEntry>& entries) override;
  bool has_banner() const override;
  void banner() override;
  void report(StateReport& state) const override;

  // Past the last stage it takes the step; before the first it leaves.
  void forward();
  void back();

 private:
  bool showing() const;
  bool available() const;
  void show(std::size_t index);
  void leave();
  void draw_buttons();
  void draw_tab();

  Simulation& simulation_;
  Transport& transport_;
  View& view_;
  Shell& shell_;

  std::optional<std::size_t> wanted_;
  std::shared_ptr<const stages::Effect> effect_;
  std::size_t index_ = 0;  // of effect_
  // Where the simulation stood when effect_ was made.
  std::uint64_t frame_ = 0;
  std::uint64_t revision_ = 0;
};

}  // namespace sat::ui::debugger
