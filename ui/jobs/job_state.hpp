// What a Job and its runner share. Any thread may call any of it.
#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>

#include "core/support/stopwatch.hpp"
#include "ui/jobs/job.hpp"

namespace sat::ui {

class JobState final : public JobContext {
 public:
  JobState(Work work, std::function<void()> notify) : work_(std::move(work)), notify_(std::move(notify)) {}

  bool cancelled() const override { return cancelled_; }
  void notify() const override { notify_(); }
  bool finished() const { return finished_; }
  void rethrow() const;  // once it has finished

  void wake();
  void cancel();

  // 0 when the next slice is due.
  double rest_left_ms() const;
  void run_slice();
  // Runs slices, and sleeps through the rests between them.
  void run_to_end();

 private:
  void rest();

  std::mutex slice_mutex_;  // held throughout a slice
  Work work_;
  std::exception_ptr failure_;

  mutable std::mutex rest_mutex_;
  std::condition_variable rest_cut_short_;
  Stopwatch since_slice_;
  double rest_ms_ = 0;
  bool woken_ = false;  // since the last slice began

  std::function<void()> notify_;
  std::atomic<bool> cancelled_ = false;
  std::atomic<bool> finished_ = false;
};

}  // namespace sat::ui
