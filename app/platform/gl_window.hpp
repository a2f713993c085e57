#pragma once

#include <cstdint>

struct SDL_Window;

namespace sat::app {

// Any smaller, and the panels leave no canvas.
inline constexpr int least_window_width = 640;
inline constexpr int least_window_height = 400;

// An SDL window whose OpenGL context is current while it lives.
class GlWindow {
 public:
  // A window for pictures is never shown, and needs no display.
  enum class Use : std::uint8_t { interactive, pictures };

  // Throws InputError, saying what to do, if there is no display or no OpenGL.
  explicit GlWindow(Use use, int width = 64, int height = 64);
  ~GlWindow();
  GlWindow(const GlWindow&) = delete;
  GlWindow& operator=(const GlWindow&) = delete;

  SDL_Window* handle() const { return window_; }
  void* context() const { return context_; }

 private:
  bool open(Use use, int width, int height);
  void close();

  SDL_Window* window_ = nullptr;
  void* context_ = nullptr;
};

}  // namespace sat::app
