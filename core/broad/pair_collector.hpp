// Gathers the pairs that parallel tasks find, in an order that does not depend on the threads.
#pragma once

#include "core/broad/broad_phase.hpp"
#include "core/support/parallel.hpp"

namespace sat::broad {

class PairCollector {
 public:
  // Appends a chunk's pairs and returns how many boxes it tested.
  using Search = FunctionRef<BoxTests(Chunk, PairList&)>;

  // Searches [0, items) in chunks. Appends all that was found to `pairs` and returns the tests made.
  BoxTests collect(std::size_t items, std::size_t chunk_size, int threads, PairList& pairs, Search search);

  std::size_t memory_bytes() const;

 private:
  struct alignas(64) Output {  // a cache line each, or the threads would fight over them
    PairList pairs;
    BoxTests tests;
  };
  std::vector<Output> outputs_;
};

}  // namespace sat::broad
