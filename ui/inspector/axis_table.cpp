#include "ui/inspector/axis_table.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/analysis/walk/notation.hpp"
#include "core/analysis/walk/shadow_figures.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::inspector {
namespace {

struct RowVerdict {
  const char* word = "";
  render::Color color;
  std::string_view meaning;
};

RowVerdict verdict_of_row(const Trace& trace, std::size_t row, const AxisTableWords& words,
                          const render::Palette& palette) {
  const SatTrace& sat = trace.sat;
  if (trace.answer.concave && !sat.first_separating) {
    const std::optional<std::size_t> answering = walk::answering_axis(trace);
    if (answering == row)
      return {words.contact, palette.mtv, "It gives the deepest contact of the real outlines."};
    if (sat.winner == row && !walk::why_winner_is_passed_over(trace).empty())
      return {words.passed_over, palette.muted,
              "The least overlap of the two pieces, but no way out of the real outlines."};
    return {"", palette.muted, ""};
  }
  if (sat.first_separating == row)
    return {words.first_gap, palette.gap, "The first separating axis: the test stops here."};
  if (sat.winner == row && sat.first_separating)
    return {words.widest_gap, palette.gap, "The widest gap, which is the distance."};
  if (sat.winner == row)
    return {words.winner, palette.mtv, "The least overlap: it gives the normal and the depth."};
  if (sat.axes[row].tied)
    return {words.tie, palette.muted, "As good as the winner. Either is a right answer."};
  return {"", palette.muted, row >= walk::axes_tried(sat) ? "A yes/no test never gets this far." : ""};
}

std::string axis_details(const Trace& trace, const AxisTest& test, std::string_view meaning) {
  return fmt::format(
      "{}\nAxis ({:.6g}, {:.6g})\nA from {:.10g} to {:.10g}\nB from {:.10g} to {:.10g}\n{} {:.10g}{}{}",
      walk::axis_origin(trace, test), test.axis.x, test.axis.y, test.a.min.value, test.a.max.value,
      test.b.min.value, test.b.max.value, test.overlap < 0 ? "Gap" : "Overlap", std::abs(test.overlap),
      meaning.empty() ? "" : "\n", meaning);
}

struct AxisRows {
  const Trace& trace;
  const AxisTableView& view;
  HoverLink& hover;
  const render::Palette& palette;
  walk::ShadowFigures figures{trace};
  std::optional<std::size_t> clicked;

  void cell(const std::string& text, render::Color color, walk::Spot spot, bool row_hovered) const {
    ImGui::TableNextColumn();
    const float left = ImGui::GetCursorScreenPos().x;
    const float width = ImGui::GetContentRegionAvail().x;
    if (const float x = ImGui::GetIO().MousePos.x; row_hovered && x >= left && x <= left + width)
      hover.point_at(spot);
    if (hover.lit() == spot) ImGui::TableSetBgColor(ImGuiTableBgTarget_CellBg, to_packed(color.faded(0.25)));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                         std::max(0.0F, width - ImGui::CalcTextSize(text.c_str()).x));
    ImGui::TextColored(to_imgui(color), "%s", text.c_str());
  }

  void row(std::size_t index) {
    const AxisTest& test = trace.sat.axes[index];
    const bool known = index < view.known.value_or(index + 1);
    const double strength = known && index < walk::axes_tried(trace.sat) ? 1 : 0.6;
    const RowVerdict verdict = view.known ? RowVerdict{} : verdict_of_row(trace, index, view.words, palette);
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    ImGui::PushID(static_cast<int>(index));
    const render::Color owner = test.owner == Side::a ? palette.body_a : palette.body_b;
    ImGui::PushStyleColor(
        ImGuiCol_Text, to_imgui((test.kind == AxisKind::edge_normal ? owner : palette.text).faded(strength)));
    if (ImGui::Selectable(walk::axis_name(trace, test).c_str(), view.current == index,
                          ImGuiSelectableFlags_SpanAllColumns))
      clicked = index;
    ImGui::PopStyleColor();
    ImGui::PopID();
    name_item(fmt::format("axis {}", index));
    const bool hovered = ImGui::IsItemHovered();
    if (hovered) hover.point_at({walk::Part::axis, index});
    if (hovered && view.words.tooltips) tooltip(axis_details(trace, test, verdict.meaning));
    if (hover.lit().axis == index)
      ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, to_packed(palette.accent.faded(0.18)));
    if (!known) return;

    const walk::ShadowFigures::Row shown = figures.row(test);
    cell(shown.a_min + "…" + shown.a_max, palette.body_a.faded(strength), {walk::Part::shadow_a, index},
         hovered);
    cell(shown.b_min + "…" + shown.b_max, palette.body_b.faded(strength), {walk::Part::shadow_b, index},
         hovered);
    cell(shown.overlap, (test.separates ? palette.gap : palette.text).faded(strength),
         {walk::Part::overlap, index}, hovered);
    ImGui::TableNextColumn();
    ImGui::TextColored(to_imgui(verdict.color), "%s", verdict.word);
  }
};

// Brings the current row into view when it changes, and otherwise leaves the scrolling to the user.
void follow_current_row(std::optional<std::size_t> current, float row_height) {
  int& followed = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("followed"), -1);
  if (!current || followed == static_cast<int>(*current) || ImGui::IsWindowHovered()) return;
  followed = static_cast<int>(*current);
  const float top = static_cast<float>(*current) * row_height;
  const float room = ImGui::GetWindowHeight() - 2 * row_height;
  if (top < ImGui::GetScrollY() || top > ImGui::GetScrollY() + room) ImGui::SetScrollY(top - room / 2);
}

}  // namespace

std::optional<std::size_t> draw_axis_table(const Trace& trace, const AxisTableView& view, HoverLink& hover,
                                           const render::Palette& palette) {
  const UseFace small(Face::small);
  AxisRows rows{trace, view, hover, palette};
  const int count = static_cast<int>(trace.sat.axes.size());
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, ImVec2{scaled(3), scaled(3)});
  const float row_height = ImGui::GetTextLineHeight() + 2 * scaled(3);
  const bool scrolls = count > view.most_rows;
  const ImGuiTableFlags flags =
      ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX | (scrolls ? ImGuiTableFlags_ScrollY : 0);
  if (ImGui::BeginTable("axes", 5, flags,
                        {0, scrolls ? row_height * (static_cast<float>(view.most_rows) + 1.5F) : 0})) {
    const AxisTableWords& words = view.words;
    const std::array names{words.axis, words.shadow_a, words.shadow_b, words.overlap, ""};
    const std::array shares{0.13F, 0.285F, 0.285F, 0.17F, 0.13F};
    ImGui::TableSetupScrollFreeze(0, 1);
    for (std::size_t i = 0; i < names.size(); ++i)
      ImGui::TableSetupColumn(names[i], ImGuiTableColumnFlags_WidthStretch, shares[i]);
    ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
    ImGui::TableNextColumn();
    ImGui::TextColored(to_imgui(palette.muted), "%s", names[0]);
    for (std::size_t i = 1; i < 4; ++i) rows.cell(names[i], palette.muted, {walk::Part::claim, 0}, false);
    if (scrolls) follow_current_row(view.current, row_height);
    ImGuiListClipper clipper;
    clipper.Begin(count, row_height);
    while (clipper.Step())
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) rows.row(static_cast<std::size_t>(i));
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
  if (const std::string remark = rows.figures.remark(); !remark.empty()) note(remark);
  return rows.clicked;
}

}  // namespace sat::ui::inspector
