// The pieces of draw_content.
#pragma once

#include "ui/widgets/fonts.hpp"
#include "ui/widgets/imgui_compat.hpp"
#include "ui/widgets/widgets.hpp"
#include "ui/window/content.hpp"

namespace sat::ui {

// Begins a fixed, undecorated window. End it with ImGui::End.
void begin_region(const char* id, const ImRect& box, ImVec2 padding, ImGuiWindowFlags more = 0);
// As Notices::attempt, for a hook that makes ImGui calls, directly inside a window.
void attempt_drawing(Notices& notices, FunctionRef<void()> hook);

float draw_menu_bar(Workbench& bench);  // returns its height
void draw_key_list(Shell& shell, const render::Palette& palette);
void draw_command_search(Shell& shell, Notices& notices);
void draw_transport(Workbench& bench);
void draw_canvas(Workbench& bench, Canvas& canvas, const ImRect& box);
void draw_hint(const Workbench& bench, Canvas& canvas, const ImRect& box);
float legend_height(const Workbench& bench, const Canvas& canvas, float width);
void draw_legend(const render::Palette& palette, const Canvas& canvas, const ImRect& box);
void draw_notices(Notices& board, const render::Palette& palette, const Canvas& canvas, const ImRect& box);
// Centred. If it returns true, end it with ImGui::EndPopup.
bool begin_dialog(const char* title, float width);
void draw_question(Shell& shell, Notices& notices);
void draw_file_dialog(Shell& shell, const render::Palette& palette);
void draw_page_file_dialog(Shell& shell, Notices& notices, const render::Palette& palette);

}  // namespace sat::ui
