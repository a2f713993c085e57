// The engine's one seam to threads, which are oneTBB's.
#pragma once

#include <algorithm>
#include <cstddef>

#include "core/support/function_ref.hpp"

namespace sat {

// Calls task(0) .. task(count - 1) on up to `threads` threads (0: one a core), and waits for them.
// Split work by its size, never by the thread count, and give each task its own output: results
// then do not depend on the threads.
void parallel_for(int threads, std::size_t count, FunctionRef<void(std::size_t)> task);

// The cores that this process may use. No loop takes more threads, whatever it asks for.
int hardware_threads();

// While one lives, hardware_threads() is `cores`. It lets a test on a small machine share work out as a
// large one would.
class AssumedCores {
 public:
  explicit AssumedCores(int cores);
  ~AssumedCores();
  AssumedCores(const AssumedCores&) = delete;
  AssumedCores& operator=(const AssumedCores&) = delete;
};

struct Chunk {
  std::size_t index;
  std::size_t begin;
  std::size_t end;
};

constexpr std::size_t chunk_count(std::size_t items, std::size_t chunk_size) {
  return (items + chunk_size - 1) / chunk_size;
}

// parallel_for over [0, items) in runs of `chunk_size`.
// Choose it so that a run takes some microseconds: far longer than handing it to a thread.
inline void parallel_chunks(int threads, std::size_t items, std::size_t chunk_size,
                            FunctionRef<void(Chunk)> task) {
  parallel_for(threads, chunk_count(items, chunk_size), [&](std::size_t index) {
    task({index, index * chunk_size, std::min(items, (index + 1) * chunk_size)});
  });
}

}  // namespace sat
