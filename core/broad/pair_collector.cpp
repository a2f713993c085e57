#include "core/broad/pair_collector.hpp"

#include <atomic>

#include "core/broad/storage.hpp"

namespace sat::broad {

BoxTests PairCollector::collect(std::size_t items, std::size_t chunk_size, int threads, PairList& pairs,
                                Search search) {
  const std::size_t chunks = chunk_count(items, chunk_size);
  if (chunks == 0) return {};
  if (chunks > outputs_.size()) outputs_.resize(chunks + chunks / 8 + 1);
  std::atomic<std::size_t> total = pairs.size();
  parallel_chunks(threads, items, chunk_size, [&](Chunk chunk) {
    if (total > most_pairs) return;
    Output& output = outputs_[chunk.index];
    output.pairs.clear();
    output.tests = search(chunk, output.pairs);
    total += output.pairs.size();
  });
  check_pair_count(total);

  BoxTests tests;
  for (const Output& output : std::span(outputs_).first(chunks)) tests += output.tests;
  const std::size_t found = total - pairs.size();
  if (total > pairs.capacity()) pairs.reserve(total + total / 2 + 64);
  for (const Output& output : std::span(outputs_).first(chunks))
    pairs.insert(pairs.end(), output.pairs.begin(), output.pairs.end());

  // Pairs drift between chunks, so the emptier ones and the spares get room for a typical load too.
  const std::size_t typical = found / chunks + 32;
  for (Output& output : outputs_)
    if (output.pairs.capacity() < typical + typical / 4) output.pairs.reserve(2 * typical);
  return tests;
}

std::size_t PairCollector::memory_bytes() const {
  std::size_t bytes = bytes_held(outputs_);
  for (const Output& output : outputs_) bytes += bytes_held(output.pairs);
  return bytes;
}

}  // namespace sat::broad
