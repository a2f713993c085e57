// A pool of our own, since a step is dozens of loops of tens of microseconds each. docs/performance.md
// compares it with oneTBB.
#include "core/support/parallel.hpp"

#include <hwy/cache_control.h>

#include <array>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#ifdef __linux__
#include <sched.h>
#endif

namespace sat {
namespace {

constexpr int most_threads = 64;

std::atomic<int> assumed_cores = 0;

int usable_cores() {
#ifdef __linux__
  // A container, or taskset, may allow fewer than the machine has.
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return static_cast<int>(std::thread::hardware_concurrency());
}

// Spins gently, as the core may have a sibling at work, and now and then lets another thread have it.
void wait_a_moment(unsigned& waits) {
  hwy::Pause();
  if (++waits % 512 == 0) std::this_thread::yield();
}

// The calling thread and its workers. Each has a lane of consecutive tasks, so that from one loop to the
// next it meets the same data in its own cache; when done it steals from the far end of the others'.
// Nobody waits for a worker to wake or to sleep, since on a busy machine that can take milliseconds.
class ThreadPool {
 public:
  ~ThreadPool() {
    {
      const std::scoped_lock lock(mutex_);
      lanes_in_use_ = 0;
      closing_ = true;
    }
    wake_.notify_all();
    for (std::thread& worker : workers_) worker.join();
  }

  void run(std::size_t lanes, std::size_t count, FunctionRef<void(std::size_t)> task) {
    if (lanes_in_use_ != lanes) call_workers(lanes);
    task_ = &task;
    unfinished_.store(count, std::memory_order_relaxed);

    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const auto edge = [&](std::size_t i) {
        return static_cast<std::uint32_t>((count * i + lanes - 1) / lanes);
      };
      lanes_[lane].tasks.store({edge(lane), edge(lane + 1)}, std::memory_order_release);
    }
    work(0);
    for (unsigned waits = 0; unfinished_.load(std::memory_order_acquire) > 0;) wait_a_moment(waits);
    if (failed_.exchange(false)) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

  void dismiss() { lanes_in_use_ = 0; }

  static inline thread_local bool inside_task = false;

 private:
  struct alignas(8) Tasks {
    std::uint32_t begin;
    std::uint32_t end;
  };
  struct alignas(64) Lane {
    std::atomic<Tasks> tasks{};
  };

  void call_workers(std::size_t lanes) {
    while (workers_.size() + 1 < lanes)
      workers_.emplace_back([this, lane = workers_.size() + 1] { serve(lane); });
    {
      const std::scoped_lock lock(mutex_);
      lanes_in_use_ = lanes;
    }
    wake_.notify_all();
  }

  static std::optional<std::uint32_t> claim(Lane& lane, bool own) {
    Tasks left = lane.tasks.load(std::memory_order_relaxed);
    while (left.begin < left.end) {
      const Tasks rest = own ? Tasks{left.begin + 1, left.end} : Tasks{left.begin, left.end - 1};
      if (lane.tasks.compare_exchange_weak(left, rest, std::memory_order_acquire))
        return own ? left.begin : rest.end;
    }
    return std::nullopt;
  }

  // Returns whether it found anything to do.
  bool work(std::size_t own_lane) {
    const std::size_t lanes = lanes_in_use_;
    std::size_t done = 0;
    inside_task = true;
    for (std::size_t i = 0; i < lanes; ++i)
      for (; const auto index = claim(lanes_[(own_lane + i) % lanes], i == 0); ++done) {
        try {
          if (!failed_.load(std::memory_order_relaxed)) (*task_)(*index);
        } catch (...) {
          if (!failed_.exchange(true)) failure_ = std::current_exception();
        }
      }
    inside_task = false;
    if (done > 0) unfinished_.fetch_sub(done, std::memory_order_release);
    return done > 0;
  }

  void serve(std::size_t lane) {
    // About 100 microseconds. Steps often follow each other at once, and that is what waking would cost.
    constexpr unsigned waits_before_sleep = 4096;
    for (;;) {
      for (unsigned waits = 0, unneeded = 0; unneeded < waits_before_sleep; wait_a_moment(waits)) {
        unneeded = lane < lanes_in_use_ ? 0 : unneeded + 1;
        if (unneeded == 0 && work(lane)) waits = 0;
      }
      std::unique_lock lock(mutex_);
      wake_.wait(lock, [&] { return closing_ || lane < lanes_in_use_; });
      if (closing_) return;
    }
  }

  std::array<Lane, most_threads> lanes_;
  alignas(64) std::atomic<std::size_t> unfinished_ = 0;
  const FunctionRef<void(std::size_t)>* task_ = nullptr;  // valid for whoever has claimed a task
  alignas(64) std::atomic<std::size_t> lanes_in_use_ = 0;
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
  std::mutex mutex_;  // held to raise lanes_in_use_, so that no worker sleeps through it
  std::condition_variable wake_;
  bool closing_ = false;
  std::vector<std::thread> workers_;  // for lanes 1 and up
};

ThreadPool& own_pool() {
  thread_local ThreadPool pool;
  return pool;
}

thread_local int standby_depth = 0;

}  // namespace

ThreadsOnStandby::ThreadsOnStandby() { ++standby_depth; }

ThreadsOnStandby::~ThreadsOnStandby() {
  if (--standby_depth == 0) own_pool().dismiss();
}

AssumedCores::AssumedCores(int cores) { assumed_cores = cores; }

AssumedCores::~AssumedCores() { assumed_cores = 0; }

int hardware_threads() {
  static const int cores = usable_cores();
  const int assumed = assumed_cores;
  return std::clamp(assumed > 0 ? assumed : cores, 1, most_threads);
}

void parallel_for(int threads, std::size_t count, FunctionRef<void(std::size_t)> task) {
  threads = threads > 0 ? std::min(threads, hardware_threads()) : hardware_threads();
  if (threads == 1 || count <= 1 || ThreadPool::inside_task) {
    for (std::size_t index = 0; index < count; ++index) task(index);
    return;
  }
  const ThreadsOnStandby standby;
  own_pool().run(static_cast<std::size_t>(threads), count, task);
}

}  // namespace sat
