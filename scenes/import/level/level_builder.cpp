#include "scenes/import/level/level_builder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scenes/io/input_error.hpp"
#include "scenes/io/limits.hpp"
#include "scenes/io/text.hpp"

namespace sat {

LevelBuilder::LevelBuilder(const std::string& file, double pixels_per_meter, WarningLog& log)
    : file_(file), log_(log) {
  const std::string name = file.substr(file.rfind('/') + 1);
  scene_.name = decode_text(name.substr(0, name.rfind('.')), file);
  scene_.y_axis = YAxis::down;
  scene_.settings.units_per_meter = pixels_per_meter;
  scene_.settings.gravity = default_gravity(YAxis::down, pixels_per_meter);
}

void LevelBuilder::add_shape(BodyDef& body, Shape shape) {
  if (const auto cause = budget_.admit(shape)) throw InputError(file_, excerpt(body.name), *cause);
  body.shapes.push_back({std::move(shape)});
}

void LevelBuilder::add_body(BodyDef body) {
  if (body.shapes.empty()) return;
  if (const auto cause = budget_.admit_without_shapes(body))
    throw InputError(file_, excerpt(body.name), *cause);
  scene_.bodies.push_back(std::move(body));
}

void LevelBuilder::expect(std::size_t bodies, std::size_t shapes) {
  if (bodies > limits::bodies)
    throw InputError(file_, "", fmt::format("more bodies than the limit of {}", limits::bodies));
  if (shapes > limits::shapes)
    throw InputError(file_, "", fmt::format("more shapes than the limit of {}", limits::shapes));
  scene_.bodies.reserve(bodies);
}

Scene LevelBuilder::finish() && {
  if (scene_.bodies.empty()) log_.add(file_, "", "no collision shapes were found");
  return std::move(scene_);
}

std::string joined_name(std::string_view parent, std::string_view child) {
  // Each body holds its whole path, so deep nesting must not multiply the memory that a level takes.
  static constexpr std::size_t longest = 240;
  const auto end_of = [](std::string_view text) {
    text.remove_prefix(text.size() - std::min(text.size(), longest));
    while (!text.empty() && is_continuation(text[0])) text.remove_prefix(1);
    return text;
  };
  return std::string(end_of(fmt::format("{}{}{}", parent, parent.empty() ? "" : "/", end_of(child))));
}

}  // namespace sat
