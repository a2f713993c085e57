#include "scenes/load/crossings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/geometry/decomposition/decomposition_cache.hpp"
#include "core/geometry/ring.hpp"
#include "core/geometry/shape_parts.hpp"
#include "scenes/io/text.hpp"

namespace sat {
Sliced<> warn_of_crossings(const Scene& scene, const std::string& file, Warnings& warnings) {
  constexpr std::size_t most_named = 100;  // more would bury the other warnings
  DecompositionCache cache;
  std::size_t count = 0;
  std::vector<const Polygon*> named;
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    co_await may_pause_at(i);
    const BodyDef& body = scene.bodies[i];
    for (std::size_t j = 0; j < body.shapes.size(); ++j) {
      const Polygon* polygon = filled_outline(body.shapes[j].shape);
      if (polygon == nullptr || (polygon->holes.empty() && as_convex_ring(polygon->vertices))) continue;
      const std::optional<Crossing> crossing = cache.decompose(body.shapes[j].shape).crossing;
      if (!crossing) continue;
      // A tile is the same shape wherever it is placed, and has one fault.
      const auto same = [polygon](const Polygon* other) { return *other == *polygon; };
      if ((scene.source_notes.level && std::ranges::any_of(named, same)) || ++count > most_named) continue;
      named.push_back(polygon);
      warnings.push_back(fmt::format(
          "{}: bodies[{}].shapes[{}]{}: the polygon crosses itself and is left out of collisions: {}", file,
          i, j, body.name.empty() ? "" : " (" + excerpt(body.name) + ")", describe(*crossing)));
    }
  }
  if (count > most_named)
    warnings.push_back(fmt::format("{}: {} more polygons cross themselves; `satscope lint` lists them", file,
                                   count - most_named));
}

}  // namespace sat
