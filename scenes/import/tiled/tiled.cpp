#include "scenes/import/tiled/tiled.hpp"

#include <fmt/format.h>

#include "scenes/import/tiled/tiled_placement.hpp"
#include "scenes/import/tiled/tiled_world.hpp"
#include "scenes/io/text.hpp"

namespace sat::tiled {
namespace {

// Other formats have an <object> too, but do not give it an x and a y.
bool starts_with_object(const FileStart& start) {
  const std::string_view tag = start.content().substr(0, start.content().find('>'));
  const auto has = [tag](std::string_view words) { return tag.find(words) != std::string_view::npos; };
  return start.has_root_element({"object"}) && has(" x=") && has(" y=");
}

// Returns the size of the first map's tiles.
Sliced<Vec2> place_world(const Element& root, MapReader& reader, Includes& includes, LevelBuilder& level) {
  std::optional<Vec2> tile_size;
  for (const auto& [reference, origin] : maps_of_world(root, includes)) {
    co_await may_pause;
    const std::string path = path_beside(level.file(), reference);
    const std::optional<std::string> text = includes.read(path, level.file());
    if (!text) {
      level.omissions().add(
          Loss::floors, level.file(), "",
          fmt::format("the map \"{}\" was not found, and is left out", printable(reference)));
      continue;
    }
    const Map map = reader.read(Document(*text, path).root());
    tile_size = tile_size.value_or(map.grid.tile_size);
    const std::string name = decode_text(stem_of(path), path);
    co_await place_map(map, name, origin, level);
  }
  co_return tile_size.value_or(Vec2{});
}

}  // namespace

bool recognises(const FileStart& start) {
  return start.has_root_element({"map", "tileset", "template", "objectgroup"}) || starts_with_object(start) ||
         (start.has_root_element({"tile"}) &&
          start.content().find("<objectgroup") != std::string_view::npos) ||
         start.has_key({"tiledversion", "tilesets", "tilewidth", "onlyShowAdjacentMaps"}) ||
         (start.has_key({"maps"}) && start.content().find(R"("fileName")") != std::string_view::npos) ||
         (start.has_key({"patterns"}) && start.content().find(R"("regexp")") != std::string_view::npos) ||
         (start.has_key({"layers"}) &&
          start.has_key({"height", "orientation", "infinite", "compressionlevel"}));
}

Sliced<Scene> read(std::string_view text, const std::string& file, const LevelOptions& options,
                   Includes& includes) {
  includes.count(text.size(), file);
  LevelBuilder level(file, options);
  MapReader reader(level, includes);
  const Document document(text, file);
  const Element root = document.root();
  Vec2 tile_size{};
  if (is_world(root)) {
    tile_size = co_await place_world(root, reader, includes, level);
  } else {
    const std::string kind = root.kind();
    const bool is_fragment = !root.is_json() && (kind == "objectgroup" || kind == "object" || kind == "tile");
    const Map map = is_fragment ? reader.read_fragment(document.top()) : reader.read(root);
    co_await place_map(map, "", Vec2(0), level);
    tile_size = map.grid.tile_size;
  }
  co_return std::move(level).finish(pixels_per_meter_for(tile_size), Collisions::by_game_code);
}

}  // namespace sat::tiled
