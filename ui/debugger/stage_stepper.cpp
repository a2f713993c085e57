#include "ui/debugger/stage_stepper.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include "render/painters/stage_painter.hpp"
#include "ui/frame/workbench.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat {

bool StageStepper::showing(const Workbench& bench) const {
  return effect_ && bench.substitute() && bench.substitute()->world.get() == &effect_->world;
}

bool StageStepper::available(const Workbench& bench) const { return !bench.substitute() || showing(bench); }

void StageStepper::contribute(Workbench& /*bench*/, Contributions& to) {
  to.tabs.push_back({"Stages", Area::bottom, 50, [this](Workbench& bench) { draw_tab(bench); }});
  to.actions.push_back({.menu = "Simulate",
                        .label = "Step inside the frame",
                        .keys = "I",
                        .run = [this](Workbench& bench) { forward(bench); },
                        .enabled = [this](const Workbench& bench) { return available(bench); },
                        .repeats = true});
  to.actions.push_back({.menu = "Simulate",
                        .label = "Previous stage",
                        .keys = "Shift+I",
                        .run = [this](Workbench& bench) { back(bench); },
                        .enabled = [this](const Workbench& bench) { return showing(bench); },
                        .repeats = true});
}

void StageStepper::show(Workbench& bench, std::size_t index) {
  if (!wanted_) bench.show_tab("Stages");
  wanted_ = index;
  bench.pause();
  auto made = std::make_shared<std::shared_ptr<const stages::Effect>>();
  bench.on_timeline(
      [made, index](Timeline& timeline) {
        timeline.travel();
        if (index < timeline.world().stages().size())
          *made = std::make_shared<const stages::Effect>(stages::effect_of(timeline.world(), index));
      },
      [this, made, index](Workbench& shown) {
        if (wanted_ != index) return;
        if (!*made || !available(shown)) return leave(shown);
        effect_ = *made;
        index_ = index;
        frame_ = shown.timeline().frame;
        revision_ = shown.timeline().revision;
        shown.set_substitute(Substitute{.world = {effect_, &effect_->world},
                                        .what = "the middle of a step",
                                        .hidden = render::layers_hidden_at(effect_->stage.kind)});
      });
}

void StageStepper::leave(Workbench& bench) {
  if (showing(bench)) bench.set_substitute(std::nullopt);
  wanted_.reset();
  effect_.reset();
}

void StageStepper::forward(Workbench& bench) {
  const std::size_t next = wanted_ ? *wanted_ + 1 : 0;
  if (next < bench.live_world().stages().size()) return show(bench, next);
  leave(bench);
  bench.transport(Transport::step);
}

void StageStepper::back(Workbench& bench) {
  if (wanted_.value_or(0) == 0) return leave(bench);
  show(bench, *wanted_ - 1);
}

void StageStepper::scene_opened(Workbench& bench) { leave(bench); }

bool StageStepper::transport(Workbench& bench, Transport action) {
  if (action != Transport::pause) leave(bench);
  return false;
}

void StageStepper::update(Workbench& bench) {
  const TimelineStatus& now = bench.timeline();
  if (effect_ && (!showing(bench) || now.frame != frame_ || now.revision != revision_)) leave(bench);
  if (bench.reporting()) bench.report("stage", effect_ ? std::to_string(index_) : "null");
}

void StageStepper::paint(const Workbench& bench, render::DrawList& list) {
  if (showing(bench)) render::paint_stage(list, *effect_, bench.layers);
}

void StageStepper::legend(const Workbench& bench, std::vector<render::LegendEntry>& entries) {
  if (showing(bench)) render::add_stage_legend(*effect_, bench.palette(), bench.layers, entries);
}

bool StageStepper::has_banner(const Workbench& bench) { return showing(bench); }

void StageStepper::draw_buttons(Workbench& bench) {
  if (icon_button("Previous stage", Icon::step_back, "The stage before (Shift+I)", showing(bench)))
    back(bench);
  ImGui::SameLine();
  if (icon_button("Next stage", Icon::step, "The next stage (I)", available(bench))) forward(bench);
}

void StageStepper::banner(Workbench& bench) {
  const std::string title = stages::title_of(effect_->stage, effect_->world.settings());
  draw_buttons(bench);
  ImGui::SameLine();
  if (button("Finish the step", "Takes the whole step (O)")) bench.transport(Transport::step);
  ImGui::SameLine();
  if (button("Leave", "Goes back to the frame, without stepping")) leave(bench);
  ImGui::SameLine();
  ImGui::TextUnformatted(title.c_str());
}

void StageStepper::draw_tab(Workbench& bench) {
  if (!available(bench))
    return note(fmt::format("The stages of {} are not known.", bench.substitute()->what));
  const std::vector<Stage> stages = bench.live_world().stages();
  const Settings& settings = bench.live_world().settings();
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
      if (toggle_button(word.c_str(), effect_ && i == index_, stages::title_of(stages[i], settings)))
        show(bench, i);
      ImGui::PopID();
    }
    ImGui::PopStyleVar(2);
  }
  if (!effect_)
    return note("These are the stages of the next step. Click one, or press I, to see what it does.");
  paragraph(fmt::format("{}. {}", stages::title_of(effect_->stage, settings),
                        stages::purpose_of(effect_->stage.kind)));
  paragraph(effect_->result, bench.palette().accent);
}

}  // namespace sat
