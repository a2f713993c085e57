#include "app/platform/display.hpp"

#include <SDL.h>
#include <imgui.h>

#include "app/platform/web/page.hpp"

namespace sat::app::display {
namespace {

// Cmd does on a Mac what Ctrl does elsewhere.
int take_command_for_control(void* /*data*/, SDL_Event* event) {
  if (event->type != SDL_KEYDOWN && event->type != SDL_KEYUP) return 1;
  Uint16& held = event->key.keysym.mod;
  if ((held & KMOD_GUI) != 0) held = static_cast<Uint16>((held & ~KMOD_GUI) | KMOD_LCTRL);
  return 1;
}

}  // namespace

void set_hints() {}

void choose_gl() {
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
}

std::string_view gl_advice() {
  return "In a browser that is WebGL 2, which may be switched off in its settings.";
}

double scale_of(SDL_Window* /*window*/) { return 1; }

// The page's style sizes the canvas, and SDL follows it.
void show(SDL_Window* window, Vec2 /*size*/) {
  SDL_ShowWindow(window);
  SDL_SetEventFilter(take_command_for_control, nullptr);
  ImGui::GetIO().SetClipboardTextFn = [](void* /*data*/, const char* text) { call_page("copy", {text}); };
}

bool ask_for_clipboard() { return call_page("askForPaste"); }

std::optional<std::string> clipboard_text() { return call_page("takePasted"); }

std::optional<std::string> dropped_text(SDL_Window* /*window*/) { return std::nullopt; }

}  // namespace sat::app::display
