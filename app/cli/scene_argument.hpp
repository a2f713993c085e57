#pragma once

#include <string>
#include <vector>

#include "app/cli/command.hpp"
#include "scenes/import/level/level_options.hpp"
#include "scenes/model/scene.hpp"

namespace sat::app {

// The flags of whatever reads a level: --solid, --sensor and --world.
class LevelFlags {
 public:
  void declare(Arguments& arguments);
  // Throws InputError.
  LevelOptions options() const;

 private:
  std::vector<std::string> solid_;
  std::vector<std::string> sensors_;
  std::string world_;
};

// Loads a command's SCENE and prints the warnings, with one for each polygon that crosses itself.
Scene load_scene_and_warn(const std::string& source, const LevelFlags& level);

// Before a scene is saved there: throws as refuse_to_destroy does, and warns of comments.
void check_scene_output(const std::string& output, const std::string& input);

// To standard error.
void print_warnings(const Warnings& warnings);

}  // namespace sat::app
