#include "ui/bug_lab/bug_lab.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <cmath>
#include <utility>

#include "core/faults/catalogue.hpp"
#include "core/faults/entries/entry.hpp"
#include "render/painters/world_painter.hpp"
#include "scenes/builtin/fault_assets.hpp"
#include "ui/bug_lab/fault_card.hpp"
#include "ui/frame/workbench.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat {
namespace {

constexpr const char* bug_lab_title = "Bug Lab";

void switch_fault(Workbench& bench, std::optional<Fault> fault) {
  Settings settings = bench.settings();
  faults::switch_on(settings, fault);
  bench.set_settings(settings);
}

void open_witness(Workbench& bench, Fault fault) {
  const Scene scene = witness_scene(fault);
  bench.open_scene(scene, {.source = scene.name, .play = !faults::acts_on_pair_test(fault)});
}

bool is_witness(const Workbench& bench) { return bench.scene().name.starts_with(witness_prefix); }

bool can_have_twin(const Workbench& bench) {
  const World& world = bench.live_world();
  return !bench.substitute() && faults::active_in(world.settings()) && !world.settings().detect_only &&
         world.body_count() <= HealthyTwin::max_bodies;
}

const char* heading_of(faults::Site site) {
  switch (site) {
    case faults::Site::pair_test: return "In the test of two shapes";
    case faults::Site::placement: return "In placing a body's shapes";
    case faults::Site::step: break;
  }
  return "Elsewhere in the step";
}

}  // namespace

void BugLab::contribute(Workbench& /*bench*/, Contributions& to) {
  to.tabs.push_back({bug_lab_title, Area::left, 50, [this](Workbench& bench) { draw(bench); }});
  to.actions.push_back({"Help", "Troubleshoot a collision bug", "", [this](Workbench& bench) {
                          troubleshooting_ = true;
                          bench.show_tab(bug_lab_title);
                        }});
}

void BugLab::scene_opened(Workbench& bench) {
  twin_.forget();
  const std::optional<Fault> fault = faults::active_in(bench.settings());
  if (!fault || !is_witness(bench)) {
    if (!troubleshooting_) turn_on_layers(bench, {});
    return;
  }
  troubleshooting_ = false;
  turn_on_layers(bench, fault_entry(*fault).layers);
  const std::vector<BodyId> bodies = bench.world().bodies();
  if (faults::acts_on_pair_test(*fault) && bodies.size() >= 2) bench.inspect(bodies[0], bodies[1]);
  bench.show_tab(bug_lab_title);
}

void BugLab::update(Workbench& bench) {
  chosen_ = faults::active_in(bench.settings()).value_or(chosen_);
  if (!shows_twin_ || !can_have_twin(bench)) {
    twin_.forget();
  } else if (!twin_.follow(bench.live_world(), bench.timeline())) {
    bench.redraw();
    bench.hold_screenshot();
  }
}

void BugLab::paint(const Workbench& bench, render::DrawList& list) {
  const World* twin = twin_.world();
  if (!twin) return;
  bool labelled = false;
  for (const BodyId id : twin->bodies()) {
    if (!bench.world().contains(id)) continue;
    const BodyState healthy = twin->state(id);
    const BodyState faulty = bench.world().state(id);
    if (healthy.bounds.empty()) continue;
    const double apart = length(healthy.pose.position - faulty.pose.position) +
                         std::abs(healthy.angle - faulty.angle) * healthy.bounds.longest_side() / 2;
    if (apart < list.camera().units(1.5)) continue;
    const render::Color color = list.palette().good;
    render::paint_body(list, twin->describe(id), color.faded(0.12), {color, 1.5F, 5});
    if (!std::exchange(labelled, true))
      list.label({healthy.bounds.center().x, healthy.bounds.max.y}, "without the fault",
                 {.color = color, .side = {0, 1}, .plate = true});
  }
}

void BugLab::legend(const Workbench& bench, std::vector<render::LegendEntry>& entries) {
  if (twin_.world())
    entries.push_back({render::LegendEntry::Symbol::dashes, bench.palette().good, "Without the fault"});
}

void BugLab::turn_on_layers(Workbench& bench, std::span<const std::string> names) {
  for (const render::Layer layer : std::exchange(turned_on_, {})) bench.layers.set(layer, false);
  for (const std::string& name : names) {
    const render::Layer layer = from_name<render::Layer>(name).value();
    if (!bench.layers.has(layer)) turned_on_.push_back(layer);
    bench.layers.set(layer);
  }
}

// Browsing from a witness scene goes on to the next one. The user's own scene stays, and takes the fault.
void BugLab::choose(Workbench& bench, Fault fault) {
  chosen_ = fault;
  if (is_witness(bench)) {
    open_witness(bench, fault);
  } else if (faults::active_in(bench.settings())) {
    switch_fault(bench, fault);
  }
}

void BugLab::draw(Workbench& bench) {
  if (toggle_button("Faults", !troubleshooting_, "The classic mistakes, one at a time"))
    troubleshooting_ = false;
  ImGui::SameLine();
  if (toggle_button("Troubleshoot", troubleshooting_, "Start from what you see in your own game"))
    troubleshooting_ = true;
  if (troubleshooting_) {
    draw_troubleshooter(bench);
  } else {
    draw_fault(bench);
  }
}

void BugLab::draw_fault_list(Workbench& bench) {
  ImGui::SetNextItemWidth(-1);
  const bool open =
      ImGui::BeginCombo("##fault", std::string(name_of(chosen_)).c_str(), ImGuiComboFlags_HeightLarge);
  if (!open) return name_item("Fault");
  std::optional<faults::Site> heading;
  for (const Fault fault : faults::all()) {
    const faults::Site site = faults::entry(fault).site;
    if (std::exchange(heading, site) != site) note(heading_of(site));
    const std::string name(name_of(fault));
    if (ImGui::Selectable(name.c_str(), fault == chosen_)) choose(bench, fault);
    if (fault == chosen_) ImGui::SetItemDefaultFocus();
    name_item(name);
    tooltip(fault_entry(fault).mistake);
  }
  ImGui::EndCombo();
}

void BugLab::draw_fault(Workbench& bench) {
  draw_fault_list(bench);
  const FaultEntry& entry = fault_entry(chosen_);
  paragraph(entry.mistake + ".");
  if (primary_button("Show me", "Open a scene where the symptom is plain")) open_witness(bench, chosen_);
  if (!bench.substitute()) {
    bool on = faults::active_in(bench.settings()).has_value();
    if (check_row("Fault on", on, false, "Make our engine commit this mistake in the scene that is open"))
      switch_fault(bench, on ? std::optional(chosen_) : std::nullopt);
  }
  if (can_have_twin(bench))
    check_row("Healthy twin", shows_twin_, true,
              "Outline each body where it would be without the fault, since the last edit");
  if (is_witness(bench) && faults::active_in(bench.scene().opened_with) == chosen_) {
    heading("What to see");
    paragraph(entry.symptom);
  }
  draw_cause_and_fix(chosen_);
}

void BugLab::draw_troubleshooter(Workbench& bench) {
  if (!symptom_) {
    heading("What do you see?");
    for (std::size_t i = 0; i < symptoms().size(); ++i) {
      const Symptom& symptom = symptoms()[i];
      if (ImGui::Selectable(symptom.title.c_str())) {
        symptom_ = i;
        turn_on_layers(bench, symptom.layers);
      }
      name_item(symptom.title);
    }
    return;
  }
  const Symptom& symptom = symptoms()[*symptom_];
  heading(symptom.title);
  std::string layers;
  for (const std::string& name : symptom.layers) layers += (layers.empty() ? "" : ", ") + name;
  note(fmt::format("These layers tell the suspects apart: {}.", layers));
  if (button("Another symptom", "Go back to the list, and put the layers back as they were")) {
    symptom_.reset();
    turn_on_layers(bench, {});
  }
  for (const Symptom::Suspect& suspect : symptom.suspects) {
    ImGui::Separator();
    if (button(std::string(name_of(suspect.fault)).c_str(), "Read its cause and its fix")) {
      troubleshooting_ = false;
      choose(bench, suspect.fault);
    }
    paragraph(suspect.tell);
  }
}

}  // namespace sat
