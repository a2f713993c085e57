#include "ui/bug_lab/bug_lab.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <cmath>
#include <utility>

#include "core/faults/catalogue.hpp"
#include "core/faults/entries/entry.hpp"
#include "scenes/builtin/builtin_scenes.hpp"
#include "scenes/builtin/fault_assets.hpp"
#include "ui/bug_lab/character_twin.hpp"
#include "ui/bug_lab/fault_card.hpp"
#include "ui/bug_lab/twin_look.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::bug_lab {
namespace {

void switch_fault(Document& document, std::optional<Fault> fault) {
  Settings settings = document.settings();
  faults::switch_on(settings, fault);
  document.set_settings(settings);
}

// As opposed to a pair that stands still, or a cast.
bool shows_in_motion(Fault fault) {
  const faults::Entry& entry = faults::entry(fault);
  return entry.site == faults::Site::step || entry.site == faults::Site::mover || !entry.step.current_poses;
}

void open_witness(SceneFiles& files, Fault fault) {
  const Scene scene = witness_scene(fault);
  files.open_scene(scene, {.source = scene.name, .play = shows_in_motion(fault)});
}

void open_walk(SceneFiles& files, Fault fault) { files.open_scene(walk_scene(fault), {.play = true}); }

bool is_witness(const Document& document) { return document.scene().name.starts_with(witness_prefix); }

// A witness's cast, for another scene: across the middle of what is on show.
WitnessCast fitted_to_view(WitnessCast cast, const render::Camera& camera) {
  const Vec2 scale{0.6 * camera.visible().size().x / length(cast.path.b - cast.path.a)};
  const Vec2 half = (cast.path.b - cast.path.a) * scale * 0.5;
  cast.path = {camera.center - half, camera.center + half};
  if (cast.swept) cast.swept = transformed(*cast.swept, {.scale = scale * 0.5});
  return cast;
}

const char* heading_of(faults::Site site) {
  switch (site) {
    case faults::Site::pair_test: return "In the test of two shapes";
    case faults::Site::placement: return "In placing a body's shapes";
    case faults::Site::cast: return "In casting a ray, or sweeping a shape";
    case faults::Site::mover: return "In moving a character";
    case faults::Site::step: break;
  }
  return "Elsewhere in the step";
}

}  // namespace

bool BugLab::can_have_twin() const {
  const World& world = simulation_.world();
  return view_.source().editable() && faults::active_in(world.settings()) && !world.settings().detect_only &&
         !fault_entry(chosen_).cast && faults::entry(chosen_).site != faults::Site::mover &&
         world.body_count() <= HealthyTwin::max_bodies;
}

bool BugLab::shows_witness_of_chosen() const {
  return is_witness(document_) && faults::active_in(document_.scene().opened_with) == chosen_;
}

// Its words then tell where in this scene to go.
bool BugLab::can_walk_chosen() const {
  const bool in_platformer = shows_witness_of_chosen() || document_.scene().name == platformer_scene_name;
  return fault_entry(chosen_).walk && in_platformer && view_.world().first_character();
}

void BugLab::contribute(Contributions& to) {
  to.actions.push_back({Menu::simulate, "Call the healthy twin back", "T", [this] { recall_twin(document_); },
                        [this] { return has_character_twin(view_); }});
  to.tabs.push_back({TabId::bug_lab, [this] { draw(); }});
  to.actions.push_back({Menu::help, "Troubleshoot a collision bug", "", [this] {
                          troubleshooting_ = true;
                          shell_.show_tab(TabId::bug_lab);
                        }});
}

void BugLab::scene_opened() {
  twin_.forget();
  cast_.reset();
  const std::optional<Fault> fault = faults::active_in(document_.settings());
  if (fault && faults::acts_on_character(*fault) && view_.world().first_character())
    shell_.show_tab(TabId::bug_lab);
  if (!fault || !is_witness(document_)) {
    if (!troubleshooting_) turn_on_layers({});
    return;
  }
  troubleshooting_ = false;
  turn_on_layers(fault_entry(*fault).layers);
  const std::vector<BodyId> bodies = view_.world().bodies();
  if (!shows_in_motion(*fault) && !fault_entry(*fault).cast && bodies.size() >= 2)
    view_.inspect(bodies[0], bodies[1]);
  if (const auto& cast = fault_entry(*fault).cast) {
    Aabb both = CastTrial(*cast).bounds();
    both.include(view_.world().bounds());
    view_.frame(both);
  }
  if (const auto& walk = fault_entry(*fault).walk; walk && view_.world().first_character()) show_walk(*walk);
  shell_.show_tab(TabId::bug_lab);
}

void BugLab::show_walk(const WitnessWalk& walk) {
  // Near enough to see a gap of a tenth of a tile, and from the start right down to the ground.
  view_.frame({{walk.start.x - 4, -1}, {walk.start.x + 4, std::max(walk.start.y + 1, 4.5)}});
  view_.hint = walk.task + " The arrow keys walk and jump, and R starts again.";
}

void BugLab::update() {
  chosen_ = faults::active_in(document_.settings()).value_or(chosen_);
  const bool wanted = shows_twin_ && can_have_twin();
  if (!wanted) twin_.forget();
  catching_up_ = wanted && !twin_.follow(simulation_.world(), simulation_.status());
  if (catching_up_) view_.redraw();
  update_cast();
}

// In its witness scene the cast stays while the fault is off, to show the right answer.
void BugLab::update_cast() {
  const std::optional<WitnessCast>& witness = fault_entry(chosen_).cast;
  const bool wanted = witness && view_.source().editable() &&
                      view_.world().body_count() <= CastTrial::max_bodies &&
                      (shows_witness_of_chosen() || faults::active_in(document_.settings()));
  if (wanted == cast_.has_value() && (!wanted || cast_for_ == chosen_)) return;
  cast_.reset();
  if (wanted) cast_.emplace(shows_witness_of_chosen() ? *witness : fitted_to_view(*witness, view_.camera));
  cast_for_ = chosen_;
  view_.redraw();
}

bool BugLab::pointer(const Pointer& pointer) { return cast_ && cast_->pointer(pointer, view_.camera); }

void BugLab::report(StateReport& state) const {
  if (cast_) cast_->report(state, view_);
}

void BugLab::paint(render::DrawList& list) {
  if (cast_) cast_->paint(list, view_);
  if (shows_twin_) paint_character_twin(list, view_);
  paint_world_twin(list);
}

void BugLab::paint_world_twin(render::DrawList& list) const {
  const World* twin = twin_.world();
  if (!twin) return;
  bool labelled = false;
  for (const BodyId id : twin->bodies()) {
    // This copy of a character hears no keys.
    if (!view_.world().contains(id) || twin->definition(id).drive->character) continue;
    const BodyState healthy = twin->state(id);
    const BodyState with_fault = view_.world().state(id);
    if (healthy.bounds.empty()) continue;
    const double apart = length(healthy.pose.position - with_fault.pose.position) +
                         std::abs(healthy.angle - with_fault.angle) * healthy.bounds.longest_side() / 2;
    if (apart < list.camera().units(least_twin_pixels)) continue;
    paint_twin(list, twin->describe(id));
    if (!std::exchange(labelled, true)) label_twin(list, healthy.bounds, {0, 1});
  }
}

void BugLab::legend(std::vector<render::LegendEntry>& entries) {
  if (twin_.world() || (shows_twin_ && has_character_twin(view_)))
    entries.push_back({render::LegendEntry::Symbol::dashes, view_.palette().good, "Without the fault"});
}

void BugLab::turn_on_layers(std::span<const std::string> names) {
  for (const render::Layer layer : std::exchange(turned_on_, {})) view_.layers.set(layer, false);
  for (const std::string& name : names) {
    const render::Layer layer = from_name<render::Layer>(name).value();
    if (!view_.layers.has(layer)) turned_on_.push_back(layer);
    view_.layers.set(layer);
  }
}

// Browsing from a witness scene goes on to the next one. The user's own scene stays, and takes the fault.
void BugLab::choose(Fault fault) {
  chosen_ = fault;
  if (is_witness(document_) && view_.world().first_character() && fault_entry(fault).walk) {
    open_walk(files_, fault);
  } else if (is_witness(document_)) {
    open_witness(files_, fault);
  } else if (faults::active_in(document_.settings())) {
    switch_fault(document_, fault);
  }
}

void BugLab::draw() {
  if (toggle_button("Faults", !troubleshooting_, "The classic mistakes, one at a time"))
    troubleshooting_ = false;
  ImGui::SameLine();
  if (toggle_button("Troubleshoot", troubleshooting_, "Start from what you see in your own game"))
    troubleshooting_ = true;
  if (troubleshooting_) {
    draw_troubleshooter();
  } else {
    draw_fault();
  }
}

void BugLab::draw_fault_list() {
  ImGui::SetNextItemWidth(-1);
  const bool open =
      ImGui::BeginCombo("##fault", std::string(name_of(chosen_)).c_str(), ImGuiComboFlags_HeightLarge);
  if (!open) return name_item("Fault");
  std::optional<faults::Site> heading;
  for (const Fault fault : faults::all()) {
    const faults::Site site = faults::entry(fault).site;
    if (std::exchange(heading, site) != site) note(heading_of(site));
    const std::string name(name_of(fault));
    if (ImGui::Selectable(name.c_str(), fault == chosen_)) choose(fault);
    if (fault == chosen_) ImGui::SetItemDefaultFocus();
    name_item(name);
    tooltip(fault_entry(fault).mistake);
  }
  ImGui::EndCombo();
}

void BugLab::draw_fault() {
  draw_fault_list();
  const FaultEntry& entry = fault_entry(chosen_);
  paragraph(entry.mistake + ".");
  if (primary_button("Show me", "Open a scene where the symptom is plain")) open_witness(files_, chosen_);
  if (entry.walk && faults::entry(chosen_).site != faults::Site::mover) {
    same_line_if_room("Walk into it");
    if (button("Walk into it", "Open the platformer at the place where a player feels it"))
      open_walk(files_, chosen_);
  }
  if (view_.source().editable()) {
    bool on = faults::active_in(document_.settings()).has_value();
    if (check_row("Fault on", on, false, "Make our engine commit this mistake in the scene that is open"))
      switch_fault(document_, on ? std::optional(chosen_) : std::nullopt);
  }
  draw_twin_controls();
  if (cast_) note("Drag an end of the arrow to aim it, or its middle to move it.");
  if (can_walk_chosen()) {
    heading("What to try");
    paragraph(entry.walk->task);
    if (!is_witness(document_) && button("Go to the place", "Opens the platformer there, with the fault on"))
      open_walk(files_, chosen_);
  } else if (entry.walk && !view_.world().first_character() &&
             faults::entry(chosen_).site == faults::Site::mover) {
    note("This fault needs a character. Press B and click to drop one in this scene.");
  } else if (shows_witness_of_chosen()) {
    heading("What to see");
    paragraph(entry.symptom);
  }
  draw_cause_and_fix(chosen_);
}

void BugLab::draw_twin_controls() {
  const bool walks = has_character_twin(view_);
  if (!walks && !can_have_twin()) return;
  check_row("Healthy twin", shows_twin_, true,
            walks ? "A second character without the fault, under the same keys"
                  : "Outline each body where it would be without the fault, since the last edit");
  if (walks && button("Call the twin back", "Starts it again from where the character is (T)"))
    recall_twin(document_);
}

void BugLab::draw_troubleshooter() {
  if (!symptom_) {
    heading("What do you see?");
    for (std::size_t i = 0; i < symptoms().size(); ++i) {
      const Symptom& symptom = symptoms()[i];
      if (ImGui::Selectable(symptom.title.c_str())) {
        symptom_ = i;
        turn_on_layers(symptom.layers);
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
    turn_on_layers({});
  }
  for (const Symptom::Suspect& suspect : symptom.suspects) {
    ImGui::Separator();
    if (button(std::string(name_of(suspect.fault)).c_str(), "Read its cause and its fix")) {
      troubleshooting_ = false;
      choose(suspect.fault);
    }
    paragraph(suspect.tell);
  }
}

}  // namespace sat::ui::bug_lab
