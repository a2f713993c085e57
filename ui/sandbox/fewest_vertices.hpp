#pragma once

#include "core/geometry/shape_parts.hpp"

namespace sat::ui::sandbox {

// In each of the shape's rings. The editor removes no more, and the pen finishes no sooner.
inline std::size_t fewest_vertices(const Shape& shape) {
  return match(
      shape, [](const Polygon&) { return 3U; }, [](const Chain&) { return 2U; },
      [](AnyOf<Circle, Capsule, Segment>) { return 0U; });
}

}  // namespace sat::ui::sandbox
