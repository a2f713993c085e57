// Memory that a step fills anew each time, without allocating once it is warm.
#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>
#include <vector>

namespace sat {

// Leaves new elements uninitialised: resizing is then free, and pages never written are never resident.
template <class T>
struct UninitialisedAllocator : std::allocator<T> {
  static_assert(std::is_trivially_copyable_v<T>);

  UninitialisedAllocator() = default;
  template <class U>
  UninitialisedAllocator(const UninitialisedAllocator<U>&) {}

  void construct(T*) {}
  void construct(T* place, const T& value) { std::construct_at(place, value); }
};

template <class T>
using Buffer = std::vector<T, UninitialisedAllocator<T>>;

// Resizes, discarding the contents. Growth leaves room, as the next step's size will be about the same.
template <class T>
void resize_for_overwrite(Buffer<T>& buffer, std::size_t size) {
  if (size > buffer.capacity()) {
    buffer = Buffer<T>();
    buffer.reserve(size + size / 2 + 16);
  }
  buffer.resize(size);
}

template <class... Vectors>
std::size_t bytes_held(const Vectors&... vectors) {
  return ((vectors.capacity() * sizeof(typename Vectors::value_type)) + ...);
}

}  // namespace sat
