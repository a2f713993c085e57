// What the Check tab asks for, and the seam behind which someone else runs the user's program.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/check/check.hpp"
#include "core/support/function_ref.hpp"
#include "ui/jobs/job.hpp"

namespace sat::ui::checking {

inline constexpr double usual_timeout_seconds = 5;  // ample for an interpreter to start

struct Request {
  std::vector<std::string> command;
  std::vector<std::string> build;  // run to its end first; may be empty
  check::Options options;
  bool normal_from_b = false;
  double timeout_seconds = usual_timeout_seconds;  // for one answer
  std::string script;  // in a browser, the JavaScript adapter that the command would run
};

// What `satscope check` writes with --json and with --save.
struct Verdict {
  std::string report;
  std::string examples;
};

// Gives up soon after the job is cancelled, even if the program hangs. `progress` hears nothing until the
// build is done, and then shares from 0 to 1. What it throws is shown to the user. One that must not wait
// gives nothing, and is called again. Each run has a copy of its own.
using Runner = std::function<std::optional<Verdict>(const Request&, const JobContext&,
                                                    FunctionRef<void(double)> progress)>;

// A request's script, somewhere that it cannot hold up the window. Destroying this ends it.
class RunningScript {
 public:
  virtual ~RunningScript() = default;
  // One line of the pair protocol at a time. Each gets an answer: an error, if it fails or takes too long.
  virtual void ask(const std::string& line) = 0;
  virtual std::optional<std::string> take_answer() = 0;
};

// How the user's code is run here.
struct Programs {
  Runner check;
  // Only where that is a script typed into the window.
  std::function<std::unique_ptr<RunningScript>(const Request&)> start_script;
};

// The options of `satscope check` that the request stands for.
std::vector<std::string> check_flags(const Request& request);

// The files that its commands name, but not what a build makes of them.
std::vector<std::string> files_named_by(const Request& request);

// The same check for a shell.
std::string as_command_line(const Request& request);

}  // namespace sat::ui::checking
