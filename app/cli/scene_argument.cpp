#include "app/cli/scene_argument.hpp"

#include <fmt/format.h>

#include "app/cli/terminal.hpp"
#include "scenes/io/files.hpp"
#include "scenes/load/crossings.hpp"
#include "scenes/load/load.hpp"
#include "scenes/load/overwriting.hpp"

namespace sat::app {

void LevelFlags::declare(Arguments& arguments) {
  arguments.texts("--solid", solid_,
                  "Which of a level's cells that have no shape are solid: auto (the default), none, all, "
                  "layer:NAME, property:NAME, class:NAME or value:NAME. May be repeated");
  arguments.texts("--sensor", sensors_,
                  "Which of a Tiled map's objects are not solid: layer:NAME or class:NAME. May be repeated");
  arguments.text("--world", world_, "Which world of an LDtk project to read; the default is its first");
}

LevelOptions LevelFlags::options() const {
  LevelOptions options{.world = world_};
  if (!solid_.empty()) options.solid.clear();
  for (const std::string& rule : solid_) options.solid.push_back(parse_solid_rule(rule));
  for (const std::string& rule : sensors_) options.sensors.push_back(parse_sensor_rule(rule));
  return options;
}

Scene load_scene_and_warn(const std::string& source, const LevelFlags& level) {
  Warnings warnings;
  Scene scene = load_scene(source, warnings, level.options());
  warn_of_crossings(scene, display_name(source), warnings).finish();
  print_warnings(warnings);
  return scene;
}

void print_warnings(const Warnings& warnings) {
  for (const std::string& warning : warnings)
    print_text(stderr, fmt::format("satscope: warning: {}\n", warning));
}

void check_scene_output(const std::string& output, const std::string& input) {
  refuse_to_destroy(output, Written::scene, input);
  if (has_comments(output))
    print_warnings({output + ": has comments, which the scene that replaces it will not"});
}

}  // namespace sat::app
