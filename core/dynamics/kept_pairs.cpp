#include "core/dynamics/kept_pairs.hpp"

#include <numeric>
#include <utility>

#include "core/support/parallel.hpp"

namespace sat {
namespace {

// How much fatter a box is on each side, as a share of its piece's reach.
constexpr double fatness = 0.2;

// Judged by a sample. Most pieces must stay in their fat boxes for several steps.
bool is_calm(const WorldState& state, const PieceIndex& awake) {
  constexpr std::size_t samples = 64;
  std::size_t hasty = 0;
  for (std::size_t i = 0; i < samples; ++i) {
    const Piece& piece = state.geometry->pieces[awake.pieces()[i * awake.pieces().size() / samples]];
    const Twist& move = state.moves[piece.body];
    const double travel =
        std::max(std::abs(move.linear.x), std::abs(move.linear.y)) + std::abs(move.angular) * piece.reach;
    hasty += travel > fatness / 4 * piece.reach ? 1 : 0;
  }
  return hasty <= samples / 8;
}

bool is_worth_keeping(const WorldState& state, const PieceIndex& awake) {
  // A small world's search costs next to nothing. Brute force is there to show what testing all pairs costs.
  constexpr std::size_t least_pieces = 1024;
  // In a crowd, fat boxes could make more pairs than there is room for.
  const bool sparse = state.surplus_pairs.empty() && state.pairs.size() < 16 * awake.pieces().size();
  return awake.pieces().size() >= least_pieces && sparse &&
         state.settings.broad_phase.kind != BroadPhaseKind::brute && is_calm(state, awake);
}

// Copies each chunk's first few items, of which `counts` has the number, to the front.
template <class T>
void close_up(Buffer<T>& items, std::span<const std::size_t> counts, std::size_t chunk_size) {
  std::size_t size = 0;
  for (std::size_t chunk = 0; chunk < counts.size(); size += counts[chunk++])
    if (size < chunk * chunk_size) std::copy_n(&items[chunk * chunk_size], counts[chunk], &items[size]);
  items.resize(size);
}

}  // namespace

std::optional<std::uint64_t> KeptPairs::find(WorldState& state, const CurrentIndexes& indexes,
                                             std::uint64_t revision, PairSearch& search) try {
  // While bodies come and go, or fall asleep, a list would not outlive the step.
  const bool steady = std::exchange(last_revision_, revision) == revision;
  if (!steady || !is_worth_keeping(state, indexes.awake)) return std::nullopt;

  const bool usable = kept_revision_ == revision;
  if (usable) list_strays(indexes.awake, state.settings.threads);
  strays_since_renewal_ += proxies_.size();
  std::uint64_t tested = 0;
  // Renew once the strays have cost as much as that does.
  if (!usable || 2 * strays_since_renewal_ > indexes.awake.pieces().size()) {
    kept_revision_ = 0;
    tested += renew(state, indexes, search);
    kept_revision_ = revision;
  }
  tested += pair_strays(state, indexes, search);
  sift(state);
  check_pair_count(state.pairs.size());
  return tested + keys_.size();
} catch (const TooManyPairs&) {
  return std::nullopt;  // the limit is on the true boxes' pairs, which a full search will count
}

std::uint64_t KeptPairs::renew(const WorldState& state, const CurrentIndexes& indexes, PairSearch& search) {
  const int threads = state.settings.threads;
  resize_for_overwrite(proxies_, indexes.awake.pieces().size());
  std::iota(proxies_.begin(), proxies_.end(), 0U);
  fat_.select(state, indexes.awake, proxies_, fatness);
  proxies_.clear();
  strays_since_renewal_ = 0;
  const std::uint64_t tested = search.run(fat_, {&indexes.fixed, &indexes.sleeping}, threads, keys_);
  resize_for_overwrite(boxes_, keys_.size());
  parallel_chunks(threads, keys_.size(), 2048, [&](Chunk chunk) {
    for (std::size_t i = chunk.begin; i < chunk.end; ++i)
      boxes_[i] = {&indexes.box_of(state, piece_a_of(keys_[i])),
                   &indexes.box_of(state, piece_b_of(keys_[i]))};
  });
  return tested;
}

void KeptPairs::list_strays(const PieceIndex& awake, int threads) {
  constexpr std::size_t chunk_size = 1024;
  resize_for_overwrite(proxies_, awake.boxes().size());
  counts_.resize(chunk_count(proxies_.size(), chunk_size));
  parallel_chunks(threads, proxies_.size(), chunk_size, [&](Chunk chunk) {
    std::size_t end = chunk.begin;
    for (std::size_t i = chunk.begin; i < chunk.end; ++i)
      if (!fat_.boxes()[i].contains(awake.boxes()[i])) proxies_[end++] = static_cast<std::uint32_t>(i);
    counts_[chunk.index] = end - chunk.begin;
  });
  close_up(proxies_, counts_, chunk_size);
}

// The fat boxes hold all the other pieces, so they tell what a stray may have met.
std::uint64_t KeptPairs::pair_strays(const WorldState& state, const CurrentIndexes& indexes,
                                     PairSearch& search) {
  stray_keys_.clear();
  if (proxies_.empty()) return 0;
  strays_.select(state, indexes.awake, proxies_, 0);
  const std::uint64_t tested =
      search.run(strays_, {&fat_, &indexes.fixed, &indexes.sleeping}, state.settings.threads, stray_keys_);
  std::erase_if(stray_keys_, [&](PairKey key) {
    return piece_a_of(key) == piece_b_of(key) ||
           !indexes.box_of(state, piece_a_of(key)).overlaps(indexes.box_of(state, piece_b_of(key)));
  });
  stray_keys_.erase(std::unique(stray_keys_.begin(), stray_keys_.end()), stray_keys_.end());
  return tested;
}

void KeptPairs::sift(WorldState& state) {
  constexpr std::size_t chunk_size = 2048;
  resize_for_overwrite(sifted_, keys_.size());
  counts_.resize(chunk_count(keys_.size(), chunk_size));
  parallel_chunks(state.settings.threads, keys_.size(), chunk_size, [&](Chunk chunk) {
    std::size_t end = chunk.begin;
    for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
      sifted_[end] = keys_[i];
      end += std::size_t{boxes_[i].a->overlaps(*boxes_[i].b)};
    }
    counts_[chunk.index] = end - chunk.begin;
  });
  close_up(sifted_, counts_, chunk_size);
  if (stray_keys_.empty()) return state.pairs.swap(sifted_);
  resize_for_overwrite(state.pairs, sifted_.size() + stray_keys_.size());
  state.pairs.erase(std::ranges::set_union(sifted_, stray_keys_, state.pairs.begin()).out, state.pairs.end());
}

}  // namespace sat
