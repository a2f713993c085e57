// The classic mistakes. Each can be switched on in our engine, and recognised in someone else's.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "core/dynamics/settings.hpp"
#include "core/narrow/pair/pair_test.hpp"
#include "core/support/names.hpp"

namespace sat {

// A place in the catalogue, whose order is only that of listings. Files and flags hold the name.
enum class Fault : std::uint8_t {};
std::span<const std::string_view> names_of(Fault);

}  // namespace sat

namespace sat::faults {

struct Entry;  // entries/entry.hpp

std::span<const Fault> all();
const Entry& entry(Fault fault);
// For a name in the source. Throws std::out_of_range if there is no such fault.
Fault named(std::string_view name);

// Whether it changes test_pair's answer, as opposed to another stage of the step.
bool acts_on_pair_test(Fault fault);

// What the engine is given. None for no fault, and for the pair test, none for a fault that acts elsewhere.
const StepOverrides* step_overrides(std::optional<Fault> fault);
const PairOverrides* pair_overrides(std::optional<Fault> fault);

bool acts_on_character(Fault fault);

inline void switch_on(Settings& settings, std::optional<Fault> fault) {
  settings.overrides = step_overrides(fault);
}
std::optional<Fault> active_in(const Settings& settings);
std::optional<Fault> active_in(const PairOptions& options);

}  // namespace sat::faults
