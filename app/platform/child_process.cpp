#include "app/platform/child_process.hpp"

#include <algorithm>

#include "app/platform/interrupt.hpp"

namespace sat::app {
namespace {

// An answer is far shorter; this bounds a program that prints with no newline.
constexpr std::size_t longest_child_line = std::size_t{1} << 20U;

}  // namespace

void ChildProcess::exchange(int timeout_ms) {
  streams_.wants_output = streams_.received.size() <= longest_child_line;
  child_->exchange(streams_, timeout_ms);
  // A report quotes only the last few lines.
  if (streams_.errors.size() > 4096) streams_.errors.erase(0, streams_.errors.size() - 4096);
}

ChildProcess::Wait ChildProcess::read_line(std::string& line, Deadline deadline) {
  for (bool ended = false;;) {
    if (interrupted()) return Wait::interrupted;
    // Before the lines, since a program may print them for ever.
    if (streams_.hung || std::chrono::steady_clock::now() > deadline) return Wait::timed_out;
    const std::size_t end = std::min(streams_.received.find('\n'), streams_.received.size());
    if (end < streams_.received.size() || end >= longest_child_line || (ended && end > 0)) {
      line = streams_.received.substr(0, end);
      streams_.received.erase(0, end + 1);
      return Wait::line;
    }
    if (ended) return Wait::ended;
    // Something that it started may hold the pipe open after it has gone.
    const bool exited = has_exited();
    const std::size_t before = streams_.received.size();
    exchange(exited ? 0 : 50);  // milliseconds: soon enough to notice an exit or Ctrl+C
    ended = streams_.output_closed || (exited && streams_.received.size() == before);
  }
}

bool ChildProcess::has_exited() {
  if (!exit_) exit_ = child_->exit();
  return exit_.has_value();
}

std::string ChildProcess::fate() {
  // Its output closes a moment before it is gone, so wait for that, for up to 0.4 s.
  for (int i = 0; i < 200 && !has_exited(); ++i) exchange(2);
  exchange(0);
  return exit_ ? exit_->fate : "closed its standard output";
}

}  // namespace sat::app
