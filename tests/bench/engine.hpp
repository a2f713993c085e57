// One face for the engines that are compared side by side.
#pragma once

#include <memory>

#include "core/geometry/decomposition/pieces.hpp"
#include "scenes/model/scene.hpp"

namespace sat::bench {

class Engine {
 public:
  virtual ~Engine() = default;
  virtual void step() = 0;
  // Writes each body's pose and velocities over those that it started with.
  virtual void read_back(std::vector<BodyDef>& bodies) const = 0;
};

// The peers take convex shapes only, so they are given ours.
inline std::vector<Convex> convex_pieces(const BodyDef& body, const ShapeDef& shape) {
  return decompose(transformed(shape.shape, {.scale = body.scale})).pieces;
}

// With its default settings and 4 sub-steps.
std::unique_ptr<Engine> make_box2d(const Scene& scene, int threads);
// With its default settings, on one thread.
std::unique_ptr<Engine> make_chipmunk(const Scene& scene, int threads);

}  // namespace sat::bench
