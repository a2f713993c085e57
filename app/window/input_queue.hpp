#pragma once

#include <SDL.h>

#include <deque>
#include <vector>

#include "ui/shell/shell.hpp"

namespace sat {

// SDL's events, let through a little at a time. ImGui looks at its inputs once a frame, so on a slow
// frame it would miss a click whose press and release had both come, or put it in the wrong place.
class InputQueue {
 public:
  // Waits at most this long for the first event. Returns whether any is from the user or the system.
  bool collect(int milliseconds);
  bool pending() const { return !events_.empty(); }

  // In place of ImGui_ImplSDL2_NewFrame.
  void begin_frame(Workbench& bench);
  // Runs this frame's shortcuts, drops and request to quit. Call it inside ImGui's frame.
  void act(Workbench& bench);

  // The Pause key does nothing but count: by it a script learns that its earlier input has been handled.
  std::uint64_t pause_presses() const { return pause_presses_; }

  // Ends collect()'s wait, from any thread.
  static void wake();

 private:
  void note(Workbench& bench, const SDL_Event& event);

  std::deque<SDL_Event> events_;
  std::vector<SDL_Event> commands_;
  Vec2 mouse_{-1e9, -1e9};
  Uint32 buttons_ = 0;
  Uint16 modifiers_ = 0;
  std::uint64_t pause_presses_ = 0;
  bool popup_was_open_ = false;
};

}  // namespace sat
