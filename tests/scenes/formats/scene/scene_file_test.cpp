#include "scenes/formats/scene/scene_file.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <nlohmann/json.hpp>

#include "core/faults/catalogue.hpp"
#include "core/support/random.hpp"
#include "scenes/io/json/json.hpp"
#include "scenes/io/json/output.hpp"
#include "scenes/load/crossings.hpp"
#include "scenes/load/load.hpp"
#include "tests/scenes/refusal.hpp"
#include "tests/support/process.hpp"

namespace sat {
namespace {

Scene scene_from(const std::string& text, Warnings& warnings) {
  return load_text(text, "s.json", warnings).scene;
}

std::string with_body(const std::string& body) { return "{\"satscope\": 1, \"bodies\": [\n" + body + "]}"; }
std::string with_shape(const std::string& shape) { return with_body("{\"shapes\": [" + shape + "]}"); }

TEST(SceneFile, OpensFormatOneWithEveryField) {
  Warnings warnings;
  const Scene scene = load_scene(test::source_path("tests/data/scene-format-1.json"), warnings);
  EXPECT_EQ(warnings, Warnings{});
  EXPECT_EQ(scene.name, "Format 1: größe 形状");
  EXPECT_EQ(scene.y_axis, YAxis::down);
  const Settings settings{{0.5, 320},
                          0.01,
                          32,
                          0.001,
                          2,
                          3,
                          {BroadPhaseKind::tree, 48, GridUpdate::incremental},
                          NarrowPhase::gjk,
                          FilterRule::either,
                          false,
                          false,
                          true,
                          4,
                          8,
                          faults::step_overrides(faults::named("winding"))};
  EXPECT_TRUE(scene.settings == settings);
  ASSERT_EQ(scene.bodies.size(), 3U);
  EXPECT_TRUE((scene.bodies[0].shapes[0].shape == Shape{Chain{{{-200, 80}, {0, 100}, {200, 80}}}}));
  EXPECT_EQ(std::get<Polygon>(scene.bodies[1].shapes[0].shape).holes.size(), 1U);
  const BodyDef body{
      "every \"field\"",
      BodyType::dynamic,
      {0.1, 0},
      0.25,
      {-1, 2},
      {3, 4},
      -5,
      2,
      0.1,
      0.9,
      {2, 0xFFFFFFFE},
      true,
      true,
      std::nullopt,
      {{Circle{{1, 2}, 8}}, {Capsule{{0, 0}, {20, 0}, 4}, ShapeOverrides{3, 0.2, 0.5, 16, 1, false}}}};
  EXPECT_TRUE(scene.bodies[2] == body);

  const Scene again = scene_from(scene_to_json(scene), warnings);
  EXPECT_TRUE(again == scene);
  EXPECT_TRUE(std::signbit(again.bodies[2].position.y));
  // Another parser finds every setting in what is saved.
  EXPECT_EQ(nlohmann::json::parse(scene_to_json(scene))["settings"],
            nlohmann::json::parse(
                test::read_whole_file(test::source_path("tests/data/scene-format-1.json")))["settings"]);
}

TEST(SceneFile, NumbersReadBackBitForBitHereAndElsewhere) {
  Random random(3);
  std::vector<double> values{0.0, -0.0, 5e-324, 1e15, -999999999999999.9, 1e22, 0.1};
  while (values.size() < 3000) {
    const double value =
        random.chance(0.5) ? std::bit_cast<double>(random.bits()) : random.uniform(-1e3, 1e3);
    if (std::isfinite(value)) values.push_back(value);
  }
  for (const double value : values) {
    const std::string text = json::text(value);
    ASSERT_EQ(std::bit_cast<std::uint64_t>(json::Document(text, "n").root().number()),
              std::bit_cast<std::uint64_t>(value))
        << text;
    ASSERT_EQ(std::bit_cast<std::uint64_t>(nlohmann::json::parse(text).get<double>()),
              std::bit_cast<std::uint64_t>(value))
        << text;
  }
}

TEST(SceneFile, DefaultGravityFollowsTheAxisAndTheUnits) {
  Warnings warnings;
  const auto gravity = [&](const std::string& keys) {
    return scene_from(R"({"satscope": 1, "bodies": [])" + keys + "}", warnings).settings.gravity;
  };
  EXPECT_EQ(gravity(""), Vec2(0, -10));
  EXPECT_EQ(gravity(R"(, "y_axis": "down")"), Vec2(0, 10));
  EXPECT_EQ(gravity(R"(, "settings": {"units_per_meter": 50}, "y_axis": "down")"), Vec2(0, 500));
  EXPECT_EQ(gravity(R"(, "settings": {"gravity": [1, 2], "units_per_meter": 50})"), Vec2(1, 2));
}

TEST(SceneFile, TypedVariationsReadAsTheCleanFile) {
  Warnings warnings;
  const std::string clean =
      with_body(R"({"name": "é😀 // ]", "shapes": [{"type": "segment", "a": [0.5, 1], "b": [2, 3]}]})");
  const Scene expected = scene_from(clean, warnings);
  const std::u16string wide =
      u"{\"satscope\": 1, \"bodies\": [\r\n"
      uR"({"name": "é😀 // ]", "shapes": [{"type": "segment", "a": [0.5, 1], "b": [2, 3]}]}]})";
  std::string little;
  std::string big;
  for (const char16_t unit : wide) {
    little += {static_cast<char>(unit & 0xFFU), static_cast<char>(unit >> 8U)};
    big += {static_cast<char>(unit >> 8U), static_cast<char>(unit & 0xFFU)};
  }
  const std::string typed = R"(// A scene {
    {"bodies": [{"n\u0061me": "\u00e9\ud83d\ude00 \/\/ ]", /* "] */ "shapes": [
      {"type": "segment", "a": [.5, +1,], "b": [2., 3e0],},],},], "satscope": 1.0,} // end)";
  for (const std::string& text :
       {"\xEF\xBB\xBF" + clean, little, big, "\xFF\xFE" + little, "\xFE\xFF" + big, typed})
    EXPECT_TRUE(scene_from(text, warnings) == expected) << text;
  EXPECT_EQ(scene_from("{\"satscope\": 1, \"name\": \"\xE9\x80\", \"bodies\": []}", warnings).name, "é€");
  EXPECT_EQ(warnings, Warnings{});
}

TEST(SceneFile, ErrorsNameTheFileThePlaceAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {with_shape(R"({"type": "circle", "radius": -1})"),
       "s.json: line 2, column 42, bodies[0].shapes[0].radius: must not be negative"},
      {with_shape(R"({"type": "circle", "radius": NaN})"), "radius: expected a finite number, but got NaN"},
      {with_shape(R"({"type": "circle", "radius": 1e999})"), "expected a finite number"},
      {with_shape(R"({"type": "circle"})"), R"(bodies[0].shapes[0]: the key "radius" is missing)"},
      {with_shape(R"({"type": "blob"})"), R"(unknown shape "blob")"},
      {with_shape(R"({"type": "polygon", "vertices": []})"), "at least 2 vertices"},
      {with_shape(R"({"type": "polygon", "vertices": [[0, 0], [1, 2, 3]]})"),
       "vertices[1]: expected a point"},
      {with_shape(R"({"type": "segment", "a": [0, 2e15], "b": [0, 0]})"),
       "a[1]: 2e+15 is beyond the limit of 1e15"},
      {with_body(R"({"scale": [1e10, 1], "shapes": [{"type": "circle", "radius": 1e10}]})"), "limit of 1e15"},
      {with_body(R"({"angle": null, "shapes": []})"), "angle: expected a number, but got null"},
      {with_body(R"({"layer": 1.5, "shapes": []})"), "layer: expected a whole number"},
      {with_body(R"({"type": "rigid", "shapes": []})"),
       R"(expected "static", "kinematic" or "dynamic", but got "rigid")"},
      {with_body("{}"), R"(the key "shapes" is missing)"},
      {with_body(R"({"shapes": []} {"shapes": []})"), R"(line 2, column 16: expected "," or "]")"},
      {R"({"satscope": 2, "bodies": 5})", "newer"},
      {R"({"bodies": []})", R"("satscope" is missing)"},
      {R"({"satscope": 1, "settings": {"dt": 0}, "bodies": []})", "settings.dt: expected a number above 0"},
      {R"({"satscope": 1, "bodies": []} x)", "nothing after"},
      {R"({"satscope": 1, "name": "a)", "never closed"},
      {R"({"satscope": 1, "x": )" + std::string(100000, '['), "deeper than the limit of 200"},
      {"[[0, 0], [4, 0], [0, 3], [1,", "the text ends"},
      {std::string("\x89PNG\0\0\0x", 8), "not a text file"},
      {" \n", "is empty"},
  };
  for (const auto& [text, words] : cases) EXPECT_TRUE(test::refuses_text(text, "s.json", words));
}

TEST(SceneFile, NoPartOfAFileIsTakenForAnotherScene) {
  const std::string whole = test::read_whole_file(test::source_path("tests/data/scene-format-1.json"));
  for (std::size_t size = 1; size + 1 < whole.size(); size += 3)
    ASSERT_TRUE(test::refuses_text(whole.substr(0, size), "scene.txt", "scene.txt: "));
}

TEST(SceneFile, WarnsOnceOfEachUnknownOrRepeatedKey) {
  std::string bodies = R"({"angle": 1, "angle": 2, "shapes": []})";
  for (int i = 0; i < 500; ++i) bodies += R"(, {"colour": "red", "shapes": []})";
  Warnings warnings;
  const Scene scene = scene_from(with_body(bodies), warnings);
  EXPECT_EQ(scene.bodies[0].angle, 2);
  EXPECT_EQ(scene.bodies.capacity(), 501U);
  EXPECT_EQ(
      warnings,
      (Warnings{
          R"(s.json: line 2, column 23, bodies[0].angle: the key "angle" is given twice, and only the last counts)",
          R"(s.json: line 2, column 52, bodies[1].colour: unknown key "colour" is ignored (and 499 more))"}));
}

TEST(SceneFile, KeepsAPolygonThatCrossesItselfAndWarns) {
  Warnings warnings;
  const Scene scene =
      scene_from(with_shape(R"({"type": "polygon", "vertices": [[0, 0], [2, 2], [2, 0], [0, 2]]},
                                               {"type": "polygon", "vertices": [[0, 0], [4, 0], [1, 1], [0, 4]]})"),
                 warnings);
  warn_of_crossings(scene, "s.json", warnings).finish();
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(warnings[0].starts_with("s.json: bodies[0].shapes[0]: the polygon crosses itself"))
      << warnings[0];
}

TEST(SceneFile, ASceneThatCouldNotBeReadBackIsNotSaved) {
  const test::TempDir folder;
  Scene scene;
  scene.bodies.resize(2000);
  scene.bodies.back().position.x = NAN;
  EXPECT_THROW(save_scene(scene, folder.write("s.json", "old")), InputError);
  EXPECT_EQ(folder.read("s.json"), "old");
}

}  // namespace
}  // namespace sat
