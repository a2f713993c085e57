// What the Check tab asks for, and the seam behind which someone else runs the user's program.
#pragma once

#include <functional>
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
};

struct Verdict {
  check::Report report;
  std::vector<std::string> notes;  // on how the program kept to the protocol
};

// Gives up soon after the job is cancelled, even if the program hangs. `progress` hears nothing until the
// build is done, and then shares from 0 to 1. What it throws is shown to the user.
using Runner = std::function<Verdict(const Request&, const JobContext&, FunctionRef<void(double)> progress)>;

// The files that its commands name, but not what a build makes of them.
std::vector<std::string> files_named_by(const Request& request);

// The same check for a shell.
std::string as_command_line(const Request& request);

}  // namespace sat::ui::checking
