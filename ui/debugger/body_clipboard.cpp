#include "ui/debugger/body_clipboard.hpp"

#include <fmt/format.h>

#include "scenes/formats/scene/scene_file.hpp"
#include "scenes/load/load.hpp"

namespace sat::ui::debugger {
namespace {

constexpr std::string_view copied_scene_name = "Copied bodies";
constexpr std::size_t name_within_bytes = 200;  // a scene file gives its name before its bodies
constexpr double beside = 1.1;                  // in widths: clear of the original, and plainly next to it

}  // namespace

std::string copy_bodies(const World& world, YAxis y_axis, std::span<const BodyId> ids) {
  Scene scene{std::string(copied_scene_name), y_axis, world.settings(), {}};
  for (const BodyId id : ids)
    if (world.contains(id)) scene.bodies.push_back(world.describe(id));
  return scene_to_json(scene);
}

std::optional<std::vector<BodyDef>> copied_bodies(const std::string& text) {
  const std::string_view start = std::string_view(text).substr(0, name_within_bytes);
  if (start.find(copied_scene_name) == std::string_view::npos || kind_of_text(text) != SourceKind::scene)
    return std::nullopt;
  Warnings warnings;
  return load_text(text, "the clipboard", warnings).scene.bodies;
}

Change place_bodies(std::vector<BodyDef> bodies, std::optional<Vec2> place, std::string_view verb) {
  Aabb all;
  for (const BodyDef& body : bodies)
    for (const ShapeDef& def : body.shapes) all.include(bounds_of(transformed(def.shape, body.transform())));
  Vec2 shift{};
  if (!all.empty())
    shift =
        place ? *place - all.center() : Vec2{beside * (all.size().x > 0 ? all.size().x : all.size().y), 0};
  Change change{.label = bodies.size() == 1 ? fmt::format("{} body", verb)
                                            : fmt::format("{} {} bodies", verb, bodies.size())};
  for (BodyDef& body : bodies) {
    body.position += shift;
    change.edits.emplace_back(AddBody{std::move(body)});
  }
  return change;
}

}  // namespace sat::ui::debugger
