#include "core/analysis/stages/stage_effect.hpp"

#include <gtest/gtest.h>

#include "tests/support/bodies.hpp"

namespace sat {
namespace {

TEST(StageEffect, TheStagesChangesAddUpToTheStep) {
  World world({.solver_iterations = 2},
              {test::floor_body(), test::box_body({0, 0.45}), test::ball_body({0.2, 1.4}, 0.5, {1, -3})});
  world.detect();
  const BodyId ball = world.bodies()[2];
  Vec2 velocity = world.state(ball).velocity;
  Vec2 center = world.state(ball).center_of_mass;
  int iterations = 0;
  for (std::size_t i = 0; i < world.stages().size(); ++i) {
    const stages::Effect effect = stages::effect_of(world, i);
    const bool moves =
        effect.stage.kind == Stage::Kind::integrate_positions || effect.stage.kind == Stage::Kind::continuous;
    iterations += effect.stage.kind == Stage::Kind::solver_iteration ? 1 : 0;
    for (const stages::BodyChange& change : effect.changes) {
      EXPECT_TRUE(moves || length(change.displacement) < 1e-12)
          << stages::title_of(effect.stage, world.settings());
      if (change.id != ball) continue;
      velocity += change.velocity_change;
      center += change.displacement;
    }
  }
  EXPECT_EQ(iterations, 2 * world.settings().substeps);
  world.step();
  EXPECT_NEAR(length(velocity - world.state(ball).velocity), 0, 1e-9);
  EXPECT_NEAR(length(center - world.state(ball).center_of_mass), 0, 1e-9);
}

}  // namespace
}  // namespace sat
