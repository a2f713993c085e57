// Runs `check` on the learner's own program, in the background.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ui/jobs/task.hpp"

namespace sat::ui::lessons {

struct CheckVerdict {
  bool passed = false;
  std::vector<std::string> remarks;  // the findings, or why the program could not be judged
};

// Judges a program on convex pairs, and gives up soon after the job is cancelled. May throw.
using CheckRunner =
    std::function<CheckVerdict(const std::vector<std::string>& command, const JobContext& job)>;

// A command line's words. Quotes keep spaces in, and nothing else is special: there is no shell.
std::vector<std::string> command_words(std::string_view line);

// The course's own answer, in Python.
std::string_view model_solution();
std::vector<std::string> model_solution_command();

class OwnCheck {
 public:
  OwnCheck(JobRunner& jobs, CheckRunner runner) : jobs_(jobs), runner_(std::move(runner)) {}

  void start(std::vector<std::string> command);
  // Cancels a run, and forgets the last verdict.
  void reset();
  // Takes in the verdict, if it has come.
  void poll();
  bool running() const { return pending_.has_value(); }
  const std::optional<CheckVerdict>& verdict() const { return verdict_; }

 private:
  JobRunner& jobs_;
  CheckRunner runner_;
  std::optional<Task<CheckVerdict>> pending_;
  std::optional<CheckVerdict> verdict_;
};

}  // namespace sat::ui::lessons
