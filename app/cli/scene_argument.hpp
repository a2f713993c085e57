#pragma once

#include <string>

#include "scenes/model/scene.hpp"

namespace sat::app {

// Loads a command's SCENE and prints the warnings, with one for each polygon that crosses itself.
Scene load_scene_and_warn(const std::string& source);

// To standard error.
void print_warnings(const Warnings& warnings);

}  // namespace sat::app
