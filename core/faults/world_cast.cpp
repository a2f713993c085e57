#include "core/faults/world_cast.hpp"

#include <algorithm>
#include <cmath>

#include "core/faults/replay.hpp"

namespace sat::faults {

Claim nearest_hit(const World& world, Query query, std::optional<Fault> fault, BodyId ignored) {
  const std::vector<BodyId> faulty = world.self_intersecting_bodies();
  Claim nearest;
  for (const BodyId id : world.bodies()) {
    if (id == ignored || std::ranges::find(faulty, id) != faulty.end()) continue;
    const BodyDef body = world.describe(id);
    for (const ShapeDef& shape : body.shapes) {
      query.b = {shape.shape, body.transform()};
      const Claim claim = answer_cast(query, fault);
      if (claim.colliding && (!nearest.colliding || claim.fraction < nearest.fraction)) nearest = claim;
    }
  }
  return nearest;
}

bool same_hit(const Claim& one, const Claim& other) {
  return one.colliding == other.colliding &&
         std::abs(one.fraction.value_or(0) - other.fraction.value_or(0)) < 1e-6;
}

}  // namespace sat::faults
