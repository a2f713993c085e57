#include "ui/debugger/breakpoints_panel.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::debugger {
namespace {

struct SwitchText {
  const char* label;
  const char* help;
};

constexpr std::array<SwitchText, names_of(monitor::BreakKind{}).size()> switch_texts{{
    {"Contact begins", "Two bodies begin to touch. Sensors count."},
    {"Contact ends", "Two bodies stop touching. Sensors count."},
    {"Depth over", "Two solid bodies come to overlap by more than this."},
    {"Normal flips", "A contact's normal turns by more than this many degrees in one step."},
    {"Tunnels", "A body goes right through another in one step."},
    {"Jitters", "A body keeps turning back within a few frames, and does not settle."},
    {"Speed jumps", "A body gains more than this much speed in one step, gravity aside."},
    {"Leaves world", "A body is further than this outside the scene, and gravity will not bring it back."},
    {"Gets stuck", "A body stays inside the scenery for half a second, or is squeezed into it."},
    {"Pops", "A body meets the scenery, and makes a jump that nothing asked for."},
    {"Snags", "A body that should slide is stopped: at a seam, on a gentle slope, or along a wall."},
    {"Stops short", "A body that wants to go on comes to rest with a gap."},
    {"Drifts", "An idle body creeps down a slope, sinks, or is left behind by its platform."},
    {"Gains energy", "Bounces get faster and faster, or a resting body's fall keeps growing."},
}};

std::string scope_name(const View& view, const monitor::Breakpoint& breakpoint) {
  const std::vector<BodyId>& bodies = breakpoint.bodies;
  if (bodies.empty()) return "any";
  if (bodies.size() == 1) return view.world().contains(bodies[0]) ? view.label_of(bodies[0]) : "gone";
  if (bodies.size() == 2)
    return fmt::format("{} {} {}", bodies[0].index, breakpoint.between ? "+" : "or", bodies[1].index);
  return fmt::format("{} bodies", with_commas(bodies.size()));
}

std::optional<monitor::BreakHit> draw_hits(FrameSource& source, const render::Palette& palette) {
  const std::shared_ptr<const monitor::Report> report = source.report();
  const std::vector<monitor::BreakHit>& marks = report->marks;
  if (marks.empty()) {
    note(
        "Tick a condition and play. A hit pauses, selects the bodies, shows the place and marks the "
        "timeline.");
    return std::nullopt;
  }
  if (button("Clear", "Forgets the hits, and their marks on the timeline")) source.clear_marks();
  ImGui::SameLine();
  note(fmt::format("{} hit{}, the latest first", marks.size(), marks.size() == 1 ? "" : "s"));
  std::optional<monitor::BreakHit> clicked;
  const std::uint64_t now = source.status().frame;
  ImGui::BeginChild("##hits");
  for (auto hit = marks.rbegin(); hit != marks.rend(); ++hit) {
    std::string text = fmt::format("Frame {}: {}", source.frame_name(hit->frame), hit->message);
    if (hit->others > 0) text += fmt::format(" And {} more.", hit->others);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    text = wrapped(text, ImGui::GetContentRegionAvail().x);
    const float height = ImGui::CalcTextSize(text.c_str()).y;
    ImGui::PushID(static_cast<int>(marks.rend() - hit));
    if (ImGui::Selectable("##hit", hit->frame == now, 0, {0, height})) clicked = *hit;
    ImGui::PopID();
    if (hit == marks.rbegin()) name_item("Latest hit");
    ImGui::GetWindowDrawList()->AddText(corner, to_packed(palette.text), text.c_str());
  }
  ImGui::EndChild();
  return clicked;
}

}  // namespace

BreakpointsPanel::BreakpointsPanel(const View& view) : view_(view) { disarm(); }

void BreakpointsPanel::disarm() {
  for (const monitor::BreakKind kind : all_values<monitor::BreakKind>())
    switches_[static_cast<std::size_t>(kind)] = {false, {kind}};
}

void BreakpointsPanel::arm(const monitor::Breakpoint& breakpoint) {
  switches_[static_cast<std::size_t>(breakpoint.kind)] = {true, breakpoint};
}

std::vector<monitor::Breakpoint> BreakpointsPanel::armed() const {
  std::vector<monitor::Breakpoint> breakpoints;
  for (const Switch& one : switches_)
    if (one.on) breakpoints.push_back(one.breakpoint);
  return breakpoints;
}

// The breakpoint keeps the bodies that are selected now, since each hit selects others.
void BreakpointsPanel::draw_scope(Switch& one) {
  monitor::Breakpoint& breakpoint = one.breakpoint;
  const bool open = ImGui::BeginCombo("##scope", scope_name(view_, breakpoint).c_str());
  if (!open) {
    name_item(fmt::format("Bodies of {}", name_of(breakpoint.kind)));
    return tooltip("Which bodies: any, or those that are selected when you choose");
  }
  const auto choice = [&](const char* label, std::size_t least, bool between) {
    const bool possible = view_.selection.size() >= least;
    const bool chosen = ImGui::Selectable(label, false, possible ? 0 : ImGuiSelectableFlags_Disabled);
    name_item(label);
    if (!chosen) return;
    breakpoint.bodies = least == 0 ? std::vector<BodyId>{} : view_.selection;
    breakpoint.between = between;
    one.on = true;
  };
  choice("Any body", 0, false);
  choice("The selected bodies", 1, false);
  if (monitor::concerns_a_contact(breakpoint.kind) || monitor::concerns_movement(breakpoint.kind) ||
      breakpoint.kind == monitor::BreakKind::tunnel)
    choice("Between the selected bodies", 2, true);
  ImGui::EndCombo();
}

void BreakpointsPanel::draw_switch(Switch& one) {
  monitor::Breakpoint& breakpoint = one.breakpoint;
  const SwitchText& wording = switch_texts[static_cast<std::size_t>(breakpoint.kind)];
  const float left = ImGui::GetCursorPosX() - ImGui::GetCursorStartPos().x;
  ImGui::PushID(wording.label);
  ImGui::Checkbox(wording.label, &one.on);
  name_item(wording.label);
  tooltip(wording.help);
  if (const std::optional<double> usual = monitor::default_limit(breakpoint.kind, view_.world().settings())) {
    double limit = breakpoint.limit.value_or(*usual);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + scaled(122));
    ImGui::SetNextItemWidth(scaled(52));
    if (number_field("##limit", limit, 0,
                     breakpoint.kind == monitor::BreakKind::normal_flip ? 180 : max_coordinate)) {
      breakpoint.limit = limit;
      one.on = true;
    }
    name_item(fmt::format("Limit of {}", name_of(breakpoint.kind)));
    tooltip(fmt::format("{} Usually {:g}.", wording.help, *usual));
  }
  ImGui::SameLine();
  ImGui::SetCursorPosX(left + scaled(has_limit(one) ? 178 : 128));
  ImGui::SetNextItemWidth(scaled(68));
  draw_scope(one);
  ImGui::PopID();
}

std::optional<monitor::BreakHit> BreakpointsPanel::draw(FrameSource& source) {
  // Two narrow columns, and a wide one for the conditions that have a limit.
  const float column = scaled(206);
  std::vector<Switch*> plain;
  std::vector<Switch*> limited;
  for (Switch& one : switches_) (has_limit(one) ? limited : plain).push_back(&one);
  const std::size_t rows = plain.size() / 2;
  ImGui::BeginChild("##switches", {2 * column + scaled(250), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(5), scaled(2)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {scaled(4), scaled(3)});
  for (std::size_t row = 0; row < rows; ++row) {
    draw_switch(*plain[row]);
    ImGui::SameLine(column);
    draw_switch(*plain[row + rows]);
    if (row >= limited.size()) continue;
    ImGui::SameLine(2 * column);
    draw_switch(*limited[row]);
  }
  ImGui::PopStyleVar(2);
  ImGui::EndChild();
  ImGui::SameLine();
  ImGui::BeginGroup();
  std::optional<monitor::BreakHit> clicked = draw_hits(source, view_.palette());
  ImGui::EndGroup();
  return clicked;
}

}  // namespace sat::ui::debugger
