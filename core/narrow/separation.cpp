#include "core/narrow/separation.hpp"

#include <vector>

#include "core/narrow/minkowski.hpp"

namespace sat {

Separation separation_of(ConvexView a, const Pose& pose_a, ConvexView b, const Pose& pose_b) {
  // In A's frame the numbers are small wherever the pair is.
  const Pose b_in_a = pose_a.relative(pose_b);
  thread_local std::vector<Vec2> placed;
  placed.clear();
  for (const Vec2 vertex : b.vertices) placed.push_back(b_in_a.apply(vertex));

  const NearestFeature<double> cores = run_gjk<double>(a.vertices, placed);
  return {cores.gap - a.radius - b.radius, pose_a.rotation.apply(cores.normal),
          pose_a.apply(cores.on_a() + cores.normal * a.radius),
          pose_a.apply(cores.on_b() - cores.normal * b.radius)};
}

}  // namespace sat
