#include "app/platform/display.hpp"

#include <SDL.h>

#include <algorithm>
#include <cmath>

#include "app/platform/desktop/desktop_window.hpp"
#include "app/platform/linux/selection_x11.hpp"
#include "scenes/io/text.hpp"

namespace sat::app::display {

// X11 does not scale a window itself.
double scale_of(SDL_Window* window) {
  int points = 0;
  int pixels = 0;
  SDL_GetWindowSize(window, &points, nullptr);
  SDL_GL_GetDrawableSize(window, &pixels, nullptr);
  if (pixels != points || !is_x11()) return 1;
  for (const char* variable : {"GDK_SCALE", "QT_SCALE_FACTOR"}) {
    const char* value = SDL_getenv(variable);
    if (const auto scale = parse_number(value != nullptr ? value : "")) return std::clamp(*scale, 1.0, 4.0);
  }
  float dpi = 0;
  SDL_Rect screen{};
  const int display = SDL_GetWindowDisplayIndex(window);
  if (SDL_GetDisplayDPI(display, nullptr, &dpi, nullptr) != 0 || SDL_GetDisplayBounds(display, &screen) != 0)
    return 1;
  // Never so large that less than 1280x720 is left to work in.
  return std::clamp(std::floor(std::min({dpi / 96.0, screen.w / 1280.0, screen.h / 720.0}) * 4) / 4, 1.0,
                    4.0);
}

void set_hints() { SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0"); }

void choose_gl() { choose_desktop_gl(); }

std::string_view gl_advice() {
  return "On Debian, install libgl1, libegl1 and libgl1-mesa-dri; with no suitable graphics card, set "
         "LIBGL_ALWAYS_SOFTWARE=1.";
}

void show(SDL_Window* window, Vec2 size) {
  show_centered(window, size);
  report_lost_drops();
}

}  // namespace sat::app::display
