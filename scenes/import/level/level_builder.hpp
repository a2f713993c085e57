#pragma once

#include <string>
#include <string_view>

#include "scenes/import/level/omissions.hpp"
#include "scenes/import/level/solid_cells.hpp"
#include "scenes/model/budget.hpp"
#include "scenes/model/scene.hpp"

namespace sat {

// With y down, the solid side of a one-way floor.
inline constexpr Vec2 one_way_up{0, -1};

// Collects an imported level's bodies and its survey, and refuses it as soon as it passes a limit.
class LevelBuilder {
 public:
  LevelBuilder(const std::string& file, const LevelOptions& options);

  const std::string& file() const { return file_; }
  std::size_t body_count() const { return scene_.bodies.size(); }
  Omissions& omissions() { return omissions_; }
  SolidCells& solid_cells() { return solid_cells_; }
  MarkRules& sensor_rules() { return sensor_rules_; }
  LevelSurvey& survey() { return survey_; }

  // Counts a shape as it is made, since one body can hold enough of them to pass a limit.
  void add_shape(BodyDef& body, ShapeDef shape);
  // Of a rectangle in the body that will be added next, as the file gives it.
  void note_size(Vec2 size);
  // A body without shapes is dropped.
  void add_body(BodyDef body);
  // A copy of `tile` with its origin at `position`, named after its layer and its cell.
  void add_cell(const BodyDef& tile, std::string_view layer, std::int64_t column, std::int64_t row,
                Vec2 position);

  // Before making that many more, so that a refusal is quick.
  void expect(std::size_t bodies, std::size_t shapes);
  // Before looking at that many more, whether or not they collide.
  void expect_cells(std::size_t count);

  Scene finish(double pixels_per_meter, Collisions collisions) &&;

 private:
  std::string file_;
  Omissions omissions_;
  SolidCells solid_cells_;
  MarkRules sensor_rules_;
  LevelSurvey survey_;
  Scene scene_;
  SceneBudget budget_;
  std::size_t expected_bodies_ = 0;
  std::size_t expected_shapes_ = 0;
  std::size_t cells_ = 0;
};

// A tile is about a metre across, unless it is too small or too large to be a unit of the game's world.
double pixels_per_meter_for(Vec2 tile_size);

// A cell that fills the box from `corner`. Its edges at the top and the bottom are `sides.x` long, and those
// at the left and the right `sides.y`: so it is a box, a diamond or a hexagon.
Polygon cell_outline(Vec2 corner, Vec2 size, Vec2 sides);

// "parent/child". Only the end of a very long path is kept.
std::string joined_name(std::string_view parent, std::string_view child);
// "cave" for "maps/cave.tmx".
std::string stem_of(std::string_view path);

}  // namespace sat
