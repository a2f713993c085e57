#include "scenes/load/foreign_formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "core/support/function_ref.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/io/text.hpp"

namespace sat {
namespace {

// Within the first page, where a format says what it is.
bool says(const FileStart& start, std::string_view words) {
  constexpr std::size_t page_bytes = 4096;
  return start.content().substr(0, page_bytes).find(words) != std::string_view::npos;
}

const std::vector<ForeignFormat>& foreign_formats() {
  using Start = const FileStart&;
  static const std::vector<ForeignFormat> table{
      {"a Unity scene, prefab or asset", " .unity .prefab ",
       [](Start s) { return s.content().starts_with('%') && says(s, "tag:unity3d.com"); }},
      {"an Unreal map or asset", " .umap .uasset "},
      {"a GameMaker room or project", " .yy .yyp .gmx ",
       [](Start s) { return s.has_key({"$GMRoom", "resourceType", "modelName"}) && says(s, "\"GM"); }},
      {"an Ogmo level", " .oel .ogmo ", [](Start s) { return s.has_key({"ogmoVersion"}); }},
      {"a Defold collection or tile map", " .collection .tilemap .tilesource ",
       [](Start s) { return s.content().starts_with("tile_set: \"") || says(s, "\nembedded_instances {"); }},
      {"a Construct project or layout", " .c3p .capx .c3proj ",
       [](Start s) { return s.has_key({"layers"}) && s.has_key({"eventSheet", "unboundedScrolling"}); }},
      {"a GDevelop project", "", [](Start s) { return s.has_key({"gdVersion"}); }},
      {"a Cocos Creator scene or prefab", " .fire ",
       [](Start s) { return says(s, "\"cc.SceneAsset\"") || says(s, "\"cc.Prefab\""); }},
      {"a Phaser Editor scene", "",
       [](Start s) { return s.has_key({"displayList"}) && s.has_key({"settings"}); }},
      {"a R.U.B.E. scene", " .rube ",
       [](Start s) {
         return s.has_key({"metaworld"}) || (s.has_key({"body"}) && s.has_key({"autoClearForces"}));
       }},
      {"a Sprite Fusion map", "",
       [](Start s) { return s.has_key({"tileSize"}) && s.has_key({"mapWidth"}) && s.has_key({"layers"}); }},
      {"an RPG Maker map", " .rvdata2 .rxdata ",
       [](Start s) { return s.has_key({"autoplayBgm"}) && s.has_key({"tilesetId"}); }},
      {"a tIDE map", " .tide .tbin "},
      {"a SuperTux level", "", [](Start s) { return s.content().starts_with("(supertux-"); }},
      {"a PICO-8 cartridge", " .p8 ", [](Start s) { return s.content().starts_with("pico-8 cartridge"); }},
      {"a map that Tiled exported as Lua or JavaScript", "",
       [](Start s) {
         return (s.content().starts_with("return {") && says(s, "luaversion")) || says(s, "onTileMapLoaded");
       },
       "open the map that it was exported from"},
      {"a Tiled project", " .tiled-project .tiled-session ",
       [](Start s) { return s.has_key({"automappingRulesFile"}); }, "open one of its maps or worlds"},
      {"LDtk's simplified export", "", [](Start s) { return s.has_key({"uniqueIdentifer"}); },
       "open the .ldtk project"},
      {"a Godot project's settings", " .godot ",
       [](Start s) { return s.content().starts_with("config_version="); }, "open one of its .tscn scenes"},
  };
  return table;
}

const ForeignFormat* first_foreign_format(FunctionRef<bool(const ForeignFormat&)> fits) {
  const auto found = std::ranges::find_if(foreign_formats(), fits);
  return found == foreign_formats().end() ? nullptr : &*found;
}

}  // namespace

const ForeignFormat* foreign_format_of(const FileStart& start) {
  return first_foreign_format(
      [&](const ForeignFormat& format) { return format.recognises != nullptr && format.recognises(start); });
}

const ForeignFormat* foreign_format_by_ending(std::string_view file) {
  const std::string ending = ' ' + ending_of(file) + ' ';
  return first_foreign_format(
      [&](const ForeignFormat& format) { return format.endings.find(ending) != std::string_view::npos; });
}

void refuse(const ForeignFormat& format, std::string_view file) {
  constexpr std::string_view usual =
      "it reads levels from Tiled, Godot and LDtk, and shapes that you print or copy as numbers";
  throw InputError(std::string(file), "",
                   fmt::format("is {}, which satscope does not read; {}", format.name,
                               format.advice.empty() ? usual : format.advice));
}

}  // namespace sat
