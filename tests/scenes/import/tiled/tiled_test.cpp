#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/scenes/import/imported.hpp"
#include "tests/scenes/refusal.hpp"
#include "tests/support/process.hpp"

namespace sat {
namespace {

using test::Imported;
using test::polygon_text;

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
  EXPECT_EQ(level.text(3), test::shape_text(Circle{{5, 5}, 5}));
  EXPECT_EQ(level.text(4), test::shape_text(Capsule{{5, 5}, {25, 5}, 5}));
  EXPECT_EQ(level.text(5), test::shape_text(Chain{{{5, 5}, {15, 5}, {15, 15}}}));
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
  EXPECT_EQ(level.loaded.scene.bodies.size(), 2U);
  EXPECT_THAT(level.warnings[0], testing::HasSubstr("gone.tsx"));
  EXPECT_EQ(level.survey().left_out[0].loss, Loss::floors);
  EXPECT_TRUE(level.warns("gone.tx"));
  EXPECT_TRUE(Imported(folder.write("m.tmx", tiled_map("", "oblique"))).warns("oblique"));
}

TEST(Tiled, StaggersAndTurnsHexagons) {
  const test::TempDir folder;
  const auto placed = [&](const std::string& grid, std::uint32_t gid) {
    // The attributes ride in on the orientation's closing quote.
    const std::string layer = fmt::format(
        R"(<layer><data encoding="csv"><chunk x="-1" y="-1" width="1" height="1">{}</chunk></data></layer>)",
        gid);
    return Imported(folder.write("m.tmx", tiled_map(layer, grid)));
  };
  EXPECT_EQ(placed(R"(staggered" staggeraxis="y" staggerindex="odd)", 1).body(0).position, Vec2(-8, 4));
  EXPECT_EQ(placed(R"(staggered" staggeraxis="y" staggerindex="even)", 1).body(0).position, Vec2(-16, 4));
  const std::string hexagonal = R"(hexagonal" hexsidelength="8" staggeraxis="x" staggerindex="odd)";
  EXPECT_EQ(placed(hexagonal, 1).body(0).position, Vec2(-12, 4));
  // Both bits are 60 and 120 degrees: half a turn about the tile's middle.
  EXPECT_EQ(placed(hexagonal, 0x30000001).text(0), polygon_text({{4, 4}, {0, 4}, {4, 2}}));
}

TEST(Tiled, LaysOutTheMapsOfAWorld) {
  const test::TempDir folder;
  const std::string map =
      tiled_map(R"(<objectgroup name="Walls"><object width="1" height="2"/></objectgroup>)");
  for (const char* name : {"maps/cave.tmx", "at-2-3.tmx", "other.tmx"}) folder.write(name, map);
  const Imported world(
      folder.write("all.world", R"({"maps": [{"fileName": "maps\\cave.tmx", "x": -32, "y": 5},
    {"fileName": "gone.tmx"}], "patterns": [{"regexp": "at-(\\d+)-(\\d+)\\.tmx", "multiplierX": 100,
    "multiplierY": 10, "offsetX": 1}]})"));
  EXPECT_THAT(world.solid_names(), testing::ElementsAre("cave/Walls/object", "at-2-3/Walls/object"));
  EXPECT_EQ(world.body(0).position, Vec2(-32, 5));
  EXPECT_EQ(world.body(1).position, Vec2(201, 30));
  EXPECT_TRUE(world.warns("gone.tmx"));
  EXPECT_TRUE(test::refuses_text(R"({"patterns": [{"regexp": "a(b"}]})", "a.world", "regexp cannot be used"));
  EXPECT_TRUE(test::refuses_source(
      folder.write("self.world", R"({"type": "world", "maps": [{"fileName": "self.world"}]})"), "not a map"));
}

TEST(Tiled, ReadsObjectsThatWereCutFromAMap) {
  const test::TempDir folder;
  const std::string objects =
      R"(<object id="1" x="1" y="2" rotation="90"><polygon points="0,0 4,0 0,2"/></object>
    <object id="2" x="0" y="0" width="-3" height="1"/>)";
  for (const std::string& text : {objects, "<objectgroup>" + objects + "</objectgroup>",
                                  "<tile id=\"3\"><objectgroup>" + objects + "</objectgroup></tile>"}) {
    const Imported level(folder.write("pasted.txt", text));
    EXPECT_EQ(level.text(0), polygon_text({{1, 2}, {1, 6}, {-1, 2}}));
    ASSERT_EQ(level.loaded.scene.source_notes.negative_sizes.size(), 1U);
    EXPECT_EQ(level.loaded.scene.source_notes.negative_sizes[0].body, 1U);
  }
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

}  // namespace
}  // namespace sat
