#include "tests/bench/quality.hpp"

#include "core/dynamics/world.hpp"
#include "core/narrow/pair/pair_test.hpp"

namespace sat::bench {
namespace {

// The world only finds the pairs. Depths come from the readable test, with no seam set aside.
double depth_p99_of(const Scene& scene) {
  std::vector<BodyDef> shapes;
  std::vector<const BodyDef*> owners;
  for (const BodyDef& body : scene.bodies)
    for (const ShapeDef& shape : body.shapes) {
      shapes.push_back(body);
      shapes.back().shapes = {shape};
      owners.push_back(&body);
    }
  World world({.filter = scene.settings.filter}, shapes);
  world.detect();
  std::vector<double> depths;
  world.visit_candidates([&](const CandidateView& pair) {
    if (owners[pair.a.index] == owners[pair.b.index]) return;
    const BodyDef& a = shapes[pair.a.index];
    const BodyDef& b = shapes[pair.b.index];
    const double depth =
        test_pair({a.shapes[0].shape, a.transform()}, {b.shapes[0].shape, b.transform()}).depth;
    if (depth > 0) depths.push_back(depth);
  });
  std::sort(depths.begin(), depths.end());
  return depths.empty() ? 0 : depths[depths.size() * 99 / 100];
}

}  // namespace

Quality quality_of(const Scene& start, const Scene& end) {
  Aabb walls;
  for (const BodyDef& body : end.bodies)
    for (const ShapeDef& shape : body.shapes)
      if (body.type != BodyType::dynamic)
        walls.include(bounds_of(transformed(shape.shape, body.transform())));
  walls.max.y = max_coordinate;

  Quality quality{.depth_p99 = depth_p99_of(end)};
  double movers = 0;
  for (std::size_t i = 0; i < end.bodies.size(); ++i) {
    const BodyDef& body = end.bodies[i];
    if (body.type == BodyType::fixed) continue;
    movers += 1;
    quality.speed_rms += dot(body.velocity, body.velocity);
    quality.spin_rms += body.angular_velocity * body.angular_velocity;
    quality.drift_max = std::max(quality.drift_max, length(body.position - start.bodies[i].position));
    quality.escaped += walls.empty() || walls.contains(body.position) ? 0 : 1;
  }
  quality.speed_rms = std::sqrt(quality.speed_rms / std::max(movers, 1.0));
  quality.spin_rms = std::sqrt(quality.spin_rms / std::max(movers, 1.0));
  return quality;
}

}  // namespace sat::bench
