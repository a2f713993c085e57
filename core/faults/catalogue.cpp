#include "core/faults/catalogue.hpp"

#include <stdexcept>

#include "core/faults/entries/entry.hpp"

namespace sat::faults {
namespace {

PairOverrides pair_test_of(const Imitation& imitation) {
  PairOverrides test = static_cast<const PairOverrides&>(imitation);
  if (imitation.misreads.empty()) return test;
  test.place = [misreads = imitation.misreads](PlacedShape& a, PlacedShape& b) {
    const Observation bare{{a, b}};
    Query query = bare.query;
    for (const auto& misread : misreads) misread(query, bare);
    a = std::move(query.a);
    b = std::move(query.b);
  };
  return test;
}

struct Catalogue {
  std::vector<Entry> entries;
  std::vector<PairOverrides> pair_tests;  // one for each entry, used if it has a model of the pair test
  std::vector<std::string_view> names;
  std::vector<Fault> faults;

  Catalogue() {
    for (const auto group : {axis_faults, overlap_faults, normal_faults, shape_faults, tolerance_faults,
                             placement_faults, broad_phase_faults, response_faults, collider_faults,
                             shortcut_faults, cast_faults, movement_faults})
      for (Entry& entry : group()) entries.push_back(std::move(entry));
    pair_tests.resize(entries.size());
    for (std::size_t i = 0; i < entries.size(); ++i) {
      Entry& entry = entries[i];
      names.push_back(entry.name);
      faults.push_back(static_cast<Fault>(i));
      // Other faults have movers only so that they can be recognised.
      const bool is_felt = entry.site == Site::mover || entry.symptom;
      if (is_felt && !entry.character.mover && !entry.movers.empty())
        entry.character.mover = entry.movers[0].move;
      if (entry.character.mover || entry.character.response != mover::Response::stop)
        entry.step.character = &entry.character;
      if (entry.site != Site::pair_test && entry.site != Site::placement) continue;
      pair_tests[i] = pair_test_of(demonstration_of(entry));
      entry.step.pair_test = &pair_tests[i];
      // Mending the normal at a seam, or an exact sweep, would hide the mistake.
      entry.step.mend_seams = entry.step.continuous = false;
    }
  }
};

// Settings point into it, from any thread and until the very end, so it is never destroyed.
const Catalogue& catalogue() {
  static const Catalogue& only = *new Catalogue;
  return only;
}

}  // namespace

std::span<const Fault> all() { return catalogue().faults; }

const Entry& entry(Fault fault) { return catalogue().entries.at(static_cast<std::size_t>(fault)); }

Fault named(std::string_view name) {
  if (const std::optional<Fault> fault = from_name<Fault>(name)) return *fault;
  throw std::out_of_range("there is no fault named " + std::string(name));
}

bool acts_on_pair_test(Fault fault) { return pair_overrides(fault) != nullptr; }

const StepOverrides* step_overrides(std::optional<Fault> fault) {
  return fault ? &entry(*fault).step : &no_overrides;
}

const PairOverrides* pair_overrides(std::optional<Fault> fault) { return step_overrides(fault)->pair_test; }

bool acts_on_character(Fault fault) { return entry(fault).step.character != nullptr; }

std::optional<Fault> active_in(const Settings& settings) {
  for (const Fault fault : all())
    if (step_overrides(fault) == settings.overrides) return fault;
  return std::nullopt;
}

std::optional<Fault> active_in(const PairOptions& options) {
  for (const Fault fault : all())
    if (options.overrides != nullptr && pair_overrides(fault) == options.overrides) return fault;
  return std::nullopt;
}

}  // namespace sat::faults

namespace sat {

std::span<const std::string_view> names_of(Fault /*fault*/) { return faults::catalogue().names; }

}  // namespace sat
