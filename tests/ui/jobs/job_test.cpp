#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "tests/ui/rig.hpp"
#include "ui/jobs/task.hpp"

namespace sat::ui {
namespace {

class Jobs : public OnEachRunner {
 protected:
  bool run_until(const std::function<bool()>& done) {
    return repeat_until(*jobs, [this] { jobs->run_slices(); }, done);
  }

  // Counts its slices, and asks for `next` after each.
  Job start_counting(Next next) {
    return jobs->start([this, next](const JobContext&) {
      ++slices;
      return next;
    });
  }

  std::atomic<int> slices = 0;
  std::atomic<int> notified = 0;
  std::unique_ptr<JobRunner> jobs = GetParam().make([this] { ++notified; });
};
INSTANTIATE_TEST_SUITE_P(, Jobs, each_runner(), runner_name);

TEST_P(Jobs, RunSliceAfterSliceAndNotifyAtTheEnd) {
  const Job job =
      jobs->start([this](const JobContext&) { return ++slices < 100 ? Next::at_once() : Next::finish(); });
  ASSERT_TRUE(run_until([&] { return job.finished() && notified == 1; }));
  EXPECT_EQ(slices, 100);
}

TEST_P(Jobs, RestUntilWoken) {
  Job job = start_counting(Next::when_woken());
  ASSERT_TRUE(run_until([&] { return slices == 1; }));
  jobs->run_slices();
  jobs->yield();
  EXPECT_EQ(slices, 1);
  job.wake();
  EXPECT_TRUE(run_until([&] { return slices == 2; }));
}

TEST_P(Jobs, RestForAsLongAsTheyAsk) {
  const Stopwatch watch;
  const Job job = start_counting(Next::after_ms(20));
  ASSERT_TRUE(run_until([&] { return slices >= 3; }));
  EXPECT_GE(watch.elapsed_ms(), 40);
}

TEST_P(Jobs, ThatNeverRestStarveNeitherOthersNorTheWindow) {
  const Job endless = start_counting(Next::at_once());
  Task<int> task(*jobs, 0, [](const JobContext&) { return 7; });
  ASSERT_TRUE(run_until([&] { return task.finished(); }));
  EXPECT_EQ(task.take(), 7);
}

TEST_P(Jobs, AreCancelledAndFreedWhenTheirHandleGoes) {
  std::weak_ptr<int> held;
  {
    const auto owned = std::make_shared<int>();
    held = owned;
    const Job job = jobs->start([owned](const JobContext&) { return Next::when_woken(); });
    jobs->run_slices();
  }
  EXPECT_TRUE(run_until([&] { return held.expired(); }));
}

TEST_P(Jobs, CanBeWaitedForWithNoFrames) {
  Job job =
      jobs->start([this](const JobContext&) { return ++slices < 3 ? Next::after_ms(1) : Next::finish(); });
  job.wait();
  EXPECT_EQ(slices, 3);
}

TEST_P(Jobs, PassOnWhatTheyThrowOnce) {
  std::optional<Task<int>> task;
  task.emplace(*jobs, 0, [](const JobContext&) -> int { throw std::runtime_error("no"); });
  ASSERT_TRUE(run_until([&] { return task->finished(); }));
  EXPECT_THROW(take_finished(task), std::runtime_error);
  EXPECT_FALSE(task);
}

TEST_P(Jobs, UseTheCallersThreadOnlyWhenInSlices) {
  Task<std::thread::id> task(*jobs, 0, [](const JobContext&) { return std::this_thread::get_id(); });
  ASSERT_TRUE(run_until([&] { return task.finished(); }));
  EXPECT_EQ(task.take() == std::this_thread::get_id(), GetParam().make == make_slice_runner);
}

TEST_P(Jobs, DoNotKeepTheirRunnerFromEnding) {
  const Job resting = start_counting(Next::when_woken());
  const Job endless = start_counting(Next::at_once());
  jobs.reset();
}

}  // namespace
}  // namespace sat::ui
