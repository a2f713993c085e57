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

// A velocity or a displacement, in a form that one load fetches. Or inverse masses: x, and angular.
struct alignas(16) SolverMotion {
  float x;
  float y;
  float angular;
  float unused;
};

struct alignas(64) ContactBatch {
  static constexpr std::size_t width = 16;
  template <class T>
  using Lanes = std::array<T, width>;

  // Anchors are fixed for the whole step, so each enters only as its lever about a direction.
  struct Point {
    Lanes<float> normal_lever_a;
    Lanes<float> normal_lever_b;
    Lanes<float> tangent_lever_a;
    Lanes<float> tangent_lever_b;
    Lanes<float> normal_mass;  // 0 where there is no point
    Lanes<float> tangent_mass;
    Lanes<float> first_separation;  // from where the bodies should rest
    Lanes<float> separation;
    Lanes<float> driven_speed;  // along the normal, from a kinematic body, which the solver sees as static
    Lanes<float> approach_speed;
    Lanes<float> normal_impulse;
    Lanes<float> tangent_impulse;
    Lanes<float> total_impulse;
  };

  // Given. Spare lanes repeat the first contact, between bodies that cannot move, and have no points.
  Lanes<std::uint32_t> body_a;  // among the solver's motions
  Lanes<std::uint32_t> body_b;
  Lanes<Index> contact;
  Lanes<float> point_count;
  Lanes<float> resting_overlap;
  std::uint32_t count;
  bool bouncy;
  bool driven;  // if so, the driven speeds are given too

  // Filled in by the prepare pass.
  alignas(64) Lanes<float> normal_x;
  Lanes<float> normal_y;
  Lanes<float> inverse_mass_a;
  Lanes<float> inverse_mass_b;
  Lanes<float> inverse_inertia_a;
  Lanes<float> inverse_inertia_b;
  Lanes<float> friction;
  Lanes<float> restitution;
  Lanes<float> driven_slide;  // as driven_speed, along the tangent
  std::array<Point, 2> points;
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
  float bounce_threshold;
  Softness between_movers;
  Softness against_fixed;
};

enum class SolverPass : std::uint8_t {
  prepare,     // reads the contacts, and works out masses and approach speeds
  warm_start,  // applies the impulses carried over from the last step
  push,        // stops approach, and pushes overlap out
  push_and_rub,
  relax,     // measures separations anew, stops approach with no push, and applies friction
  rub_only,  // in place of relax without soft contacts: keeps the speed that pushing gave
  bounce,

};

struct SolverBodies {
  SolverMotion* velocities;
  const SolverMotion* moves;
  const SolverMotion* inverse_masses;
  const Contact* contacts;
  float elapsed;  // since the step began
};

void run_solver_pass(SolverPass pass, std::span<ContactBatch> batches, const SolverBodies& bodies,
                     const SolverConstants& constants);

}  // namespace sat
