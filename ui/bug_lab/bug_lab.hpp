// The Bug Lab: switches a fault on, explains it, and leads from a symptom to the faults that cause it.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/faults/catalogue.hpp"
#include "render/layers.hpp"
#include "ui/bug_lab/cast_trial.hpp"
#include "ui/bug_lab/healthy_twin.hpp"
#include "ui/parts/document.hpp"
#include "ui/parts/feature.hpp"
#include "ui/parts/scene_files.hpp"
#include "ui/parts/shell.hpp"
#include "ui/parts/simulation.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui::bug_lab {

class BugLab : public Feature {
 public:
  BugLab(Document& document, const Simulation& simulation, View& view, Shell& shell, SceneFiles& files)
      : document_(document), simulation_(simulation), view_(view), shell_(shell), files_(files) {}

  void contribute(Contributions& to) override;
  void scene_opened() override;
  void update() override;
  void paint(render::DrawList& list) override;
  void legend(std::vector<render::LegendEntry>& entries) override;
  bool pointer(const Pointer& pointer) override;
  bool working() const override { return catching_up_; }
  void report(StateReport& state) const override;

 private:
  bool can_have_twin() const;
  bool shows_witness_of_chosen() const;
  bool can_walk_chosen() const;
  void show_walk(const WitnessWalk& walk);
  void paint_world_twin(render::DrawList& list) const;
  void update_cast();
  void draw();
  void draw_fault();
  void draw_fault_list();
  void draw_twin_controls();
  void draw_troubleshooter();
  void choose(Fault fault);
  // In place of those that it turned on before.
  void turn_on_layers(std::span<const std::string> names);

  Document& document_;
  const Simulation& simulation_;
  View& view_;
  Shell& shell_;
  SceneFiles& files_;

  Fault chosen_ = faults::all().front();  // stays while the fault is switched off
  bool troubleshooting_ = false;
  std::optional<std::size_t> symptom_;
  std::vector<render::Layer> turned_on_;
  bool shows_twin_ = true;
  HealthyTwin twin_;
  bool catching_up_ = false;  // the twin, with the simulation
  std::optional<CastTrial> cast_;
  Fault cast_for_{};  // whose witness `cast_` began as
};

}  // namespace sat::ui::bug_lab
