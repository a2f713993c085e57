#include "app/cli/scene_argument.hpp"

#include <fmt/core.h>

#include "core/broad/pair_list.hpp"
#include "core/dynamics/world.hpp"
#include "scenes/crossings.hpp"
#include "scenes/input_error.hpp"
#include "scenes/load.hpp"
#include "scenes/platform/files.hpp"

namespace sat {

Scene load_scene_and_warn(const std::string& source) {
  Warnings warnings;
  Scene scene = load_scene(source, warnings);
  warn_of_crossings(scene, display_name(source), warnings);
  print_warnings(warnings);
  return scene;
}

void detect_first_contacts(World& world, const std::string& source) {
  try {
    world.detect();
  } catch (const TooManyPairs& error) {
    throw InputError(display_name(source), "", error.what());
  }
}

void print_warnings(const Warnings& warnings) {
  for (const std::string& warning : warnings) fmt::print(stderr, "satscope: warning: {}\n", warning);
}

}  // namespace sat
