#include "scenes/import/level/level_builder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/io/files.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/io/limits.hpp"
#include "scenes/io/text.hpp"

namespace sat {

LevelBuilder::LevelBuilder(const std::string& file, const LevelOptions& options)
    : file_(file), solid_cells_(options.solid, file), sensor_rules_(options.sensors, file), survey_{options} {
  scene_.name = decode_text(stem_of(file), file);
  scene_.y_axis = YAxis::down;
}

void LevelBuilder::add_shape(BodyDef& body, ShapeDef shape) {
  if (const auto cause = budget_.admit(shape.shape)) throw InputError(file_, excerpt(body.name), *cause);
  body.shapes.push_back(std::move(shape));
}

void LevelBuilder::note_size(Vec2 size) {
  if (size.x < 0 || size.y < 0) scene_.source_notes.negative_sizes.push_back({scene_.bodies.size(), size});
}

void LevelBuilder::add_body(BodyDef body) {
  if (body.shapes.empty()) return;
  if (const auto cause = budget_.admit_without_shapes(body))
    throw InputError(file_, excerpt(body.name), *cause);
  scene_.bodies.push_back(std::move(body));
}

void LevelBuilder::add_cell(const BodyDef& tile, std::string_view layer, std::int64_t column,
                            std::int64_t row, Vec2 position) {
  BodyDef body = tile;
  body.name = fmt::format("{}/tile ({}, {})", layer, column, row);
  body.position = position;
  if (const auto cause = budget_.admit(body)) throw InputError(file_, excerpt(body.name), *cause);
  scene_.bodies.push_back(std::move(body));
}

void LevelBuilder::expect(std::size_t bodies, std::size_t shapes) {
  expected_bodies_ += bodies;
  expected_shapes_ += shapes;
  if (expected_bodies_ > limits::bodies)
    throw InputError(file_, "", fmt::format("more bodies than the limit of {}", limits::bodies));
  if (expected_shapes_ > limits::shapes)
    throw InputError(file_, "", fmt::format("more shapes than the limit of {}", limits::shapes));
  // Only a large lot is worth it: reserving for each of many small ones would take quadratic time.
  if (bodies > scene_.bodies.capacity()) scene_.bodies.reserve(scene_.bodies.size() + bodies + bodies / 16);
}

void LevelBuilder::expect_cells(std::size_t count) {
  if (count > limits::cells - cells_)
    throw InputError(file_, "", fmt::format("more cells than the limit of {}", limits::cells));
  cells_ += count;
}

Scene LevelBuilder::finish(double pixels_per_meter, Collisions collisions) && {
  solid_cells_.report(survey_, omissions_, collisions);
  survey_.sensor_choices = sensor_rules_.choices();
  sensor_rules_.report_idle("--sensor", "solid object of Tiled's", omissions_);
  if (scene_.bodies.empty()) omissions_.add(Loss::floors, file_, "", "no collision shapes were found", 0);
  survey_.left_out = omissions_.weightiest_first();
  scene_.source_notes.level = std::make_shared<const LevelSurvey>(std::move(survey_));
  scene_.settings.units_per_meter = pixels_per_meter;
  scene_.settings.gravity = default_gravity(YAxis::down, pixels_per_meter);
  return std::move(scene_);
}

double pixels_per_meter_for(Vec2 tile_size) {
  return std::clamp(std::min(tile_size.x, tile_size.y), 8.0, 1024.0);
}

Polygon cell_outline(Vec2 corner, Vec2 size, Vec2 sides) {
  const Vec2 inset = (size - sides) / 2.0;
  Ring ring{{inset.x, 0},
            {size.x - inset.x, 0},
            {size.x, inset.y},
            {size.x, size.y - inset.y},
            {size.x - inset.x, size.y},
            {inset.x, size.y},
            {0, size.y - inset.y},
            {0, inset.y}};
  ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
  if (ring.size() > 1 && ring.back() == ring.front()) ring.pop_back();
  for (Vec2& vertex : ring) vertex += corner;
  return {std::move(ring), {}};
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

std::string stem_of(std::string_view path) {
  const std::string name = file_name_of(path);
  return name.substr(0, name.rfind('.'));
}

}  // namespace sat
