#include "ui/checking/check_session.hpp"

#include <algorithm>
#include <cmath>

namespace sat::ui::checking {
namespace {

// A file that changes during this many runs in a row is the program's own log or build product, and would
// keep the check running for ever.
constexpr int runs_to_know_own_file = 3;

constexpr double runner_rest_ms = 50;  // between looks at a run that goes on elsewhere

}  // namespace

void CheckSession::start(Request request) {
  request_ = std::move(request);
  runs_changed_in_.clear();
  watch_.watch(watch_.paths());  // this run sees whatever has changed so far
  launch();
}

void CheckSession::watch(const std::vector<std::string>& files) {
  if (files != watch_.paths()) watch_.watch(files);
}

void CheckSession::reset() {
  cancel();
  request_.reset();
  outcome_.reset();
  watch_.watch({});
}

void CheckSession::launch() {
  changed_in_this_run_.clear();
  share_ = std::make_shared<std::atomic<double>>(request_->build.empty() ? 0 : -1);
  const auto slice = [runner = runner_, request = *request_,
                      share = share_](const JobContext& job) -> std::optional<Outcome> {
    const auto progress = [&](double now) {
      if (std::floor(100 * share->exchange(now)) != std::floor(100 * now)) job.notify();
    };
    try {
      const std::optional<Verdict> verdict = runner(request, job, progress);
      if (!verdict) return std::nullopt;
      return Outcome{.request = request,
                     .report = check_report::read_digest(verdict->report),
                     .examples = read_pair_file(verdict->examples, "the findings")};
    } catch (const std::exception& error) {
      return Outcome{.request = request, .failure = error.what()};
    }
  };
  run_.emplace(jobs_, runner_rest_ms, slice);
}

std::optional<double> CheckSession::progress() const {
  const double share = running() ? share_->load() : -1;
  return share < 0 ? std::nullopt : std::optional(share);
}

bool CheckSession::is_programs_own_change(const std::string& file) {
  if (changed_in_this_run_.insert(file).second) ++runs_changed_in_[file];
  return runs_changed_in_[file] >= runs_to_know_own_file;
}

void CheckSession::finish(Outcome outcome) {
  outcome_ = std::make_shared<const Outcome>(std::move(outcome));
  ++outcomes_;
  for (const std::string& file : watch_.pending_changes())
    if (is_programs_own_change(file)) watch_.forget_change(file);
  std::erase_if(runs_changed_in_,
                [this](const auto& file) { return !changed_in_this_run_.contains(file.first); });
}

bool CheckSession::update() {
  if (std::optional<Outcome> outcome = take_finished(run_)) {
    finish(std::move(*outcome));
    return true;
  }
  if (!request_) return false;
  std::vector<std::string> changed = watch_.take_changes();
  std::erase_if(changed, [this](const std::string& file) {
    return !path_exists(file) || (running() && is_programs_own_change(file));
  });
  if (!changed.empty()) launch();
  return !changed.empty();
}

}  // namespace sat::ui::checking
