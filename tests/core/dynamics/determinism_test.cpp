// One result, whatever the broad phase, cell size, threads or instruction set.
#include <gtest/gtest.h>

#include "core/support/instruction_sets.hpp"
#include "core/support/parallel.hpp"
#include "tests/core/dynamics/worlds.hpp"

namespace sat::test {
namespace {

std::uint64_t hash_after(const Settings& settings, const std::vector<BodyDef>& bodies, int steps) {
  World world(settings, bodies);
  take_steps(world, steps);
  return world.hash();
}

// Enough contacts for several regions, and enough bodies to be reordered.
std::vector<BodyDef> packed_wall() {
  std::vector<BodyDef> bodies{floor_at({}, 200)};
  for (int row = 0; row < 20; ++row)
    for (int column = 0; column < 110; ++column)
      bodies.push_back(crate_at({column - 55 + 0.5 * (row & 1), row + 0.5}));
  return bodies;
}

// Small islands, enough for several bundles, and a plank with more contacts than there are colours.
std::vector<BodyDef> separate_stacks() {
  std::vector<BodyDef> bodies{floor_at({}, 1000), body_at({-40, 0.25}, make_box(30, 0.25))};
  for (int i = 0; i < 50; ++i) bodies.push_back(crate_at({-68 + 1.1 * i, 1}));
  for (int i = 0; i < 1600; ++i) {
    bodies.push_back(crate_at({i / 4 * 2, i % 4 + 0.5}));
    bodies.back().restitution = i % 8 == 3 ? 0.5 : 0;
    bodies.back().velocity.y = i % 8 == 3 ? -3 : 0;
  }
  return bodies;
}

TEST(Determinism, KeptPairsAreThoseOfAFullSearch) {
  // Hail on a wall: most pieces stay in their fat boxes, and the rest stray into those and into each other.
  Random random(5);
  std::vector<BodyDef> bodies = packed_wall();
  for (int i = 0; i < 60; ++i) {
    bodies.push_back(body_at({i * 0.7 - 20, random.uniform(20.5, 23)}, Circle{{}, 0.3}));
    bodies.back().velocity = random_point(random, {0, -6}, 6);
  }
  World world({.sleep = false}, bodies);
  int kept = 0;
  for (int step = 0; step < 40; ++step) {
    World fresh = world;  // a copy starts with a full search
    for (World* each : {&world, &fresh}) each->step();
    ASSERT_FALSE(fresh.stats().pairs_kept);
    ASSERT_EQ(world.stats().box_overlaps, fresh.stats().box_overlaps) << step;
    ASSERT_EQ(world.hash(), fresh.hash()) << step;
    kept += world.stats().pairs_kept ? 1 : 0;
  }
  EXPECT_GT(kept, 30);
}

TEST(Determinism, AcrossBroadPhasesAndCellSizes) {
  const std::vector<BodyDef> bodies = mixed_heap(1, 100);
  const std::uint64_t expected = hash_after({}, bodies, 150);
  EXPECT_NE(hash_after({}, bodies, 149), expected);
  for (const BroadPhaseKind kind : all_values<BroadPhaseKind>())
    EXPECT_EQ(hash_after({.broad_phase = {kind}}, bodies, 150), expected) << name_of(kind);
  for (const double cell_size : {1e-6, 0.7, 1e4})
    for (const GridUpdate update : all_values<GridUpdate>())
      EXPECT_EQ(hash_after({.broad_phase = {BroadPhaseKind::grid, cell_size, update}}, bodies, 150),
                expected);
}

TEST(Determinism, AcrossThreads) {
  // More workers than cores are stopped and started at random, which tries many more orders of work.
  const int crowd = hardware_threads() + 5;
  const AssumedCores many(crowd);
  for (const std::vector<BodyDef>& bodies : {packed_wall(), separate_stacks(), mixed_heap(2, 2500)}) {
    const std::uint64_t expected = hash_after({.threads = 1}, bodies, 15);
    for (const int threads : {2, 3, crowd})
      EXPECT_EQ(hash_after({.threads = threads}, bodies, 15), expected) << threads;
  }
}

TEST(Determinism, AcrossInstructionSets) {
  const std::vector<BodyDef> bodies = mixed_heap(3, 150);
  const std::uint64_t expected = hash_after({}, bodies, 100);
  const std::uint64_t of_stacks = hash_after({}, separate_stacks(), 3);
  for_each_instruction_set([&](std::string_view name) {
    EXPECT_EQ(hash_after({}, separate_stacks(), 3), of_stacks) << name;
    EXPECT_EQ(instruction_set_in_use(), name);
    EXPECT_EQ(hash_after({}, bodies, 100), expected) << name;
  });
}

TEST(Determinism, ACopyGoesOnToTheSameBitsHoweverItIsWatched) {
  World world({}, mixed_heap(4, 80));
  take_steps(world, 40);
  World copy({}, {crate_at({})});
  copy.step();
  copy = world;
  for (int step = 0; step < 100; ++step) {
    world.step();
    copy.step();
    copy.detect();
    Settings settings = copy.settings();
    settings.broad_phase.kind = all_values<BroadPhaseKind>().at(static_cast<std::size_t>(step % 5));
    copy.set_settings(settings);
    copy.query_point({3, 3});
    if (step % 7 == 0) copy = World(copy);
  }
  EXPECT_EQ(copy.hash(), world.hash());
}

TEST(Determinism, ReorderingStorageDisturbsNothing) {
  World world({.sleep = false}, packed_wall());
  std::vector<BodyId> passing;
  passing.reserve(1000);
  for (int i = 0; i < 1000; ++i) passing.push_back(world.add(body_at({i, 100}, Circle{{}, 0.1})));
  take_steps(world, 40);
  World untouched = world;
  for (const BodyId id : passing) world.remove(id);  // so many that storage is compacted
  take_steps(world, 2);
  take_steps(untouched, 2);
  for (const BodyId id : world.bodies())
    ASSERT_LT(length(world.state(id).velocity - untouched.state(id).velocity), 0.05) << id.index;
}

TEST(Determinism, TheStagesLeadUpToTheStep) {
  World world({.substeps = 2, .solver_iterations = 2}, {floor_at(), crate_at({0, 0.45}), crate_at({5, 5})});
  const std::vector<Stage> stages = world.stages();
  ASSERT_EQ(stages.size(), 14U);
  for (std::size_t i = 1; i < stages.size(); ++i)
    for (const BodyId id : {id_at(1), id_at(2)}) {
      const bool moved = world.after_stage(i).state(id).pose != world.after_stage(i - 1).state(id).pose;
      EXPECT_EQ(moved, stages[i].kind == Stage::Kind::integrate_positions) << i;
    }
  EXPECT_NEAR(world.after_stage(2).state(id_at(2)).velocity.y, -10.0 / 120, 1e-12);
  const std::uint64_t at_last_stage = world.after_stage(13).hash();
  world.step();
  EXPECT_EQ(at_last_stage, world.hash());
}

}  // namespace
}  // namespace sat::test
