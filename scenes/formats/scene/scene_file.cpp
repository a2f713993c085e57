#include "scenes/formats/scene/scene_file.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/dynamics/world.hpp"
#include "core/support/function_ref.hpp"
#include "scenes/formats/scene/read.hpp"
#include "scenes/formats/scene/to_json.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/json/long_list.hpp"
#include "scenes/model/budget.hpp"

namespace sat {
namespace {

void check_scene_format(const json::Value& version) {
  if (version.is(json::Kind::number) && version.number() > scene_format)
    version.fail(
        fmt::format("the file is in format {}, which is newer than the format {} that this satscope "
                    "reads; update satscope",
                    version.number(), scene_format));
  if (!version.is(json::Kind::number) || version.number() != scene_format)
    version.expected(fmt::format("the format's number, {}", scene_format));
}

using BodySource = FunctionRef<BodyDef(std::size_t)>;

// One body a line, so that a file is easy to search and to compare. Gives `write` the text in blocks.
Sliced<> write_scene(const Scene& heading, std::size_t count, BodySource body_at, const std::string& file,
                     FunctionRef<void(std::string_view)> write) {
  constexpr std::size_t block_size = 65536;
  json::ObjectWriter out(json::ObjectWriter::Layout::line_per_part);
  out.add({{"satscope", scene_format}, {"name", heading.name}, {"y_axis", name_of(heading.y_axis)}});
  out.add({{"settings", json_of(heading.settings)}});
  json::LongList<BodyDef> bodies(out, "bodies", json_of, heading.settings.threads);
  SceneBudget budget;
  for (std::size_t i = 0; i < count; ++i) {
    co_await may_pause_at(i + 1);  // not at the first, so that a small scene has no pause
    BodyDef body = body_at(i);
    if (const auto cause = budget.admit(body))
      throw InputError(file, fmt::format("bodies[{}]", i), "cannot be saved: " + *cause);
    bodies.add(std::move(body));
    if (out.size() >= block_size) write(out.take());
  }
  bodies.finish();
  write(out.finish() + '\n');
}

Sliced<> stream_scene(const Scene& heading, std::size_t count, BodySource body_at, const std::string& path) {
  AtomicFile file(path);
  const auto write = [&file](std::string_view block) { file.write(block); };
  co_await write_scene(heading, count, body_at, path, write);
  file.commit();
}

}  // namespace

Scene read_scene(const json::Value& value) { return reading_scene(value).finish(); }

Sliced<Scene> reading_scene(json::Value value) {
  json::Object root = value.object();
  if (root.has("satscope")) check_scene_format(root.at("satscope"));
  Scene scene;
  if (const auto name = root.find("name")) scene.name = name->string();
  if (const auto y_axis = root.find("y_axis")) scene.y_axis = y_axis->choice<YAxis>();
  scene.settings.gravity = default_gravity(scene.y_axis, 1);
  if (const auto settings = root.find("settings")) read_settings(*settings, scene.y_axis, scene.settings);

  const json::Value bodies = root.at("bodies");
  const std::size_t count = bodies.items().size();
  if (count > limits::bodies) bodies.fail(fmt::format("more bodies than the limit of {}", limits::bodies));
  root.warn_of_unknown_keys();
  scene.bodies.reserve(count);
  SceneBudget budget;
  for (const json::Value item : bodies.items()) {
    co_await may_pause_at(scene.bodies.size());
    scene.bodies.push_back(read_body(item));
    if (const auto cause = budget.admit(scene.bodies.back())) item.fail(*cause);
  }
  co_return scene;
}

std::string scene_to_json(const Scene& scene) {
  std::string text;
  write_scene(
      scene, scene.bodies.size(), [&](std::size_t i) { return scene.bodies[i]; }, "the scene",
      [&text](std::string_view block) { text += block; })
      .finish();
  return text;
}

void save_scene(const Scene& scene, const std::string& path) {
  stream_scene(scene, scene.bodies.size(), [&](std::size_t i) { return scene.bodies[i]; }, path).finish();
}

void save_scene(const Scene& heading, const World& world, const std::string& path) {
  saving_scene(heading, world, path).finish();
}

Sliced<> saving_scene(const Scene& heading, const World& world, std::string path) {
  const std::vector<BodyId> ids = world.bodies();
  const auto body_at = [&](std::size_t i) { return world.describe(ids[i]); };
  co_await stream_scene(heading, ids.size(), body_at, path);
}

}  // namespace sat
