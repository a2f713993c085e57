#include <gtest/gtest.h>

#include <future>

#include "scenes/builtin/builtin_scenes.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/load/load.hpp"
#include "tests/support/process.hpp"
#include "tests/ui/rig.hpp"
#include "ui/debugger/stage_source.hpp"

namespace sat::ui {
namespace {

using Parts = OnEachRunner;
INSTANTIATE_TEST_SUITE_P(, Parts, each_runner(), runner_name);

BodyId open_falling_ball(Workbench& bench) {
  bench.files.open_scene({.name = "ball", .bodies = {{.shapes = {{Circle{{}, 1}}}}}}, {.ask = false});
  bench.settle();
  return bench.view.world().bodies().at(0);
}

TEST(PartsOnThreads, NeverWaitForAStepAndSkipTheMiddleOfADrag) {
  std::promise<void> begun;
  std::promise<void> released;
  Workbench bench(make_thread_runner);
  const BodyId ball = open_falling_ball(bench);
  bench.simulation.on_timeline([&](Timeline& timeline) {  // a step that lasts until the test lets it go
    begun.set_value();
    released.get_future().wait();
    timeline.step();
  });
  begun.get_future().wait();
  const std::uint64_t gesture = bench.document.new_gesture();
  for (int x = 1; x <= 100; ++x) {
    bench.document.apply(SetPose{ball, {x, 0}}, gesture);
    bench.sync();
  }
  bench.document.set_settings({.substeps = 7});
  EXPECT_EQ(bench.document.settings().substeps, 7);
  EXPECT_EQ(bench.view.world().state(ball).pose.position.x, 0);
  EXPECT_TRUE(bench.simulation.busy());

  std::uint64_t revision = 0;
  bench.simulation.on_timeline([&](Timeline& timeline) { revision = timeline.status().revision; });
  released.set_value();
  bench.settle();
  EXPECT_EQ(bench.view.world().state(ball).pose.position.x, 100);
  EXPECT_EQ(bench.simulation.direction(), 0);
  EXPECT_EQ(bench.simulation.status().frame, 1);
  EXPECT_LT(revision, 10) << "each edit that is made counts";
}

TEST(PartsInSlices, DoNothingOutsideSyncAndSpreadALongSeekOverFrames) {
  Workbench bench(make_slice_runner);
  bench.files.open("stack");
  EXPECT_EQ(bench.jobs->idle_ms(), 0);
  bench.settle();
  bench.sync();
  EXPECT_EQ(bench.jobs->idle_ms(), forever_ms) << "a paused simulation lets the window sleep";

  bench.simulation.seek(1'000'000'000);
  for (int frame = 0; frame < 3; ++frame) bench.sync();
  EXPECT_TRUE(bench.busy());
  EXPECT_GT(bench.simulation.status().frame, 0);
  bench.simulation.seek(2);
  bench.settle();
  EXPECT_EQ(bench.view.world().step_count(), 2);
}

TEST_P(Parts, ARequestThatFollowsALongBatchIsHeard) {
  Workbench bench(GetParam().make);
  open_falling_ball(bench);
  const auto outlast_a_slice = [](Timeline&) {
    for (const Stopwatch watch; watch.elapsed_ms() < 3 * slice_ms;) continue;
  };
  for (int i = 0; i < 3; ++i) bench.simulation.on_timeline(outlast_a_slice);
  bench.sync();
  bench.transport.press(TransportButton::step);
  bench.settle();
  EXPECT_EQ(bench.simulation.status().frame, 1);
}

TEST_P(Parts, OnlyTheLastSceneAskedForOpens) {
  Workbench bench(GetParam().make);
  bench.files.open("stack");
  bench.files.open("sat-pair");
  bench.settle();
  EXPECT_EQ(bench.document.scene().source, "sat-pair");
  EXPECT_EQ(bench.document.scene().serial, 1);
}

TEST_P(Parts, StepsToTheSameBitsAsAPlainWorld) {
  Workbench bench(GetParam().make);
  bench.files.open("stack");
  bench.settle();
  World plain = bench.view.world();
  bench.transport.time_scale = 10;
  bench.advance();
  bench.simulation.play(1);
  while (bench.simulation.status().frame < 20) bench.sync();
  bench.simulation.pause();
  bench.settle();
  while (plain.step_count() < bench.view.world().step_count()) plain.step();
  EXPECT_EQ(plain.hash(), bench.view.world().hash());
}

TEST_P(Parts, ABadFileOrAFailedJobLeavesTheSceneAsItWas) {
  const test::TempDir folder;
  Workbench bench(GetParam().make);
  const BodyId ball = open_falling_ball(bench);
  bench.document.apply(SetPose{ball, {3, 4}});
  bench.files.open(
      folder.write("bad.json", R"({"satscope": 1, "bodies": [{"shapes": [{"type": "blob"}]}]})"));
  bench.simulation.on_timeline([](Timeline& /*timeline*/) { throw std::runtime_error("no"); },
                               [] { FAIL(); });
  bench.settle();
  EXPECT_EQ(bench.notices.all().size(), 2);
  EXPECT_FALSE(bench.shell.question);
  EXPECT_EQ(bench.view.world().state(ball).pose.position, Vec2(3, 4));
}

TEST_P(Parts, WorkIsUnsavedUntilItIsSavedOrUndone) {
  const test::TempDir folder;
  Workbench bench(GetParam().make);
  const BodyId ball = open_falling_ball(bench);
  EXPECT_FALSE(bench.document.unsaved());
  bench.document.apply(SetPose{ball, {3, 4}});
  EXPECT_TRUE(bench.document.unsaved()) << "even before the edit is showing";
  bench.files.open("stack");
  bench.settle();
  EXPECT_EQ(bench.document.scene().name, "ball");
  EXPECT_TRUE(bench.shell.question);

  EXPECT_THROW(bench.files.save_to(folder.path("missing/ball.json")), InputError);
  EXPECT_TRUE(bench.document.unsaved());
  bench.files.save_to(folder.path("ball.json"));
  bench.document.edit_aside([ball](Timeline& timeline) { timeline.apply({{SetPose{ball, {9, 9}}}}); });
  bench.settle();
  EXPECT_FALSE(bench.document.unsaved());
  bench.document.apply(RemoveBody{ball});
  bench.simulation.on_timeline([](Timeline& timeline) { timeline.undo(); });
  bench.settle();
  EXPECT_FALSE(bench.document.unsaved());
}

// Too large to be written at once.
BodyId open_large_scene(Workbench& bench) {
  bench.files.open_scene(make_builtin_scene("swarm", 500), {.ask = false});
  bench.settle();
  return bench.view.world().bodies().at(0);
}

TEST_P(Parts, AnEditDuringALongSaveIsNeitherInTheFileNorDiscarded) {
  const test::TempDir folder;
  Workbench bench(GetParam().make);
  const BodyId first = open_large_scene(bench);
  const Scene before = bench.files.to_scene();
  bool went_on = false;
  bench.files.save_to(folder.path("large.json"), [&] { went_on = true; });
  ASSERT_TRUE(bench.files.saving());
  bench.document.apply(RemoveBody{first});
  bench.settle();
  Warnings warnings;
  EXPECT_TRUE(load_scene(folder.path("large.json"), warnings).bodies == before.bodies);
  EXPECT_TRUE(bench.document.unsaved());
  EXPECT_FALSE(went_on);
  EXPECT_TRUE(bench.shell.question);
}

TEST_P(Parts, QuittingWaitsForALongSaveAndAnotherSceneDoesNotTakeItsFile) {
  const test::TempDir folder;
  Workbench bench(GetParam().make);
  bench.document.apply(RemoveBody{open_large_scene(bench)});
  bench.settle();
  bench.files.save_to(folder.path("first.json"));
  bench.files.quit();
  EXPECT_TRUE(bench.shell.quitting);
  EXPECT_TRUE(path_exists(folder.path("first.json")));

  bench.files.save_to(folder.path("second.json"));
  open_falling_ball(bench);
  EXPECT_TRUE(path_exists(folder.path("second.json")));
  EXPECT_EQ(bench.document.scene().save_path, "");
}

TEST_P(Parts, APinnedRunKeepsInStepAndKeepsItsSettings) {
  Workbench bench(GetParam().make);
  const BodyId ball = open_falling_ball(bench);
  bench.simulation.seek(30);
  bench.simulation.set_pinned(true);
  bench.settle();
  Settings settings = bench.document.settings();
  settings.gravity = {0, -20};
  bench.document.set_settings(settings);
  EXPECT_FALSE(bench.document.unsaved());
  bench.simulation.restart();
  for (const std::uint64_t frame : {60U, 61U, 12U}) {
    bench.simulation.seek(frame);
    bench.settle();
    const double half_time_squared = static_cast<double>(frame * frame) / 7200;
    EXPECT_NEAR(bench.simulation.pinned()->world.state(ball).pose.position.y, -10 * half_time_squared, 1e-4);
    EXPECT_NEAR(bench.simulation.world().state(ball).pose.position.y, -20 * half_time_squared, 1e-4);
  }
  ASSERT_TRUE(
      repeat_until(*bench.jobs, [&] { bench.sync(); }, [&] { return !bench.simulation.filling_in(); }));
  EXPECT_EQ(bench.simulation.pinned()->report->quality.size(), 62U);
  ASSERT_EQ(bench.simulation.flags().size(), 1U);
  EXPECT_EQ(bench.simulation.flags()[0].text, "Gravity (0, -10) → (0, -20)");
}

TEST_P(Parts, AnEditMeantForTheLastSceneMissesTheNext) {
  Workbench bench(GetParam().make);
  const BodyId ball = open_falling_ball(bench);
  bench.files.open_scene(bench.files.to_scene());
  bench.document.apply(RemoveBody{ball});
  bench.settle();
  EXPECT_EQ(bench.view.world().body_count(), 1);
}

TEST_P(Parts, RestartKeepsWhatWasBuiltAndForgetsWhatWasThrown) {
  Workbench bench(GetParam().make);
  const BodyId ball = open_falling_ball(bench);
  bench.document.apply(SetPose{ball, {3, 4}});
  bench.transport.press(TransportButton::step);
  bench.document.apply(SetVelocity{ball, {50, 0}});
  bench.transport.press(TransportButton::restart);
  for (int step = 0; step < 3; ++step) bench.transport.press(TransportButton::step);
  bench.settle();
  EXPECT_EQ(bench.simulation.status().frame, 3);
  EXPECT_EQ(bench.view.world().state(ball).pose.position.x, 3);
}

TEST_P(Parts, ATakeoverOrAnotherSourceLeavesTheSceneUntouched) {
  Workbench bench(GetParam().make);
  const BodyId ball = open_falling_ball(bench);
  const render::Camera camera = bench.view.camera;
  bench.shell.take_over({});
  bench.view.camera.pan({50, 50});
  bench.view.layers = {};
  bench.transport.press(TransportButton::step);
  bench.shell.end_takeover();
  bench.transport.show(
      std::make_shared<debugger::StageSource>(bench.simulation, std::make_shared<stages::Effect>(), [] {}));
  EXPECT_EQ(bench.view.world().body_count(), 0);
  bench.document.apply(RemoveBody{ball});
  bench.transport.show_simulation();
  bench.settle();
  EXPECT_EQ(bench.view.camera, camera);
  EXPECT_EQ(bench.view.layers, render::Layers::standard());
  EXPECT_EQ(bench.simulation.status().frame, 0);
  EXPECT_TRUE(bench.view.world().contains(ball));
}

}  // namespace
}  // namespace sat::ui
