#pragma once

#include <string>
#include <string_view>

#include "scenes/io/warning_log.hpp"
#include "scenes/model/budget.hpp"
#include "scenes/model/scene.hpp"

namespace sat {

// Collects an imported level's bodies, and refuses it as soon as it passes a limit.
class LevelBuilder {
 public:
  LevelBuilder(const std::string& file, double pixels_per_meter, WarningLog& log);

  // Counts a shape as it is made, since one body can hold enough of them to pass a limit.
  void add_shape(BodyDef& body, Shape shape);
  // A body without shapes is dropped.
  void add_body(BodyDef body);
  // Before making them, so that a refusal is quick.
  void expect(std::size_t bodies, std::size_t shapes);
  Scene finish() &&;

 private:
  std::string file_;
  WarningLog& log_;
  Scene scene_;
  SceneBudget budget_;
};

// "parent/child". Only the end of a very long path is kept.
std::string joined_name(std::string_view parent, std::string_view child);

}  // namespace sat
