// The parts of a step that can be switched off or replaced. core/faults fills them in, and the engine does
// not know which mistake that amounts to.
#pragma once

#include <optional>

#include "core/geometry/posed_convex.hpp"

namespace sat {

struct PairOverrides;
namespace mover {
struct CharacterOverrides;
}

struct PieceToBound {
  PosedConvex now;
  Pose first_pose;  // where its body's definition puts it
  double reach;     // from its centroid to its farthest point
};

struct StepOverrides {
  // The box that the broad phase gets for a piece, where that is not the true one.
  std::optional<Aabb> (*box)(const PieceToBound&) = nullptr;
  // Whether a pair whose boxes overlap goes on to the narrow phase. It makes results depend on the cell size.
  bool (*keep_pair)(const Aabb& a, const Aabb& b, double cell_size) = nullptr;
  // Each manifold is made anew by a pair test with these. The boxes follow that test's view of the shapes.
  const PairOverrides* pair_test = nullptr;
  const mover::CharacterOverrides* character = nullptr;
  bool mend_seams = true;
  bool continuous = true;     // if Settings::ccd asks for it
  bool soft_contacts = true;  // otherwise overlap is pushed out in full, in one step, with no slop
  bool current_poses = true;  // otherwise the pair test and its boxes see each body where it was a step ago
  bool every_obstacle =
      true;  // otherwise a moving body meets no body that is listed after the first that it hits

  bool changes_manifolds() const { return pair_test != nullptr || !current_poses; }
};

inline constexpr StepOverrides no_overrides;

}  // namespace sat
