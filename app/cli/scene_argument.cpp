#include "app/cli/scene_argument.hpp"

#include <fmt/core.h>

#include "scenes/io/files.hpp"
#include "scenes/load/crossings.hpp"
#include "scenes/load/load.hpp"

namespace sat::app {

Scene load_scene_and_warn(const std::string& source) {
  Warnings warnings;
  Scene scene = load_scene(source, warnings);
  warn_of_crossings(scene, display_name(source), warnings);
  print_warnings(warnings);
  return scene;
}

void print_warnings(const Warnings& warnings) {
  for (const std::string& warning : warnings) fmt::print(stderr, "satscope: warning: {}\n", warning);
}

}  // namespace sat::app
