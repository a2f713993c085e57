#include <gtest/gtest.h>

#include "core/history/timeline.hpp"
#include "tests/support/bodies.hpp"

namespace sat {
namespace {

void play_on(Timeline& timeline, std::uint64_t frames) {
  timeline.seek(timeline.frame() + frames);
  timeline.travel();
}

TEST(AsBuilt, HasEachBodyWhereItWasLastPut) {
  Timeline timeline(World(
      {}, {test::floor_body(), test::ball_body({0, 9}), test::ball_body({3, 9}), test::ball_body({6, 9})}));
  const std::vector<BodyId> ids = timeline.world().bodies();
  play_on(timeline, 20);
  BodyDef edited = timeline.world().describe(ids[1]);
  edited.friction = 0.1;
  edited.angle = 1;
  timeline.apply({{ReplaceBody{ids[1], edited}, RemoveBody{ids[3]}}});
  const BodyId added = timeline.apply({{AddBody{test::box_body({-4, 7})}}})[0];
  const BodyId poured = timeline.apply({{AddBody{test::box_body({-8, 7}), true}}})[0];
  play_on(timeline, 20);
  timeline.apply({{SetPose{ids[2], {2, 5}, 0}}});
  const std::uint64_t revision = timeline.status().built_revision;

  timeline.apply({{SetSettings{{.substeps = 9}}}});
  timeline.apply({{SetGrab{Grab{added, {}, {0, 20}}}}});
  timeline.apply({.edits = {SetPose{ids[1], {50, 50}, 0}}, .in_play = true});
  play_on(timeline, 20);
  EXPECT_EQ(timeline.status().built_revision, revision);

  const World built = timeline.as_built();
  BodyDef expected = test::ball_body({0, 9});
  expected.friction = 0.1;
  expected.angle = 1;
  EXPECT_EQ(built.describe(ids[1]), expected);
  EXPECT_EQ(built.describe(ids[2]), test::ball_body({2, 5}));
  EXPECT_FALSE(built.contains(ids[3]));
  EXPECT_EQ(built.describe(added), test::box_body({-4, 7}));
  EXPECT_EQ(built.describe(poured).position, timeline.world().state(poured).pose.position);
  EXPECT_EQ(built.settings().substeps, 9);
}

TEST(AsBuilt, OutlastsTheHistoryThatItCameFrom) {
  Timeline timeline(World({}, {test::ball_body({0, 9})}), 40'000);
  std::vector<BodyId> added;
  for (int i = 1; i <= 100; ++i) {
    timeline.step();
    added.push_back(timeline.apply({{AddBody{test::ball_body({2.0 * i, 9})}}})[0]);
  }
  ASSERT_GT(timeline.first_frame(), 0U);
  const World built = timeline.as_built();
  EXPECT_EQ(built.body_count(), 101U);
  for (const BodyId id : built.bodies()) EXPECT_EQ(built.describe(id), test::ball_body({2.0 * id.index, 9}));
}

TEST(SettingChanges, OneIsMarkedForEachGestureAndGoesWithItsUndo) {
  Timeline timeline(World({}, {test::ball_body({0, 9})}));
  play_on(timeline, 5);
  for (const int iterations : {2, 3, 8}) {
    timeline.apply({{SetSettings{{.solver_iterations = iterations}}}, 7});
    timeline.step();
  }
  timeline.apply({{SetSettings{{.solver_iterations = 8, .sleep = false}}}});
  std::vector<SettingChange> changes = timeline.status().setting_changes;
  ASSERT_EQ(changes.size(), 2U);
  EXPECT_EQ(changes[0].frame, 5U);
  EXPECT_EQ(describe_difference(changes[0].before, changes[0].after), "Iterations 1 → 8");
  EXPECT_EQ(describe_difference(changes[1].before, changes[1].after), "Sleep on → off");
  timeline.undo();
  EXPECT_EQ(timeline.status().setting_changes.size(), 1U);
}

}  // namespace
}  // namespace sat
