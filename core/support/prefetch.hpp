#pragma once

#include <cstddef>

namespace sat {

// Starts loading an object that will be read soon. In a large world most of a step is spent waiting
// for memory, and the processor cannot guess the next pair.
template <class T>
inline void prefetch(const T& object) {
  for (std::size_t offset = 0; offset < sizeof(T); offset += 64)
    __builtin_prefetch(reinterpret_cast<const char*>(&object) + offset);
}

}  // namespace sat
