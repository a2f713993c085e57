// The solver's inner loops, on sixteen contacts at a time that share no moving body.
//
// A batch is always sixteen wide, and narrower vectors take it in parts, so the instruction set
// changes neither the order of solving nor any bit of the result.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/dynamics/contact.hpp"

namespace sat {

inline constexpr std::size_t batch_width = 16;
template <class T>
using BatchLanes = std::array<T, batch_width>;

// A place in the solver's arrays. Each group's first stands for all that cannot be moved.
using Seat = std::uint32_t;

// A velocity or a displacement, in a form that one instruction handles: x, y, the angle, and 0.
using SolverMotion = float __attribute__((vector_size(16)));

struct alignas(16) SolverMass {
  float inverse_mass;
  float inverse_inertia;
  float leaning;  // 1 if the body presses on something from which it does not bounce
  float unused;
};

inline constexpr std::uint32_t places_per_seat = 2;

// Which contacts a batch holds. Spare lanes repeat the first, between bodies that cannot move.
struct BatchPlan {
  BatchLanes<Seat> body_a;  // times places_per_seat
  BatchLanes<Seat> body_b;
  BatchLanes<Index> contact;
  std::uint8_t count;
  std::uint8_t with_two_points;  // these come first
  bool bouncy;
  bool driven;
  bool in_turn;  // its contacts may share a body, and so are solved one by one
};

struct alignas(64) ContactBatch {
  using Floats = BatchLanes<float>;

  // Anchors are fixed for the whole step, so each enters only as its lever about a direction.
  struct Point {
    Floats normal_lever_a;
    Floats normal_lever_b;
    Floats normal_mass;       // 0 where there is no point
    Floats first_separation;  // from where the bodies should rest
    Floats separation;
    Floats normal_impulse;
    Floats total_impulse;
  };

  Floats normal_x;
  Floats normal_y;
  Floats inverse_mass_a;
  Floats inverse_mass_b;
  Floats inverse_inertia_a;
  Floats inverse_inertia_b;
  Floats friction;
  Floats tangent_lever_a;
  Floats tangent_lever_b;
  Floats tangent_mass;
  Floats tangent_impulse;
  std::array<Point, 2> points;

  // Only in a bouncy batch. A contact bounces in one of two ways, and its other restitution is 0.
  Floats bounce_restitution;
  Floats rebound_restitution;
  Floats bounce_speed;  // the least that bounces
  std::array<Floats, 2> approach_speeds;

  // Only in a driven one, and given: a kinematic body's speeds, since the solver sees it as static.
  std::array<Floats, 2> driven_speeds;
  Floats driven_slide;
};

// A contact as a stiff, heavily damped spring, in the form that needs no masses.
struct Softness {
  float push_rate;   // separating speed for each unit of overlap
  float mass_scale;  // the share of the velocity error removed in one pass
  float leak;        // the share of the accumulated impulse given up in one pass
};

struct SolverConstants {
  float inverse_substep;
  float max_push_speed;
  float bounce_speed;
  float elastic_bounce_speed;  // the same, for a restitution of 1
  Softness between_movers;
  Softness against_fixed;
};

enum class SolverPass : std::uint8_t {
  prepare,     // reads the contacts, and works out masses and levers
  bounce,      // turns round what is about to hit
  warm_start,  // applies the impulses carried over from the last step
  push,        // stops approach, and pushes overlap out
  push_and_rub,
  relax,     // measures separations anew, stops approach with no push, and applies friction
  rub_only,  // in place of relax without soft contacts: keeps the speed that pushing gave
  rebound,   // the bounce off a leaning body, after the hit has been stopped
};

struct SolverBodies {
  SolverMotion* velocities;
  SolverMotion* unpushed;  // what each velocity would be without this sub-step's pushes and friction
  const SolverMotion* moves;
  const SolverMass* masses;
  const Contact* contacts;
  float elapsed;  // since the step began
};

// Returns whether a bounce pass found anything to bounce.
bool run_solver_pass(SolverPass pass, std::span<const BatchPlan> plans, ContactBatch* batches,
                     const SolverBodies& bodies, const SolverConstants& constants);

}  // namespace sat
