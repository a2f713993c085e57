#include "core/dynamics/pair_finder.hpp"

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

void drop_overridden_pairs(WorldState& state, PieceIndexes& indexes) {
  const double cell_size = cell_size_in_use(state, indexes);
  const auto box_of = [&](Index piece) {
    const PieceIndex& index =
        CurrentIndexes::of_world(state, indexes).of(state.statuses[state.geometry->pieces[piece].body]);
    return index.boxes()[index.proxy_of(piece)];
  };
  std::erase_if(state.pairs, [&](PairKey key) {
    return !state.settings.overrides->keep_pair(box_of(piece_a_of(key)), box_of(piece_b_of(key)), cell_size);
  });
}

}  // namespace

double cell_size_in_use(const WorldState& state, PieceIndexes& indexes) {
  if (state.settings.broad_phase.cell_size) return *state.settings.broad_phase.cell_size;
  if (const auto boxes = indexes.awake(state).boxes(); !boxes.empty()) return auto_cell_size(boxes);
  if (const auto boxes = indexes.sleeping(state).boxes(); !boxes.empty()) return auto_cell_size(boxes);
  return auto_cell_size(indexes.fixed(state).boxes());
}

void PairFinder::run(WorldState& state, PieceIndexes& indexes) {
  PieceIndex& awake = indexes.awake(state);
  const int threads = state.settings.threads;
  state.stats.candidates = awake.broad_phase().find_pairs(awake_pairs_, threads).candidates;
  state.stats.candidates += find_resting_pairs(state, indexes);

  std::size_t total = awake_pairs_.size();
  for (const RestingPairs& part : resting_) total += part.pairs.size();
  resize_for_overwrite(unsorted_, total);
  const std::span<const Index> pieces = awake.pieces();
  auto out = unsorted_.begin();
  for (const ProxyPair pair : awake_pairs_) *out++ = pair_key(pieces[pair.a], pieces[pair.b]);
  for (const RestingPairs& part : resting_) out = std::copy(part.pairs.begin(), part.pairs.end(), out);
  sort_into(state.pairs, threads);
  if (state.settings.overrides->keep_pair != nullptr) drop_overridden_pairs(state, indexes);

  const std::uint64_t moving = pieces.size();
  const std::uint64_t resting =
      indexes.sleeping(state).pieces().size() + indexes.fixed(state).pieces().size();
  state.stats.all_pairs = moving * (moving - 1) / 2 + moving * resting;
}

void PairFinder::RestingPairs::add(const PieceIndex& awake, std::size_t group, const PieceIndex& resting) {
  const std::size_t begin = group * PieceIndex::group_size;
  const std::size_t end = std::min(begin + PieceIndex::group_size, awake.pieces().size());
  if (resting.list_if_few(awake.groups()[group].box, hits)) {
    tested += hits.size() * (end - begin);
    for (const std::uint32_t proxy : hits)
      for (std::size_t i = begin; i < end; ++i)
        if (awake.boxes()[i].overlaps(resting.boxes()[proxy]))
          pairs.push_back(pair_key(awake.pieces()[i], resting.pieces()[proxy]));
    return;
  }
  found.clear();
  tested += resting.broad_phase().query_each(awake.boxes().subspan(begin, end - begin), found).candidates;
  check_pair_count(pairs.size() + found.size());
  for (const ProxyPair hit : found)
    pairs.push_back(pair_key(awake.pieces()[begin + hit.a], resting.pieces()[hit.b]));
}

std::uint64_t PairFinder::find_resting_pairs(const WorldState& state, PieceIndexes& indexes) {
  const PieceIndex& awake = indexes.awake(state);
  const PieceIndex& sleeping = indexes.sleeping(state);
  const PieceIndex& fixed = indexes.fixed(state);
  constexpr std::size_t groups_per_chunk = 8;
  resting_.resize(chunk_count(awake.groups().size(), groups_per_chunk));
  std::atomic<std::size_t> total = awake_pairs_.size();
  parallel_chunks(state.settings.threads, awake.groups().size(), groups_per_chunk, [&](Chunk chunk) {
    if (total > most_pairs) return;
    RestingPairs& part = resting_[chunk.index];
    part.pairs.clear();
    part.pairs.reserve(groups_per_chunk * PieceIndex::group_size / 2);
    part.hits.reserve(16);
    part.found.reserve(PieceIndex::group_size);
    part.tested = 0;
    for (std::size_t group = chunk.begin; group < chunk.end; ++group)
      for (const PieceIndex* resting : {&fixed, &sleeping}) part.add(awake, group, *resting);
    total += part.pairs.size();
  });
  check_pair_count(total);
  std::uint64_t tested = 0;
  for (const RestingPairs& part : resting_) tested += part.tested;
  return tested;
}

// A counting sort by A, then each A's short run by B.
void PairFinder::sort_into(Buffer<PairKey>& sorted, int threads) {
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

  parallel_chunks(threads, run_ends_.size(), 4096, [&](Chunk chunk) {
    Index begin = chunk.begin == 0 ? 0 : run_ends_[chunk.begin - 1];
    for (std::size_t run = chunk.begin; run < chunk.end; begin = run_ends_[run++])
      if (run_ends_[run] > begin + 1) sort_run(std::span(sorted).subspan(begin, run_ends_[run] - begin));
  });
}

}  // namespace sat
