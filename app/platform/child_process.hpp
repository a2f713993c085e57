// A program that is spoken to by lines, and that can be trusted with nothing.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sat::app {

class ChildProcess {
 public:
  using Deadline = std::chrono::steady_clock::time_point;
  enum class Wait : std::uint8_t { line, ended, timed_out, interrupted };

  // With no shell. Throws std::runtime_error if the program cannot be started.
  explicit ChildProcess(const std::vector<std::string>& command);
  // Ends the program, and whatever it has started.
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  // Neither blocks: the text is written while read_line waits.
  void send(std::string_view text) { unsent_ += text; }
  void close_input() { closing_ = true; }

  // Without its newline. An endless line comes in parts.
  Wait read_line(std::string& line, Deadline deadline);

  // Such as "exited with status 1" or "was killed by signal 11 (Segmentation fault)".
  std::string fate();
  // Whether fate() found that it exited with status 0.
  bool succeeded() const { return succeeded_; }
  // The last of its standard error.
  const std::string& error_tail() const { return errors_; }

 private:
  void exchange(int timeout_ms);
  void write_input();
  bool has_exited();

  int pid_ = -1;
  int input_ = -1;
  int output_ = -1;
  int error_output_ = -1;
  bool closing_ = false;
  bool succeeded_ = false;
  std::string unsent_;
  std::string received_;
  std::string errors_;
  std::optional<std::string> fate_;
};

}  // namespace sat::app
