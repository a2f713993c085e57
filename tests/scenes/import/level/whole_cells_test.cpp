// On every grid of every editor, whole cells cover the plane: each point lies in exactly one.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <random>

#include "tests/scenes/import/imported.hpp"
#include "tests/support/process.hpp"

namespace sat {
namespace {

// Both ways from 0, since the stagger of a negative index is a classic mistake.
constexpr int cell_reach = 8;

bool convex_ring_holds(const Ring& ring, Vec2 point) {
  std::size_t left = 0;
  for (std::size_t i = 0; i < ring.size(); ++i)
    left += cross(ring[(i + 1) % ring.size()] - ring[i], point - ring[i]) > 0 ? 1 : 0;
  return left == 0 || left == ring.size();
}

void expect_plane_covered_once(const std::string& name, const std::string& text) {
  const test::TempDir folder;
  const test::Imported level(folder.write(name, text), test::solid_by({"all"}));
  ASSERT_EQ(level.bodies().size(), 4U * cell_reach * cell_reach) << text;
  std::vector<Ring> cells;
  cells.reserve(level.bodies().size());
  for (std::size_t i = 0; i < level.bodies().size(); ++i)
    cells.push_back(std::get<Polygon>(level.shape(i)).vertices);
  std::mt19937 random(1);
  std::uniform_real_distribution<double> near_origin(-30, 30);
  for (int trial = 0; trial < 60; ++trial) {
    const Vec2 point{near_origin(random), near_origin(random)};
    ASSERT_EQ(std::ranges::count_if(cells, [&](const Ring& cell) { return convex_ring_holds(cell, point); }),
              1)
        << point.x << ", " << point.y << " in " << text.substr(0, 400);
  }
}

// Three words for each cell, of which only the first, its place, is not 0.
std::string godot_square_of_cells() {
  std::vector<std::int32_t> words;
  for (int y = -cell_reach; y < cell_reach; ++y)
    for (int x = -cell_reach; x < cell_reach; ++x)
      words.insert(words.end(), {y * 65536 + (x & 0xFFFF), 0, 0});
  return fmt::format("{}", fmt::join(words, ", "));
}

TEST(WholeCells, CoverThePlaneInTiled) {
  const std::vector<int> tiles(std::size_t{4} * cell_reach * cell_reach, 1);
  for (const char* orientation : {"orthogonal", "isometric", "staggered", "hexagonal"})
    for (const char* axis : {"x", "y"})
      for (const char* index : {"odd", "even"})
        expect_plane_covered_once(
            "m.tmx",
            fmt::format(R"(<map orientation="{0}" staggeraxis="{1}" staggerindex="{2}"
          tilewidth="31" tileheight="24" hexsidelength="10"><layer><data encoding="csv">
          <chunk x="{3}" y="{3}" width="{4}" height="{4}">{5}</chunk></data></layer></map>)",
                        orientation, axis, index, -cell_reach, 2 * cell_reach, fmt::join(tiles, ",")));
}

TEST(WholeCells, CoverThePlaneInGodot4) {
  for (int variant = 0; variant < 4 * 6 * 2; ++variant)
    expect_plane_covered_once(
        "a.tscn", fmt::format(R"([gd_scene format=3]
[sub_resource type="TileSetAtlasSource" id="a"]
0:0/0 = 0
[sub_resource type="TileSet" id="s"]
tile_shape = {}
tile_layout = {}
tile_offset_axis = {}
tile_size = Vector2i(40, 28)
sources/0 = SubResource("a")
[node name="M" type="TileMap"]
tile_set = SubResource("s")
layer_0/tile_data = PackedInt32Array({}))",
                              variant % 4, variant / 4 % 6, variant / 24, godot_square_of_cells()));
}

TEST(WholeCells, CoverThePlaneInGodot3) {
  for (int variant = 0; variant < 3 * 5; ++variant)
    expect_plane_covered_once("a.tscn", fmt::format(R"([gd_scene format=2]
[sub_resource type="TileSet" id=1]
0/texture = ExtResource( 1 )
[node name="M" type="TileMap"]
tile_set = SubResource( 1 )
mode = {}
cell_half_offset = {}
cell_size = Vector2( 40, 28 )
cell_custom_transform = Transform2D( 40, 8, -12, 28, 0, 0 )
format = 1
tile_data = PoolIntArray( {} ))",
                                                    variant % 3, variant / 3, godot_square_of_cells()));
}

}  // namespace
}  // namespace sat
