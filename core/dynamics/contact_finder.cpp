#include "core/dynamics/contact_finder.hpp"

#include "core/dynamics/overridden_step.hpp"
#include "core/dynamics/tangles.hpp"
#include "core/support/parallel.hpp"

namespace sat {
namespace {

constexpr std::size_t pairs_per_chunk = 256;

std::span<const PairKey> chunk_of(std::span<const PairKey> pairs, std::size_t index) {
  const std::span<const PairKey> rest = pairs.subspan(index * pairs_per_chunk);
  return rest.first(std::min(rest.size(), pairs_per_chunk));
}

}  // namespace

void ContactFinder::run(WorldState& state, PieceIndexes& indexes) {
  const CurrentIndexes current = CurrentIndexes::of_world(state, indexes);
  const std::size_t chunks = chunk_count(state.pairs.size(), pairs_per_chunk);
  resize_for_overwrite(found_, state.pairs.size());
  tallies_.resize(chunks + chunk_count(state.surplus_pairs.size(), pairs_per_chunk));
  parallel_for(state.settings.threads, tallies_.size(), [&](std::size_t i) {
    std::array<Contact, pairs_per_chunk> discarded;
    tallies_[i] =
        i < chunks
            ? collide_pairs(state, current, chunk_of(state.pairs, i), &found_[i * pairs_per_chunk])
            : collide_pairs(state, current, chunk_of(state.surplus_pairs, i - chunks), discarded.data());
  });

  ContactTally total;
  for (const ContactTally& tally : tallies_) {
    total.contacts += tally.contacts;
    total.colliding += tally.colliding;
    total.box_overlaps += tally.box_overlaps;
    total.approximated += tally.approximated;
    total.any_tangled = total.any_tangled || tally.any_tangled;
  }
  tallies_.resize(chunks);
  join_chunks(state);
  if (total.any_tangled) ease_tangles(state);

  if (!state.settings.overrides->every_obstacle) {
    drop_contacts_after_first_hit(state);
    total.contacts = state.contacts.size();
    total.colliding = static_cast<std::size_t>(std::ranges::count_if(
        state.contacts, [&](const Contact& contact) { return state.is_colliding(contact); }));
  }

  state.stats.box_overlaps = total.box_overlaps + state.resting_contacts.size();
  state.stats.resting_pairs = state.resting_contacts.size();
  state.stats.resting_contacts = state.resting_collisions;
  state.stats.approximated = total.approximated;
  state.stats.contacts = total.colliding + state.resting_collisions;
  state.stats.speculative = total.contacts + state.resting_contacts.size() - state.stats.contacts;
}

void ContactFinder::join_chunks(WorldState& state) {
  starts_.assign(1, 0);
  for (const ContactTally& tally : tallies_) starts_.push_back(starts_.back() + tally.contacts);
  // In stacks every pair is a contact, and there is no gap to close.
  if (starts_.back() == found_.size()) return state.contacts.swap(found_);
  resize_for_overwrite(state.contacts, starts_.back());
  // A shorter copy is over before a second thread could help.
  parallel_for(starts_.back() > 2048 ? state.settings.threads : 1, tallies_.size(), [&](std::size_t i) {
    std::copy_n(&found_[i * pairs_per_chunk], tallies_[i].contacts, state.contacts.data() + starts_[i]);
  });
}

void ContactFinder::ease_tangles(WorldState& state) const {
  parallel_for(state.settings.threads, tallies_.size(), [&](std::size_t chunk) {
    if (!tallies_[chunk].any_tangled) return;
    for (std::size_t i = starts_[chunk]; i < starts_[chunk + 1]; ++i)
      if (may_be_tangled(state.contacts[i], state.settings)) ease_tangle(state.contacts, i, state.settings);
  });
}

void visit_surplus_contacts(const WorldState& state, const CurrentIndexes& indexes,
                            FunctionRef<void(const Contact&)> visit) {
  std::array<Contact, pairs_per_chunk> found;
  for (std::size_t i = 0; i < chunk_count(state.surplus_pairs.size(), pairs_per_chunk); ++i) {
    const ContactTally tally = collide_pairs(state, indexes, chunk_of(state.surplus_pairs, i), found.data());
    for (const Contact& contact : std::span(found).first(tally.contacts)) visit(contact);
  }
}

}  // namespace sat
