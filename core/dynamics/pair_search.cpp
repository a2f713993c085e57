#include "core/dynamics/pair_search.hpp"

#include <atomic>
#include <utility>

#include "core/support/parallel.hpp"

namespace sat {
namespace {

// Nearly all runs are of one to four keys.
void sort_run(std::span<PairKey> run) {
  if (run.size() > 16) {
    std::sort(run.begin(), run.end());
    return;
  }
  for (std::size_t i = 1; i < run.size(); ++i) {
    PairKey largest = run[i];
    for (std::size_t j = 0; j < i; ++j) {
      const PairKey here = run[j];
      run[j] = std::min(here, largest);
      largest = std::max(here, largest);
    }
    run[i] = largest;
  }
}

}  // namespace

std::uint64_t PairSearch::run(const PieceIndex& moving, Indexes others, int threads, Buffer<PairKey>& pairs) {
  std::uint64_t tested = moving.broad_phase().find_pairs(inner_pairs_, threads).candidates;
  tested += find_outer_pairs(moving, others, threads);

  std::size_t total = inner_pairs_.size();
  for (const OuterPairs& part : outer_) total += part.pairs.size();
  resize_for_overwrite(unsorted_, total);
  const std::span<const Index> pieces = moving.pieces();
  auto out = unsorted_.begin();
  for (const ProxyPair pair : inner_pairs_) *out++ = pair_key(pieces[pair.a], pieces[pair.b]);
  for (const OuterPairs& part : outer_) out = std::copy(part.pairs.begin(), part.pairs.end(), out);
  sort_into(pairs, threads);
  return tested;
}

void PairSearch::OuterPairs::add(const PieceIndex& moving, std::size_t group, const PieceIndex& other) {
  const std::size_t begin = group * PieceIndex::group_size;
  const std::size_t end = std::min(begin + PieceIndex::group_size, moving.pieces().size());
  if (other.list_if_few(moving.groups()[group].box, hits)) {
    tested += hits.size() * (end - begin);
    for (const std::uint32_t proxy : hits)
      for (std::size_t i = begin; i < end; ++i)
        if (moving.boxes()[i].overlaps(other.boxes()[proxy]))
          pairs.push_back(pair_key(moving.pieces()[i], other.pieces()[proxy]));
    return;
  }
  found.clear();
  tested += other.broad_phase().query_each(moving.boxes().subspan(begin, end - begin), found).candidates;
  check_pair_count(pairs.size() + found.size());
  for (const ProxyPair hit : found)
    pairs.push_back(pair_key(moving.pieces()[begin + hit.a], other.pieces()[hit.b]));
}

std::uint64_t PairSearch::find_outer_pairs(const PieceIndex& moving, Indexes others, int threads) {
  constexpr std::size_t groups_per_chunk = 8;
  outer_.resize(chunk_count(moving.groups().size(), groups_per_chunk));
  std::atomic<std::size_t> total = inner_pairs_.size();
  parallel_chunks(threads, moving.groups().size(), groups_per_chunk, [&](Chunk chunk) {
    if (total > most_pairs) return;
    OuterPairs& part = outer_[chunk.index];
    part.pairs.clear();
    part.pairs.reserve(groups_per_chunk * PieceIndex::group_size / 2);
    part.hits.reserve(16);
    part.found.reserve(PieceIndex::group_size);
    part.tested = 0;
    for (std::size_t group = chunk.begin; group < chunk.end; ++group)
      for (const PieceIndex* other : others) part.add(moving, group, *other);
    total += part.pairs.size();
  });
  check_pair_count(total);
  std::uint64_t tested = 0;
  for (const OuterPairs& part : outer_) tested += part.tested;
  return tested;
}

// A counting sort by A, then each A's short run by B.
void PairSearch::sort_into(Buffer<PairKey>& sorted, int threads) {
  resize_for_overwrite(sorted, unsorted_.size());
  if (unsorted_.empty()) return;
  Index first = no_index;
  Index last = 0;
  for (const PairKey key : unsorted_) {
    first = std::min(first, piece_a_of(key));
    last = std::max(last, piece_a_of(key));
  }
  resize_for_overwrite(run_ends_, last - first + 1);
  std::fill(run_ends_.begin(), run_ends_.end(), 0);
  for (const PairKey key : unsorted_) ++run_ends_[piece_a_of(key) - first];
  Index start = 0;
  for (Index& count : run_ends_) start += std::exchange(count, start);
  for (const PairKey key : unsorted_) sorted[run_ends_[piece_a_of(key) - first]++] = key;

  parallel_chunks(threads, run_ends_.size(), 512, [&](Chunk chunk) {
    Index begin = chunk.begin == 0 ? 0 : run_ends_[chunk.begin - 1];
    for (std::size_t run = chunk.begin; run < chunk.end; begin = run_ends_[run++])
      if (run_ends_[run] > begin + 1) sort_run(std::span(sorted).subspan(begin, run_ends_[run] - begin));
  });
}

}  // namespace sat
