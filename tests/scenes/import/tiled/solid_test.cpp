// Which of a Tiled map's cells and objects are solid.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/scenes/import/imported.hpp"
#include "tests/scenes/refusal.hpp"
#include "tests/support/process.hpp"

namespace sat {
namespace {

using test::Imported;
using test::solid_by;

std::string tiled_property(const std::string& name, const std::string& value) {
  return fmt::format(R"(<properties><property name="{}" value="{}"/></properties>)", name, value);
}

// Its cells, from the left: collides, does not collide, of class solid, plain, ice, and one with a shape.
std::string marked_map(const std::string& layer_name, const std::string& in_layer = "",
                       const std::string& around = "{}") {
  const std::string layer = fmt::format(
      R"(<layer name="{}" width="6" height="1">{}<data encoding="csv">1,2,3,4,5,6</data></layer>)",
      layer_name, in_layer);
  return fmt::format(
      R"(<map tilewidth="16" tileheight="16"><tileset firstgid="1" tilewidth="16" tileheight="16">
    <tile id="0">{}</tile><tile id="1">{}</tile><tile id="2" class="Solid"/><tile id="4">{}</tile>
    <tile id="5"><objectgroup><object width="16" height="4"/></objectgroup></tile></tileset>{}</map>)",
      tiled_property("collides", "true"), tiled_property("collides", "false"),
      tiled_property("surface", "ice"), fmt::format(fmt::runtime(around), layer));
}

// A mark for each cell that stops a body.
std::string solid_columns(const std::string& map, const LevelOptions& options = {}) {
  const test::TempDir folder;
  const Imported level(folder.write("m.tmx", map), options);
  std::string columns = "......";
  for (const BodyDef& body : level.bodies())
    if (!body.sensor) columns.at(static_cast<std::size_t>(body.position.x / 16)) = '#';
  return columns;
}

TEST(TiledSolids, AutoGoesByWhatTheFileSays) {
  EXPECT_EQ(solid_columns(marked_map("Ground")), "#.#..#");
  EXPECT_EQ(solid_columns(marked_map("tileCollisions 2")), "#.####");
  EXPECT_EQ(solid_columns(marked_map("No collision")), "#.#..#");
  EXPECT_EQ(solid_columns(marked_map("Ground", tiled_property("Solid", "1"))), "#.####");
  EXPECT_EQ(solid_columns(marked_map("Collision", tiled_property("collidable", "false"))), "#.#...");
  EXPECT_EQ(solid_columns(marked_map("Ground", "", R"(<group name="Colliders">{}</group>)")), "#.####");
}

TEST(TiledSolids, RulesReplaceAutoAndAddUp) {
  const std::string map = marked_map("Ground", "", R"(<group name="World">{}</group>)");
  EXPECT_EQ(solid_columns(map, solid_by({"none"})), ".....#");
  EXPECT_EQ(solid_columns(map, solid_by({"all"})), "######");
  for (const char* rule : {"layer:ground", "layer:World", "layer:World/Ground"})
    EXPECT_EQ(solid_columns(map, solid_by({rule})), "######") << rule;
  EXPECT_EQ(solid_columns(map, solid_by({"property:collides"})), "#....#");
  EXPECT_EQ(solid_columns(map, solid_by({"class:solid", "property:surface=ice"})), "..#.##");
  EXPECT_EQ(solid_columns(map, solid_by({"auto", "property:surface"})), "#.#.##");
  for (const char* rule : {"", "layer", "layer:", "all:x", "name:x"})
    EXPECT_TRUE(test::refuses([&] { parse_solid_rule(rule); }, "--solid: expected auto")) << rule;
}

TEST(TiledSolids, TheSurveyCountsTheChoicesAndNamesARuleThatTakesNothing) {
  const test::TempDir folder;
  const Imported level(folder.write("m.tmx", marked_map("Ground")), solid_by({"auto", "layer:Grund"}));
  std::vector<std::string> choices;
  for (const SolidChoice& choice : level.survey().choices)
    choices.push_back(fmt::format("{} {} {}", choice.rule.text(), choice.count, choice.chosen));
  EXPECT_THAT(choices, testing::ElementsAre("layer:Ground 5 false", "property:collides 1 true",
                                            "property:surface=ice 1 false", "class:Solid 1 true"));
  EXPECT_THAT(level.warnings[0], testing::HasSubstr(R"(--solid layer:Grund takes nothing)"));
  EXPECT_THAT(level.warnings[0], testing::HasSubstr(R"(they have "Ground")"));
}

TEST(TiledSolids, AFewSolidLedgesDoNotHideThatTheTerrainIsMissing) {
  const test::TempDir folder;
  const test::Imported level(
      folder.write("a.tmx", R"(<map tilewidth="16" tileheight="16"><tileset firstgid="1"/>
    <layer name="Collision" width="1" height="1"><data encoding="csv">1</data></layer>
    <layer name="Terrain" width="5" height="1"><data encoding="csv">1,1,1,1,1</data></layer></map>)"));
  EXPECT_EQ(level.survey().left_out.at(0).loss, Loss::floors);
  EXPECT_TRUE(level.warns("--solid auto --solid layer:Terrain"));
}

TEST(TiledSolids, ReadsPropertiesFromOldAndNewJson) {
  for (
      const char* tiles :
      {R"("tileproperties": {"0": {"solid": "true"}, "1": {"solid": false}}, "tiles": {"2": {"type": "solid"}})",
       R"("tiles": [{"id": 0, "properties": [{"name": "solid", "type": "bool", "value": true}]},
           {"id": 1, "properties": [{"name": "solid", "value": 0}, {"name": "loot", "value": {"a": 1}}]},
           {"id": 2, "type": "solid"}])"})
    EXPECT_EQ(
        solid_columns(fmt::format(R"({{"tilewidth": 16, "tileheight": 16, "tilesets": [{{{}}}], "layers":
      [{{"type": "tilelayer", "width": 4, "height": 1, "data": [1, 2, 3, 4]}}]}})",
                                  tiles)),
        "#.#...");
}

TEST(TiledSolids, OnlyObjectsThatArePlainlyNoWallsBecomeSensors) {
  struct Case {
    const char* layer;
    const char* attributes;
    std::string inside;
    bool sensor;
  };
  const std::vector<Case> cases{{"Things", R"(name="PlayerSpawn")", "", true},
                                {"Things", R"(type="exit_trigger")", "", true},
                                {"Things", "", tiled_property("isSensor", "true"), true},
                                {"Spawnpoints", R"(name="Kiwi")", "", true},
                                {"Collision", R"(name="wall trigger")", "", true},
                                {"Things", R"(name="door")", "", false},
                                {"Things", R"(name="spawn platform")", "", false},
                                {"Things", R"(name="restart")", "", false},
                                {"Collision", R"(name="player house")", "", false},
                                {"Enemies", "", tiled_property("solid", "true"), false}};
  const test::TempDir folder;
  for (const auto& [layer, attributes, inside, sensor] : cases) {
    const std::string path =
        folder.write("m.tmx", fmt::format(R"(<map tilewidth="8" tileheight="8"><objectgroup name="{}">
      <object width="4" height="4" {}>{}</object></objectgroup></map>)",
                                          layer, attributes, inside));
    EXPECT_EQ(Imported(path).body(0).sensor, sensor) << layer << ' ' << attributes;
    EXPECT_TRUE(Imported(path, {.sensors = {{SolidRule::Kind::layer, layer}}}).body(0).sensor);
  }
}

TEST(TiledSolids, APropertyOrANameMakesALedgeOneWay) {
  const test::TempDir folder;
  const Imported level(folder.write("m.tmx", marked_map("One-way collision")));
  for (const BodyDef& body : level.bodies()) EXPECT_EQ(body.one_way, Vec2(0, -1));
  EXPECT_EQ(level.bodies().size(), 5U);
}

}  // namespace
}  // namespace sat
