#include <fmt/core.h>
#include <gtest/gtest.h>

#include "core/support/random.hpp"
#include "scenes/formats/scene/write.hpp"
#include "scenes/import/level/affine.hpp"
#include "tests/scenes/files/refusal.hpp"
#include "tests/support/process.hpp"

namespace sat {
namespace {

struct Imported {
  Warnings warnings;
  LoadedScene loaded;

  explicit Imported(const std::string& path) : loaded(load_source(path, warnings)) {}
  const BodyDef& body(std::size_t index) const { return loaded.scene.bodies.at(index); }
  Shape shape(std::size_t index, std::size_t shape = 0) const {
    return transformed(body(index).shapes.at(shape).shape, body(index).transform());
  }
  std::string text(std::size_t index, std::size_t which = 0) const { return json_shape(shape(index, which)); }
  bool warns(const std::string& words) const {
    return std::any_of(warnings.begin(), warnings.end(),
                       [&](const std::string& w) { return w.find(words) != std::string::npos; });
  }
};

std::string polygon_text(const Ring& ring) { return json_shape(Polygon{ring, {}}); }

// One tile, 16 by 32, whose shape is a triangle with a right angle at (0, 0).
std::string tiled_map(const std::string& content, const std::string& orientation = "orthogonal",
                      const std::string& tileset = "") {
  return fmt::format(R"(<map orientation="{}" width="2" height="2" tilewidth="16" tileheight="8">
    <tileset firstgid="1" tilewidth="16" tileheight="32" {}><tile id="0"><objectgroup>
    <object><polygon points="0,0 4,0 0,2"/></object></objectgroup></tile></tileset>{}</map>)",
                     orientation, tileset, content);
}

std::string tile_layer(const std::string& format, const std::string& data,
                       const std::string& size = R"(width="2" height="1")") {
  return fmt::format("<layer {}><data {}>{}</data></layer>", size, format, data);
}

TEST(Tiled, ReadsTheSameLevelFromXmlAndJson) {
  const Imported level(test::source_path("tests/data/levels/tiled/map.tmx"));
  EXPECT_EQ(level.loaded.scene.y_axis, YAxis::down);
  EXPECT_EQ(level.loaded.scene.settings.gravity, Vec2(0, 160));
  ASSERT_EQ(level.loaded.scene.bodies.size(), 7U);
  EXPECT_EQ(level.body(0).name, "World/Ground/tile (0, 1)");
  EXPECT_EQ(level.body(0).type, BodyType::fixed);
  EXPECT_EQ(level.text(0), polygon_text({{101, 234}, {117, 234}, {117, 226}}));
  EXPECT_EQ(level.text(1), polygon_text({{133, 234}, {117, 234}, {117, 226}}));
  EXPECT_EQ(level.body(2).name, "Things/door #1");
  EXPECT_EQ(level.text(2), polygon_text({{10, 20}, {10, 50}, {-30, 50}, {-30, 20}}));
  EXPECT_EQ(level.text(3), json_shape(Circle{{5, 5}, 5}));
  EXPECT_EQ(level.text(4), json_shape(Capsule{{5, 5}, {25, 5}, 5}));
  EXPECT_EQ(level.text(5), json_shape(Chain{{{5, 5}, {15, 5}, {15, 15}}}));
  EXPECT_EQ(level.text(6), polygon_text({{50, 60}, {82, 60}, {82, 52}}));
  EXPECT_TRUE(level.warns("spawn #6"));
  EXPECT_EQ(level.loaded.files.size(), 3U);
  EXPECT_TRUE(Imported(test::source_path("tests/data/levels/tiled/map.tmj")).loaded.scene ==
              level.loaded.scene);
}

TEST(Tiled, ReadsEveryEncoding) {
  const test::TempDir folder;
  for (const std::string& layer : {
           tile_layer("", R"(<tile/><tile gid="1"/>)"),
           tile_layer(R"(encoding="csv")", "\r\n0,\r\n1\r\n"),
           tile_layer(R"(encoding="base64")", " AAAAAAEAAAA= "),
           tile_layer(R"(encoding="base64" compression="zlib")", "eJxjYGBgYARiAAAMAAI="),
           tile_layer(R"(encoding="base64" compression="gzip")", "H4sIAAAAAAACA2NgYGBgBGIADLie3QgAAAA="),
           tile_layer(R"(encoding="base64" compression="zstd")", "KLUv/SAIQQAAAAAAAAEAAAA="),
       }) {
    const Imported level(folder.write("no ending ü", tiled_map(layer)));
    ASSERT_EQ(level.loaded.scene.bodies.size(), 1U) << layer;
    EXPECT_EQ(level.text(0), polygon_text({{16, -24}, {20, -24}, {16, -22}}));
  }
}

TEST(Tiled, FlipsDiagonallyFirstAndAnchorsAtTheBottomLeft) {
  const test::TempDir folder;
  // Flipped diagonally, the tile is 32 wide and 16 high: x from 0 to 32, and y from -8 to 8.
  const std::vector<std::pair<std::uint32_t, Ring>> cases{{0x40000001, {{0, 8}, {4, 8}, {0, 6}}},
                                                          {0x20000001, {{0, -8}, {0, -4}, {2, -8}}},
                                                          {0xA0000001, {{32, -8}, {32, -4}, {30, -8}}},
                                                          {0x60000001, {{0, 8}, {0, 4}, {2, 8}}},
                                                          {0x10000001, {{0, -24}, {4, -24}, {0, -22}}}};
  for (const auto& [gid, ring] : cases)
    EXPECT_EQ(
        Imported(folder.write("m.tmx", tiled_map(tile_layer(R"(encoding="csv")", fmt::format("{},0", gid)))))
            .text(0),
        polygon_text(ring));
}

TEST(Tiled, ProjectsIsometricMaps) {
  const test::TempDir folder;
  const std::string content =
      tile_layer(R"(encoding="csv")", "0,1") +
      R"(<objectgroup><object width="8" height="8"/><object gid="1" x="8" y="8"/></objectgroup>)";
  const Imported level(folder.write("m.tmx", tiled_map(content, "isometric")));
  EXPECT_EQ(level.text(0), polygon_text({{16, -20}, {20, -20}, {16, -18}}));
  EXPECT_EQ(level.text(1), polygon_text({{16, 0}, {24, 4}, {16, 8}, {8, 4}}));
  EXPECT_EQ(level.text(2), polygon_text({{8, -24}, {12, -24}, {8, -22}}));
  const Imported aligned(
      folder.write("m.tmx", tiled_map(content, "isometric", R"(objectalignment="topleft")")));
  EXPECT_EQ(aligned.text(2), polygon_text({{16, 8}, {20, 8}, {16, 10}}));
}

TEST(Tiled, NamesWhatItLeavesOut) {
  const test::TempDir folder;
  const Imported level(folder.write(
      "m.tmx",
      tiled_map(
          R"(<tileset firstgid="9" source="gone.tsx"/>)" + tile_layer(R"(encoding="csv")", "1,9") +
              R"(<objectgroup><object template="gone.tx"/><object width="1" height="2"/></objectgroup>)",
          "hexagonal")));
  EXPECT_EQ(level.loaded.scene.bodies.size(), 1U);
  for (const char* words : {"hexagonal", "gone.tsx", "gone.tx"}) EXPECT_TRUE(level.warns(words)) << words;
}

TEST(Tiled, RefusesBrokenMapsAndThoseBeyondALimit) {
  std::string groups;
  for (int i = 0; i < 1000; ++i) groups = fmt::format("<group>{}</group>", groups);
  const std::string zlib = R"(encoding="base64" compression="zlib")";
  const std::vector<std::pair<std::string, std::string>> cases{
      {tile_layer(R"(encoding="csv")", "1,1,1"), "m.tmx: line 3: expected 2 tiles, but got 3"},
      {tile_layer(R"(encoding="csv")", "1,x"), R"(expected a tile's id, but got "x")"},
      {tile_layer(zlib, "AAAA"), "damaged"},
      {tile_layer(zlib, "eJxjYGBgYARiAAAMAAI=", R"(width="1" height="1")"), "past its limit of 4 bytes"},
      {tile_layer(zlib, "eJxjYGBgYARiAAAMAAI=", R"(width="100000" height="100000")"), "limit of 256 MiB"},
      {R"(<objectgroup><object x="nan"/></objectgroup>)", "expected a number for x"},
      {"<layer>", "malformed XML"},
      {groups, "deeper than the limit of 200"},
  };
  for (const auto& [content, words] : cases)
    EXPECT_TRUE(test::refuses_text(tiled_map(content), "m.tmx", words));

  const test::TempDir folder;
  folder.write("a.tx", R"(<template><tileset firstgid="1" source="b.tsx"/><object gid="1"/></template>)");
  folder.write(
      "b.tsx",
      R"(<tileset><tile id="0"><objectgroup><object template="a.tx"/></objectgroup></tile></tileset>)");
  EXPECT_TRUE(test::refuses_source(
      folder.write("m.tmx", tiled_map(R"(<tileset firstgid="9" source="b.tsx"/>)")), "cycle"));
}

TEST(Godot, MergesInstancesAndNestsTransforms) {
  const Imported level(test::source_path("tests/data/levels/godot/level.tscn"));
  EXPECT_EQ(level.loaded.scene.settings.filter, FilterRule::either);
  EXPECT_EQ(level.loaded.scene.settings.gravity, Vec2(0, 500));
  ASSERT_EQ(level.loaded.scene.bodies.size(), 3U);
  EXPECT_EQ(level.body(0).name, "Props/Cart");
  EXPECT_EQ(level.body(0).type, BodyType::dynamic);
  EXPECT_TRUE((level.body(0).filter == Filter{4, 3}));
  EXPECT_EQ(level.body(0).velocity, Vec2(7, 0));
  EXPECT_EQ(level.text(0), json_shape(make_box(40, 10, {1020, 40})));
  EXPECT_EQ(level.text(0, 1), json_shape(Circle{{1040, 50}, 8}));

  EXPECT_EQ(level.body(1).type, BodyType::fixed);
  EXPECT_EQ(level.body(1).shapes.size(), 1U);
  EXPECT_EQ(level.text(1), json_shape(Capsule{{1000, -40}, {1000, 40}, 10}));

  EXPECT_TRUE(level.body(2).sensor);
  EXPECT_TRUE((level.body(2).filter == Filter{1, 1}));
  EXPECT_EQ(level.text(2), json_shape(Chain{{{0, 0}, {10, 0}, {0, 10}}, true}));
  EXPECT_EQ(level.warnings.size(), 2U);
  EXPECT_TRUE(level.warns("TileMapLayer") && level.warns("disabled"));
}

std::string godot_shape(int format, const std::string& type, const std::string& resource,
                        const std::string& node = "") {
  return fmt::format(
      "[gd_scene format={}]\n[sub_resource type=\"{}Shape2D\" id=1]\n{}\n[node name=\"A\" "
      "type=\"StaticBody2D\"]\n"
      "[node name=\"S\" type=\"CollisionShape2D\" parent=\".\"]\nshape = SubResource( 1 )\n{}\n",
      format, type, resource, node);
}

TEST(Godot, KnowsEachVersionsShapesAndDefaults) {
  const test::TempDir folder;
  const std::vector<std::pair<std::string, Shape>> cases{
      {godot_shape(2, "Rectangle", ""), make_box(10, 10)},
      {godot_shape(2, "Rectangle", "extents = Vector2( 3, 4 )"), make_box(3, 4)},
      {godot_shape(4, "Rectangle", "size = Vector2(3, 4)"), make_box(1.5, 2)},
      {godot_shape(3, "Circle", ""), Circle{{}, 10}},
      {godot_shape(2, "Capsule", ""), Capsule{{0, -10}, {0, 10}, 10}},
      {godot_shape(3, "Capsule", ""), Capsule{{0, -5}, {0, 5}, 10}},
      {godot_shape(3, "Segment", ""), Segment{{}, {0, 10}}},
      {godot_shape(3, "Segment", "", "transform = Transform2D(1, 0, 2, 3, 4, 5)"), Segment{{4, 5}, {24, 35}}},
      {godot_shape(3, "ConvexPolygon", "points = PackedVector2Array(0, 0, 1, 0, 0, 1)"),
       Polygon{{{0, 0}, {1, 0}, {0, 1}}, {}}},
      {godot_shape(3, "ConcavePolygon", "segments = PackedVector2Array(0, 0, 1, 0, 1, 0, 2, 2)"),
       Chain{{{0, 0}, {1, 0}, {2, 2}}}},
  };
  for (const auto& [text, shape] : cases)
    EXPECT_EQ(Imported(folder.write("a.tscn", text)).text(0), json_shape(shape)) << text;

  const Imported floor(
      folder.write("a.tscn", godot_shape(3, "WorldBoundary", "distance = -5.0", "one_way_collision = true")));
  EXPECT_EQ(bounds_of(floor.shape(0)).min.y, 5);
  EXPECT_TRUE(floor.warns("half-plane") && floor.warns("one-way"));

  const Imported skewed(folder.write("a.tscn", godot_shape(3, "Segment", "", "skew = 0.5\nrotation = 0.25")));
  EXPECT_NEAR(length(std::get<Segment>(skewed.shape(0)).b - Vec2(-std::sin(0.75), std::cos(0.75)) * 10.0), 0,
              1e-12);
}

std::string godot_instances(const std::string& path, int count) {
  std::string text = fmt::format(
      "[gd_scene format=3]\n[ext_resource path=\"{}\" id=\"1\"]\n[node name=\"R\" type=\"Node2D\"]\n", path);
  for (int i = 0; i < count; ++i)
    text += fmt::format("[node name=\"N{}\" parent=\".\" instance=ExtResource(\"1\")]\n", i);
  return text;
}

TEST(Godot, InheritsFromScenesAndNamesThoseThatAreMissing) {
  const test::TempDir folder;
  folder.write("base.tscn", godot_shape(3, "Circle", ""));
  const Imported heir(folder.write("sub/heir.tscn",
                                   "[gd_scene format=3]\n[ext_resource path=\"res://base.tscn\" id=\"1\"]\n"
                                   "[node name=\"Heir\" instance=ExtResource(\"1\")]\nposition = Vector2(1, "
                                   "2)\n[node name=\"S\" parent=\".\"]\nscale = Vector2(2, 2)\n"));
  EXPECT_EQ(heir.body(0).name, "Heir");
  EXPECT_EQ(heir.text(0), json_shape(Circle{{1, 2}, 20}));
  EXPECT_TRUE(
      Imported(folder.write("a.tscn", godot_instances("res://gone.tscn", 2))).warns("res://gone.tscn"));
}

TEST(Godot, RefusesBrokenScenesCyclesAndExplosions) {
  EXPECT_TRUE(test::refuses_text(godot_shape(3, "Circle", "radius = -1"), "a.tscn",
                                 "a.tscn: line 3: the radius must not be negative"));
  EXPECT_TRUE(test::refuses_text(godot_shape(3, "Circle", "", "position = Vector2(nan, 0)"), "a.tscn",
                                 "line 7: a value is not a number"));
  EXPECT_TRUE(test::refuses_text(godot_shape(3, "Circle", "", "text = \"open"), "a.tscn", "never closed"));
  EXPECT_TRUE(test::refuses_text(godot_shape(9, "Circle", ""), "a.tscn", "newer"));

  const test::TempDir folder;
  folder.write("b.tscn", godot_instances("a.tscn", 1));
  EXPECT_TRUE(test::refuses_source(folder.write("a.tscn", godot_instances("b.tscn", 1)), "cycle"));
  for (const auto& [copies, words] :
       {std::pair{10, "limit of 1000000"}, {1, "deeper than the limit of 64"}}) {
    for (int i = 0; i < (copies > 1 ? 12 : 70); ++i)
      folder.write(fmt::format("{}.tscn", i), godot_instances(fmt::format("{}.tscn", i + 1), copies));
    EXPECT_TRUE(test::refuses_source(folder.path("0.tscn"), words));
  }
}

TEST(Affine, ShearsACircleIntoItsEllipse) {
  Random random(5);
  for (int i = 0; i < 50; ++i) {
    const auto any = [&random] { return Vec2{random.uniform(-3, 3), random.uniform(-3, 3)}; };
    const Affine affine{any(), any(), any()};
    const Vec2 center = any();
    const Aabb bounds = bounds_of(mapped(Circle{center, 1}, affine));
    const Vec2 reach{std::hypot(affine.x.x, affine.y.x), std::hypot(affine.x.y, affine.y.y)};
    EXPECT_NEAR(length(bounds.max - (affine.apply(center) + reach)), 0, 0.01);
    EXPECT_NEAR(length(bounds.min - (affine.apply(center) - reach)), 0, 0.01);
  }
}

}  // namespace
}  // namespace sat
