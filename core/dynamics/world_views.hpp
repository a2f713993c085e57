// What a World reports about itself.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/dynamics/body_def.hpp"

namespace sat {

struct BodyState {
  Pose pose;
  double angle = 0;
  Vec2 center_of_mass{};  // in the world
  Vec2 velocity{};
  double angular_velocity = 0;
  double mass = 0;     // 0 unless dynamic
  double inertia = 0;  // about the centre of mass
  Aabb bounds;         // empty for a body with no valid shape
  BodyType type = BodyType::dynamic;
  bool awake = false;              // never, for a static body
  bool self_intersecting = false;  // a polygon of it crosses itself, and is left out of collisions
};

// One convex piece of a body, for drawing.
struct PieceView {
  BodyId body;
  std::uint32_t shape = 0;  // index in the body's definition
  Pose pose;                // of the piece: its position lies inside it
  Aabb box;                 // without the speculative margin
  // Counter-clockwise, in the piece's frame. They point into the world: valid until it changes.
  std::span<const float> xs;
  std::span<const float> ys;
  float radius = 0;
  Vec2f one_way{};  // in the piece's frame, toward its solid side; zero if it is solid all round
  BodyType type = BodyType::dynamic;
  bool awake = false;
  bool sensor = false;
  bool colliding = false;
  bool whole_shape = false;  // false for one of several pieces of a shape
};

// A piece too small on the screen for its shape to matter.
struct SpeckView {
  Vec2 center{};
  float size = 0;  // across its bounding circle
  BodyType type = BodyType::dynamic;
  bool awake = false;
  bool sensor = false;
  bool colliding = false;
};

struct ContactPointView {
  Vec2 position{};
  double separation = 0;      // unrounded; negative in overlap
  double normal_impulse = 0;  // over the last step
  double tangent_impulse = 0;
};

// The manifold that the step uses for two pieces.
struct ContactView {
  BodyId a;
  BodyId b;
  std::uint32_t shape_a = 0;
  std::uint32_t shape_b = 0;
  Vec2 normal{};          // from A to B
  double separation = 0;  // the least of the points'
  std::array<ContactPointView, 2> points;
  std::uint32_t point_count = 0;
  bool colliding = false;  // within EPSILON; otherwise the contact is speculative
  bool sensor = false;
  bool asleep = false;
  bool seam = false;  // the nearest edge is buried, so an exposed one gave the normal
};

// Two pieces whose boxes overlap.
struct CandidateView {
  BodyId a;
  BodyId b;
  Vec2 center_a{};
  Vec2 center_b{};
};

// A body that the continuous pass stopped short.
struct ImpactView {
  BodyId body;
  BodyId obstacle;
  Sweep sweep;  // the motion that the solver asked for
  double time = 0;
};

struct RayHit {
  BodyId body;
  std::uint32_t shape = 0;
  double fraction = 0;  // of the translation; 0 if it starts in contact
  Vec2 point{};
  Vec2 normal{};  // out of the body that was hit
};

// Times are of the last step, its detection included. Counts are of the last detection.
struct StepStats {
  double broad_ms = 0;  // bounds, pairs and their ordering
  double narrow_ms = 0;
  double solve_ms = 0;  // the solver, integration and sleep
  double continuous_ms = 0;
  std::uint64_t all_pairs = 0;         // what brute force would test
  std::uint64_t candidates = 0;        // pairs whose boxes the broad phase tested
  std::uint64_t box_overlaps = 0;      // those that overlap and pass the filters
  std::uint64_t contacts = 0;          // colliding pairs of pieces, asleep or not
  std::uint64_t resting_pairs = 0;     // of the box overlaps, those that were asleep and so not tested
  std::uint64_t resting_contacts = 0;  // likewise
  std::uint64_t speculative = 0;
  std::uint64_t approximated = 0;  // pairs tested by a box or bounding circle
  std::uint64_t swept = 0;         // bodies fast enough for the continuous pass
  bool pairs_kept = false;         // most candidates came from an earlier step's search

  double step_ms() const { return broad_ms + narrow_ms + solve_ms + continuous_ms; }
};

struct Stage {
  enum class Kind : std::uint8_t {
    broad_phase,
    narrow_phase,
    integrate_velocities,  // bounces, gravity, and the impulses remembered from before
    solver_iteration,
    integrate_positions,
    relax,        // takes back the speed that pushing out added
    restitution,  // of the hits on leaning bodies
    continuous,
  };
  Kind kind = Kind::broad_phase;
  int substep = 0;    // from 0, for the four kinds that repeat
  int iteration = 0;  // from 0, for solver_iteration
};

// The user's hold on a dynamic body: each step steers the held point toward the target.
struct Grab {
  BodyId body;
  Vec2 local_point{};  // in the body's pose
  Vec2 target{};
};

enum class PieceSet : std::uint8_t { awake, sleeping, fixed };

}  // namespace sat
