#pragma once

#include <SDL.h>

#include <deque>

#include "ui/window/content.hpp"
#include "ui/window/touch.hpp"

namespace sat::app {

// Turns SDL's fingers into the mouse's events, and into moves of the camera, of a panel and of a body.
class TouchInput {
 public:
  TouchInput();

  // Returns whether the event was a finger's.
  bool take(const SDL_Event& event);
  // Adds the mouse's events that the fingers so far stand for.
  void translate(std::deque<SDL_Event>& events);
  bool pending() const { return !gestures_.empty() || touch_.waiting(); }
  // The rest of what they do. Call it inside ImGui's frame.
  void act(ui::Workbench& bench, const ui::Canvas& canvas);

 private:
  ui::Touch touch_;
  Uint32 window_id_ = 0;
  std::vector<ui::Gesture> gestures_;
};

}  // namespace sat::app
