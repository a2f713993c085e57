// The scene file, format 1: see docs/scene-format.md.
#pragma once

#include <string>

#include "core/support/sliced.hpp"
#include "scenes/model/scene.hpp"

namespace sat {

namespace json {
class Value;
}
class World;

inline constexpr int scene_format = 1;

// From the root of a scene file, or from a scene within another file, which may leave out "satscope".
Scene read_scene(const json::Value& value);
Sliced<Scene> reading_scene(json::Value value);

// Reads back bit for bit. Throws InputError for a scene that would not, such as one that holds a NaN.
std::string scene_to_json(const Scene& scene);
// Atomic, and never holds the whole text. "-" is standard output.
void save_scene(const Scene& scene, const std::string& path);
// The same with the world's bodies as they are now, which are never all copied at once.
void save_scene(const Scene& heading, const World& world, const std::string& path);
Sliced<> saving_scene(const Scene& heading, const World& world, std::string path);

}  // namespace sat
