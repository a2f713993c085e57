#include <algorithm>
#include <list>

#include "ui/jobs/job_state.hpp"
#include "ui/jobs/runners.hpp"

namespace sat::ui {
namespace {

class SliceRunner final : public JobRunner {
 public:
  using JobRunner::JobRunner;

  // Starts slices for as long as one should last, so a frame gives up about two slices' time at most.
  void run_slices() override {
    for (const Stopwatch watch; watch.elapsed_ms() < slice_ms;) {
      const auto due = std::find_if(queue_.begin(), queue_.end(),
                                    [](const auto& job) { return job->rest_left_ms() == 0; });
      if (due == queue_.end()) break;
      (*due)->run_slice();
      queue_.splice(queue_.end(), queue_, due);
      queue_.remove_if([](const auto& job) { return job->finished(); });
    }
  }

  double idle_ms() const override {
    double least = forever_ms;
    for (const auto& job : queue_) least = std::min(least, job->rest_left_ms());
    return least;
  }

  void yield() override {}  // nothing would happen meanwhile

 private:
  void adopt(std::shared_ptr<JobState> job) override { queue_.push_back(std::move(job)); }

  std::list<std::shared_ptr<JobState>> queue_;  // the one that has waited longest comes first
};

}  // namespace

std::unique_ptr<JobRunner> make_slice_runner(std::function<void()> notify) {
  return std::make_unique<SliceRunner>(std::move(notify));
}

}  // namespace sat::ui
