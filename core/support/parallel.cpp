#include "core/support/parallel.hpp"

#include <atomic>
#include <thread>
#include <vector>

#ifndef SATSCOPE_STD_THREADS
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#endif

namespace sat {
namespace {

#ifdef SATSCOPE_STD_THREADS
// ThreadSanitizer cannot see the synchronisation inside a prebuilt oneTBB.
void run_on_threads(int threads, std::size_t count, FunctionRef<void(std::size_t)> task) {
  std::atomic<std::size_t> next = 0;
  std::vector<std::jthread> workers;
  for (int i = 0; i < threads; ++i)
    workers.emplace_back([&] {
      for (std::size_t index = next++; index < count; index = next++) task(index);
    });
}
#else
void run_on_threads(int threads, std::size_t count, FunctionRef<void(std::size_t)> task) {
  thread_local tbb::task_arena arena;
  if (!arena.is_active() || arena.max_concurrency() != threads) {
    arena.terminate();
    arena.initialize(threads);
  }
  arena.execute([&] { tbb::parallel_for(std::size_t{0}, count, task); });
}
#endif

}  // namespace

int hardware_threads() {
  static const int count = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
  return count;
}

void parallel_for(int threads, std::size_t count, FunctionRef<void(std::size_t)> task) {
  threads = threads > 0 ? std::min(threads, hardware_threads()) : hardware_threads();
  if (threads > 1 && count > 1) {
    run_on_threads(threads, count, task);
    return;
  }
  for (std::size_t index = 0; index < count; ++index) task(index);
}

}  // namespace sat
