#include "core/history/timeline.hpp"

#include <gtest/gtest.h>

#include <map>

#include "core/history/monitored_run.hpp"
#include "core/support/random.hpp"
#include "tests/support/bodies.hpp"

namespace sat {
namespace {

World small_heap(int count, Settings settings = {}) {
  std::vector<BodyDef> bodies{test::floor_body()};
  for (int i = 0; i < count; ++i) {
    const int row = i / 6;
    const Vec2 place{(i % 6) * 1.1 - 3 + 0.13 * row, 0.6 + 1.1 * row};
    bodies.push_back(i % 3 == 0 ? test::ball_body(place) : test::box_body(place));
  }
  settings.threads = 1;
  return World(settings, bodies);
}

Edit random_edit(Random& random, const World& world) {
  const std::vector<BodyId> ids = world.bodies();
  const BodyId id = ids[static_cast<std::size_t>(random.integer(0, static_cast<int>(ids.size()) - 1))];
  const Vec2 place{random.uniform(-4, 4), random.uniform(0, 4)};
  Settings settings = world.settings();
  switch (random.integer(0, 8)) {
    case 0: return AddBody{test::ball_body(place, 0.3, {random.uniform(-60, 60), -40})};
    case 1: return ids.size() > 3 ? Edit{RemoveBody{id}} : Edit{AddBody{test::box_body(place)}};
    case 2:
      return ReplaceBody{
          id, test::box_body(place, {0.8, 0.2}, random.chance(0.3) ? BodyType::fixed : BodyType::dynamic)};
    case 3: return SetPose{id, place, random.uniform(-3, 3)};
    case 4: return SetVelocity{id, place, 2};
    case 5: return SetGrab{Grab{id, {}, place}};
    case 6: return SetGrab{};
    case 7:
      settings.broad_phase.kind = static_cast<BroadPhaseKind>(random.integer(0, 4));
      settings.narrow_phase = static_cast<NarrowPhase>(random.integer(0, 1));
      settings.sleep = random.chance(0.7);
      return SetSettings{settings};
    default:
      settings.substeps = random.integer(1, 4);
      settings.gravity.x = random.uniform(-1, 1);
      settings.epsilon = random.chance(0.5) ? 1e-6 : 0.05;
      return SetSettings{settings};
  }
}

std::uint64_t hash_at(Timeline& timeline, std::uint64_t frame) {
  timeline.seek(frame);
  timeline.travel();
  EXPECT_EQ(timeline.frame(), frame);
  return timeline.world().hash();
}

void run_frames(Timeline& timeline, int count) {
  for (int i = 0; i < count; ++i) timeline.step();
}

// The reference is a plain World that is never copied or rewound. Returns its hash at each frame.
std::vector<std::uint64_t> play_with_random_edits(Timeline& timeline, World plain, Random& random,
                                                  int frames) {
  std::vector<std::uint64_t> hashes;
  plain.detect();
  for (int frame = 0;; ++frame) {
    while (random.chance(0.12)) {
      const std::vector<Edit> edits{random_edit(random, plain), random_edit(random, plain)};
      EXPECT_EQ(timeline.apply({edits}), apply_edits(edits, plain));
      plain.detect();
    }
    hashes.push_back(plain.hash());
    if (frame == frames) return hashes;
    timeline.step();
    plain.step();
    plain.detect();
  }
}

TEST(Timeline, RewindsAndReplaysBitForBitAfterRandomEdits) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Timeline timeline(small_heap(14));
    const std::vector<std::uint64_t> hashes = play_with_random_edits(timeline, small_heap(14), random, 260);
    ASSERT_GT(timeline.status().keyframes, 2U);
    for (int i = 0; i < 8; ++i) {
      const auto frame = static_cast<std::uint64_t>(random.integer(0, 260));
      ASSERT_EQ(hash_at(timeline, frame), hashes[frame]) << "seeking " << frame;
    }
    hash_at(timeline, 0);
    for (std::size_t frame = 1; frame < hashes.size(); ++frame) {
      timeline.step();
      ASSERT_EQ(timeline.world().hash(), hashes[frame]) << "playing " << frame;
    }
    for (std::size_t frame = hashes.size() - 1; frame-- > 100;) {
      timeline.step_back();
      timeline.travel();
      ASSERT_EQ(timeline.world().hash(), hashes[frame]) << "playing back to " << frame;
    }
    EXPECT_EQ(timeline.last_frame(), 260U);
  }
}

TEST(Timeline, ReplaysAcrossSleepAndWaking) {
  Timeline timeline(small_heap(5));
  run_frames(timeline, 300);
  ASSERT_EQ(timeline.world().awake_count(), 0U);
  timeline.apply({{AddBody{test::ball_body({-1.9, 3}, 0.5, {1, -5})}}});
  run_frames(timeline, 60);
  const std::uint64_t end = timeline.world().hash();
  for (const std::uint64_t from : {299U, 250U, 20U}) {
    hash_at(timeline, from);
    while (timeline.frame() < 360) timeline.step();
    EXPECT_EQ(timeline.world().hash(), end);
  }
}

TEST(Timeline, UndoesAndRedoesRandomEditsMadeAtRandomFrames) {
  struct Place {
    std::uint64_t frame, last_frame, hash, revision;
    bool operator==(const Place&) const = default;
  };
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    Random random(seed);
    Timeline timeline(small_heap(8));
    const auto here = [&] {
      timeline.travel();
      return Place{timeline.frame(), timeline.last_frame(), timeline.world().hash(),
                   timeline.status().revision};
    };
    std::vector<Place> before;
    std::vector<Place> after;
    for (int i = 0; i < 20; ++i) {
      hash_at(timeline,
              static_cast<std::uint64_t>(random.integer(0, static_cast<int>(timeline.last_frame()) + 40)));
      before.push_back(here());
      timeline.apply({{random_edit(random, timeline.world())}});
      after.push_back(here());
    }
    for (std::size_t i = before.size(); i-- > 0;) {
      ASSERT_TRUE(timeline.undo());
      ASSERT_EQ(here(), before[i]) << seed << " undoing " << i;
    }
    EXPECT_FALSE(timeline.undo());
    for (const Place& place : after) {
      ASSERT_TRUE(timeline.redo());
      EXPECT_EQ(here().hash, place.hash);
      EXPECT_EQ(here().revision, place.revision);
    }
    EXPECT_FALSE(timeline.redo());
  }
}

void drag_for_frames(Timeline& timeline, BodyId id, int frames) {
  for (int i = 0; i < frames; ++i) {
    timeline.apply({{SetGrab{Grab{id, {}, {0.1 * i, 3}}}}, 7});
    timeline.step();
  }
  timeline.apply({{SetGrab{}}, 7});
}

TEST(Timeline, UndoesAWholeDragAsOne) {
  Timeline timeline(small_heap(3));
  run_frames(timeline, 10);
  const std::uint64_t before = timeline.world().hash();
  drag_for_frames(timeline, timeline.world().bodies()[1], 20);
  const std::uint64_t after = timeline.world().hash();
  EXPECT_EQ(timeline.status().undo_label, "Drag body");
  EXPECT_EQ(timeline.status().edit_frames, std::vector<std::uint64_t>{10});

  ASSERT_TRUE(timeline.undo());
  timeline.travel();
  EXPECT_EQ(timeline.world().hash(), before);
  EXPECT_EQ(timeline.status().revision, 0U);
  run_frames(timeline, 50);
  ASSERT_TRUE(timeline.redo());
  timeline.travel();
  EXPECT_EQ(timeline.frame(), 30U);
  EXPECT_EQ(timeline.world().hash(), after);
}

TEST(Timeline, LetsGoOfARecordedDragThatIsCutShort) {
  Timeline timeline(small_heap(3));
  drag_for_frames(timeline, timeline.world().bodies()[1], 20);
  const std::uint64_t end = timeline.world().hash();
  hash_at(timeline, 10);
  ASSERT_TRUE(timeline.world().grab());
  timeline.forget_future();
  EXPECT_FALSE(timeline.world().grab());
  EXPECT_EQ(timeline.last_frame(), 10U);
  ASSERT_TRUE(timeline.undo());
  EXPECT_EQ(hash_at(timeline, 20), end);
}

TEST(Timeline, PassesOverEditsOfBodiesThatHaveGone) {
  Timeline timeline(small_heap(3));
  const BodyId id = timeline.world().bodies()[2];
  timeline.apply({{RemoveBody{id}, SetPose{id, {1, 1}, 0}}});
  const std::uint64_t revision = timeline.status().revision;
  timeline.apply({{SetVelocity{id, {1, 1}, 0}}});
  EXPECT_EQ(timeline.status().revision, revision);
  timeline.undo();
  timeline.travel();
  EXPECT_TRUE(timeline.world().contains(id));
}

TEST(Timeline, TravelsInSlicesAndSimulatesPastTheEnd) {
  Timeline timeline(small_heap(6));
  timeline.seek(40);
  EXPECT_FALSE(timeline.travel(0));
  EXPECT_EQ(timeline.status().seeking, 40U);
  while (!timeline.travel(0)) {
  }
  World plain = small_heap(6);
  for (int i = 0; i < 40; ++i) plain.step();
  EXPECT_EQ(timeline.world().hash(), plain.hash());
}

TEST(Timeline, KeepsToItsBudgetAndStillReachesEveryFrame) {
  Settings restless;
  restless.sleep = false;
  const std::size_t budget = 5 * Timeline(small_heap(12)).status().memory_bytes;
  Timeline timeline(small_heap(12, restless), budget);
  std::map<std::uint64_t, std::uint64_t> hashes;
  for (int i = 0; i < 3000; ++i) {
    if (i % 499 == 0) hashes[timeline.frame()] = timeline.world().hash();
    timeline.step();
    ASSERT_LE(timeline.status().memory_bytes, budget);
  }
  EXPECT_GT(timeline.status().keyframes, 1U);
  for (int i = 0; i < 40; ++i) {
    timeline.step_back();
    timeline.travel();
    ASSERT_LE(timeline.status().memory_bytes, budget);
  }
  for (const auto& [frame, hash] : hashes) EXPECT_EQ(hash_at(timeline, frame), hash);
}

TEST(Timeline, ForgetsTheOldestEditsWhenTheyAloneOutgrowTheBudget) {
  const std::size_t budget = 8 * Timeline(small_heap(6)).status().memory_bytes;
  Timeline timeline(small_heap(6), budget);
  const BodyId id = timeline.world().bodies()[1];
  std::vector<std::uint64_t> hashes;
  while (timeline.status().first_frame < 50) {
    timeline.apply({std::vector<Edit>(4, SetVelocity{id, {0, 1}, 1})});
    hashes.push_back(timeline.world().hash());
    timeline.step();
    ASSERT_LE(timeline.status().memory_bytes, budget);
  }
  const std::uint64_t first = timeline.status().first_frame;
  timeline.seek(0);
  timeline.travel();
  EXPECT_EQ(timeline.world().hash(), hashes[first]);
  while (timeline.undo()) timeline.travel();
  EXPECT_GE(timeline.frame(), first);
}

TEST(MonitoredRun, DoesNotBlameTheEngineForAnEditAndDropsMarksThatOneUndoes) {
  MonitoredRun run(Timeline(World({}, {test::floor_body(), test::ball_body({0, 3})})));
  Timeline& timeline = run.timeline();
  const BodyId ball = timeline.world().bodies()[1];
  run.monitor().set_plan(
      {{{monitor::BreakKind::tunnel}, {monitor::BreakKind::speed_jump}, {monitor::BreakKind::contact_begin}},
       {{ball, {}}}});
  while (!run.step()) {
  }
  ASSERT_EQ(run.report()->marks.size(), 1U);

  hash_at(timeline, 5);
  EXPECT_EQ(run.report()->marks.size(), 1U);
  timeline.apply({{SetPose{ball, {0, -6}, 0}, SetVelocity{ball, {90, 0}, 0}}});
  EXPECT_TRUE(run.report()->marks.empty());
  EXPECT_EQ(run.report()->watches[0].samples.back().frame, 5U);
  for (int i = 0; i < 5; ++i) EXPECT_FALSE(run.step());
  hash_at(timeline, 0);
  for (int i = 0; i < 10; ++i) EXPECT_FALSE(run.step()) << "in the replay";
}

TEST(Timeline, AStepThatFailsLeavesTheFrameBeforeIt) {
  // They all reach the origin in the second step.
  std::vector<BodyDef> bodies;
  bodies.reserve(4100);
  for (int i = 0; i < 4100; ++i) bodies.push_back(test::ball_body({4.0 * i, 0}, 0.5, {-120.0 * i, 0}));
  Timeline timeline(World({.gravity = {0, 0}, .ccd = false}, bodies));
  timeline.step();
  const std::uint64_t hash = timeline.world().hash();
  EXPECT_THROW(timeline.step(), std::length_error);
  EXPECT_EQ(timeline.frame(), 1U);
  EXPECT_EQ(timeline.world().hash(), hash);
}

}  // namespace
}  // namespace sat
