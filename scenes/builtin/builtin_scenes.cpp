#include "scenes/builtin/builtin_scenes.hpp"

#include <algorithm>
#include <array>

#include "scenes/builtin/scene_kit.hpp"
#include "scenes/io/input_error.hpp"

namespace sat {
namespace {

struct SceneRecipe {
  builtin::SceneMaker* make;
  BuiltinScene about;
};

constexpr std::array<SceneRecipe, 19> recipes{{
    {builtin::sat_pair,
     {"sat-pair", "SAT pair", "Shapes", "Two overlapping polygons to drag and inspect.", std::nullopt,
      false}},
    {builtin::gallery,
     {"gallery", "Shape gallery", "Shapes", "One of every kind of shape and body.", std::nullopt, false}},
    {builtin::concave_terrain,
     {"concave-terrain", "Concave terrain", "Shapes",
      "Stars and cups fall on one concave polygon with caves in it.", SceneCount{150, 1, 3000}, true}},

    {builtin::stack,
     {"stack", "Stack", "Solver", "A column of boxes that should stand and fall asleep.",
      SceneCount{10, 1, 50}, false}},
    {builtin::pyramid,
     {"pyramid", "Pyramid", "Solver", "Boxes at rest, each row on the one below.", SceneCount{210, 3, 20100},
      false}},
    {builtin::islands,
     {"islands", "Islands", "Solver", "Small pyramids at rest on shelves, none touching the next.",
      SceneCount{864, 36, 200000}, false}},
    {builtin::pile,
     {"pile", "Pile", "Solver", "Polygons, circles and capsules settle in a bin.",
      SceneCount{1000, 10, 100000}, true}},
    {builtin::compound,
     {"compound", "Compound bodies", "Solver",
      "Darts, brackets and dumbbells fall into a bin, and must not stay hooked.", SceneCount{300, 10, 50000},
      true}},
    {builtin::rain,
     {"rain", "Rain", "Solver", "Small shapes pour through rows of pegs.", SceneCount{800, 50, 50000}, true}},
    {builtin::tumbler,
     {"tumbler", "Tumbler", "Solver", "A turning drum never lets its load rest.", SceneCount{400, 10, 10000},
      true}},

    {builtin::swarm,
     {"swarm", "Swarm", "Stress", "Weightless polygons of one size bounce about a room.",
      SceneCount{10000, 10, 1000000}, true}},
    {builtin::mixed_sizes,
     {"mixed-sizes", "Mixed sizes", "Stress", "Sizes from 1 to 50: no single cell size suits them all.",
      SceneCount{5000, 100, 500000}, true}},
    {builtin::bullet_hell,
     {"bullet-hell", "Bullet hell", "Stress",
      "Layers and masks let shots hit ships and pass through each other.", SceneCount{2000, 40, 200000},
      true}},
    {builtin::tile_level,
     {"tile-level", "Tile level", "Stress", "Nine bodies in ten are static tiles, which should cost nothing.",
      SceneCount{2000, 100, 500000}, true}},
    {builtin::corner_crowd,
     {"corner-crowd", "Crowd in a corner", "Stress", "Nearly every body is in one corner of a vast world.",
      SceneCount{5000, 100, 200000}, true}},

    {builtin::platformer,
     {platformer_scene_name, "Platformer", "Hard cases",
      "Walk with the arrow keys over seams, slopes, one-way ledges and moving platforms.", std::nullopt,
      false}},
    {builtin::tile_seams,
     {"tile-seams", "Tile seams", "Hard cases", "Frictionless boxes slide over seams and should not snag.",
      SceneCount{50, 10, 500}, false}},
    {builtin::bullets,
     {"bullets", "Bullets and thin walls", "Hard cases",
      "Thin boxes spin at 300 m/s between walls 0.04 thick; without CCD they leave.",
      SceneCount{200, 10, 5000}, true}},
    {builtin::far_from_origin,
     {"far-from-origin", "Far from the origin", "Hard cases",
      "A stack and a pile at (1e6, 1e6), where 32-bit floats are 0.06 apart.", SceneCount{66, 1, 330}, true}},
}};

constexpr auto scene_list = [] {
  std::array<BuiltinScene, recipes.size()> list;
  std::transform(recipes.begin(), recipes.end(), list.begin(),
                 [](const SceneRecipe& recipe) { return recipe.about; });
  return list;
}();

}  // namespace

std::span<const BuiltinScene> builtin_scenes() { return scene_list; }

const BuiltinScene* find_builtin_scene(std::string_view name) {
  for (const BuiltinScene& scene : scene_list)
    if (scene.name == name) return &scene;
  return nullptr;
}

Scene make_builtin_scene(std::string_view name, std::optional<int> count, std::uint64_t seed) {
  for (const auto& [make, about] : recipes) {
    if (about.name != name) continue;
    const SceneCount range = about.count.value_or(SceneCount{});
    Scene scene{.name = std::string(name)};
    Random random(seed);
    make(scene, std::clamp(count.value_or(range.usual), range.least, range.most), random);
    return scene;
  }
  throw InputError(std::string(name), "", "no built-in scene has this name; `satscope list` shows them");
}

}  // namespace sat
