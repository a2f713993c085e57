#include "core/analysis/naming/standard_of_proof.hpp"

#include <algorithm>
#include <map>

namespace sat::naming {
namespace {

// The least shares. They fall short of 1 for ties, for rounding and for a second bug.
struct Standard {
  double precision;
  double coverage;
  double coverage_if_reshaping;
  double refuted;  // at most: a second bug can change a wrong answer, but seldom mends it
};
constexpr Standard to_prove{0.92, 0.9, 0.97, 0.015};
constexpr Standard to_confirm{0.8, 0.5, 0.5, 0.1};
constexpr double coverage_if_peculiar = 0.15;

// Odds of 500 to 1 against chance, beyond what the term's freedom is worth.
constexpr double bits_to_prove = 9;
constexpr std::size_t fewest_episodes = 5;

// By how much a proof meets its standard. Below 0, it fails.
double margin_of(const Proof& proof, const faults::Variant& variant, bool is_proven_elsewhere,
                 bool is_recorded) {
  const Standard standard = is_proven_elsewhere ? to_confirm : to_prove;
  if (proof.evidence.explained == 0) return -2;
  if (!is_proven_elsewhere && !variant.self_evident && proof.bits <= 0) return -1;
  // Such numbers are no accident, and a broad phase that we know nothing of may drop the rest.
  if (proof.exact_phantoms && is_recorded)
    return std::min(proof.precision - to_confirm.precision, proof.coverage - standard.coverage);
  const double coverage = variant.peculiar ? coverage_if_peculiar
                          : proof.reshapes ? standard.coverage_if_reshaping
                                           : standard.coverage;
  // A tie that is broken another way mends a sign as often as not.
  const double refuted = standard.refuted + (proof.aspect == Aspect::sign ? 0.015 : 0);
  return std::min({proof.precision - standard.precision, proof.coverage - coverage, refuted - proof.refuted});
}

// One fault's proofs, from every routine in which it stands.
struct Pool {
  double bits = 0;
  std::size_t episodes = 0;
  bool self_evident = false;
  Aspect aspect = Aspect::phantom;
  const faults::Variant* strongest = nullptr;
  std::set<std::string> variants;

  void add(const faults::Variant& variant, const Proof& proof, bool has_other_routines) {
    if (proof.episodes >= episodes) {
      aspect = proof.aspect;
      strongest = &variant;
    }
    // To stand in this routine and not in another is a choice too.
    const double freedom =
        (variants.insert(variant.values).second ? variant.freedom : 0) + (has_other_routines ? 1 : 0);
    bits += std::max(0.0, proof.bits - freedom);
    episodes += proof.episodes;
    self_evident = self_evident || variant.self_evident;
  }
};

using ByAspect = std::array<std::vector<const Replay*>, aspect_count>;

ByAspect unexplained_in(std::span<const FittedRoutine> routines) {
  ByAspect unexplained;
  for (const FittedRoutine& routine : routines) {
    const faults::Imitation imitation = faults::imitation_of(routine.model);
    for (const Replay& replay : routine.replays) {
      if (!replay.seen().wrong() || replay.seen().excusable) continue;
      if (const auto aspect = aspect_missed(replay, replay.predict(imitation)))
        unexplained[static_cast<std::size_t>(*aspect)].push_back(&replay);
    }
  }
  return unexplained;
}

// Among many mistakes of unknown cause, some will happen to fit. Those that the fault would explain too are
// not of that sort.
double noise_bits(const Pool& pool, const ByAspect& unexplained) {
  const faults::Imitation alone = pool.strongest->alone();
  const auto is_foreign = [&](const Replay* replay) {
    return aspect_missed(*replay, replay->predict(alone)).has_value();
  };
  return 2 *
         std::log2(1 + std::ranges::count_if(unexplained[static_cast<std::size_t>(pool.aspect)], is_foreign));
}

}  // namespace

std::vector<Proof> keep_what_stands(std::span<const Replay> replays, Model& model, bool is_proven_elsewhere,
                                    FunctionRef<void(const Term&, bool)> dropped) {
  // Dropping one term changes what the others rest on, so the weakest goes first and the rest are tried anew.
  while (!model.empty()) {
    std::vector<Proof> proofs;
    std::vector<double> margins;
    for (std::size_t place = 0; place < model.size(); ++place) {
      proofs.push_back(proof_of(replays, model, place));
      margins.push_back(margin_of(proofs.back(), model[place].variant, is_proven_elsewhere,
                                  replays[0].seen().recorded.has_value()));
    }
    const auto weakest = std::ranges::min_element(margins) - margins.begin();
    const auto place = static_cast<std::size_t>(weakest);
    if (margins[place] >= 0) return proofs;
    dropped(model[place], proofs[place].precision >= to_confirm.precision);
    model.erase(model.begin() + weakest);
  }
  return {};
}

std::set<std::string> proven_identities(std::span<const FittedRoutine> routines) {
  std::map<std::string, Pool> pools;
  for (const FittedRoutine& routine : routines)
    for (std::size_t i = 0; i < routine.model.size(); ++i)
      pools[identity_of(routine.model[i])].add(routine.model[i].variant, routine.proofs[i],
                                               routines.size() > 1);
  double most_bits = 0;
  for (const auto& entry : pools) most_bits = std::max(most_bits, entry.second.bits);

  const ByAspect unexplained = unexplained_in(routines);
  std::set<std::string> proven;
  for (const auto& [identity, pool] : pools) {
    const double noise = noise_bits(pool, unexplained);
    const bool is_one_event = pool.episodes < 2 &&
                              (pool.aspect == Aspect::phantom || pool.aspect == Aspect::missed) &&
                              pool.bits < 2 * bits_to_prove;
    // A bigger bug leaves a few odd cases behind, and a check can always ask for more.
    const bool is_too_rare =
        pool.episodes < fewest_episodes && (pools.size() > 1 || !routines[0].replays[0].seen().recorded);
    const double needed = (most_bits > 4 * pool.bits ? 2 : 1) * bits_to_prove + noise;
    if ((pool.bits >= needed && !is_one_event && !is_too_rare) || (pool.self_evident && noise == 0))
      proven.insert(identity);
  }
  return proven;
}

}  // namespace sat::naming
