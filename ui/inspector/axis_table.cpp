#include "ui/inspector/axis_table.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/analysis/walk/notation.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::inspector {
namespace {

// How to keep a shadow's ends short, and still tell them apart.
struct ShadowScale {
  std::optional<Vec2> zero;  // far from the origin, the point from which they are measured
  double unit = 1;           // a power of ten, for shapes that are tiny or huge
  int decimals = 2;

  explicit ShadowScale(const Trace& trace) {
    const Aabb box = render::pair_bounds(trace);
    const double size = length(box.size());
    if (!(size > 0) || !std::isfinite(size)) return;
    // Any further out, and the three digits that are shown would all go to the pair's position.
    if (length(box.center()) > 5 * size) zero = trace.a.vertices.front();
    const double largest = length(box.center() - zero.value_or(Vec2{})) + size / 2;
    const int power = static_cast<int>(std::floor(std::log10(largest)));
    if (power < -1 || power > 3)
      unit = std::pow(10.0, power);
    else
      decimals = std::clamp(2 - power, 0, 2);
  }

  std::string text(const Shadow& shadow, Vec2 axis) const {
    const double shift = zero ? dot(*zero, axis) : 0;
    const double steps = std::pow(10.0, decimals);
    // Rounded first, so that nothing is written as -0.00.
    const auto shown = [&](double value) { return std::round((value - shift) / unit * steps) / steps + 0.0; };
    return fmt::format("{0:.{2}f} … {1:.{2}f}", shown(shadow.min.value), shown(shadow.max.value), decimals);
  }

  std::string remark() const {
    std::string words = unit == 1 ? "" : fmt::format(" in units of {:g}", unit);
    if (zero) words += fmt::format(" from ({:.10g}, {:.10g})", zero->x, zero->y);
    return words.empty() ? words : "Shadows are measured" + words + ".";
  }
};

struct RowVerdict {
  const char* word = "";
  render::Color color;
  std::string_view meaning;
};

RowVerdict verdict_of_row(const SatTrace& sat, std::size_t row, const AxisTableWords& words,
                          const render::Palette& palette) {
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
  ShadowScale scale{trace};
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
    const RowVerdict verdict =
        view.known ? RowVerdict{} : verdict_of_row(trace.sat, index, view.words, palette);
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

    cell(scale.text(test.a, test.axis), palette.body_a.faded(strength), {walk::Part::shadow_a, index},
         hovered);
    cell(scale.text(test.b, test.axis), palette.body_b.faded(strength), {walk::Part::shadow_b, index},
         hovered);
    cell(walk::short_number(test.overlap), (test.separates ? palette.gap : palette.text).faded(strength),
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
    const std::array shares{0.15F, 0.26F, 0.26F, 0.2F, 0.13F};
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
  if (const std::string remark = rows.scale.remark(); !remark.empty()) note(remark);
  return rows.clicked;
}

}  // namespace sat::ui::inspector
