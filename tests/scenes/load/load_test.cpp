#include "scenes/load/load.hpp"

#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include "scenes/io/limits.hpp"
#include "scenes/load/importers.hpp"
#include "tests/scenes/refusal.hpp"
#include "tests/support/process.hpp"

namespace sat {
namespace {

namespace fs = std::filesystem;

TEST(Load, RefusesWhatIsMissingOrTooLargeWithoutReadingIt) {
  const test::TempDir folder;
  EXPECT_TRUE(test::refuses_source("no-such-scene", "no such file or built-in scene"));
  EXPECT_TRUE(test::refuses_source(folder.path("absent.json"), "absent.json: cannot be read"));
  EXPECT_TRUE(test::refuses_source(folder.path(), "Is a directory"));
  const std::string path = folder.write("huge.json", R"({"satscope": 1, "bodies": [)");
  fs::resize_file(path, limits::file_bytes + 1);
  EXPECT_TRUE(test::refuses_source(path, "huge.json: is larger than the limit of 1024 MiB"));
}

TEST(Load, TellsFormatsByContentBeforeEndings) {
  const std::string circle = R"({"type": "circle", "radius": 1})";
  const std::vector<std::pair<std::string, SourceKind>> cases{
      {R"(/* a */ {"name": "x", "bodies": [], "satscope": 1})", SourceKind::scene},
      {R"({satscope: 1, bodies: [[0, 0], [1, 0], [0, 1]]})", SourceKind::scene},
      {R"({"satscope_capture": 1})", SourceKind::capture},
      {R"({"satscope_lesson": 1, "scenes": {"a": {"satscope": 1}}})", SourceKind::lesson},
      {R"({"id": 1, "a": )" + circle + R"(, "b": )" + circle + "}\n", SourceKind::pairs},
      {R"({"a": [[0, 0], [1, 0], [0, 1]], "b": [[0, 0], [1, 0], [0, 1]]})", SourceKind::pasted},
      {R"({"type": "Polygon", "coordinates": []})", SourceKind::pasted},
      {"<svg/>", SourceKind::pasted},
  };
  for (const auto& [text, kind] : cases) EXPECT_EQ(kind_of_text(text, "file.json"), kind) << text;
  const auto importer_of = [](std::string_view text, std::string_view file = "file.json") {
    const SourceFormat format = format_of_text(text, file);
    return format.kind == SourceKind::level ? format.importer->name : "none";
  };
  EXPECT_EQ(importer_of(R"({"height": 3, "layers": [{"data": [0, 0,)"), "Tiled");
  EXPECT_EQ(importer_of("<?xml version=\"1.0\"?>\n<!-- a -->\n<map/>"), "Tiled");
  EXPECT_EQ(importer_of("; a\n[gd_scene format=3]"), "Godot");
  EXPECT_EQ(importer_of("garbage", "LEVEL.TMX"), "Tiled");
  EXPECT_EQ(importer_of(R"({"maps": [{"fileName": "a.tmx", "x": 0, "y": 0, "width": 8, "height": 8}]})"),
            "Tiled");
  EXPECT_EQ(importer_of(R"({"__header__": {"app": "LDtk"}, "levels": [)"), "LDtk");
  EXPECT_EQ(kind_of_source("sat-pair"), SourceKind::builtin);
}

TEST(Load, NamesAFormatThatItDoesNotRead) {
  using namespace std::string_literals;
  const std::string points = "\n[(0, 0), (4, 0), (0, 3)]";
  const std::vector<std::array<std::string, 3>> cases{
      {"%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:" + points, "pasted", "is a Unity scene"},
      {points, "Level.UNITY", "is a Unity scene"},
      {"\xC1\x83\x2A\x9E\0\0\0"s, "a.umap", "is an Unreal map"},
      {R"({"ogmoVersion": "3.4", "width": 8, "height": 8, "layers": []})", "a.json", "is an Ogmo level"},
      {R"({"resourceType": "GMRoom", "layers": [{"x": 1, "y": 2}]})", "a.txt", "is a GameMaker room"},
      {"return {\n version = \"1.5\", luaversion = \"5.1\"," + points, "a.lua",
       "open the map that it was exported from"},
      {"; Engine configuration file.\nconfig_version=5\n", "project.godot", "open one of its .tscn scenes"}};
  for (const auto& [text, file, words] : cases) EXPECT_TRUE(test::refuses_text(text, file, words));
}

TEST(Load, ALevelPausesAsItsCellsAreMade) {
  constexpr std::size_t cells = 3200;
  const std::string ones = fmt::to_string(fmt::join(std::vector(cells, 1), ","));
  std::vector<std::size_t> godot_cells;
  for (std::size_t column = 0; column < cells; ++column)
    godot_cells.insert(godot_cells.end(), {column, 0, 0});
  const test::TempDir folder;
  const std::vector<std::string> levels{
      folder.write("a.tmx",
                   R"(<map orientation="orthogonal" width="80" height="40" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="1"/>
<layer name="Collision" width="80" height="40"><data encoding="csv">)" +
                       ones + "</data></layer></map>"),
      folder.write("a.ldtk", R"({"jsonVersion": "1.5.3", "defaultGridSize": 8,
"defs": {"layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "wall"}]}]},
"levels": [{"identifier": "L", "pxWid": 640, "pxHei": 320, "layerInstances": [{"__identifier": "Grid",
"layerDefUid": 1, "__cWid": 80, "__cHei": 40, "__gridSize": 8, "intGridCsv": [)" +
                                 ones + "]}]}]}"),
      folder.write("a.tscn", fmt::format(R"([gd_scene format=2]
[ext_resource path="res://wall.png" type="Texture" id=1]
[sub_resource type="RectangleShape2D" id=1]
[sub_resource type="TileSet" id=2]
0/texture = ExtResource( 1 )
0/shapes = [ {{ "shape": SubResource( 1 ) }} ]
[node name="Map" type="TileMap"]
tile_set = SubResource( 2 )
format = 1
tile_data = PoolIntArray( {} ))",
                                         fmt::join(godot_cells, ", ")))};
  for (const std::string& level : levels) {
    Warnings warnings;
    Sliced<LoadedScene> loading = loading_source(level, warnings, {});
    std::size_t pauses = 0;
    while (!loading.run_for(0)) ++pauses;
    EXPECT_GE(pauses, cells / 100) << level;
    EXPECT_EQ(loading.finish().scene.bodies.size(), cells) << level;
  }
}

}  // namespace
}  // namespace sat
