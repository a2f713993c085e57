#include "scenes/import/ldtk/ldtk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "scenes/import/ldtk/ldtk_level.hpp"
#include "scenes/io/text.hpp"

namespace sat::ldtk {
namespace {

// Between the levels of a linear world, as the editor shows them.
constexpr double linear_spacing = 48;

// The world that the options name, or the first. A project with one world is that world.
json::Value chosen_world(json::Object& project, LevelBuilder& level) {
  const std::vector<json::Value> worlds = list_in(project, "worlds");
  const std::string& wanted = level.survey().options.world;
  std::vector<std::string> names;
  for (const json::Value& world : worlds) {
    json::Object object = world.object();
    names.push_back(name_in(object, "identifier"));
  }
  const auto found = wanted.empty() ? names.begin() : std::ranges::find(names, wanted);
  if (found == names.end() && !wanted.empty())
    throw InputError(
        level.file(), "",
        fmt::format("--world: there is no world named {}{}", excerpt(wanted),
                    names.empty() ? "; the project has only one" : "; the first is " + excerpt(names[0])));
  if (worlds.empty()) return project.value();
  for (auto other = names.begin(); other != names.end(); ++other)
    if (other != found)
      level.omissions().add(Loss::shapes, level.file(), "",
                            fmt::format("the world {} is left out, since one is read at a time; {} opens it",
                                        excerpt(*other), flags_for({.world = *other})));
  if (names.size() > 1) level.survey().worlds = names;
  return worlds[static_cast<std::size_t>(found - names.begin())];
}

Sliced<> place_level(json::Object& entry, const LevelPlace& place, const Definitions& definitions,
                     Includes& includes, LevelBuilder& level) {
  if (const std::optional<json::Value> layers = entry.find("layerInstances"))
    co_return co_await place_layers(*layers, place, definitions, level);
  const std::string reference = entry.at("externalRelPath").string();
  const std::string path = path_beside(level.file(), reference);
  const std::optional<std::string> text = includes.read(path, level.file());
  if (!text)
    co_return level.omissions().add(
        Loss::floors, level.file(), "",
        fmt::format("the level \"{}\" was not found, and is left out", printable(reference)));
  const json::Document document(*text, path);
  const json::Value layers = document.root().object().at("layerInstances");
  co_await place_layers(layers, place, definitions, level);
}

Sliced<> place_world(json::Value chosen, const Definitions& definitions, Includes& includes,
                     LevelBuilder& level) {
  json::Object world = chosen.object();
  // Before there were worlds, levels lay in a row.
  const std::string layout = world.has("worldLayout") ? name_in(world, "worldLayout") : "LinearHorizontal";
  const Vec2 along{layout == "LinearHorizontal" ? 1 : 0, layout == "LinearVertical" ? 1 : 0};
  Vec2 next{};
  std::set<double> depths;
  for (const json::Value item : world.at("levels").items()) {
    json::Object entry = item.object();
    LevelPlace place{name_in(entry, "identifier"), {number_in(entry, "worldX"), number_in(entry, "worldY")}};
    if (along != Vec2{}) place.origin = next;
    next += along * (Vec2{number_in(entry, "pxWid"), number_in(entry, "pxHei")} + linear_spacing);
    // Levels at different depths may lie over each other, and must not be taken to touch.
    const double depth = number_in(entry, "worldDepth");
    depths.insert(depth);
    place.filter.layer = place.filter.mask = 1U << (static_cast<std::uint64_t>(std::llround(depth)) % 32);
    if (depth == 0) place.filter = {};
    co_await place_level(entry, place, definitions, includes, level);
  }
  if (depths.size() > 1)
    level.omissions().add(
        Loss::detail, level.file(), "",
        fmt::format("its levels lie at {} depths, which are drawn over each other; each depth has "
                    "a collision layer of its own",
                    depths.size()));
}

// A level's file lies in a folder that is named after its project, and beside it.
Definitions definitions_for_lone_level(Includes& includes, LevelBuilder& level) {
  std::string path = path_beside(level.file(), "");
  path.replace(path.size() - 1, 1, ".ldtk");
  if (const std::optional<std::string> text = includes.read(path, level.file())) {
    const json::Document document(*text, path);
    json::Object project = document.root().object();
    return read_definitions(project);
  }
  level.omissions().add(
      Loss::shapes, level.file(), "",
      fmt::format("its project \"{}\" was not found, so its IntGrid values have no names, and "
                  "ladders and water cannot be told from walls",
                  printable(path)));
  return {};
}

}  // namespace

bool recognises(const FileStart& start) {
  return start.has_key({"__header__", "layerInstances"}) ||
         (start.has_key({"jsonVersion"}) && start.has_key({"defs", "levels", "defaultGridSize"}));
}

Sliced<Scene> read(std::string_view text, const std::string& file, const LevelOptions& options,
                   Includes& includes) {
  includes.count(text.size(), file);
  LevelBuilder level(file, options);
  const json::Document document(text, file);
  json::Object root = document.root().object();
  const bool is_level = root.has("layerInstances");
  const Definitions definitions =
      is_level ? definitions_for_lone_level(includes, level) : read_definitions(root);
  if (is_level) {
    // A level of a linear world has no place of its own, and says so with -1.
    const Vec2 origin{number_in(root, "worldX"), number_in(root, "worldY")};
    const LevelPlace place{name_in(root, "identifier"), origin == Vec2{-1} ? Vec2{} : origin};
    co_await place_layers(root.at("layerInstances"), place, definitions, level);
  } else {
    co_await place_world(chosen_world(root, level), definitions, includes, level);
  }
  co_return std::move(level).finish(pixels_per_meter_for(Vec2{definitions.grid_size}),
                                    Collisions::by_game_code);
}

}  // namespace sat::ldtk
