// The key to the canvas, in a strip of its own below it.
#include <algorithm>
#include <cmath>
#include <set>

#include "ui/window/drawing.hpp"

namespace sat::ui {
namespace {

void draw_symbol(const render::LegendEntry& entry, ImVec2 center, float reach) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImU32 color = to_packed(entry.color);
  const auto at = [&](float x, float y) { return ImVec2{center.x + x * reach, center.y + y * reach}; };
  switch (entry.symbol) {
    case render::LegendEntry::Symbol::area:
      list.AddRectFilled(at(-0.8F, -0.8F), at(0.8F, 0.8F), to_packed(entry.color.faded(0.35)), 2);
      list.AddRect(at(-0.8F, -0.8F), at(0.8F, 0.8F), color, 2);
      break;
    case render::LegendEntry::Symbol::line: list.AddLine(at(-1, 0), at(1, 0), color, scaled(2)); break;
    case render::LegendEntry::Symbol::dashes:
      list.AddLine(at(-1, 0), at(-0.3F, 0), color, scaled(1.5));
      list.AddLine(at(0.3F, 0), at(1, 0), color, scaled(1.5));
      break;
    case render::LegendEntry::Symbol::arrow:
      list.AddLine(at(-1.1F, -0.08F), at(0.2F, -0.08F), color, scaled(1.5));
      list.AddTriangleFilled(at(0, -0.6F), at(1.2F, 0), at(0, 0.6F), color);
      break;
    case render::LegendEntry::Symbol::dot: list.AddCircleFilled(center, reach * 0.5F, color); break;
    case render::LegendEntry::Symbol::cross:
      list.AddLine(at(-0.6F, -0.6F), at(0.6F, 0.6F), color, scaled(1.5));
      list.AddLine(at(0.6F, -0.6F), at(-0.6F, 0.6F), color, scaled(1.5));
      break;
    case render::LegendEntry::Symbol::ring:
      list.AddCircle(center, reach * 0.6F, color, 0, scaled(1.2));
      break;
  }
}

float legend_line() { return std::round(ImGui::GetTextLineHeight() + scaled(3)); }
bool is_remark(const render::LegendEntry& entry) { return entry.color.a == 0; }
float symbol_width(const render::LegendEntry& entry) { return is_remark(entry) ? 0 : scaled(18); }
float entry_width(const render::LegendEntry& entry) {
  return symbol_width(entry) + ImGui::CalcTextSize(entry.text.c_str()).x;
}

void draw_legend_entry(const render::LegendEntry& entry, const render::Palette& palette) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  ImGui::Dummy({entry_width(entry), ImGui::GetTextLineHeight()});
  draw_symbol(entry, {at.x + scaled(6), at.y + ImGui::GetTextLineHeight() / 2}, scaled(6));
  ImGui::GetWindowDrawList()->AddText(
      {at.x + symbol_width(entry), at.y},
      to_packed(is_remark(entry) ? palette.warning : palette.text.faded(0.85)), entry.text.c_str());
}

// Each once. Remarks come first, since they say why something is not to be seen.
std::vector<const render::LegendEntry*> distinct_entries(const std::vector<render::LegendEntry>& entries) {
  std::vector<const render::LegendEntry*> distinct;
  std::set<std::string_view> seen;
  for (const render::LegendEntry& entry : entries) {
    need_characters(entry.text);
    if (seen.insert(entry.text).second) distinct.push_back(&entry);
  }
  std::ranges::stable_partition(distinct, [](const render::LegendEntry* entry) { return is_remark(*entry); });
  return distinct;
}

}  // namespace

// It does not follow the entries, which come and go in a drag and would shake the canvas.
float legend_height(const Workbench& bench, const Canvas& canvas, float width) {
  if (!bench.preferences.legend || (bench.shell.takeover() && canvas.legend.empty())) return 0;
  const UseFace face(Face::small);
  const bool roomy = width > scaled(900) || bench.preferences.presentation;
  return legend_line() * (roomy ? 1.0F : 2.0F) + std::round(scaled(5));
}

void draw_legend(const render::Palette& palette, const Canvas& canvas, const ImRect& box) {
  const UseFace face(Face::small);
  begin_region("legend", box, {0, 0});
  const std::vector<const render::LegendEntry*> entries = distinct_entries(canvas.legend);
  const ImVec2 start{std::round(scaled(10)), std::round(scaled(4))};
  const float right = box.GetWidth() - start.x;
  ImVec2 at = start;
  std::size_t shown = 0;
  for (; shown < entries.size(); ++shown) {
    const float width = entry_width(*entries[shown]);
    const auto on_last_line = [&] { return at.y + 2 * legend_line() > box.GetHeight(); };
    if (!on_last_line() && at.x > start.x && at.x + width > right) at = {start.x, at.y + legend_line()};
    const float for_the_rest = on_last_line() && shown + 1 < entries.size() ? scaled(62) : 0;
    if (at.x > start.x && at.x + width + for_the_rest > right) break;
    ImGui::SetCursorPos(at);
    draw_legend_entry(*entries[shown], palette);
    at.x += std::round(width + scaled(12));
  }
  if (shown < entries.size()) {
    ImGui::SetCursorPos(at);
    ImGui::TextColored(to_imgui(palette.accent), "%zu more", entries.size() - shown);
    if (ImGui::IsItemHovered()) {
      ImGui::BeginTooltip();
      for (const render::LegendEntry* entry : std::span(entries).subspan(shown))
        draw_legend_entry(*entry, palette);
      ImGui::EndTooltip();
    }
  }
  name_box("legend", {{box.Min.x, box.Min.y}, {box.Max.x, box.Max.y}});
  ImGui::End();
}

}  // namespace sat::ui
