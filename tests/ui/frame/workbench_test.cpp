#include <gtest/gtest.h>

#include <future>

#include "scenes/io/input_error.hpp"
#include "tests/support/process.hpp"
#include "ui/frame/frame_state.hpp"
#include "ui/frame/preferences.hpp"
#include "ui/sandbox/limit_search.hpp"
#include "ui/shell/shell.hpp"

namespace sat {
namespace {

BodyId open_falling_ball(Workbench& bench) {
  bench.open_scene({.name = "ball", .bodies = {{.shapes = {{Circle{{}, 1}}}}}}, {.ask = false});
  bench.settle();
  return bench.world().bodies().at(0);
}

// Makes the first step last until the test lets it go.
struct SlowStep : Feature {
  std::promise<void> begun;
  std::promise<void> released;

  StepOutcome step(Timeline& timeline) override {
    begun.set_value();
    released.get_future().wait();
    timeline.step();
    return StepOutcome::pause;
  }
};

TEST(Workbench, NeverWaitsForAStepAndSkipsTheMiddleOfADrag) {
  SlowStep slow;
  Workbench bench({&slow});
  const BodyId ball = open_falling_ball(bench);
  bench.play();
  slow.begun.get_future().wait();
  const std::uint64_t gesture = bench.new_gesture();
  for (int x = 1; x <= 100; ++x) {
    bench.apply(SetPose{ball, {x, 0}}, gesture);
    bench.sync();
  }
  bench.set_settings({.substeps = 7});
  EXPECT_EQ(bench.settings().substeps, 7);
  EXPECT_EQ(bench.world().state(ball).pose.position.x, 0);
  EXPECT_TRUE(bench.busy());

  std::uint64_t revision = 0;
  bench.on_timeline([&](Timeline& timeline) { revision = timeline.status().revision; });
  slow.released.set_value();
  bench.settle();
  EXPECT_EQ(bench.world().state(ball).pose.position.x, 100);
  EXPECT_EQ(bench.direction(), 0);
  EXPECT_EQ(bench.timeline().frame, 1);
  EXPECT_LT(revision, 10) << "each edit that is made counts";
}

TEST(Workbench, StepsToTheSameBitsAsAPlainWorld) {
  Workbench bench;
  bench.open("stack");
  bench.settle();
  World plain = bench.world();
  bench.time_scale = 10;
  bench.play();
  while (bench.timeline().frame < 20) bench.sync();
  bench.pause();
  bench.settle();
  while (plain.step_count() < bench.world().step_count()) plain.step();
  EXPECT_EQ(plain.hash(), bench.world().hash());
}

TEST(Workbench, ABadFileOrAFailedJobLeavesTheSceneAsItWas) {
  const test::TempDir folder;
  Workbench bench;
  const BodyId ball = open_falling_ball(bench);
  bench.apply(SetPose{ball, {3, 4}});
  bench.open(folder.write("bad.json", R"({"satscope": 1, "bodies": [{"shapes": [{"type": "blob"}]}]})"));
  bench.on_timeline([](Timeline& /*timeline*/) { throw std::runtime_error("no"); },
                    [](Workbench& /*bench*/) { FAIL(); });
  bench.settle();
  EXPECT_EQ(bench.frame_state().notices.size(), 2);
  EXPECT_FALSE(bench.frame_state().after_discard);
  EXPECT_EQ(bench.world().state(ball).pose.position, Vec2(3, 4));
}

TEST(Workbench, WorkIsUnsavedUntilItIsSavedOrUndone) {
  const test::TempDir folder;
  Workbench bench;
  const BodyId ball = open_falling_ball(bench);
  EXPECT_FALSE(bench.unsaved());
  bench.apply(SetPose{ball, {3, 4}});
  EXPECT_TRUE(bench.unsaved()) << "even before the edit is showing";
  bench.open("stack");
  bench.settle();
  EXPECT_EQ(bench.scene().name, "ball");
  EXPECT_TRUE(bench.frame_state().after_discard);

  EXPECT_THROW(save_open_scene(bench, folder.path("missing/ball.json")), InputError);
  EXPECT_TRUE(bench.unsaved());
  save_open_scene(bench, folder.path("ball.json"));
  bench.on_timeline_aside([ball](Timeline& timeline) { timeline.apply({{SetPose{ball, {9, 9}}}}); });
  bench.settle();
  EXPECT_FALSE(bench.unsaved());
  bench.apply(RemoveBody{ball});
  bench.on_timeline([](Timeline& timeline) { timeline.undo(); });
  bench.settle();
  EXPECT_FALSE(bench.unsaved());
}

TEST(Workbench, AnEditMeantForTheLastSceneMissesTheNext) {
  Workbench bench;
  const BodyId ball = open_falling_ball(bench);
  bench.open_scene(bench.to_scene());
  bench.apply(RemoveBody{ball});
  bench.settle();
  EXPECT_EQ(bench.world().body_count(), 1);
}

TEST(Workbench, RestartKeepsWhatWasBuiltAndForgetsWhatWasThrown) {
  Workbench bench;
  const BodyId ball = open_falling_ball(bench);
  bench.apply(SetPose{ball, {3, 4}});
  bench.transport(Transport::step);
  bench.apply(SetVelocity{ball, {50, 0}});
  bench.transport(Transport::restart);
  for (int step = 0; step < 3; ++step) bench.transport(Transport::step);
  bench.settle();
  EXPECT_EQ(bench.timeline().frame, 3);
  EXPECT_EQ(bench.world().state(ball).pose.position.x, 3);
}

TEST(Workbench, ATakeoverOrASubstituteLeavesTheSceneUntouched) {
  Workbench bench;
  const BodyId ball = open_falling_ball(bench);
  const render::Camera camera = bench.camera;
  bench.set_takeover(Takeover{});
  bench.camera.pan({50, 50});
  bench.layers = {};
  bench.transport(Transport::step);
  bench.set_takeover(std::nullopt);
  bench.set_substitute(Substitute{std::make_shared<World>(), "a capture"});
  EXPECT_EQ(bench.world().body_count(), 0);
  bench.apply(RemoveBody{ball});
  bench.set_substitute(std::nullopt);
  bench.settle();
  EXPECT_EQ(bench.camera, camera);
  EXPECT_EQ(bench.layers, render::Layers::standard());
  EXPECT_EQ(bench.timeline().frame, 0);
  EXPECT_TRUE(bench.world().contains(ball));
}

TEST(Preferences, ReadBackAndRefuseANewerFormat) {
  const Preferences given{.light_theme = true,
                          .ui_scale = 1.25,
                          .left_width = 333,
                          .layers = {render::Layer::aabbs},
                          .recent_files = {"/a \"b\"/关卡.tmx"},
                          .extra = {{"lessons.done", "a,b"}}};
  EXPECT_TRUE(preferences_from_json(preferences_to_json(given), "file") == given);
  EXPECT_TRUE(preferences_from_json(R"({"satscope_settings": 1})", "file") == Preferences{});
  EXPECT_THROW(preferences_from_json(R"({"satscope_settings": 2})", "file"), InputError);
}

TEST(Keys, MatchWithTheirModifiersAndNoOthers) {
  EXPECT_TRUE(matches_keys("Ctrl+Shift+Z|Ctrl+Y", {.name = "y", .ctrl = true}));
  EXPECT_TRUE(matches_keys("Shift+,", {.name = ",", .shift = true}));
  EXPECT_FALSE(matches_keys("Ctrl+Shift+Z|Ctrl+Y", {.name = "z", .ctrl = true}));
  EXPECT_FALSE(matches_keys("O|.", {.name = "o", .ctrl = true}));
}

TEST(LimitSearch, FindsTheLimitOfLinearAndQuadraticSteps) {
  for (const double power : {1.0, 1.3, 2.0}) {
    for (const double limit : {5.0, 40.0, 999.0, 123456.0, 5e6}) {
      LimitSearch search(10, 1'000'000);
      int trials = 0;
      for (; search.next() && trials < 100; ++trials)
        search.record({*search.next(), frame_budget_ms * std::pow(*search.next() / limit, power)});
      EXPECT_LE(trials, 12);
      ASSERT_EQ(search.best().has_value(), limit >= 10);
      if (!search.best()) continue;
      EXPECT_LE(search.best()->count, limit);
      EXPECT_GE(search.best()->count * 1.06, std::min(limit, 1e6));
    }
  }
}

}  // namespace
}  // namespace sat
