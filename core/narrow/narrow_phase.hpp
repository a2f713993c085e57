#pragma once

#include <cstdint>

#include "core/support/names.hpp"

namespace sat {

enum class NarrowPhase : std::uint8_t { sat, gjk };
constexpr Names<2> names_of(NarrowPhase) { return {"sat", "gjk"}; }

// `single` computes as a typical game does, in 32-bit world coordinates.
enum class Precision : std::uint8_t { full, single };
constexpr Names<2> names_of(Precision) { return {"double", "float"}; }

inline constexpr double default_epsilon = 1e-6;

}  // namespace sat
