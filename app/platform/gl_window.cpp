#include "app/platform/gl_window.hpp"

#include <SDL.h>
#include <fmt/format.h>

#include <string>
#include <string_view>

#include "app/platform/display.hpp"
#include "scenes/io/input_error.hpp"

namespace sat::app {
namespace {

// With no display SDL falls back to a driver that shows nothing, where a window would seem to hang.
bool fell_back_to_no_display() {
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  return (driver == "offscreen" || driver == "dummy") && SDL_getenv("SDL_VIDEODRIVER") == nullptr;
}

}  // namespace

GlWindow::GlWindow(Use use, int width, int height) {
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  display::set_hints();
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  // Ctrl+C becomes a request to quit only where a loop is there to hear it.
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, use == Use::pictures ? "1" : "0");
  if (use == Use::pictures) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_DEFAULT);
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) == 0 && open(use, width, height)) return;
    close();
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, nullptr, SDL_HINT_DEFAULT);
  }
  const bool started = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
  if (use == Use::interactive && (!started || fell_back_to_no_display())) {
    const std::string reason = started ? "" : fmt::format(" ({})", SDL_GetError());
    close();
    throw InputError(fmt::format(
        "there is no display for the window{}. Run it from a desktop session, over `ssh -X`, or under "
        "`xvfb-run`. With no display, `satscope SCENE --screenshot OUT.png` saves a picture of the window, "
        "and the other commands work as usual: see `satscope --help`.",
        reason));
  }
  if (started && open(use, width, height)) return;
  const std::string reason = SDL_GetError();
  close();
  throw InputError(
      fmt::format("OpenGL 3.3 is not available ({}). {} SVG pictures and the other commands need no OpenGL.",
                  reason, display::gl_advice()));
}

GlWindow::~GlWindow() { close(); }

bool GlWindow::open(Use use, int width, int height) {
  display::choose_gl();
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
    SDL_GL_SetAttribute(channel, 8);
  const Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN |
                       (use == Use::interactive ? SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI : 0);
  window_ =
      SDL_CreateWindow("satscope", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height, flags);
  if (window_ != nullptr) context_ = SDL_GL_CreateContext(window_);
  return context_ != nullptr;
}

void GlWindow::close() {
  if (context_ != nullptr) SDL_GL_DeleteContext(context_);
  if (window_ != nullptr) SDL_DestroyWindow(window_);
  context_ = nullptr;
  window_ = nullptr;
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

}  // namespace sat::app
