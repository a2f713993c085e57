#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/scenes/import/imported.hpp"
#include "tests/scenes/refusal.hpp"
#include "tests/support/process.hpp"

namespace sat {
namespace {

using test::Imported;
using test::polygon_text;
using testing::ElementsAre;

// The values are out of order, as the editor allows.
constexpr std::string_view ldtk_definitions = R"("jsonVersion": "1.5.3", "defaultGridSize": 8, "defs": {
  "layers": [{"uid": 1, "intGridValuesGroups": [{"uid": 5, "identifier": "Hazards"}], "intGridValues": [
    {"value": 2, "identifier": "ladder_top"}, {"value": 1, "identifier": "dirt"},
    {"value": 3, "identifier": "thorns", "groupUid": 5}, {"value": 4, "identifier": "OneWay"}]}],
  "tilesets": [{"uid": 2, "enumTags": [{"enumValueId": "Rock", "tileIds": [6]}]}]})";

constexpr std::string_view ldtk_layers = R"("layerInstances": [
  {"__identifier": "Grid", "layerDefUid": 1, "__cWid": 2, "__cHei": 3, "__gridSize": 8, "__pxTotalOffsetX": 1,
   "intGridCsv": [0, 1, 2, 3, 4, 0]},
  {"__identifier": "Things", "__gridSize": 8, "__pxTotalOffsetY": 2, "entityInstances": [
    {"__identifier": "Door", "px": [20, 30], "__pivot": [0.5, 1], "width": 4, "height": 10}]},
  {"__identifier": "Art", "__gridSize": 4, "__tilesetDefUid": 2, "gridTiles": [{"px": [4, 8], "t": 6}]}])";

std::string ldtk_level(const std::string& name, const std::string& more,
                       std::string_view layers = ldtk_layers) {
  return fmt::format(R"({{"identifier": "{}", "pxWid": 100, "pxHei": 60, {}, {}}})", name, more, layers);
}

std::string ldtk_project(const std::string& rest) {
  return fmt::format("{{{}, {}}}", ldtk_definitions, rest);
}

TEST(Ldtk, ValuesAreSolidUnlessNamedAsPassableAndEntitiesAreSensors) {
  const test::TempDir folder;
  const std::string path =
      folder.write("a.ldtk", ldtk_project(R"("worldLayout": "Free", "levels": [)" +
                                          ldtk_level("L", R"("worldX": 100, "worldY": -50)") + "]"));
  const Imported level(path);
  EXPECT_THAT(level.solid_names(), ElementsAre("L/Grid/dirt/tile (1, 0)", "L/Grid/OneWay/tile (0, 2)"));
  ASSERT_EQ(level.bodies().size(), 5U);
  EXPECT_EQ(level.text(0), polygon_text({{109, -50}, {117, -50}, {117, -42}, {109, -42}}));
  EXPECT_EQ(level.body(3).one_way, Vec2(0, -1));
  EXPECT_EQ(level.text(4), polygon_text({{118, -28}, {122, -28}, {122, -18}, {118, -18}}));
  EXPECT_EQ(level.loaded.scene.settings.units_per_meter, 8);

  const auto solids = [&](const char* rule) { return Imported(path, test::solid_by({rule})).solid_names(); };
  for (const char* rule : {"value:ladder_top", "value:2", "value:Grid/ladder_top"})
    EXPECT_THAT(solids(rule), ElementsAre("L/Grid/ladder_top/tile (0, 1)"));
  EXPECT_EQ(solids("all").size(), 4U);
  EXPECT_TRUE(solids("none").empty());
  EXPECT_THAT(solids("class:Rock"), ElementsAre("L/Art/tile (1, 2)"));
}

TEST(Ldtk, SaysWhichValuesItOnlyPresumesToBeWalls) {
  const test::TempDir folder;
  const std::string path = folder.write("a.ldtk", R"({"jsonVersion": "1.5.3", "defs": {"layers": [{"uid": 1,
    "intGridValues": [{"value": 1, "identifier": "wall"}, {"value": 2, "identifier": "moss"}]}]},
    "levels": [{"layerInstances": [{"__identifier": "Grid", "layerDefUid": 1, "__cWid": 3, "__cHei": 1,
                                    "intGridCsv": [1, 2, 2]}]}]})");
  EXPECT_TRUE(Imported(path).warns(R"(taken as solid: 2 in "Grid/moss")"));
  EXPECT_TRUE(Imported(path, test::solid_by({"value:Grid/wall"})).warnings.empty());
}

TEST(Ldtk, LaysOutLinearLevelsFromTheirOwnFiles) {
  const test::TempDir folder;
  const std::string unplaced = R"("worldX": -1, "worldY": -1)";
  const auto external = [&](const std::string& name) {
    return ldtk_level(name, unplaced + fmt::format(R"(, "externalRelPath": "a/{}.ldtkl")", name),
                      R"("layerInstances": null)");
  };
  const std::string lone = folder.write("a/Two.ldtkl", ldtk_level("Two", unplaced));
  EXPECT_TRUE(Imported(lone).warns("cannot be told from walls"));
  const Imported level(folder.write(
      "a.ldtk", ldtk_project(fmt::format(R"("worldLayout": "LinearVertical", "levels": [{}, {}])",
                                         external("One"), external("Two")))));
  EXPECT_EQ(level.body(0).position, Vec2(9, 108));
  EXPECT_THAT(level.warnings[0], testing::HasSubstr(R"(the level "a/One.ldtkl" was not found)"));
  EXPECT_EQ(Imported(lone).solid_names(), level.solid_names());
  EXPECT_EQ(Imported(lone).body(0).position, Vec2(9, 0));
}

TEST(Ldtk, ReadsOneWorldAndKeepsItsDepthsApart) {
  const test::TempDir folder;
  const std::string path =
      folder.write("a.ldtk", ldtk_project(fmt::format(R"("levels": [], "worlds": [
        {{"identifier": "Town", "worldLayout": "Free", "levels": [{}, {}]}},
        {{"identifier": "Cave", "worldLayout": "Free", "levels": [{}]}}])",
                                                      ldtk_level("Street", R"("worldDepth": 0)"),
                                                      ldtk_level("Cellar", R"("worldDepth": -1)"),
                                                      ldtk_level("Pit", R"("worldDepth": 0)"))));
  const Imported town(path);
  EXPECT_FALSE(filters_meet(town.body(0).filter, town.body(5).filter, town.loaded.scene.settings.filter));
  EXPECT_TRUE(town.warns("--world Cave"));
  EXPECT_EQ(Imported(path, {.world = "Cave"}).body(0).name, "Pit/Grid/dirt/tile (1, 0)");
  EXPECT_TRUE(test::refuses([&] { return Imported(path, {.world = "Moon"}); }, R"(no world named "Moon")"));
}

TEST(Ldtk, ReadsTheSparseGridsAndBareEntitiesOfOldFiles) {
  const test::TempDir folder;
  const Imported level(folder.write("old.json", R"({"jsonVersion": "0.5.0", "defs": {
    "layers": [{"uid": 1, "intGridValues": [{"identifier": "walls"}, {"identifier": "water"}]}],
    "entities": [{"uid": 3, "width": 8, "height": 16, "pivotX": 0.5, "pivotY": 1}]},
    "levels": [{"identifier": "L", "layerInstances": [{"__identifier": "G", "layerDefUid": 1, "__cWid": 4,
      "__gridSize": 16, "pxOffsetX": 2, "intGrid": [{"coordId": 5, "v": 0}, {"coordId": 6, "v": 1}],
      "entityInstances": [{"__identifier": "Hero", "defUid": 3, "px": [8, 32]}]}]}]})"));
  EXPECT_THAT(level.solid_names(), ElementsAre("L/G/walls/tile (1, 1)"));
  EXPECT_EQ(level.body(0).position, Vec2(18, 16));
  EXPECT_EQ(level.text(2), polygon_text({{6, 16}, {14, 16}, {14, 32}, {6, 32}}));
}

TEST(Ldtk, RefusesBrokenGridsAndThoseBeyondALimit) {
  for (const auto& [layer, words] :
       {std::pair{R"("__cWid": 2, "__cHei": 2, "intGridCsv": [1, 1, 1])", "expected 4 cells, but got 3"},
        {R"("__cWid": 100000, "__cHei": 100000, "intGridCsv": [1])", "more cells than the limit"},
        {R"("__cWid": 1, "__cHei": 1, "intGridCsv": ["a"])", "intGridCsv[0]"},
        {R"("__gridSize": 0)", "grid size of 1 or more"}})
    EXPECT_TRUE(test::refuses_text(
        ldtk_project(fmt::format(R"("levels": [{{"layerInstances": [{{{}}}]}}])", layer)), "a.ldtk", words));
}

}  // namespace
}  // namespace sat
