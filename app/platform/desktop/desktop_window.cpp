#include "app/platform/desktop/desktop_window.hpp"

#include <SDL.h>

#include <algorithm>

#include "app/platform/display.hpp"
#include "app/platform/gl_window.hpp"

namespace sat::app::display {

void choose_desktop_gl() {
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
}

bool ask_for_clipboard() { return true; }

void show_centered(SDL_Window* window, Vec2 size) {
  if (SDL_Rect screen{}; SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window), &screen) == 0) {
    // The title bar and the frame must be on the screen too. They are 0 where SDL does not know them yet.
    int top = 0;
    int bottom = 0;
    SDL_GetWindowBordersSize(window, &top, nullptr, &bottom, nullptr);
    size = {std::min<double>(size.x, screen.w),
            std::min<double>(size.y, screen.h - 2 * std::max(top, bottom))};
  }
  SDL_SetWindowSize(window, static_cast<int>(size.x), static_cast<int>(size.y));
  SDL_SetWindowMinimumSize(window, least_window_width, least_window_height);
  SDL_SetWindowPosition(window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
  SDL_ShowWindow(window);
  SDL_GL_SetSwapInterval(1);
  SDL_EventState(SDL_DROPTEXT, SDL_ENABLE);
}

}  // namespace sat::app::display
