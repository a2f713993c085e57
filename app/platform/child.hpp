// Another program, as the system runs it. ChildProcess makes lines of its bytes.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace sat::app {

struct ChildStreams {
  std::string unsent;
  bool input_ends = false;  // after what is unsent
  std::string received;
  bool wants_output = true;  // false while too much is waiting in `received`
  bool output_closed = false;
  bool hung = false;  // known without waiting: it will never answer
  std::string errors;
};

struct ChildExit {
  bool succeeded = false;
  std::string fate;  // such as "exited with status 1"
};

class Child {
 public:
  // Ends the program, and whatever it has started.
  virtual ~Child() = default;
  // Writes what it will take, and reads what it has printed. Waits this long at most for either.
  virtual void exchange(ChildStreams& streams, int timeout_ms) = 0;
  // None while it runs.
  virtual std::optional<ChildExit> exit() = 0;
};

// With no shell. Throws std::runtime_error if the program cannot be started.
std::unique_ptr<Child> start_child(const std::vector<std::string>& command);

}  // namespace sat::app
