// The Tools tab: every tool, and the options of the chosen one.
#include <imgui.h>

#include <cmath>

#include "ui/parts/shell.hpp"
#include "ui/sandbox/sandbox.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::sandbox {
namespace {

class ToolsPanel : public Feature {
 public:
  explicit ToolsPanel(Shell& shell) : shell_(shell) {}

 private:
  void contribute(Contributions& to) override {
    to.tabs.push_back({TabId::tools, [this] { draw(); }});
  }

  void draw_button(const Tool& tool, float width) {
    const std::string name(name_of(tool.id));
    const bool chosen = tool.id == shell_.chosen_tool();
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetColorU32(chosen ? ImGuiCol_ButtonActive : ImGuiCol_FrameBg));
    if (ImGui::Button(name.c_str(), {width, 0})) shell_.choose_tool(tool.id);
    ImGui::PopStyleColor();
    name_item("tool " + name);
    tooltip(tool.hint);
    const float key = ImGui::CalcTextSize(tool.keys.c_str()).x + scaled(7);
    if (key + ImGui::CalcTextSize(name.c_str()).x + scaled(10) > width) return;
    ImGui::GetWindowDrawList()->AddText(
        {ImGui::GetItemRectMax().x - key, ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y},
        ImGui::GetColorU32(ImGuiCol_TextDisabled), tool.keys.c_str());
  }

  void draw() {
    const float half = std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2);
    ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5F});
    for (std::size_t i = 0; i < shell_.tools().size(); ++i) {
      if (i % 2 == 1) ImGui::SameLine();
      draw_button(shell_.tools()[i], half);
    }
    ImGui::PopStyleVar();
    const Tool* chosen = shell_.tool_in_use();
    if (chosen == nullptr) return;
    heading(name_of(chosen->id));
    if (chosen->options) {
      chosen->options();
    } else {
      note(chosen->hint);
    }
  }

  Shell& shell_;
};

}  // namespace

std::unique_ptr<Feature> make_tools_panel(Shell& shell) { return std::make_unique<ToolsPanel>(shell); }

}  // namespace sat::ui::sandbox
