// The window's content: menus, panels, canvas and dialogs, laid out for one ImGui frame.
#pragma once

#include <string>

#include "ui/frame/frame_state.hpp"

namespace sat {

struct KeyPress {
  std::string name;  // SDL's, in lower case
  bool ctrl = false;
  bool shift = false;
  bool alt = false;
  bool repeat = false;
};

// `keys` as in Action::keys.
bool matches_keys(std::string_view keys, const KeyPress& press);
// Runs the first enabled action that has this key.
void press_key(Workbench& bench, const KeyPress& press);

// What the canvas remembers between frames.
struct CanvasState {
  render::DrawList list;
  bool pressed = false;
  Pointer pointer;
  Vec2 pressed_pixel{};
  std::function<void(Workbench&, const Pointer&)> holder;  // whoever took the press
};

// Between ImGui::NewFrame and ImGui::Render. `canvas.list` is then the picture that goes beneath ImGui's,
// at FrameState::canvas_corner.
void draw_shell(Workbench& bench, CanvasState& canvas);

// One JSON object: see docs/window.md.
std::string state_report(const Workbench& bench);

}  // namespace sat
