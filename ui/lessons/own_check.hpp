// Runs `check` on the learner's own program, in the background.
#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sat {

struct CheckVerdict {
  bool passed = false;
  std::vector<std::string> remarks;  // the findings, or why the program could not be judged
};

// Judges a program on convex pairs, and gives up soon after `cancel` is set. May throw.
using CheckRunner =
    std::function<CheckVerdict(const std::vector<std::string>& command, const std::atomic<bool>& cancel)>;

// A command line's words. Quotes keep spaces in, and nothing else is special: there is no shell.
std::vector<std::string> command_words(std::string_view line);

// The course's own answer, in Python.
std::string_view model_solution();
std::vector<std::string> model_solution_command();

class OwnCheck {
 public:
  explicit OwnCheck(CheckRunner runner) : runner_(std::move(runner)) {}
  ~OwnCheck() { reset(); }
  OwnCheck(const OwnCheck&) = delete;
  OwnCheck& operator=(const OwnCheck&) = delete;

  void start(std::vector<std::string> command);
  // Cancels a run, and forgets the last verdict.
  void reset();
  // Takes in the verdict, if it has come.
  void poll();
  bool running() const { return pending_.valid(); }
  const std::optional<CheckVerdict>& verdict() const { return verdict_; }

 private:
  CheckRunner runner_;
  std::shared_ptr<std::atomic<bool>> cancel_;
  std::future<CheckVerdict> pending_;
  // A program that hangs takes seconds to give up on, and the window does not wait for that.
  std::vector<std::future<CheckVerdict>> cancelled_;
  std::optional<CheckVerdict> verdict_;
};

}  // namespace sat
