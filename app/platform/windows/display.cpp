#include "app/platform/display.hpp"

#include <SDL.h>

#include <algorithm>

#include "app/platform/desktop/desktop_window.hpp"

namespace sat::app::display {

// The manifest says the same. The window is then measured in true pixels, so its text is sharp at any scale.
void set_hints() {
  SDL_SetHint(SDL_HINT_WINDOWS_DPI_AWARENESS, "permonitorv2");
  SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
}

void choose_gl() { choose_desktop_gl(); }

std::string_view gl_advice() {
  return "Install the driver from the maker of the graphics card. In a virtual machine, put Mesa's "
         "opengl32.dll "
         "beside satscope.exe.";
}

double scale_of(SDL_Window* window) {
  float dpi = 0;
  if (SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(window), nullptr, &dpi, nullptr) != 0) return 1;
  return std::clamp(dpi / 96.0, 1.0, 4.0);
}

void show(SDL_Window* window, Vec2 size) { show_centered(window, size); }

std::optional<std::string> clipboard_text() { return std::nullopt; }

std::optional<std::string> dropped_text(SDL_Window* /*window*/) { return std::nullopt; }

}  // namespace sat::app::display
