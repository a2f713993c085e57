// What lies over the canvas: the hint, the legend and messages.
#include <fmt/core.h>

#include <algorithm>

#include "ui/window/drawing.hpp"

namespace sat::ui {
namespace {

constexpr std::size_t notices_shown = 3;  // more would hide the scene that they are about

void draw_plate(const render::Palette& palette, Canvas& canvas, const ImRect& box) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(box.Min, box.Max, to_packed(palette.panel.faded(0.9)), scaled(5));
  list.AddRect(box.Min, box.Max, ImGui::GetColorU32(ImGuiCol_Border, 0.7F), scaled(5));
  canvas.covered.push_back({{box.Min.x, box.Min.y}, {box.Max.x, box.Max.y}});
}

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

render::Color color_of(Severity severity, const render::Palette& palette) {
  if (severity == Severity::error) return palette.error;
  return severity == Severity::warning ? palette.warning : palette.accent;
}

}  // namespace

void draw_hint(const View& view, const Shell& shell, Canvas& canvas, const ImRect& box) {
  const render::Palette& palette = view.palette();
  const Tool* tool = shell.tool_in_use();
  std::string text = tool != nullptr && tool->id != ToolId::select ? tool->hint : view.hint;
  if (text.empty() && shell.panels_hidden) text = "Tab brings the panels back.";
  if (text.empty()) return;
  need_characters(text);
  const float wrap = std::max(box.GetWidth() - scaled(44), scaled(60));
  const ImVec2 size = ImGui::CalcTextSize(text.c_str(), nullptr, false, wrap);
  const ImVec2 corner{std::round(box.GetCenter().x - size.x / 2), box.Min.y + scaled(13)};
  draw_plate(palette, canvas,
             {corner.x - scaled(10), corner.y - scaled(5), corner.x + size.x + scaled(10),
              corner.y + size.y + scaled(5)});
  ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), ImGui::GetFontSize(), corner, to_packed(palette.text),
                                      text.c_str(), nullptr, wrap);
}

// Entries flow like words along the bottom, where they hide the least.
void draw_legend(const render::Palette& palette, Canvas& canvas, const ImRect& box) {
  const UseFace face(Face::small);
  const float line = ImGui::GetTextLineHeight() + scaled(3);
  const float symbol = scaled(18);
  std::vector<std::pair<const render::LegendEntry*, ImVec2>> placed;
  ImVec2 at{0, 0};
  float widest = 0;
  for (const render::LegendEntry& entry : canvas.legend) {
    if (std::any_of(placed.begin(), placed.end(),
                    [&](const auto& other) { return other.first->text == entry.text; }))
      continue;
    need_characters(entry.text);
    const float width = (entry.color.a > 0 ? symbol : 0) + ImGui::CalcTextSize(entry.text.c_str()).x;
    if (at.x > 0 && at.x + width > box.GetWidth() - scaled(70)) at = {0, at.y + line};
    placed.emplace_back(&entry, at);
    widest = std::max(widest, at.x + width);
    at.x += std::round(width + scaled(12));
  }
  if (placed.empty()) return;
  const ImVec2 corner{std::round(box.GetCenter().x - widest / 2),
                      std::round(box.Max.y - scaled(24) - at.y - line)};
  draw_plate(palette, canvas,
             {corner.x - scaled(8), corner.y - scaled(5), corner.x + widest + scaled(8),
              corner.y + at.y + line + scaled(2)});
  for (const auto& [entry, offset] : placed) {
    const ImVec2 start{corner.x + offset.x, corner.y + offset.y};
    const bool remark = entry->color.a == 0;
    draw_symbol(*entry, {start.x + scaled(6), start.y + ImGui::GetTextLineHeight() / 2}, scaled(6));
    ImGui::GetWindowDrawList()->AddText({start.x + (remark ? 0 : symbol), start.y},
                                        to_packed(remark ? palette.muted : palette.text.faded(0.85)),
                                        entry->text.c_str());
  }
}

void draw_notices(Notices& board, const render::Palette& palette, const Canvas& canvas, const ImRect& box) {
  board.expire();
  const std::vector<Notice>& notices = board.all();
  if (notices.empty()) return;
  const float width = std::max(std::min(scaled(480), box.GetWidth() - scaled(24)), scaled(200));
  float top = box.Min.y + scaled(46);
  for (const Aabb& plate : canvas.covered)
    if (plate.min.y < top) top = std::max(top, static_cast<float>(plate.max.y) + scaled(6));
  ImGui::SetNextWindowPos({box.GetCenter().x, top}, ImGuiCond_Always, {0.5F, 0});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(box.GetHeight() * 0.7F, scaled(80))});
  ImGui::Begin("messages", nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  std::optional<std::size_t> dismissed;
  const std::size_t first = notices.size() - std::min(notices.size(), notices_shown);
  for (std::size_t i = notices.size(); i-- > first;) {
    ImGui::PushID(static_cast<int>(i));
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const float close_at = ImGui::GetContentRegionMax().x - ImGui::GetFrameHeight();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + scaled(10));
    ImGui::AlignTextToFramePadding();
    ImGui::PushTextWrapPos(close_at - scaled(4));
    need_characters(notices[i].text);
    constexpr std::array prefixes{"", "Warning: ", "Error: "};
    ImGui::TextUnformatted(
        (prefixes[static_cast<std::size_t>(notices[i].severity)] + notices[i].text).c_str());
    ImGui::PopTextWrapPos();
    ImGui::GetWindowDrawList()->AddRectFilled({start.x, start.y + 2},
                                              {start.x + scaled(3), ImGui::GetItemRectMax().y + 1},
                                              to_packed(color_of(notices[i].severity, palette)), 2);
    ImGui::SameLine(close_at);
    if (icon_button("Dismiss", Icon::close, "Dismiss (Esc dismisses all)")) dismissed = i;
    ImGui::PopID();
  }
  if (first > 0) note(fmt::format("{} more behind these. Esc dismisses all.", first));
  ImGui::End();
  if (dismissed) board.dismiss(*dismissed);
}

}  // namespace sat::ui
