// Steps inside a frame, one stage at a time. It only looks: the simulation stays where it is.
#pragma once

#include <memory>
#include <optional>

#include "core/analysis/stages/stage_effect.hpp"
#include "ui/frame/feature.hpp"

namespace sat {

class StageStepper : public Feature {
 public:
  void contribute(Workbench& bench, Contributions& to) override;
  void scene_opened(Workbench& bench) override;
  void update(Workbench& bench) override;
  void paint(const Workbench& bench, render::DrawList& list) override;
  void legend(const Workbench& bench, std::vector<render::LegendEntry>& entries) override;
  bool has_banner(const Workbench& bench) override;
  void banner(Workbench& bench) override;
  bool transport(Workbench& bench, Transport action) override;

  // Past the last stage it takes the step; before the first it leaves.
  void forward(Workbench& bench);
  void back(Workbench& bench);

 private:
  bool showing(const Workbench& bench) const;
  bool available(const Workbench& bench) const;
  void show(Workbench& bench, std::size_t index);
  void leave(Workbench& bench);
  void draw_buttons(Workbench& bench);
  void draw_tab(Workbench& bench);

  std::optional<std::size_t> wanted_;
  std::shared_ptr<const stages::Effect> effect_;
  std::size_t index_ = 0;  // of effect_
  std::uint64_t frame_ = 0;
  std::uint64_t revision_ = 0;
};

}  // namespace sat
