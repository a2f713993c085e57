// What one stage of a step does, in words and as the difference that it makes.
#pragma once

#include <string>
#include <vector>

#include "core/dynamics/world.hpp"

namespace sat {

struct BodyChange {
  BodyId id;
  Vec2 center{};  // of mass, after the stage
  Vec2 velocity_change{};
  Vec2 displacement{};
  Vec2 position_before{};
  double angle_before = 0;
};

struct StageEffect {
  Stage stage;
  World world;                      // as the stage leaves it
  std::vector<BodyChange> changes;  // of the bodies whose pose or velocities it changed
  double greatest_velocity_change = 0;
  std::string result;  // a sentence with the figures
};

// Of one of start.stages().
StageEffect effect_of_stage(const World& start, std::size_t index);

// Such as "Solver iteration 2, sub-step 1 of 4".
std::string stage_title(const Stage& stage, const Settings& settings);
std::string_view stage_word(Stage::Kind kind);
std::string_view stage_purpose(Stage::Kind kind);

}  // namespace sat
