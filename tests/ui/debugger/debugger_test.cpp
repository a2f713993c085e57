#include "ui/debugger/debugger.hpp"

#include <gtest/gtest.h>

#include <filesystem>

#include "scenes/formats/scene/scene_file.hpp"
#include "scenes/load/load.hpp"
#include "tests/support/bodies.hpp"
#include "tests/support/process.hpp"
#include "tests/ui/rig.hpp"
#include "ui/debugger/autosave.hpp"
#include "ui/debugger/body_clipboard.hpp"
#include "ui/debugger/body_search.hpp"
#include "ui/debugger/edit_menu.hpp"
#include "ui/debugger/stage_stepper.hpp"

namespace sat::ui::debugger {
namespace {

using Debugging = OnEachRunner;
using Autosaving = OnEachRunner;
INSTANTIATE_TEST_SUITE_P(, Debugging, each_runner(), runner_name);
INSTANTIATE_TEST_SUITE_P(, Autosaving, each_runner(), runner_name);

// A floor, a crate just above it, and a ball. Add the feature first.
void start_with_three_bodies(Rig& rig) {
  BodyDef crate = test::box_body({7, 0.7});
  crate.name = "Red Crate";
  rig.bench.files.open_scene({.bodies = {test::floor_body(), crate, test::ball_body({-7, 9})}});
  rig.start();
}

TEST_P(Debugging, AHitPausesSelectsThePairAndMovesTheCamera) {
  Rig rig(GetParam());
  Workbench& bench = rig.bench;
  auto& debugger = bench.features.add<Debugger>(bench.simulation, bench.transport, bench.view, bench.shell,
                                                bench.notices, bench.preferences, Flags{});
  start_with_three_bodies(rig);
  debugger.arm({monitor::BreakKind::contact_begin});
  rig.frame();
  rig.bench.simulation.play(1);
  ASSERT_TRUE(rig.frames_until([&] { return rig.bench.view.pair.has_value(); }));
  EXPECT_EQ(rig.bench.simulation.direction(), 0);
  EXPECT_EQ(rig.bench.view.selection, (std::vector{rig.body(0), rig.body(1)}));
  const std::uint64_t hit = rig.bench.simulation.status().frame;
  EXPECT_NEAR(static_cast<double>(hit), 12, 1);  // 0.2 m takes 0.2 s

  rig.choose("Step back");
  rig.choose("Step back");
  EXPECT_EQ(rig.bench.simulation.status().frame, hit - 2);
  rig.choose("Next mark");
  EXPECT_EQ(rig.bench.simulation.status().frame, hit);
}

TEST_P(Debugging, TheStageStepperWalksThroughTheStagesAndThenTakesTheStep) {
  Rig rig(GetParam());
  rig.bench.features.add<StageStepper>(rig.bench.simulation, rig.bench.transport, rig.bench.view,
                                       rig.bench.shell);
  start_with_three_bodies(rig);
  const std::size_t stages = rig.bench.view.world().stages().size();
  for (std::size_t i = 0; i < stages; ++i) {
    rig.choose("Step inside the frame");
    ASSERT_FALSE(rig.bench.view.source().editable());
    ASSERT_EQ(rig.bench.simulation.status().frame, 0U);
  }
  const std::uint64_t last_stage = rig.bench.view.world().hash();
  rig.choose("Step inside the frame");
  EXPECT_TRUE(rig.bench.view.source().editable());
  EXPECT_EQ(rig.bench.simulation.status().frame, 1U);
  EXPECT_EQ(rig.bench.view.world().hash(), last_stage);
}

TEST_P(Debugging, AButtonLeavesTheStageEvenBeforeItIsShowing) {
  Rig rig(GetParam());
  Workbench& bench = rig.bench;
  auto& stepper =
      bench.features.add<StageStepper>(bench.simulation, bench.transport, bench.view, bench.shell);
  start_with_three_bodies(rig);
  for (const bool showing : {true, false}) {
    stepper.forward();
    if (showing) rig.frame();
    bench.transport.press(TransportButton::step);
    rig.frame();
    EXPECT_TRUE(bench.view.source().editable());
  }
  EXPECT_EQ(bench.simulation.status().frame, 2U);
}

TEST_P(Debugging, TheEditMenuPastesItsOwnTextAsOneUndoableEditAndLeavesOtherTextAlone) {
  Rig rig(GetParam());
  auto& menu = rig.bench.features.add<EditMenu>(rig.bench.document, rig.bench.simulation, rig.bench.view,
                                                rig.bench.notices);
  start_with_three_bodies(rig);
  const std::vector copied{rig.body(1), rig.body(2)};
  EXPECT_FALSE(menu.paste("[(0, 0), (1, 0), (0, 1)]"));
  EXPECT_FALSE(menu.paste(scene_to_json(rig.bench.files.to_scene())));
  ASSERT_TRUE(menu.paste(copy_bodies(rig.bench.view.world(), YAxis::up, copied)));
  rig.frame();
  ASSERT_EQ(rig.bench.view.selection, (std::vector{rig.body(3), rig.body(4)}));
  const BodyDef crate = rig.bench.view.world().describe(rig.body(3));
  EXPECT_EQ(crate.name, "Red Crate");
  EXPECT_NEAR(crate.position.x - rig.bench.view.world().describe(rig.body(4)).position.x, 14, 1e-12);
  rig.choose("Undo");
  EXPECT_EQ(rig.bench.view.world().body_count(), 3U);
  rig.choose("Redo");
  EXPECT_EQ(rig.bench.view.world().describe(rig.body(3)), crate);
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

struct AutosaveRig : Rig {
  Autosave& autosave;

  AutosaveRig(const Runner& runner, const test::TempDir& folder)
      : Rig(runner),
        autosave(bench.features.add<Autosave>(bench.document, bench.simulation, bench.files, bench.notices,
                                              *bench.jobs, folder.path())) {
    start_with_three_bodies(*this);
  }
};

void edit_until_autosaved(Rig& rig, const test::TempDir& folder) {
  rig.frame();
  EXPECT_TRUE(autosaves_in(folder).empty());
  rig.bench.document.apply(AddBody{test::ball_body({0.1, 4})});
  ASSERT_TRUE(rig.frames_until([&] { return autosaves_in(folder).size() == 1; }));
}

TEST_P(Autosaving, OffersWorkBackOnlyOnceItsOwnerHasDied) {
  const test::TempDir folder;
  Scene work;
  {
    AutosaveRig rig(GetParam(), folder);
    edit_until_autosaved(rig, folder);
    work = rig.bench.files.to_scene();
    EXPECT_FALSE(AutosaveRig(GetParam(), folder).autosave.has_banner());
  }  // with no call of stop()

  AutosaveRig rig(GetParam(), folder);
  Autosave& next = rig.autosave;
  ASSERT_TRUE(next.has_banner());
  EXPECT_FALSE(AutosaveRig(GetParam(), folder).autosave.has_banner());
  next.restore();
  ASSERT_TRUE(rig.frames_until([&] { return !next.has_banner(); }));
  EXPECT_EQ(rig.bench.files.to_scene(), work);
  EXPECT_TRUE(rig.bench.document.unsaved());
  EXPECT_EQ(autosaves_in(folder).size(), 1U);
  next.stop();
}

TEST_P(Autosaving, LeavesNothingAfterACleanExit) {
  const test::TempDir folder;
  AutosaveRig rig(GetParam(), folder);
  edit_until_autosaved(rig, folder);
  rig.autosave.stop();
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace sat::ui::debugger
