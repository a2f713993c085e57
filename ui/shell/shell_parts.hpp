#pragma once

#include "ui/frame/preferences.hpp"
#include "ui/shell/shell.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/imgui_compat.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat {

// Begins a fixed, undecorated window. End it with ImGui::End.
void begin_region(const char* id, const ImRect& box, ImVec2 padding, ImGuiWindowFlags more = 0);
// For a hook that makes ImGui calls, directly inside a window.
void guarded_drawing(Workbench& bench, FunctionRef<void()> hook);
// Centred. If it returns true, end it with ImGui::EndPopup.
bool begin_dialog(const char* title, float width);

float draw_menu_bar(Workbench& bench);  // returns its height
void draw_key_list(Workbench& bench);
void draw_transport(Workbench& bench);
void draw_canvas(Workbench& bench, CanvasState& canvas, const ImRect& box);
void draw_hint(Workbench& bench, const ImRect& canvas);
void draw_legend(Workbench& bench, const ImRect& canvas);
void draw_notices(Workbench& bench, const ImRect& canvas);
void draw_discard_dialog(Workbench& bench);
void draw_file_dialog(Workbench& bench);

}  // namespace sat
