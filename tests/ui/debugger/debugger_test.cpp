#include "ui/debugger/debugger.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <thread>

#include "scenes/formats/scene/scene_file.hpp"
#include "scenes/load/load.hpp"
#include "tests/support/bodies.hpp"
#include "tests/support/process.hpp"
#include "ui/debugger/autosave.hpp"
#include "ui/debugger/body_clipboard.hpp"
#include "ui/debugger/body_search.hpp"
#include "ui/debugger/edit_menu.hpp"
#include "ui/debugger/stage_stepper.hpp"
#include "ui/frame/workbench.hpp"

namespace sat {
namespace {

// One feature on a workbench with no window.
struct FeatureRig {
  Feature& feature;
  Workbench bench{{&feature}};
  Contributions contributions;

  explicit FeatureRig(Feature& tested) : feature(tested) {
    feature.contribute(bench, contributions);
    BodyDef crate = test::box_body({7, 0.7});
    crate.name = "Red Crate";
    bench.open_scene({.bodies = {test::floor_body(), crate, test::ball_body({-7, 9})}});
    bench.settle();
    feature.start(bench);
  }

  void frame() {
    bench.settle();
    feature.update(bench);
    bench.settle();
  }
  void choose(std::string_view label) {
    for (const Action& action : contributions.actions)
      if (action.label == label) action.run(bench);
    frame();
  }
  bool frames_until(const std::function<bool()>& done) {
    for (int i = 0; i < 5000 && !done(); ++i) {
      frame();
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return done();
  }
  BodyId body(std::size_t index) const { return bench.world().bodies().at(index); }
};

TEST(Debugger, AHitPausesSelectsThePairAndMovesTheCamera) {
  Debugger debugger;
  FeatureRig rig(debugger);
  debugger.breakpoints.arm({monitor::BreakKind::contact_begin});
  rig.frame();
  rig.bench.play();
  ASSERT_TRUE(rig.frames_until([&] { return rig.bench.pair.has_value(); }));
  EXPECT_EQ(rig.bench.direction(), 0);
  EXPECT_EQ(rig.bench.selection, (std::vector{rig.body(0), rig.body(1)}));
  const std::uint64_t hit = rig.bench.timeline().frame;
  EXPECT_NEAR(static_cast<double>(hit), 12, 1);  // 0.2 m takes 0.2 s

  rig.choose("Step back");
  rig.choose("Step back");
  EXPECT_EQ(rig.bench.timeline().frame, hit - 2);
  rig.choose("Next mark");
  EXPECT_EQ(rig.bench.timeline().frame, hit);
}

TEST(StageStepper, WalksThroughTheStagesAndThenTakesTheStep) {
  StageStepper stepper;
  FeatureRig rig(stepper);
  const std::size_t stages = rig.bench.world().stages().size();
  for (std::size_t i = 0; i < stages; ++i) {
    rig.choose("Step inside the frame");
    ASSERT_TRUE(rig.bench.substitute());
    ASSERT_EQ(rig.bench.timeline().frame, 0U);
  }
  const std::uint64_t last_stage = rig.bench.world().hash();
  rig.choose("Step inside the frame");
  EXPECT_FALSE(rig.bench.substitute());
  EXPECT_EQ(rig.bench.timeline().frame, 1U);
  EXPECT_EQ(rig.bench.world().hash(), last_stage);
}

TEST(EditMenu, PastesItsOwnTextAsOneUndoableEditAndLeavesOtherTextAlone) {
  EditMenu menu;
  FeatureRig rig(menu);
  const std::vector copied{rig.body(1), rig.body(2)};
  EXPECT_FALSE(menu.paste(rig.bench, "[(0, 0), (1, 0), (0, 1)]"));
  EXPECT_FALSE(menu.paste(rig.bench, scene_to_json(rig.bench.to_scene())));
  ASSERT_TRUE(menu.paste(rig.bench, copy_bodies(rig.bench.world(), YAxis::up, copied)));
  rig.frame();
  ASSERT_EQ(rig.bench.selection, (std::vector{rig.body(3), rig.body(4)}));
  const BodyDef crate = rig.bench.world().describe(rig.body(3));
  EXPECT_EQ(crate.name, "Red Crate");
  EXPECT_NEAR(crate.position.x - rig.bench.world().describe(rig.body(4)).position.x, 14, 1e-12);
  rig.choose("Undo");
  EXPECT_EQ(rig.bench.world().body_count(), 3U);
  rig.choose("Redo");
  EXPECT_EQ(rig.bench.world().describe(rig.body(3)), crate);
}

TEST(BodySearch, MatchesEveryWord) {
  BodyDef crate = test::box_body({0, 1});
  crate.name = "Red Crate";
  BodyDef zone = test::ball_body({0, 5});
  zone.sensor = true;
  const World world({}, {test::floor_body(), crate, zone});
  const auto found = [&](std::string_view query) {
    std::string indices;
    for (const BodyId id : search_bodies(world, query)) indices += std::to_string(id.index);
    return indices;
  };
  EXPECT_EQ(found(" "), "012");
  EXPECT_EQ(found("cRAT"), "1");
  EXPECT_EQ(found("polygon"), "01");
  EXPECT_EQ(found("dynamic  polygon"), "1");
  EXPECT_EQ(found("sensor"), "2");
  EXPECT_EQ(found("body 2"), "2");
  EXPECT_EQ(found("static circle"), "");
}

std::vector<std::string> autosaves_in(const test::TempDir& folder) {
  std::vector<std::string> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder.path()))
    if (entry.path().extension() == ".json") files.push_back(entry.path().string());
  return files;
}

void edit_until_autosaved(FeatureRig& rig, const test::TempDir& folder) {
  rig.frame();
  EXPECT_TRUE(autosaves_in(folder).empty());
  rig.bench.apply(AddBody{test::ball_body({0.1, 4})});
  ASSERT_TRUE(rig.frames_until([&] { return autosaves_in(folder).size() == 1; }));
}

TEST(Autosave, OffersWorkBackOnlyOnceItsOwnerHasDied) {
  const test::TempDir folder;
  Scene work;
  {
    Autosave crashing(folder.path());
    FeatureRig rig(crashing);
    edit_until_autosaved(rig, folder);
    work = rig.bench.to_scene();
    Autosave neighbour(folder.path());
    EXPECT_FALSE(neighbour.has_banner(FeatureRig(neighbour).bench));
  }  // with no call of stop()

  Autosave next(folder.path());
  FeatureRig rig(next);
  ASSERT_TRUE(next.has_banner(rig.bench));
  Autosave third(folder.path());
  EXPECT_FALSE(third.has_banner(FeatureRig(third).bench));
  next.restore(rig.bench);
  ASSERT_TRUE(rig.frames_until([&] { return !next.has_banner(rig.bench); }));
  EXPECT_EQ(rig.bench.to_scene(), work);
  EXPECT_TRUE(rig.bench.unsaved());
  EXPECT_EQ(autosaves_in(folder).size(), 1U);
  next.stop(rig.bench);
}

TEST(Autosave, LeavesNothingAfterACleanExit) {
  const test::TempDir folder;
  Autosave autosave(folder.path());
  FeatureRig rig(autosave);
  edit_until_autosaved(rig, folder);
  autosave.stop(rig.bench);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace sat
