#pragma once

#include <string>

#include "app/window/gl_window.hpp"
#include "app/window/input_queue.hpp"
#include "core/support/function_ref.hpp"
#include "render/gl/gl_renderer.hpp"

namespace sat {

// Shows a workbench in an SDL window. ImGui's context must exist for as long as this does.
class WindowLoop {
 public:
  // `size` is in the framebuffer's pixels for pictures; for a window it is multiplied by the display's scale.
  WindowLoop(Workbench& bench, GlWindow::Use use, Vec2 size);
  ~WindowLoop();
  WindowLoop(const WindowLoop&) = delete;
  WindowLoop& operator=(const WindowLoop&) = delete;

  // Until the user quits. Calls `after_frame` after each, drawn or not.
  void run(FunctionRef<void()> after_frame);

  // Frames, not drawn, until nothing is busy and the layout has come to rest.
  void settle();
  render::Image screenshot();

 private:
  void build_frame();
  void draw();
  void update_style();
  void update_title();

  Workbench& bench_;
  GlWindow window_;
  render::GlRenderer renderer_;
  InputQueue input_;
  CanvasState canvas_;
  double display_scale_ = 1;
  const render::Palette* themed_for_ = nullptr;
  std::string title_;
  std::uint64_t frames_drawn_ = 0;
};

}  // namespace sat
