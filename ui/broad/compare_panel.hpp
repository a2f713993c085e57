// The Compare tab: every broad phase on the present scene, measured in the background.
#pragma once

#include <atomic>
#include <mutex>
#include <thread>

#include "core/analysis/compare/comparison.hpp"
#include "ui/frame/feature.hpp"

namespace sat {

class ComparePanel : public Feature {
 public:
  explicit ComparePanel(compare::TrialClock clock) : clock_(clock) {}

  void contribute(Workbench& bench, Contributions& to) override;
  void start(Workbench& bench) override;
  void scene_opened(Workbench& bench) override;
  void update(Workbench& bench) override;
  void stop(Workbench& bench) override;

 private:
  enum class Page : std::uint8_t { methods, cell_sizes, shape_tests };

  // A measurement cannot be stopped in the middle, so a cancelled job is left to finish it unheard.
  struct Job {
    std::mutex mutex;
    compare::Comparison latest;
    std::string error;
    std::atomic<bool> done = false;
    std::jthread thread;  // last, so that it is joined while the rest still lives
  };

  bool running() const { return job_ && !cancelled_; }
  void run(Workbench& bench);
  void cancel();
  void draw(Workbench& bench);
  void draw_controls(Workbench& bench);
  void report(const Workbench& bench) const;

  compare::TrialClock clock_;
  std::unique_ptr<Job> job_;
  bool cancelled_ = false;
  bool wanted_ = false;  // a run that waits for a cancelled one to end
  std::optional<compare::Comparison> result_;
  std::uint64_t measured_at_step_ = 0;
  Page page_ = Page::methods;
};

}  // namespace sat
