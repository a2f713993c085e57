#include <list>
#include <thread>

#include "ui/jobs/job_state.hpp"
#include "ui/jobs/runners.hpp"

namespace sat::ui {
namespace {

class ThreadRunner final : public JobRunner {
 public:
  using JobRunner::JobRunner;

  ~ThreadRunner() override {
    for (const Running& running : running_) running.job->cancel();
    for (Running& running : running_) running.thread.join();
  }

  // The slices run elsewhere. All that is left to do here is to collect the threads that have ended.
  void run_slices() override {
    running_.remove_if([](Running& running) {
      if (running.job->finished()) running.thread.join();
      return !running.thread.joinable();
    });
  }

  double idle_ms() const override { return forever_ms; }
  void yield() override { std::this_thread::sleep_for(std::chrono::milliseconds(1)); }

 private:
  struct Running {
    std::shared_ptr<JobState> job;
    std::thread thread;
  };

  void adopt(std::shared_ptr<JobState> job) override {
    running_.push_back({job, std::thread([job] { job->run_to_end(); })});
  }

  std::list<Running> running_;
};

}  // namespace

std::unique_ptr<JobRunner> make_thread_runner(std::function<void()> notify) {
  return std::make_unique<ThreadRunner>(std::move(notify));
}

}  // namespace sat::ui
