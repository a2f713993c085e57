// Fits one or two numbers, such as an offset, so that a model's gaps match what a program said.
#pragma once

#include "core/faults/entries/subjects.hpp"
#include "core/geometry/convex.hpp"
#include "core/support/function_ref.hpp"

namespace sat::faults {

// A convex pair in world coordinates.
struct FittedPair {
  const Observation* seen = nullptr;
  Convex a;
  Convex b;
};

// A bounded sample, in which phantoms, other wrong answers and the right ones nearest to touching share
// equally.
std::vector<FittedPair> pairs_to_fit(const Training& training);

// Searches from `guess`, or else from the `neutral` numbers that change nothing, with strides of at most
// `stride` in each; 0 holds a number still. Returns the roundest numbers that do about as well as the best,
// or none if even those leave most wrong answers wrong.
std::optional<Vec2> fit_numbers(std::span<const FittedPair> pairs, Vec2 neutral, Vec2 stride,
                                FunctionRef<double(const FittedPair&, Vec2)> gap_with,
                                std::optional<Vec2> guess = std::nullopt);

}  // namespace sat::faults
