#pragma once

#include <atomic>
#include <functional>
#include <mutex>

namespace sat::ui {

// The wish for another frame though nothing was touched. An idle window draws none.
class Redraw {
 public:
  // May be called from any thread.
  void request() {
    if (requested_.exchange(true)) return;
    const std::scoped_lock lock(mutex_);
    if (wake_) wake_();
  }

  // For the window. `wake` ends its wait for events.
  bool requested() const { return requested_; }
  bool take() { return requested_.exchange(false); }
  void set_wake(std::function<void()> wake) {
    const std::scoped_lock lock(mutex_);
    wake_ = std::move(wake);
  }

 private:
  std::atomic<bool> requested_ = true;
  std::mutex mutex_;
  std::function<void()> wake_;
};

}  // namespace sat::ui
