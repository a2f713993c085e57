#include <imgui.h>

#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widget_frame.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui {

ImVec4 to_imgui(render::Color color) { return ImGui::ColorConvertU32ToFloat4(to_packed(color)); }

std::uint32_t to_packed(render::Color color) { return IM_COL32(color.r, color.g, color.b, color.a); }

void apply_theme(const render::Palette& palette) {
  ImGuiStyle style;
  style.WindowPadding = {10, 8};
  style.FramePadding = {7, 3};
  style.ItemSpacing = {6, 5};
  style.ItemInnerSpacing = {5, 4};
  style.CellPadding = {5, 2};
  style.IndentSpacing = 14;
  style.ScrollbarSize = 11;
  style.GrabMinSize = 8;
  style.WindowRounding = style.PopupRounding = 6;
  style.FrameRounding = style.GrabRounding = style.TabRounding = style.ChildRounding = 4;
  style.WindowMenuButtonPosition = ImGuiDir_None;
  style.DisabledAlpha = 0.45F;
  style.ScaleAllSizes(ui_scale());

  const auto raised = [&](double share) { return render::mix(palette.panel, palette.text, share); };
  const auto tinted = [&](double share) { return render::mix(palette.panel, palette.accent, share); };
  const auto set = [&](std::initializer_list<ImGuiCol> slots, render::Color color) {
    for (const ImGuiCol slot : slots) style.Colors[slot] = to_imgui(color);
  };
  set({ImGuiCol_Text}, palette.text);
  set({ImGuiCol_TextDisabled}, palette.muted);
  set({ImGuiCol_WindowBg, ImGuiCol_MenuBarBg}, palette.panel);
  set({ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_BorderShadow, ImGuiCol_TableRowBg}, {});
  set({ImGuiCol_PopupBg}, palette.light ? palette.background : raised(0.035));
  set({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderStrong}, raised(0.14));
  set({ImGuiCol_TableBorderLight, ImGuiCol_FrameBg, ImGuiCol_TableHeaderBg, ImGuiCol_Tab,
       ImGuiCol_TabUnfocused, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed},
      raised(0.08));
  set({ImGuiCol_TableRowBgAlt}, palette.text.faded(0.03));
  set({ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive}, raised(0.12));
  set({ImGuiCol_ButtonHovered, ImGuiCol_ScrollbarGrab, ImGuiCol_ResizeGrip}, raised(0.2));
  set({ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive}, raised(0.35));
  set({ImGuiCol_HeaderHovered, ImGuiCol_TabHovered}, tinted(0.18));
  set({ImGuiCol_Header, ImGuiCol_TabActive, ImGuiCol_TabUnfocusedActive}, tinted(0.26));
  set({ImGuiCol_HeaderActive, ImGuiCol_ButtonActive}, tinted(0.4));
  set({ImGuiCol_SliderGrab, ImGuiCol_PlotHistogram}, tinted(0.6));
  set({ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_SeparatorHovered, ImGuiCol_SeparatorActive,
       ImGuiCol_ResizeGripHovered, ImGuiCol_ResizeGripActive, ImGuiCol_PlotLines},
      palette.accent);
  set({ImGuiCol_TextSelectedBg}, palette.accent.faded(0.35));
  set({ImGuiCol_ModalWindowDimBg}, render::Color::rgb(0).faded(0.45));
  ImGui::GetStyle() = style;
}

}  // namespace sat::ui
