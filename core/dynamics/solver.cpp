#include "core/dynamics/solver.hpp"

#include <atomic>
#include <bit>

#include "core/support/parallel.hpp"

namespace sat {
namespace {

// Implicit Euler on a spring and damper, divided through by the mass.
Softness softness_of(double hertz, double substep) {
  // Far past critical damping, so that an overlap eases out with no bounce.
  constexpr double damping_ratio = 10;
  const double omega = 2 * pi * hertz;
  const double damping = 2 * damping_ratio + substep * omega;
  const double stiffness = substep * omega * damping;
  return {static_cast<float>(omega / damping), static_cast<float>(stiffness / (1 + stiffness)),
          static_cast<float>(1 / (1 + stiffness))};
}

SolverConstants constants_for(const Settings& settings) {
  const double substep = settings.dt / settings.substeps;
  const double hertz = contact_hertz(settings);
  SolverConstants constants{static_cast<float>(1 / substep),
                            static_cast<float>(3 * settings.units_per_meter),
                            static_cast<float>(settings.bounce_speed()),
                            static_cast<float>(settings.bounce_speed() / 5),
                            softness_of(hertz, substep),
                            softness_of(2 * hertz, substep)};
  if (!settings.overrides->soft_contacts) {
    constants.max_push_speed = std::numeric_limits<float>::max();
    constants.between_movers = constants.against_fixed = {static_cast<float>(1 / settings.dt), 1, 0};
  }
  return constants;
}

int stages_per_substep(const Settings& settings) { return settings.solver_iterations + 3; }

}  // namespace

// As stiff as the sub-step can follow, so more sub-steps give harder contacts, up to a point.
double contact_hertz(const Settings& settings) {
  return std::min(120.0, 0.14 / (settings.dt / settings.substeps));
}

std::vector<Stage> solver_stages(const Settings& settings) {
  std::vector<Stage> stages;
  for (int substep = 0; substep < settings.substeps; ++substep) {
    stages.push_back({Stage::Kind::integrate_velocities, substep, 0});
    for (int i = 0; i < settings.solver_iterations; ++i)
      stages.push_back({Stage::Kind::solver_iteration, substep, i});
    stages.push_back({Stage::Kind::integrate_positions, substep, 0});
    stages.push_back({Stage::Kind::relax, substep, 0});
  }
  stages.push_back({Stage::Kind::restitution, 0, 0});
  return stages;
}

void Solver::run(WorldState& state, std::span<const Index> awake_bodies, int stages) {
  const int threads = state.settings.threads;
  constants_ = constants_for(state.settings);
  graph_.partition(state);
  for (Buffer<SolverMotion>* motions : {&velocities_, &moves_, &unpushed_})
    resize_for_overwrite(*motions, graph_.seat_count());
  resize_for_overwrite(masses_, graph_.seat_count());
  find_leaning_bodies(state);

  parallel_chunks(threads, awake_bodies.size(), 1024, [&](Chunk chunk) {
    move_free_bodies(state, awake_bodies.subspan(chunk.begin, chunk.end - chunk.begin), stages);
  });
  const std::span<ContactGroup> groups = graph_.groups();
  if (graph_.border() != nullptr) return solve(state, {groups, graph_.border()}, stages);
  parallel_for(threads, groups.size(), [&](std::size_t index) {
    // Each bundle borrows the memory that the one before left in the cache.
    thread_local Buffer<ContactBatch> batches;
    groups[index].batches.swap(batches);
    solve(state, {groups.subspan(index, 1), nullptr}, stages);
    groups[index].batches.swap(batches);
  });
}

// A body with no contact goes through all the sub-steps in one go, in double precision and along the true
// parabola, which keeps its energy.
void Solver::move_free_bodies(WorldState& state, std::span<const Index> bodies, int stages) const {
  const Settings& settings = state.settings;
  const double substep = settings.dt / settings.substeps;
  const int stride = stages_per_substep(settings);
  const int kicks = std::min(settings.substeps, (stages - 1) / stride + 1);
  const int drifts = std::min(settings.substeps, stages / stride + (stages % stride == stride - 1 ? 1 : 0));
  const double time = settings.dt * (static_cast<double>(drifts) / settings.substeps);
  const Vec2 speed_up = settings.gravity * (substep * kicks);
  const Vec2 fall = settings.gravity * (time * time / 2);
  for (const Index body : bodies) {
    if (graph_.is_seated(body)) continue;
    Twist& velocity = state.velocities[body];
    state.moves[body] = {velocity.linear * time, velocity.angular * time};
    if (speed_up == Vec2{} || state.geometry->bodies[body].type != BodyType::dynamic) continue;
    state.moves[body].linear += fall;
    velocity.linear += speed_up;
  }
}

void Solver::find_leaning_bodies(const WorldState& state) {
  leaning_.clear();
  if (!graph_.has_mixed_restitution()) return;
  leaning_.resize(state.statuses.size());
  for (const Contact& contact : state.contacts)
    if (contact.restitution == 0 && contact.points[0].normal_impulse + contact.points[1].normal_impulse > 0)
      leaning_[contact.body_a] = leaning_[contact.body_b] = true;
}

void Solver::solve(WorldState& state, const Team& team, int stages) {
  const int threads = state.settings.threads;
  const SolverBodies bodies{velocities_.data(), unpushed_.data(),      moves_.data(),
                            masses_.data(),     state.contacts.data(), 0};
  const auto prepare = [&](ContactGroup& group) {
    group.start_batches(state.contacts, state.velocities);
    run_solver_pass(SolverPass::prepare, group.plans, group.batches.data(), bodies, constants_);
  };
  // The border goes with the first region, so that each thread meets the same regions in every loop.
  parallel_for(threads, team.groups.size(), [&](std::size_t index) {
    if (index == 0 && team.border != nullptr) {
      load_bodies(state, *team.border);
      graph_.plan(*team.border);
    }
    load_bodies(state, team.groups[index]);
    graph_.plan(team.groups[index]);
    prepare(team.groups[index]);
  });
  if (team.border != nullptr) prepare(*team.border);
  run_substeps(state.settings, team, bodies, stages);
  parallel_for(threads, team.groups.size(), [&](std::size_t index) {
    if (index == 0 && team.border != nullptr) team.border->store_impulses(state.contacts);
    store_bodies(state, team.groups[index]);
    team.groups[index].store_impulses(state.contacts);
  });
}

void Solver::run_substeps(const Settings& settings, const Team& team, SolverBodies bodies, int stages) {
  const double substep = settings.dt / settings.substeps;
  const Vec2f gravity(settings.gravity * substep);
  const auto run = [&](SolverPass pass, ContactGroup* group) {
    return group != nullptr && run_solver_pass(pass, group->plans, group->batches.data(), bodies, constants_);
  };

  // A thread goes through its regions forward and backward by turns, and so starts on those still in its
  // cache.
  const auto threads = static_cast<std::size_t>(settings.threads > 0 ? settings.threads : hardware_threads());
  const std::size_t own_share = std::bit_floor(std::max<std::size_t>(1, team.groups.size() / threads));
  std::size_t reversal = own_share - 1;

  // One hand-off: each group does `first` to its bodies and then the pass, and the border follows.
  // The pass counts as a stage, and `first` as the one before it.
  int stages_left = stages;
  const auto hand_off = [&](SolverPass pass, int stage_count, const auto& first) {
    const bool reaches_pass = stages_left >= stage_count;
    std::atomic<bool> bounced = false;
    if (stages_left > 0)
      parallel_for(settings.threads, team.groups.size(), [&](std::size_t index) {
        ContactGroup& group = team.groups[index ^ reversal];
        first(group);
        if (reaches_pass && run(pass, &group)) bounced = true;
      });
    reversal ^= own_share - 1;
    stages_left -= stage_count;
    return (reaches_pass && run(pass, team.border)) || bounced;
  };
  const auto nothing = [](ContactGroup&) {};

  // One bounce leads to the next, as in Newton's cradle. What is still closing after these is stopped dead.
  // In a large island something always is, and each round is a pass over all of it.
  const int most_bounce_rounds = team.border == nullptr ? 12 : 3;
  const bool bouncy = (team.border != nullptr && team.border->bouncy) ||
                      std::ranges::any_of(team.groups, &ContactGroup::bouncy);
  const SolverPass relax = settings.overrides->soft_contacts ? SolverPass::relax : SolverPass::rub_only;
  for (int done = 0; done < settings.substeps && stages_left > 0; ++done) {
    for (int round = 0; bouncy && round < most_bounce_rounds; ++round)
      if (!hand_off(SolverPass::bounce, 0, nothing)) break;
    if (done == 0) run(SolverPass::warm_start, team.border);
    hand_off(SolverPass::push, 2, [&](ContactGroup& group) {
      if (done == 0) run(SolverPass::warm_start, &group);
      add_gravity(group, gravity, done == 0);
    });
    for (int i = 1; i < settings.solver_iterations; ++i) hand_off(SolverPass::push_and_rub, 1, nothing);
    bodies.elapsed = static_cast<float>(substep * (done + 1));
    hand_off(relax, 2, [&](ContactGroup& group) { add_moves(group, static_cast<float>(substep)); });
  }
  if (bouncy && !leaning_.empty()) hand_off(SolverPass::rebound, 1, nothing);
}

void Solver::load_bodies(const WorldState& state, const ContactGroup& group) {
  velocities_[group.still_seat] = unpushed_[group.still_seat] = moves_[group.still_seat] = SolverMotion{};
  masses_[group.still_seat] = {};
  for (Seat seat = group.still_seat + 1; seat < group.end_seat; ++seat) {
    const Index body = graph_.body_in(seat);
    const Twist& velocity = state.velocities[body];
    const BodyShape& shape = state.geometry->bodies[body];
    masses_[seat] = {shape.inverse_mass, shape.inverse_inertia,
                     !leaning_.empty() && leaning_[body] ? 1.0F : 0, 0};
    const Vec2f linear(velocity.linear);
    velocities_[seat] = unpushed_[seat] =
        SolverMotion{linear.x, linear.y, static_cast<float>(velocity.angular), 0};
    moves_[seat] = SolverMotion{};
  }
}

// Warm starting repeats the last sub-step's impulses. Their sum on a body is the change that they made
// to its velocity then, so after the first sub-step it takes no pass over the contacts.
void Solver::add_gravity(const ContactGroup& group, Vec2f gravity, bool first_substep) {
  const SolverMotion speed_up{gravity.x, gravity.y, 0, 0};
  SolverMotion* const velocities = velocities_.data();
  SolverMotion* const unpushed = unpushed_.data();
  for (Seat seat = group.still_seat + 1, end = group.end_seat; seat < end; ++seat) {
    const SolverMotion pushed = velocities[seat] - unpushed[seat];
    const SolverMotion fallen = (first_substep ? unpushed[seat] : velocities[seat]) + speed_up;
    unpushed[seat] = fallen;
    velocities[seat] = fallen + pushed;
  }
}

void Solver::add_moves(const ContactGroup& group, float time) {
  SolverMotion* const moves = moves_.data();
  const SolverMotion* const velocities = velocities_.data();
  for (Seat seat = group.still_seat + 1, end = group.end_seat; seat < end; ++seat)
    moves[seat] = moves[seat] + velocities[seat] * time;
}

void Solver::store_bodies(WorldState& state, const ContactGroup& group) const {
  // Floats overflow only for absurd masses or speeds. Such a body stops, and does not spread a NaN.
  const auto widened = [](const SolverMotion& motion) {
    return std::isfinite(motion[0] + motion[1] + motion[2]) ? Twist{{motion[0], motion[1]}, motion[2]}
                                                            : Twist{};
  };
  for (Seat seat = group.still_seat + 1; seat < group.end_seat; ++seat) {
    state.velocities[graph_.body_in(seat)] = widened(velocities_[seat]);
    state.moves[graph_.body_in(seat)] = widened(moves_[seat]);
  }
}

}  // namespace sat
