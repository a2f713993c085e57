// A program that is spoken to by lines, and that can be trusted with nothing.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/platform/child.hpp"

namespace sat::app {

class ChildProcess {
 public:
  using Deadline = std::chrono::steady_clock::time_point;
  enum class Wait : std::uint8_t { line, ended, timed_out, interrupted };

  // With no shell. Throws std::runtime_error if the program cannot be started.
  explicit ChildProcess(const std::vector<std::string>& command) : child_(start_child(command)) {}

  // Neither blocks: the text is written while read_line waits.
  void send(std::string_view text) { streams_.unsent += text; }
  void close_input() { streams_.input_ends = true; }

  // Without its newline. An endless line comes in parts.
  Wait read_line(std::string& line, Deadline deadline);

  // Such as "exited with status 1" or "was killed by signal 11 (Segmentation fault)".
  std::string fate();
  // Whether fate() found that it exited with status 0.
  bool succeeded() const { return exit_ && exit_->succeeded; }
  // The last of its standard error.
  const std::string& error_tail() const { return streams_.errors; }

 private:
  void exchange(int timeout_ms);
  bool has_exited();

  std::unique_ptr<Child> child_;
  ChildStreams streams_;
  std::optional<ChildExit> exit_;
};

}  // namespace sat::app
