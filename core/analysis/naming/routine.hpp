// Programs have a routine for each combination of shapes, and each routine has its own bugs.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/evidence/observation.hpp"
#include "core/geometry/shape_class.hpp"

namespace sat::naming {

using Observations = std::span<const Observation* const>;

struct Routine {
  QueryForm form = QueryForm::pair;
  ShapeClass a = ShapeClass::polygon;
  ShapeClass b = ShapeClass::polygon;
  bool with_scenery = false;  // games often test their walls in one place, and their actors in another

  Routine in_either_order() const {
    return form != QueryForm::pair || a <= b ? Routine{form, a, b} : Routine{form, b, a};
  }
  // A box that meets a polygon is tested as one.
  Routine as_written() const {
    const bool is_mixed = form != QueryForm::ray && a != b && std::max(a, b) == ShapeClass::polygon;
    return is_mixed ? Routine{form} : *this;
  }
  // "circle against box", "rays at a polygon".
  std::string name() const;
  auto operator<=>(const Routine&) const = default;
};

// A recording does not show which body came first, and its boxes may turn, so it has fewer routines.
Routine routine_of(const Observation& seen);

// At most `most` of the items, spread evenly.
template <class Item>
std::vector<Item> thinned(const std::vector<Item>& items, std::size_t most) {
  std::vector<Item> kept;
  const std::size_t count = std::min(most, items.size());
  kept.reserve(count);
  for (std::size_t i = 0; i < count; ++i) kept.push_back(items[i * items.size() / count]);
  return kept;
}

}  // namespace sat::naming
