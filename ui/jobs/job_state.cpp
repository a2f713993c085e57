#include "ui/jobs/job_state.hpp"

#include <algorithm>

namespace sat::ui {

void JobState::rethrow() const {
  if (failure_) std::rethrow_exception(failure_);
}

void JobState::wake() {
  const std::scoped_lock lock(rest_mutex_);
  woken_ = true;
  rest_cut_short_.notify_all();
}

void JobState::cancel() {
  cancelled_ = true;
  wake();
}

double JobState::rest_left_ms() const {
  const std::scoped_lock lock(rest_mutex_);
  return woken_ ? 0 : std::max(rest_ms_ - since_slice_.elapsed_ms(), 0.0);
}

void JobState::run_slice() {
  const std::scoped_lock slice(slice_mutex_);
  if (finished_) return;
  {
    const std::scoped_lock lock(rest_mutex_);
    woken_ = false;
  }
  Next next = Next::finish();
  try {
    if (!cancelled_) next = work_(*this);
  } catch (...) {
    failure_ = std::current_exception();
  }
  if (next.finished) {
    work_ = nullptr;  // frees its copy of a world here, where that holds up no one
    finished_ = true;
    wake();
    notify();
    return;
  }
  const std::scoped_lock lock(rest_mutex_);
  since_slice_ = {};
  rest_ms_ = next.rest_ms;
}

void JobState::rest() {
  std::unique_lock lock(rest_mutex_);
  const auto woken = [this] { return woken_ || finished_; };
  const double left = rest_ms_ - since_slice_.elapsed_ms();
  if (left == forever_ms) {
    rest_cut_short_.wait(lock, woken);
  } else if (left > 0) {
    rest_cut_short_.wait_for(lock, std::chrono::duration<double, std::milli>(left), woken);
  }
}

void JobState::run_to_end() {
  while (!finished_) {
    rest();
    run_slice();
  }
}

}  // namespace sat::ui
