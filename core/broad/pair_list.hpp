// What a broad phase finds. Boxes in one place make pairs by the square of their number, and a few
// thousand would fill any memory, so a list of pairs has a limit.
#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace sat {

// Positions in the lists last given to BroadPhase::update(), in either order.
struct ProxyPair {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  auto operator<=>(const ProxyPair&) const = default;
};

inline constexpr std::size_t most_pairs = 8'000'000;

struct TooManyPairs : std::length_error {
  TooManyPairs()
      : std::length_error("more pairs of shapes have overlapping boxes than the limit of " +
                          std::to_string(most_pairs) + "; are many bodies in one place?") {}
};

inline void check_pair_count(std::size_t count) {
  if (count > most_pairs) throw TooManyPairs();
}

// Stops a search in the middle, at no cost to its inner loop.
template <class T>
struct PairAllocator : std::allocator<T> {
  PairAllocator() = default;
  template <class U>
  PairAllocator(const PairAllocator<U>&) {}

  T* allocate(std::size_t capacity) {
    check_pair_count(capacity / 3);  // no list reserves three times what it holds
    return std::allocator<T>::allocate(capacity);
  }
};

using PairList = std::vector<ProxyPair, PairAllocator<ProxyPair>>;

}  // namespace sat
