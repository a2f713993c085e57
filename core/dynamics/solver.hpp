// The soft-step solver: sequential impulses over sub-steps, with contacts as damped springs.
//
// Each sub-step bounces, adds gravity, pushes, moves the bodies, and then relaxes, which takes back the
// speed that pushing out of overlap added. Contacts are found once a step; within it, separations follow
// from how far the bodies have moved.
#pragma once

#include "core/dynamics/constraint_graph.hpp"

namespace sat {

// The solver's stages, in order.
std::vector<Stage> solver_stages(const Settings& settings);

// The stiffness of a contact between moving bodies, as a frequency. Against a static one it is twice this.
double contact_hertz(const Settings& settings);

class Solver {
 public:
  static constexpr int all_stages = std::numeric_limits<int>::max();

  // Sets every awake body's velocity, and the move that it is to make. Does the first `stages` only.
  void run(WorldState& state, std::span<const Index> awake_bodies, int stages = all_stages);

  std::span<const Index> anchored_contacts() const { return graph_.anchored_contacts(); }

 private:
  // Groups that must go through each pass together: one bundle, or all the regions and their border.
  struct Team {
    std::span<ContactGroup> groups;
    ContactGroup* border;
  };

  void move_free_bodies(WorldState& state, std::span<const Index> bodies, int stages) const;
  void find_leaning_bodies(const WorldState& state);
  void solve(WorldState& state, const Team& team, int stages);
  void run_substeps(const Settings& settings, const Team& team, SolverBodies bodies, int stages);
  void load_bodies(const WorldState& state, const ContactGroup& group);
  void add_gravity(const ContactGroup& group, Vec2f gravity, bool first_substep);
  void add_moves(const ContactGroup& group, float time);
  void store_bodies(WorldState& state, const ContactGroup& group) const;

  ConstraintGraph graph_;
  SolverConstants constants_{};
  Buffer<SolverMotion> velocities_;  // by seat
  Buffer<SolverMotion> unpushed_;
  Buffer<SolverMotion> moves_;
  Buffer<SolverMass> masses_;
  std::vector<bool> leaning_;  // by body; empty if no body leans, or nothing bounces
};

}  // namespace sat
