// What lies over the canvas for a while: a tool's hint, and messages.
#include <fmt/format.h>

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

render::Color color_of(Severity severity, const render::Palette& palette) {
  if (severity == Severity::error) return palette.error;
  return severity == Severity::warning ? palette.warning : palette.accent;
}

}  // namespace

void draw_hint(const Workbench& bench, Canvas& canvas, const ImRect& box) {
  const Shell& shell = bench.shell;
  const render::Palette& palette = bench.view.palette();
  const Tool* tool = shell.tool_in_use();
  std::string text = tool != nullptr && tool->id != ToolId::select ? tool->hint : "";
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

void draw_notices(Notices& board, const render::Palette& palette, const Canvas& canvas, const ImRect& box) {
  board.expire();
  const std::vector<Notice>& notices = board.all();
  if (notices.empty()) return;
  const float width = std::max(std::min(scaled(480), box.GetWidth() - scaled(24)), scaled(200));
  float top = box.Min.y + scaled(8);
  for (const Aabb& plate : canvas.covered) top = std::max(top, static_cast<float>(plate.max.y) + scaled(6));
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
    need_characters(notices[i].text);
    constexpr std::array prefixes{"", "Warning: ", "Error: "};
    const std::string text = prefixes[static_cast<std::size_t>(notices[i].severity)] + notices[i].text;
    ImGui::TextUnformatted(wrapped(text, close_at - scaled(4) - ImGui::GetCursorPosX()).c_str());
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
