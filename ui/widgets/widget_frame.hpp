// What the window tells the widgets in each frame, and asks of them.
#pragma once

#include <map>
#include <string>

#include "core/geometry/aabb.hpp"
#include "render/palette.hpp"

namespace sat::ui {

inline constexpr double tooltip_delay_seconds = 0.4;  // so that none shows while the mouse only passes over

// Sets ImGui's style, at ui_scale().
void apply_theme(const render::Palette& palette);

// Call it after ImGui::NewFrame.
void begin_widget_frame(const render::Palette& palette, bool record_items);
const render::Palette& widget_palette();
// Whether need_characters has met any that the atlas lacks.
bool fonts_are_stale();

// Those of this frame that can be seen, if they are being recorded.
const std::map<std::string, Aabb>& named_items();

}  // namespace sat::ui
