#pragma once

#include <functional>

namespace sat::app {

// After tidy_up_on_signals(), and from now on, Ctrl+C (or a request to terminate) only sets a flag. A long
// command polls it, tidies up and returns ExitStatus::interrupted. A second Ctrl+C ends the program at once.
void catch_interrupts();

bool interrupted();

// For the handler of such a signal: sets the flag, and returns whether the program may go on to see it.
bool defer_interrupt();

// While one lives, interrupted() is also true on its thread whenever `stopped` is. The window's Cancel
// reaches a wait for a child process this way, as Ctrl+C does.
class InterruptScope {
 public:
  explicit InterruptScope(std::function<bool()> stopped);
  ~InterruptScope();
  InterruptScope(const InterruptScope&) = delete;
  InterruptScope& operator=(const InterruptScope&) = delete;

 private:
  std::function<bool()> outer_;
};

}  // namespace sat::app
