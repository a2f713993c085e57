// Judges another program's answer for one pair.
#pragma once

#include "core/evidence/claim.hpp"
#include "core/narrow/pair/pair_test.hpp"
#include "core/support/names.hpp"

namespace sat {

enum class Mistake : std::uint8_t {
  none,
  missed,
  phantom,
  wrong_normal,
  wrong_depth,
  wrong_fraction,
  wrong_point
};
constexpr Names<7> names_of(Mistake) {
  return {"none", "missed", "phantom", "wrong-normal", "wrong-depth", "wrong-fraction", "wrong-point"};
}

// Suits an engine in 32-bit floats.
inline constexpr double default_tolerance = 1e-3;

struct Tolerance {
  double relative = default_tolerance;  // a share of the smaller shape's size
  double margin = 0;                    // a length to add: an engine's skin, say

  double length_for(const PlacedShape& a, const PlacedShape& b) const;
};

struct Judgement {
  Mistake mistake = Mistake::none;
  PairAnswer expected;
};

// Any normal that ties is right, and so is either verdict within the tolerance of touching. Of a
// concave pair only the verdict is judged. Throws as test_pair does.
Judgement judge_claim(const PlacedShape& a, const PlacedShape& b, const Claim& claim,
                      Tolerance tolerance = {});

// How far B must move along a unit direction to be clear of A. Concave shapes count as their hulls.
double push_needed(const PlacedShape& a, const PlacedShape& b, Vec2 direction);

}  // namespace sat
