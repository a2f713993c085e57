#include "scenes/builtin/builtin_scenes.hpp"

#include <gtest/gtest.h>

#include "core/analysis/lint/lint.hpp"
#include "scenes/io/input_error.hpp"
#include "tests/support/oracle.hpp"

namespace sat {
namespace {

std::optional<int> modest_count(const BuiltinScene& about) {
  return about.count ? std::optional(std::min(about.count->usual, 1000)) : std::nullopt;
}

TEST(BuiltinScenes, TheFirstIsTwoOverlappingPolygonsThatStayPut) {
  EXPECT_EQ(builtin_scenes()[0].name, default_scene_name);
  const Scene scene = make_builtin_scene(default_scene_name);
  ASSERT_EQ(scene.bodies.size(), 2U);
  const auto placed = [](const BodyDef& body) { return transformed(body.shapes[0].shape, body.transform()); };
  EXPECT_LT(test::oracle_gap(placed(scene.bodies[0]), placed(scene.bodies[1])), -0.3);
  EXPECT_TRUE(scene.settings.detect_only);
  EXPECT_EQ(scene.settings.gravity, Vec2(0));
}

TEST(BuiltinScenes, TheSeedAndTheCountDecideTheScene) {
  for (const BuiltinScene& about : builtin_scenes()) {
    const std::optional<int> count = modest_count(about);
    const Scene scene = make_builtin_scene(about.name, count, 7);
    EXPECT_TRUE(scene == make_builtin_scene(about.name, count, 7)) << about.name;
    EXPECT_EQ(scene != make_builtin_scene(about.name, count, 8), about.seeded) << about.name;
    if (!count) continue;
    EXPECT_GE(std::ssize(scene.bodies), *count) << about.name;
    EXPECT_GT(make_builtin_scene(about.name, *count + 5, 7).bodies.size(), scene.bodies.size()) << about.name;
  }
}

TEST(BuiltinScenes, HaveNoFaultsButThoseThatTheyExistToShow) {
  for (const BuiltinScene& about : builtin_scenes()) {
    const std::string_view shown = about.name == "bullets"           ? "thin-wall"
                                   : about.name == "far-from-origin" ? "precision"
                                                                     : "";
    for (const std::optional<int> count : {std::optional(0), modest_count(about)}) {
      const Scene scene = make_builtin_scene(about.name, count, 3);
      const lint::Report report = lint::find_problems(scene.bodies, scene.settings);
      EXPECT_EQ(report.findings.empty(), shown.empty()) << about.name;
      for (const lint::Problem& finding : report.findings)
        ASSERT_EQ(finding.kind, shown) << about.name << ": " << finding.message;
    }
  }
}

TEST(BuiltinScenes, AnUnknownNameIsAnError) {
  EXPECT_EQ(find_builtin_scene("swarms"), nullptr);
  EXPECT_THROW(make_builtin_scene("swarms"), InputError);
}

}  // namespace
}  // namespace sat
