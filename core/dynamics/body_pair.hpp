// Which shapes of two bodies decide whether they collide.
#pragma once

#include <cstddef>
#include <optional>

#include "core/dynamics/body_def.hpp"
#include "core/narrow/pair/pair_test.hpp"

namespace sat {

struct ShapePair {
  std::size_t shape_a = 0;
  std::size_t shape_b = 0;
  PlacedShape a;
  PlacedShape b;
};

// The deepest pair of shapes, or else the nearest, by the true geometry. Given a rule, shapes that
// their layers keep apart count only if there are no others. None if either body has no shape that
// can collide.
std::optional<ShapePair> deciding_shapes(const BodyDef& a, const BodyDef& b,
                                         std::optional<FilterRule> rule = std::nullopt);

}  // namespace sat
