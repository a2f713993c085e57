#include "core/support/parallel.hpp"

#include <hwy/cache_control.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <exception>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#ifndef SATSCOPE_STD_THREADS
#include <tbb/task_arena.h>
#include <tbb/task_group.h>
#endif

namespace sat {
namespace {

constexpr int most_threads = 64;

// Where the helpers' threads come from.
#ifdef SATSCOPE_STD_THREADS
// ThreadSanitizer cannot see the synchronisation inside a prebuilt oneTBB.
class HelperThreads {
 public:
  template <class Work>
  void start(std::size_t lane, const Work& work) {
    threads_[lane] = std::jthread(work);
  }

 private:
  std::array<std::jthread, most_threads> threads_;
};
#else
class HelperThreads {
 public:
  ~HelperThreads() {
    if (arena_.is_active()) arena_.execute([&] { group_.wait(); });
  }

  template <class Work>
  void start(std::size_t /*lane*/, const Work& work) {
    arena_.execute([&] { group_.run(work); });
  }

 private:
  tbb::task_arena arena_;
  tbb::task_group group_;
};
#endif

// Spins gently, as the core may have a sibling at work, and now and then lets another thread have it.
void wait_a_moment(unsigned& waits) {
  hwy::Pause();
  if (++waits % 512 == 0) std::this_thread::yield();
}

// The calling thread and its helpers. Each has a lane of consecutive tasks, so that from one loop to the
// next it meets the same data in its own cache; when done it takes from the far end of the others'.
// Nobody waits for a helper to come or to go, since on a busy machine that can take milliseconds.
class Crew {
 public:
  ~Crew() { dismiss(); }

  void run(std::size_t lanes, std::size_t count, FunctionRef<void(std::size_t)> task) {
    if (lanes_in_use_ != lanes) lanes_in_use_ = lanes;
    for (std::size_t lane = 1; lane < lanes; ++lane) {
      if (lanes_[lane].has_helper) continue;
      lanes_[lane].has_helper = true;
      helpers_.start(lane, [this, lane] { help(lane); });
    }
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
    std::atomic<bool> has_helper = false;
  };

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

  void help(std::size_t lane) {
    for (unsigned waits = 0; lane < lanes_in_use_;) {
      if (work(lane)) waits = 0;
      wait_a_moment(waits);
    }
    lanes_[lane].has_helper = false;
  }

  std::array<Lane, most_threads> lanes_;
  alignas(64) std::atomic<std::size_t> unfinished_ = 0;
  const FunctionRef<void(std::size_t)>* task_ = nullptr;  // valid for whoever has claimed a task
  alignas(64) std::atomic<std::size_t> lanes_in_use_ = 0;
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
  HelperThreads helpers_;  // last, so that they have gone before the rest does
};

Crew& own_crew() {
  thread_local Crew crew;
  return crew;
}

thread_local int standby_depth = 0;

}  // namespace

ThreadsOnStandby::ThreadsOnStandby() { ++standby_depth; }

ThreadsOnStandby::~ThreadsOnStandby() {
  if (--standby_depth == 0) own_crew().dismiss();
}

int hardware_threads() {
#ifdef SATSCOPE_STD_THREADS
  static const auto cores = static_cast<int>(std::thread::hardware_concurrency());
#else
  static const int cores = tbb::this_task_arena::max_concurrency();  // heeds the process's affinity
#endif
  return std::clamp(cores, 1, most_threads);
}

void parallel_for(int threads, std::size_t count, FunctionRef<void(std::size_t)> task) {
  threads = threads > 0 ? std::min(threads, hardware_threads()) : hardware_threads();
  if (threads == 1 || count <= 1 || Crew::inside_task) {
    for (std::size_t index = 0; index < count; ++index) task(index);
    return;
  }
  const ThreadsOnStandby standby;
  own_crew().run(static_cast<std::size_t>(threads), count, task);
}

}  // namespace sat
