#include "core/support/parallel.hpp"

#include <algorithm>
#include <atomic>

#if defined(SATSCOPE_STD_THREADS)
#include <future>
#include <thread>
#include <vector>
#elif defined(_OPENMP)
#include <omp.h>

#include <exception>
#elif !defined(__EMSCRIPTEN__)
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <optional>
#endif

namespace sat {
namespace {

using Task = FunctionRef<void(std::size_t)>;

#if defined(SATSCOPE_STD_THREADS)
// ThreadSanitizer cannot see the synchronisation inside a prebuilt oneTBB, and so gets new threads for each
// loop. That is slow, but shows any race between two tasks.
int usable_cores() { return static_cast<int>(std::thread::hardware_concurrency()); }

void allow_threads(int /*threads*/) {}

void share_out(int threads, std::size_t count, Task task) {
  const auto stride = static_cast<std::size_t>(threads);
  std::vector<std::future<void>> shares;
  for (std::size_t first = 0; first < std::min(stride, count); ++first)
    shares.push_back(std::async(std::launch::async, [=] {
      for (std::size_t index = first; index < count; index += stride) task(index);
    }));
  for (std::future<void>& share : shares) share.get();
}
#elif defined(_OPENMP)
// For Windows, where OpenMP comes with the compiler and links statically.
int usable_cores() { return omp_get_num_procs(); }

void allow_threads(int /*threads*/) {}

void share_out(int threads, std::size_t count, Task task) {
  std::exception_ptr failure;  // none may leave the loop
#pragma omp parallel for schedule(dynamic) num_threads(threads)
  for (std::size_t index = 0; index < count; ++index) {
    try {
      task(index);
    } catch (...) {
#pragma omp critical
      failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}
#elif defined(__EMSCRIPTEN__)
// A page has threads only if its server sends special headers.
int usable_cores() { return 1; }

void allow_threads(int /*threads*/) {}

void share_out(int /*threads*/, std::size_t count, Task task) {
  for (std::size_t index = 0; index < count; ++index) task(index);
}
#else
// Heeds the process's affinity.
int usable_cores() { return tbb::this_task_arena::max_concurrency(); }

// 0 for oneTBB's own limit, which is the number of cores.
void allow_threads(int threads) {
  static std::optional<tbb::global_control> limit;
  limit.reset();
  if (threads > 0) limit.emplace(tbb::global_control::max_allowed_parallelism, threads);
}

void share_out(int threads, std::size_t count, Task task) {
  // One for each calling thread, so that the simulation never waits for a place beside a background job.
  thread_local std::optional<tbb::task_arena> arena;
  if (!arena || arena->max_concurrency() != threads) arena.emplace(threads);
  arena->execute([&] { tbb::parallel_for(std::size_t{0}, count, task); });
}
#endif

std::atomic<int> assumed_cores = 0;

// A loop within a task runs in place. A thread that waited for it might take up another task meanwhile, and
// tasks keep their scratch memory by thread.
thread_local bool inside_task = false;

struct InsideTask {
  InsideTask() { inside_task = true; }
  ~InsideTask() { inside_task = false; }
};

}  // namespace

AssumedCores::AssumedCores(int cores) { allow_threads(assumed_cores = cores); }

AssumedCores::~AssumedCores() { allow_threads(assumed_cores = 0); }

int hardware_threads() {
  constexpr int most_threads = 64;  // the solver has no more regions than this
  static const int cores = usable_cores();
  const int assumed = assumed_cores;
  return std::clamp(assumed > 0 ? assumed : cores, 1, most_threads);
}

void parallel_for(int threads, std::size_t count, Task task) {
  threads = threads > 0 ? std::min(threads, hardware_threads()) : hardware_threads();
  if (threads == 1 || count <= 1 || inside_task) {
    for (std::size_t index = 0; index < count; ++index) task(index);
    return;
  }
  share_out(threads, count, [&](std::size_t index) {
    const InsideTask inside;
    task(index);
  });
}

}  // namespace sat
