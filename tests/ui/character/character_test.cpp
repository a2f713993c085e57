#include <gtest/gtest.h>

#include "tests/ui/rig.hpp"
#include "ui/character/character_body.hpp"
#include "ui/character/move_inspector.hpp"
#include "ui/character/pilot.hpp"

namespace sat::ui::character {
namespace {

using Characters = OnEachRunner;
INSTANTIATE_TEST_SUITE_P(, Characters, each_runner(), runner_name);

struct PlatformerRig : Rig {
  CharacterTool& tool = bench.features.add<CharacterTool>(bench.document, bench.view);

  explicit PlatformerRig(const Runner& runner) : Rig(runner) {
    bench.features.add<Pilot>(bench.document, bench.simulation, bench.view, bench.shell);
    bench.features.add<MoveInspector>(bench.simulation, bench.view, bench.shell, tool);
    bench.files.open("platformer");
    frame();
  }
  const World& world() const { return bench.view.world(); }
  const CharacterState* state() const { return world().character_state(world().first_character().value()); }
  Vec2 at() const { return world().state(world().first_character().value()).pose.position; }
};

TEST_P(Characters, AKeyStartsAWalkWhoseBumpCanBeFoundAgainAndWhichIsNoUnsavedWork) {
  PlatformerRig rig(GetParam());
  rig.tool.drop({22, 0.4});
  rig.frame();
  rig.bench.shell.keys_down.insert("right");
  rig.choose("Walk right");
  ASSERT_TRUE(rig.frames_until([&] { return rig.world().step_count() > 12; }));
  rig.bench.shell.keys_down.clear();
  ASSERT_TRUE(rig.frames_until([&] { return rig.world().controls() == mover::Controls{}; }));
  EXPECT_NEAR(rig.at().x, 22.7, 1e-3);

  const double zoom = rig.bench.view.camera.zoom;
  rig.choose("Inspect the last landing or bump");
  EXPECT_EQ(rig.world().step_count(), 7U);
  EXPECT_TRUE(rig.state()->result.wall);
  EXPECT_GT(rig.bench.view.camera.zoom, 5 * zoom);
  EXPECT_FALSE(rig.bench.document.unsaved());
}

TEST_P(Characters, OneThatFallsOutOfTheLevelIsFetchedBack) {
  PlatformerRig rig(GetParam());
  rig.bench.document.apply(Change{{SetPose{rig.body(0), {40, -20}}}});
  rig.frame();
  rig.bench.simulation.play(1);
  EXPECT_TRUE(rig.frames_until([&] { return rig.at().x < 10; }));
}

TEST_P(Characters, ATileIsTakenOverAndPutBack) {
  PlatformerRig rig(GetParam());
  const BodyId tile = rig.body(5);
  const BodyDef before = rig.world().describe(tile);
  rig.tool.take_over(tile);
  rig.frame();
  EXPECT_EQ(rig.world().first_character(), tile);
  rig.tool.let_go();
  rig.frame();
  EXPECT_FALSE(rig.world().first_character());
  EXPECT_TRUE(rig.world().describe(tile) == before);
  rig.bench.simulation.on_timeline([](Timeline& timeline) { timeline.undo(); });
  rig.frame();
  EXPECT_EQ(rig.world().first_character(), tile);
  EXPECT_FALSE(rig.bench.document.unsaved());
}

TEST(CharacterBody, KeepsItsFeetWhenItIsResized) {
  for (const bool rounded : {false, true}) {
    const BodyDef body = reshaped(new_character({5, 92}, 20), {10, 40}, rounded, {0, 200});
    EXPECT_NEAR(length(size_of(body) - Vec2{10, 40}), 0, 1e-9);
    EXPECT_NEAR(length(body.position - Vec2{5, 80}), 0, 1e-9);
    EXPECT_EQ(is_rounded(body), rounded);
  }
}

}  // namespace
}  // namespace sat::ui::character
