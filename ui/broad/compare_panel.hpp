// The Compare tab: every broad phase on the present scene, measured in the background.
#pragma once

#include <mutex>

#include "core/analysis/compare/comparison.hpp"
#include "ui/jobs/job.hpp"
#include "ui/parts/document.hpp"
#include "ui/parts/feature.hpp"
#include "ui/parts/notices.hpp"
#include "ui/parts/shell.hpp"
#include "ui/parts/simulation.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui::broad {

class ComparePanel : public Feature {
 public:
  ComparePanel(Document& document, Simulation& simulation, const View& view, Shell& shell, Notices& notices,
               JobRunner& jobs, compare::TrialClock clock, bool run_at_start)
      : document_(document),
        simulation_(simulation),
        view_(view),
        shell_(shell),
        notices_(notices),
        jobs_(jobs),
        clock_(clock),
        run_at_start_(run_at_start) {}

  void contribute(Contributions& to) override;
  void start() override;
  void scene_opened() override;
  void update() override;
  void stop() override;
  bool working() const override { return job_ || wanted_; }
  void report(StateReport& state) const override;

 private:
  enum class Page : std::uint8_t { methods, cell_sizes, shape_tests };

  // What the job has measured so far.
  struct Progress {
    std::mutex mutex;
    compare::Comparison latest;
  };

  bool running() const { return job_ && !cancelled_; }
  void run();
  void cancel();
  void draw();
  void draw_controls();
  void collect();

  Document& document_;
  Simulation& simulation_;
  const View& view_;
  Shell& shell_;
  Notices& notices_;
  JobRunner& jobs_;

  compare::TrialClock clock_;
  bool run_at_start_;  // --compare
  // A measurement cannot be stopped in the middle. A cancelled job is kept until it has ended, so that it
  // does not spoil the timings of the next.
  std::optional<Job> job_;
  std::shared_ptr<Progress> progress_;
  bool cancelled_ = false;
  bool wanted_ = false;  // a run that waits for a cancelled one to end
  std::optional<compare::Comparison> result_;
  std::uint64_t measured_at_step_ = 0;
  std::string unlike_profiler_;  // why its counts are not the Profiler's at that step, if they are not
  Page page_ = Page::methods;
};

}  // namespace sat::ui::broad
