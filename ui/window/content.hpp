// The window's content: menus, panels, canvas and dialogs, laid out for one ImGui frame.
#pragma once

#include "ui/window/workbench.hpp"

namespace sat::ui {

// What the canvas remembers between frames.
struct Canvas {
  render::DrawList list;
  Vec2 corner{};              // in ImGui's pixels
  double scale = 1;           // ImGui's pixels to each of the camera's
  std::vector<Aabb> covered;  // by overlays, in ImGui's pixels: labels keep out
  std::vector<render::LegendEntry> legend;

  bool pressed = false;
  Pointer pointer;
  Vec2 pressed_pixel{};
  std::function<void(const Pointer&)> holder;  // whoever took the press
};

// Between ImGui::NewFrame and ImGui::Render. `canvas.list` is then the picture that goes beneath ImGui's.
void draw_content(Workbench& bench, Canvas& canvas);

// As of the frame just drawn. `frame_counts` are added as they are. See docs/window.md.
using FrameCounts = std::vector<std::pair<const char*, std::uint64_t>>;
std::string state_report(Workbench& bench, const Canvas& canvas, const FrameCounts& frame_counts = {});

}  // namespace sat::ui
