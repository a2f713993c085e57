#include "ui/problems/problem_list.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>

#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::problems {
namespace {

// "thin-wall" reads "Thin wall".
std::string title_of(const Finding& finding) {
  std::string title = finding.kind;
  std::replace(title.begin(), title.end(), '-', ' ');
  if (!title.empty()) title[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(title[0])));
  return finding.frame ? fmt::format("{}, frame {}", title, *finding.frame) : title;
}

}  // namespace

bool finding_row(const Finding& finding, std::size_t index, bool selected, render::Color title_color) {
  const std::string name = fmt::format("{} {}", finding.kind, index);
  const float padding = scaled(4);
  const float width = ImGui::GetContentRegionAvail().x - 2 * padding;
  const float title_height = ImGui::GetTextLineHeight() + scaled(2);
  const float text_height = ImGui::CalcTextSize(finding.message.c_str(), nullptr, false, width).y;
  const ImVec2 corner = ImGui::GetCursorScreenPos();

  const bool clicked =
      ImGui::Selectable(("##" + name).c_str(), selected, 0, {0, title_height + text_height + padding});
  name_item(name);
  if (!ImGui::IsItemVisible()) return clicked;
  tooltip("Click to see it on the canvas");
  need_characters(finding.message);
  ImDrawList* const canvas = ImGui::GetWindowDrawList();
  const float left = corner.x + padding;
  const float top = corner.y + padding / 2;
  canvas->AddText(nullptr, 0, {left, top + title_height}, ImGui::GetColorU32(ImGuiCol_Text),
                  finding.message.c_str(), nullptr, width);
  const UseFace bold(Face::bold);
  canvas->AddText({left, top}, to_packed(title_color), title_of(finding).c_str());
  return clicked;
}

}  // namespace sat::ui::problems
