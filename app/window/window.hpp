#pragma once

#include <string>

#include "app/platform/gl_window.hpp"
#include "app/platform/host.hpp"
#include "app/window/clipboard.hpp"
#include "app/window/input_queue.hpp"
#include "render/gl/gl_renderer.hpp"
#include "ui/window/content.hpp"

namespace sat::app {

// Shows a workbench in an SDL window, a frame at a time. The loop belongs to the caller, since a browser
// has its own. ImGui's context must exist for as long as this does.
class Window {
 public:
  // `size` is in the framebuffer's pixels for pictures; for a window it is multiplied by the display's scale.
  // Without `names_items`, state_report() has no rectangles of controls.
  Window(ui::Workbench& bench, GlWindow::Use use, Vec2 size, bool names_items);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  // Takes in the events that have come, builds a frame, and draws it if anything has changed. Never waits,
  // except as the driver does for the display's refresh.
  Rest frame();
  // Blocks, for a loop on the desktop.
  void sleep(Rest rest);

  // Blocks: frames, not drawn, until nothing is busy and the layout has come to rest.
  void settle();
  render::Image screenshot();
  std::string state_report();

 private:
  void count_frames_owed();
  double tooltip_due_in_ms() const;
  int longest_rest_ms() const;
  void remember_size();
  void build_frame();
  void draw();
  void update_style();
  void update_title();

  ui::Workbench& bench_;
  bool names_items_;
  bool shown_;
  GlWindow window_;
  render::GlRenderer renderer_;
  Clipboard clipboard_;
  InputQueue input_;
  ui::Canvas canvas_;
  double display_scale_ = 1;
  const render::Palette* themed_for_ = nullptr;
  std::string title_;
  std::uint64_t frames_drawn_ = 0;
  std::uint64_t drawn_before_build_ = 0;  // which is what the state of the last frame built reports
  int frames_owed_;                       // to be drawn before the window may idle
  bool tooltip_owed_ = false;
  Stopwatch since_drawn_;
  Stopwatch since_input_;
};

}  // namespace sat::app
