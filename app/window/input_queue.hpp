#pragma once

#include <SDL.h>

#include <deque>
#include <vector>

#include "app/window/touch_input.hpp"
#include "ui/window/workbench.hpp"

namespace sat::app {

// SDL's events, let through a little at a time. ImGui looks at its inputs once a frame, so on a slow
// frame it would miss a click whose press and release had both come, or put it in the wrong place.
class InputQueue {
 public:
  // Takes the events that have come.
  void collect();
  // Blocks until an event or a wake(), for this long at most.
  void wait(int milliseconds);
  bool has_backlog() const { return !events_.empty(); }
  bool pending() const { return !events_.empty() || touch_.pending(); }

  // In place of ImGui_ImplSDL2_NewFrame.
  void begin_frame(ui::Shell& shell);
  // Runs this frame's shortcuts, drops and request to quit. Call it inside ImGui's frame.
  void act(ui::Workbench& bench, const ui::Canvas& canvas);

  // The Pause key does nothing but count: by it a script learns that its earlier input has been handled.
  std::uint64_t pause_presses() const { return pause_presses_; }

  // Ends wait(), from any thread.
  static void wake();

 private:
  void keep(const SDL_Event& event);
  void note(ui::Shell& shell, const SDL_Event& event);
  void take_drop(ui::Workbench& bench, const SDL_DropEvent& drop);

  TouchInput touch_;
  std::deque<SDL_Event> events_;
  struct Command {
    SDL_Event event;
    std::string typed;  // by a key
  };
  std::vector<Command> commands_;
  std::string dropped_text_;    // of a drop that is not yet complete
  std::optional<Vec2f> mouse_;  // none while it is outside the window
  Uint32 buttons_ = 0;
  Uint16 modifiers_ = 0;
  std::uint64_t pause_presses_ = 0;
  bool popup_was_open_ = false;
};

}  // namespace sat::app
