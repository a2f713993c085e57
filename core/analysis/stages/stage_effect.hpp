// What one stage of a step does, in words and as the difference that it makes.
#pragma once

#include <string>
#include <vector>

#include "core/dynamics/world.hpp"

namespace sat::stages {

struct BodyChange {
  BodyId id;
  Vec2 center{};  // of mass, after the stage
  Vec2 velocity_change{};
  Vec2 displacement{};
  Vec2 position_before{};
  double angle_before = 0;
};

struct Effect {
  Stage stage;
  World world;                      // as the stage leaves it
  std::vector<BodyChange> changes;  // of the bodies whose pose or velocities it changed
  double greatest_velocity_change = 0;
  std::string result;  // a sentence with the figures
};

// Of one of start.stages().
Effect effect_of(const World& start, std::size_t index);

// Such as "Solver iteration 2, sub-step 1 of 4".
std::string title_of(const Stage& stage, const Settings& settings);
std::string_view word_for(Stage::Kind kind);
std::string_view purpose_of(Stage::Kind kind);

}  // namespace sat::stages
