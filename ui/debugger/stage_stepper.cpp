#include "ui/debugger/stage_stepper.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <nlohmann/json.hpp>

#include "render/painters/stage_painter.hpp"
#include "ui/debugger/stage_source.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::debugger {

bool StageStepper::showing() const { return effect_ && &view_.world() == &effect_->world; }

bool StageStepper::available() const { return view_.source().editable() || showing(); }

void StageStepper::contribute(Contributions& to) {
  to.topic = Topic::inspecting;
  to.tabs.push_back({TabId::stages, [this] { draw_tab(); }});
  to.actions.push_back({.menu = Menu::simulate,
                        .label = "Step inside the frame",
                        .keys = "I",
                        .run = [this] { forward(); },
                        .enabled = [this] { return available(); },
                        .repeats = true});
  to.actions.push_back({.menu = Menu::simulate,
                        .label = "Previous stage",
                        .keys = "Shift+I",
                        .run = [this] { back(); },
                        .enabled = [this] { return showing(); },
                        .repeats = true});
}

void StageStepper::show(std::size_t index) {
  if (!wanted_) shell_.show_tab(TabId::stages);
  wanted_ = index;
  simulation_.pause();
  struct Made {
    std::shared_ptr<const stages::Effect> effect;
    TimelineStatus at;
  };
  const auto made = std::make_shared<Made>();
  simulation_.on_timeline(
      [made, index](Timeline& timeline) {
        timeline.travel();
        made->at = timeline.status();
        if (index < timeline.world().stages().size())
          made->effect = std::make_shared<const stages::Effect>(stages::effect_of(timeline.world(), index));
      },
      [this, made, index] {
        if (wanted_ != index) return;
        if (!made->effect || !available() || simulation_.direction() != 0) return leave();
        effect_ = made->effect;
        index_ = index;
        frame_ = made->at.frame;
        revision_ = made->at.revision;
        transport_.show(std::make_shared<StageSource>(simulation_, effect_, [this] { leave(); }));
      });
}

void StageStepper::leave() {
  if (showing()) transport_.show_simulation();
  wanted_.reset();
  effect_.reset();
}

void StageStepper::forward() {
  const std::size_t next = wanted_ ? *wanted_ + 1 : 0;
  if (next < simulation_.world().stages().size()) return show(next);
  leave();
  transport_.press(TransportButton::step);
}

void StageStepper::back() {
  if (wanted_.value_or(0) == 0) return leave();
  show(*wanted_ - 1);
}

void StageStepper::scene_opened() { leave(); }

void StageStepper::update() {
  const TimelineStatus now = simulation_.status();
  if (effect_ && (!showing() || now.frame != frame_ || now.revision != revision_)) leave();
}

void StageStepper::report(StateReport& state) const {
  state["stage"] = effect_ ? StateReport(index_) : StateReport();
}

void StageStepper::paint(render::DrawList& list) {
  if (showing()) render::paint_stage(list, *effect_, view_.layers);
}

void StageStepper::legend(std::vector<render::LegendEntry>& entries) {
  if (showing()) render::add_stage_legend(*effect_, view_.palette(), view_.layers, entries);
}

bool StageStepper::has_banner() const { return showing(); }

void StageStepper::draw_buttons() {
  if (icon_button("Previous stage", Icon::step_back, "The stage before (Shift+I)", showing())) back();
  ImGui::SameLine();
  if (icon_button("Next stage", Icon::step, "The next stage (I)", available())) forward();
}

void StageStepper::banner() {
  const std::string title = stages::title_of(effect_->stage, effect_->world.settings());
  draw_buttons();
  same_line_if_room("Finish the step");
  if (button("Finish the step", "Takes the whole step (O)")) transport_.press(TransportButton::step);
  same_line_if_room("Leave");
  if (button("Leave", "Goes back to the frame, without stepping")) leave();
  ImGui::SameLine();
  ImGui::TextUnformatted(title.c_str());
}

void StageStepper::draw_tab() {
  if (!available()) return note(fmt::format("The stages of {} are not known.", view_.source().description()));
  const std::vector<Stage> stages = simulation_.world().stages();
  const Settings& settings = simulation_.world().settings();
  // With many sub-steps or iterations, only the stages around the present one get a button.
  constexpr std::size_t most_buttons = 24;
  const std::size_t around = effect_ ? index_ : 0;
  const std::size_t count = std::min(most_buttons, stages.size());
  const std::size_t first = std::min(around - std::min(around, count / 2), stages.size() - count);
  {
    const UseFace face(Face::small);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(4), scaled(3)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {scaled(2), scaled(3)});
    for (std::size_t i = first; i < first + count; ++i) {
      const std::string word(stages::word_for(stages[i].kind));
      if (i > first) same_line_if_room(word);
      ImGui::PushID(static_cast<int>(i));
      if (toggle_button(word.c_str(), effect_ && i == index_, stages::title_of(stages[i], settings))) show(i);
      ImGui::PopID();
    }
    ImGui::PopStyleVar(2);
  }
  if (!effect_)
    return note("These are the stages of the next step. Click one, or press I, to see what it does.");
  paragraph(fmt::format("{}. {}", stages::title_of(effect_->stage, settings),
                        stages::purpose_of(effect_->stage.kind)));
  paragraph(effect_->result, view_.palette().accent);
}

}  // namespace sat::ui::debugger
