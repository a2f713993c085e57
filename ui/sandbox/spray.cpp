#include "ui/sandbox/spray.hpp"

#include <algorithm>
#include <cmath>

#include "core/geometry/random_shapes.hpp"

namespace sat::ui::sandbox {

std::vector<Edit> sprayed(const World& world, const Nozzle& nozzle, int count, std::uint64_t seed) {
  constexpr int tries_a_body = 4;
  Random random(seed);
  std::vector<Circle> placed;  // each body's bounding circle
  std::vector<Edit> edits;
  for (int tries = count * tries_a_body; tries > 0 && std::ssize(edits) < count; --tries) {
    const double radius = nozzle.body_radius * random.uniform(0.75, 1.25);
    const Vec2 direction = random_direction(random);
    const Vec2 at = nozzle.center + direction * (nozzle.reach * std::sqrt(random.uniform(0, 1)));
    const auto meets = [&](const Circle& other) {
      return length(other.center - at) <= other.radius + radius;
    };
    if (std::ranges::any_of(placed, meets) || !world.query_point(at, radius).empty()) continue;
    placed.push_back({at, radius});
    Shape shape = random.chance(0.2) ? Shape{Circle{{}, radius}}
                                     : Shape{make_regular_polygon(random.integer(3, 7), radius)};
    edits.emplace_back(
        AddBody{{.position = at, .angle = random.uniform(-pi, pi), .shapes = {{std::move(shape)}}},
                world.step_count() > 0});
  }
  return edits;
}

}  // namespace sat::ui::sandbox
