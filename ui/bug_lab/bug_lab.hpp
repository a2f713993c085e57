// The Bug Lab: switches a fault on, explains it, and leads from a symptom to the faults that cause it.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/faults/catalogue.hpp"
#include "render/layers.hpp"
#include "ui/bug_lab/healthy_twin.hpp"
#include "ui/frame/feature.hpp"

namespace sat {

class BugLab : public Feature {
 public:
  void contribute(Workbench& bench, Contributions& to) override;
  void scene_opened(Workbench& bench) override;
  void update(Workbench& bench) override;
  void paint(const Workbench& bench, render::DrawList& list) override;
  void legend(const Workbench& bench, std::vector<render::LegendEntry>& entries) override;

 private:
  void draw(Workbench& bench);
  void draw_fault(Workbench& bench);
  void draw_fault_list(Workbench& bench);
  void draw_troubleshooter(Workbench& bench);
  void choose(Workbench& bench, Fault fault);
  // In place of those that it turned on before.
  void turn_on_layers(Workbench& bench, std::span<const std::string> names);

  Fault chosen_ = faults::all().front();  // stays while the fault is switched off
  bool troubleshooting_ = false;
  std::optional<std::size_t> symptom_;
  std::vector<render::Layer> turned_on_;
  bool shows_twin_ = true;
  HealthyTwin twin_;
};

}  // namespace sat
