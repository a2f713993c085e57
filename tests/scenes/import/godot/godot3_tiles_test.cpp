// Godot 3's tile maps, against the shapes that the engine itself makes of them.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <random>

#include "tests/scenes/import/imported.hpp"
#include "tests/scenes/refusal.hpp"
#include "tests/support/process.hpp"

namespace sat {
namespace {

// Prints each shape in the physics space as its collision layer and its vertices in the world.
constexpr std::string_view shape_printer = R"(extends SceneTree
var frames = 0
func _initialize():
	root.add_child(load("res://maps.tscn").instance())
func _iteration(_delta):
	frames += 1
	if frames != 3:
		return
	quit()
	var query = Physics2DShapeQueryParameters.new()
	var everywhere = RectangleShape2D.new()
	everywhere.extents = Vector2(20000, 20000)
	query.set_shape(everywhere)
	for hit in root.world_2d.direct_space_state.intersect_shape(query, 2000):
		var place = Physics2DServer.body_get_state(hit.rid, Physics2DServer.BODY_STATE_TRANSFORM)
		place *= Physics2DServer.body_get_shape_transform(hit.rid, hit.shape)
		var row = [Physics2DServer.body_get_collision_layer(hit.rid)]
		for point in Physics2DServer.shape_get_data(Physics2DServer.body_get_shape(hit.rid, hit.shape)):
			row += [place.xform(point).x, place.xform(point).y]
		print("shape ", to_json(row))
)";

// A tall tile and a wide one, an atlas, one in the oldest spelling, and one that has lost its picture.
constexpr std::string_view godot3_tile_set = R"([gd_scene format=2]
[sub_resource type="ImageTexture" id=1]
[sub_resource type="ConvexPolygonShape2D" id=2]
points = PoolVector2Array( 1, 2, 19, 4, 5, 13 )
[sub_resource type="TileSet" id=3]
0/texture = SubResource( 1 )
0/region = Rect2( 0, 0, 21, 40 )
0/shapes = [ {
"one_way": true,
"shape": SubResource( 2 ),
"shape_transform": Transform2D( 0.6, 0.8, -0.8, 0.6, 3, 7 )
} ]
1/texture = SubResource( 1 )
1/region = Rect2( 0, 0, 37, 18 )
1/shape_offset = Vector2( 4, -2 )
1/shape = SubResource( 2 )
2/texture = SubResource( 1 )
2/region = Rect2( 0, 0, 64, 64 )
2/tile_mode = 2
2/autotile/tile_size = Vector2( 30, 17 )
2/shapes = [ { "autotile_coord": Vector2( 0, 0 ), "shape": SubResource( 2 ), "shape_offset": Vector2( 2, 1 ) },
{ "autotile_coord": Vector2( 1, 0 ), "shape": SubResource( 2 ), "shape_transform": Transform2D( 2, 0, 0, 1, 0, 5 ) } ]
3/texture = SubResource( 1 )
3/region = Rect2( 0, 0, 16, 16 )
3/shapes = [ SubResource( 2 ) ]
4/shapes = [ SubResource( 2 ) ]
[node name="Maps" type="Node2D"]
)";

std::string random_godot3_map(int number, std::mt19937& random, bool may_be_compatible) {
  const auto below = [&random](unsigned limit) { return static_cast<int>(random() % limit); };
  const auto sometimes = [&] { return below(3) == 0; };
  const bool old_format = below(5) == 0;
  std::vector<std::int32_t> words;
  for (int cell = 0; cell < 12; ++cell) {
    words.push_back((below(40) - 20) * 65536 + ((cell * 3 - 18) & 0xFFFF));
    words.push_back(static_cast<std::int32_t>(static_cast<unsigned>(below(8)) << 29U) + below(6));
    if (!old_format) words.push_back(below(3));
  }
  // A braced list is evaluated in order, which a call's arguments are not.
  const std::array<int, 8> picks{below(3),      below(5),      below(3), 30 + below(5),
                                 20 + below(5), 3 + below(14), below(4), below(50)};
  const std::array<bool, 3> flags{sometimes(), sometimes() && may_be_compatible, sometimes()};
  return fmt::format(R"([node name="M{0}" type="TileMap" parent="."]
position = Vector2( {8}, 7 )
rotation = {7}
collision_layer = {0}
mode = {1}
cell_half_offset = {2}
cell_tile_origin = {3}
cell_size = Vector2( {4}, {5} )
cell_quadrant_size = {6}
cell_custom_transform = Transform2D( 30.5, -8, 11, 21.25, 0, 0 )
centered_textures = {9}
compatibility_mode = {10}
cell_y_sort = {11}
tile_set = SubResource( 3 )
{12}
tile_data = PoolIntArray( {13} )
)",
                     number, picks[0], picks[1], picks[2], picks[3], picks[4], picks[5], picks[6], picks[7],
                     flags[0], flags[1], flags[2], old_format ? "" : "format = 1", fmt::join(words, ", "));
}

TEST(Godot3Tiles, LieWhereTheEngineItselfPutsThem) {
  std::mt19937 random(1);
  std::string scene(godot3_tile_set);
  // Under compatibility_mode, 3.6 puts a flipped oblong tile's shapes elsewhere than 3.2, which we follow.
  const bool is_3_2 = test::run_program({"godot3-server", "--version"}).out.starts_with("3.2");
  for (int number = 1; number <= 150; ++number) scene += random_godot3_map(number, random, is_3_2);
  const test::TempDir folder;
  folder.write("project.godot", "config_version=4\n");
  folder.write("print.gd", shape_printer);
  const test::Imported level(folder.write("maps.tscn", scene));
  const test::Outcome engine =
      test::run_program({"env", "HOME=" + folder.path(), "timeout", "60", "godot3-server", "--path",
                         folder.path(), "--script", "print.gd"});

  std::size_t count = 0;
  std::istringstream lines(engine.out);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("shape ")) continue;
    ++count;
    const auto row = nlohmann::json::parse(line.substr(6)).get<std::vector<double>>();
    bool found = false;
    for (std::size_t i = 0; i < level.bodies().size() && !found; ++i) {
      if (level.body(i).filter.layer != row[0]) continue;
      found = std::ranges::all_of(std::get<Polygon>(level.shape(i)).vertices, [&row](Vec2 vertex) {
        return std::min({length(vertex - Vec2(row[1], row[2])), length(vertex - Vec2(row[3], row[4])),
                         length(vertex - Vec2(row[5], row[6]))}) < 0.01;
      });
    }
    ASSERT_TRUE(found) << line << '\n' << scene.substr(scene.find(fmt::format("\"M{}\"", row[0])), 700);
  }
  EXPECT_GT(count, 1000U) << engine.err;
  EXPECT_EQ(count, level.bodies().size());
}

TEST(Godot3Tiles, GiveTheirShapesToTheBodyAboveAndTurnTheirSolidSide) {
  const test::TempDir folder;
  const std::string map = R"([node name="Lift" type="KinematicBody2D" parent="."]
collision_layer = 8
[node name="M" type="TileMap" parent="Lift"]
tile_set = SubResource( 3 )
collision_use_parent = true
tile_data = PoolIntArray( 0, 1073741824, 1, 3 ))";
  const test::Imported level(folder.write("a.tscn", std::string(godot3_tile_set) + map));
  ASSERT_EQ(level.bodies().size(), 1U);
  EXPECT_EQ(level.body(0).type, BodyType::kinematic);
  EXPECT_EQ(level.body(0).filter.layer, 8U);
  EXPECT_EQ(level.body(0).shapes[0].own->one_way, Vec2(0.8, 0.6));
  EXPECT_EQ(level.text(0, 1), test::polygon_text({{65, 2}, {83, 4}, {69, 13}}));
  EXPECT_TRUE(test::refuses_text("[gd_scene format=2]\n0/shapes = [ { \"shape\" 1 } ]", "a.tscn",
                                 R"(line 2: expected ":")"));
}

}  // namespace
}  // namespace sat
