// Runs `check` in the background, and again whenever a watched file changes. No ImGui.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <optional>
#include <set>

#include "scenes/formats/pairs/pair_file.hpp"
#include "scenes/reports/check_digest.hpp"
#include "ui/checking/check_request.hpp"
#include "ui/jobs/task.hpp"
#include "ui/parts/file_watch.hpp"

namespace sat::ui::checking {

// A run that has ended.
struct Outcome {
  Request request;
  std::string failure;  // why the program could not be judged; the rest is then empty
  check_report::Digest report;
  std::vector<PairCase> examples;  // one for each finding

  bool passed() const { return failure.empty() && report.findings.empty() && report.answered > 0; }
};

class CheckSession {
 public:
  CheckSession(JobRunner& jobs, Runner runner) : jobs_(jobs), runner_(std::move(runner)) {}

  // In place of any run that is going on. The last outcome stays until this one's comes.
  void start(Request request);
  // Repeats the last request when one of these changes.
  void watch(const std::vector<std::string>& files);
  void cancel() { run_.reset(); }
  // Cancels, watches nothing, and forgets the outcome.
  void reset();
  // Once a frame. Returns whether a run began or ended.
  bool update();

  bool running() const { return run_.has_value(); }
  // Whether no run is going on, and no watched file is about to start one.
  bool is_up_to_date() const { return !running() && watch_.pending_changes().empty(); }
  // From 0 to 1; none until the program has been built.
  std::optional<double> progress() const;
  std::size_t outcomes() const { return outcomes_; }  // how many runs have ended
  const std::shared_ptr<const Outcome>& outcome() const { return outcome_; }
  std::vector<std::string> watched() const { return watch_.paths(); }

 private:
  void launch();
  void finish(Outcome outcome);
  bool is_programs_own_change(const std::string& file);

  JobRunner& jobs_;
  Runner runner_;
  std::optional<Request> request_;
  std::optional<Task<Outcome>> run_;
  std::shared_ptr<std::atomic<double>> share_;  // negative while building
  std::shared_ptr<const Outcome> outcome_;
  std::size_t outcomes_ = 0;

  FileWatch watch_;
  std::map<std::string, int> runs_changed_in_;  // how many runs in a row each file has changed during
  std::set<std::string> changed_in_this_run_;
};

}  // namespace sat::ui::checking
