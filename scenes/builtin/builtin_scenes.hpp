// The scenes that come with the program. A name, a count and a seed give the same scene everywhere.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "scenes/model/scene.hpp"

namespace sat {

// How many of its main thing a scene has: loose bodies, or tiles in a row.
struct SceneCount {
  int usual = 0;
  int least = 0;
  int most = 0;
};

struct BuiltinScene {
  std::string_view name;         // on the command line: "sat-pair"
  std::string_view title;        // in the window: "SAT pair"
  std::string_view group;        // a heading; the scenes of a group are listed together
  std::string_view description;  // one sentence
  std::optional<SceneCount> count;
  bool seeded = false;  // whether the seed changes anything
};

inline constexpr std::string_view default_scene_name = "sat-pair";
inline constexpr std::string_view platformer_scene_name = "platformer";  // its first body is the character
inline constexpr std::uint64_t default_scene_seed = 1;

// The default scene comes first.
std::span<const BuiltinScene> builtin_scenes();

// Null for an unknown name.
const BuiltinScene* find_builtin_scene(std::string_view name);

// The count is clamped to the scene's range. Throws InputError for an unknown name.
Scene make_builtin_scene(std::string_view name, std::optional<int> count = std::nullopt,
                         std::uint64_t seed = default_scene_seed);

}  // namespace sat
