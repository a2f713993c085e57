#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "tests/scenes/import/imported.hpp"
#include "tests/scenes/refusal.hpp"
#include "tests/support/process.hpp"

namespace sat {
namespace {

using test::Imported;
using test::polygon_text;

constexpr std::string_view godot4_tile_set = R"([gd_resource type="TileSet" format=3]
[ext_resource type="PackedScene" path="res://crate.tscn" id="crate"]
[sub_resource type="PhysicsMaterial" id="ice"]
friction = 0.125
[sub_resource type="TileSetAtlasSource" id="atlas"]
1:2/0 = 0
1:2/0/physics_layer_0/polygon_0/points = PackedVector2Array(1, 2, 5, 2, 1, 3)
1:2/1 = 1
1:2/1/flip_h = true
1:2/1/physics_layer_0/polygon_0/points = PackedVector2Array(0, 0, 8, 0, 0, 8)
1:2/1/physics_layer_0/polygon_0/one_way = true
1:2/1/physics_layer_1/polygon_0/points = PackedVector2Array(0, 0, 1, 0, 0, 1)
1:2/1/physics_layer_2/polygon_0/points = PackedVector2Array(0, 0, 1, 0, 0, 1)
0:0/0 = 0
0:0/0/custom_data_0 = true
[sub_resource type="TileSetScenesCollectionSource" id="scenes"]
scenes/7/scene = ExtResource("crate")
[resource]
tile_size = Vector2i(20, 10)
physics_layer_0/collision_layer = 2
physics_layer_1/collision_layer = 4
physics_layer_1/physics_material = SubResource("ice")
custom_data_layer_0/name = "wall"
sources/3 = SubResource("atlas")
sources/4 = SubResource("scenes")
)";

// x, y, source, atlas x, atlas y, alternative.
using Godot4Cell = std::array<int, 6>;

std::string godot4_bytes(const std::vector<Godot4Cell>& cells) {
  std::vector<int> bytes{0, 0};
  for (const Godot4Cell& cell : cells)
    for (const int number : cell) bytes.insert(bytes.end(), {number & 255, (number >> 8) & 255});
  return fmt::format("tile_map_data = PackedByteArray({})", fmt::join(bytes, ", "));
}

class Godot4Tiles : public testing::Test {
 protected:
  Godot4Tiles() {
    folder.write("tiles.tres", godot4_tile_set);
    folder.write("crate.tscn", R"([gd_scene format=3]
[node name="Crate" type="RigidBody2D"]
position = Vector2(1, 0)
[node name="P" type="CollisionPolygon2D" parent="."]
polygon = PackedVector2Array(0, 0, 1, 0, 0, 1))");
  }

  std::string scene(const std::string& keys, const char* type = "TileMapLayer", const char* name = "a.tscn") {
    return folder.write(name, fmt::format(R"([gd_scene format=4]
[ext_resource type="TileSet" path="res://tiles.tres" id="1"]
[node name="Map" type="{}"]
tile_set = ExtResource("1")
{})",
                                          type, keys));
  }

  test::TempDir folder;
};

TEST_F(Godot4Tiles, ReadsTheSameCellFromAllThreeEncodings) {
  const std::string expected = polygon_text({{-9, 27}, {-5, 27}, {-9, 28}});
  const Imported decimal(scene(godot4_bytes({{-1, 2, 3, 1, 2, 0}})));
  EXPECT_EQ(decimal.text(0), expected);
  EXPECT_EQ(decimal.body(0).name, "Map/tile (-1, 2)");
  EXPECT_TRUE(decimal.warnings.empty());
  EXPECT_EQ(decimal.loaded.scene.settings.units_per_meter, 10);  // so that the character fits its corridors
  EXPECT_EQ(Imported(scene(R"(tile_map_data = PackedByteArray("AAD//wIAAwABAAIAAAA="))")).text(0), expected);
  const Imported layers(
      scene("layer_0/enabled = false\nlayer_0/tile_data = PackedInt32Array(0, 65539, 2)\n"
            "layer_1/name = \"Mid\"\nlayer_1/tile_data = PackedInt32Array(196607, 65539, 2)",
            "TileMap"));
  EXPECT_THAT(layers.solid_names(), testing::ElementsAre("Map/Mid/tile (-1, 2)"));
  EXPECT_EQ(layers.text(0), expected);
}

TEST_F(Godot4Tiles, TransposesBeforeItFlips) {
  const Imported level(
      scene(godot4_bytes({{0, 0, 3, 1, 2, 0x1000}, {0, 0, 3, 1, 2, 0x2000}, {0, 0, 3, 1, 2, 0x5000}})));
  EXPECT_EQ(level.text(0), polygon_text({{9, 7}, {5, 7}, {9, 8}}));
  EXPECT_EQ(level.text(1), polygon_text({{11, 3}, {15, 3}, {11, 2}}));
  EXPECT_EQ(level.text(2), polygon_text({{8, 6}, {8, 10}, {7, 6}}));
}

TEST_F(Godot4Tiles, AnAlternativeHasItsOwnPolygonsLayersAndSolidSide) {
  const Imported level(scene("scale = Vector2(2, -1)\n" + godot4_bytes({{0, 0, 3, 1, 2, 1}})));
  const BodyDef& tile = level.body(0);
  ASSERT_EQ(tile.shapes.size(), 2U);
  EXPECT_EQ(level.text(0), polygon_text({{20, -5}, {36, -5}, {20, -13}}));
  EXPECT_EQ(tile.one_way_of(tile.shapes[0]), Vec2(0, 1));
  EXPECT_EQ(tile.one_way_of(tile.shapes[1]), std::nullopt);
  EXPECT_TRUE((tile.filter_of(tile.shapes[0]) == Filter{2, 1}) &&
              (tile.filter_of(tile.shapes[1]) == Filter{4, 1}));
  EXPECT_EQ(tile.shapes[1].own->friction, 0.125);
}

TEST_F(Godot4Tiles, SceneTilesOutliveALayersCollision) {
  const std::string cells = godot4_bytes({{1, 0, 4, 0, 0, 7}, {0, 0, 3, 1, 2, 0}, {5, 5, 3, 9, 9, 0}});
  const Imported level(scene("collision_enabled = false\n" + cells));
  EXPECT_THAT(level.solid_names(), testing::ElementsAre("Map/Crate (1, 0)"));
  EXPECT_EQ(level.body(0).position, Vec2(31, 5));
  EXPECT_TRUE(level.warns("does not have, and are left out, as in Godot: 1 of 3"));
  EXPECT_TRUE(Imported(scene("enabled = false\n" + cells)).bodies().empty());
}

TEST_F(Godot4Tiles, ARuleMakesShapelessCellsSolid) {
  const std::string path = scene(godot4_bytes({{0, 0, 3, 0, 0, 0}}));
  EXPECT_TRUE(Imported(path).warns("--solid layer:Map"));
  EXPECT_EQ(Imported(path, test::solid_by({"property:wall"})).text(0),
            polygon_text({{0, 0}, {20, 0}, {20, 10}, {0, 10}}));
}

TEST_F(Godot4Tiles, AMissingTileSetOutweighsEverythingElse) {
  std::filesystem::remove(folder.path("tiles.tres"));
  const Imported level(scene(godot4_bytes({{0, 0, 3, 0, 0, 0}, {1, 0, 3, 0, 0, 0}}) +
                             "\n[node name=\"J\" type=\"PinJoint2D\" parent=\".\"]"));
  EXPECT_THAT(level.warnings.front(), testing::HasSubstr("all its cells are left out: 2"));
  EXPECT_THAT(level.warnings.back(), testing::HasSubstr("PinJoint2D"));
}

TEST_F(Godot4Tiles, RefusesDamagedCellsAndASceneTileThatHoldsItself) {
  EXPECT_TRUE(test::refuses_source(scene("tile_map_data = PackedByteArray(0, 0, 1)"),
                                   "line 5: the cells' data is cut short"));
  EXPECT_TRUE(test::refuses_source(scene(R"(tile_map_data = PackedByteArray("A?"))"), "not base64"));
  EXPECT_TRUE(test::refuses_source(scene("tile_map_data = PackedByteArray(1, 0)"), "version"));
  EXPECT_TRUE(test::refuses_source(scene("layer_0/tile_data = PackedInt32Array(0, 1.5, 0)", "TileMap"),
                                   "number 2 of"));
  EXPECT_TRUE(test::refuses_source(scene(godot4_bytes({{0, 0, 4, 0, 0, 7}}), "TileMapLayer", "crate.tscn"),
                                   "deeper than the limit"));
}

}  // namespace
}  // namespace sat
