// Arrays that are refilled every step without allocating.
#pragma once

#include <cstddef>
#include <vector>

#include "core/support/buffer.hpp"

namespace sat::broad {

// resize() that leaves headroom, so that a size which wavers from step to step settles.
template <class T>
void resize_with_headroom(std::vector<T>& items, std::size_t size) {
  if (size > items.capacity()) items.reserve(size + size / 4 + 16);
  items.resize(size);
}

// For scratch space: never shrinks, so nothing is zeroed twice.
template <class T>
void grow_to(std::vector<T>& items, std::size_t size) {
  if (size > items.size()) resize_with_headroom(items, size);
}

}  // namespace sat::broad
