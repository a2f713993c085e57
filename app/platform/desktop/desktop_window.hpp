// What Linux and Windows do alike with a window.
#pragma once

#include "core/geometry/vec2.hpp"

struct SDL_Window;

namespace sat::app::display {

void choose_desktop_gl();
// In the middle of its screen, and no larger than that.
void show_centered(SDL_Window* window, Vec2 size);

}  // namespace sat::app::display
