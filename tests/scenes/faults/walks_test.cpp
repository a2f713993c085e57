// Each fault of a character, felt as its words in the Bug Lab say; and the level that they are felt in.
#include <gtest/gtest.h>

#include <map>

#include "scenes/builtin/builtin_scenes.hpp"
#include "scenes/builtin/fault_assets.hpp"
#include "scenes/formats/scene/scene_file.hpp"
#include "scenes/io/json/json.hpp"
#include "tests/support/walker.hpp"

namespace sat {
namespace {

using test::Walker;
namespace keys = test::keys;

constexpr double standing = 0.4;  // the player's centre, over its floor

// Each plays a script, and returns whether the symptom showed.
const std::map<std::string_view, bool (*)(Walker&)> scripts{
    {"move-undone",
     [](Walker& w) {
       const bool stops_short = w.hold(keys::right, 20).at().x < 22.67;
       w.hold(keys::jump, 10).hold(keys::right, 90);
       return stops_short && w.at().y > 1;
     }},
    {"wrong-axis", [](Walker& w) { return w.hold(keys::right, 14).at().y > 3; }},
    {"velocity-kept", [](Walker& w) { return w.hold(keys::none, 60).hold(keys::right, 22).at().y < 1; }},
    {"repeated-bounce",
     [](Walker& w) { return w.hold(keys::none, 5).hold(keys::jump, 1).hold(keys::none, 90).at().y < 0.35; }},
    {"not-carried", [](Walker& w) { return w.hold(keys::none, 90).at().y < 1; }},
    {"one-way-snap",
     [](Walker& w) { return w.hold(keys::none, 5).hold(keys::jump, 1).hold(keys::none, 60).at().y > 3; }},
    {"one-way-fall",
     [](Walker& w) { return w.hold(keys::none, 5).hold(keys::jump, 1).hold(keys::none, 70).at().y < 1; }},
    {"slope-drift", [](Walker& w) { return w.hold(keys::none, 120).at().x < 14.7; }},
    {"tunneling", [](Walker& w) { return w.hold(keys::left, 20).hold(keys::none, 70).at().y < 1; }},
    {"ghost-seam", [](Walker& w) { return w.hold(keys::right, 30).at().x < 27; }},
};

TEST(Walks, EachShowsItsSymptomOnlyWithTheFaultOnAndTheTwinGoesTheHealthyWay) {
  for (const Fault fault : faults::all()) {
    if (!faults::acts_on_character(fault)) continue;
    SCOPED_TRACE(name_of(fault));
    const auto script = scripts.at(name_of(fault));
    Scene scene = walk_scene(fault);
    Walker faulty{World(scene.settings, scene.bodies)};
    faults::switch_on(scene.settings, std::nullopt);
    Walker healthy{World(scene.settings, scene.bodies)};
    EXPECT_TRUE(script(faulty)) << faulty.at().x << ", " << faulty.at().y;
    EXPECT_FALSE(script(healthy)) << healthy.at().x << ", " << healthy.at().y;
    EXPECT_EQ(faulty.state().twin.value().position, healthy.at());
    EXPECT_FALSE(healthy.state().twin);
  }
}

Walker in_platformer(std::optional<Vec2> start = std::nullopt) {
  Scene scene = make_builtin_scene(platformer_scene_name);
  if (start) scene.bodies[0].position = *start;
  return {World(scene.settings, scene.bodies)};
}

TEST(Platformer, ThePlayerWalksOverTheStepAndTheSlopeToTheWallButNotBack) {
  Walker walker = in_platformer();
  for (int step = 0; step < 90; ++step) ASSERT_TRUE(walker.hold(keys::right, 1).state().on_floor) << step;
  EXPECT_NEAR(walker.at().y, 2 + standing, 1e-3);
  walker.hold(keys::right, 120);
  EXPECT_NEAR(length(walker.at() - Vec2{22.7, standing}), 0, 1e-3);
  EXPECT_TRUE(walker.state().result.wall);
  EXPECT_EQ(walker.state().events.back().kind, MoveEvent::wall);
  walker.hold(keys::left, 120);
  EXPECT_NEAR(length(walker.at() - Vec2{18.3, standing}), 0, 1e-3) << "the other slope is too steep";
}

TEST(Platformer, TheLiftCarriesItUpToTheBoardAndDownAgain) {
  Walker walker = in_platformer(Vec2{4.5, 0.25 + standing});
  double highest = 0;
  for (int step = 0; step < 460; ++step) {
    ASSERT_TRUE(walker.hold(keys::none, 1).state().on_floor) << step;
    highest = std::max(highest, walker.at().y);
  }
  EXPECT_NEAR(highest, 15.5 + standing, 0.1);
  EXPECT_LT(walker.at().y, 1);
}

TEST(Platformer, GoesOnTheSameAfterBeingSaved) {
  Walker walker = in_platformer();
  walker.hold(keys::right, 150);
  Scene saved{.settings = walker.world.settings()};
  for (const BodyId id : walker.world.bodies()) saved.bodies.push_back(walker.world.describe(id));
  const std::string text = scene_to_json(saved);
  const Scene read = read_scene(json::Document(text, "saved").root());
  EXPECT_TRUE(read == saved);
  Walker again{World(read.settings, read.bodies)};
  EXPECT_EQ(again.hold(keys::left, 200).world.hash(), walker.hold(keys::left, 200).world.hash());
}

}  // namespace
}  // namespace sat
