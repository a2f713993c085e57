#include <fmt/core.h>

#include "app/cli/command.hpp"
#include "core/faults/catalogue.hpp"
#include "scenes/builtin/builtin_scenes.hpp"
#include "scenes/course/course.hpp"
#include "scenes/formats/scene/write.hpp"

namespace sat {
namespace {

template <class Words>
std::string json_list_of_names(const Words& names) {
  std::string list;
  for (const auto& name : names) list += (list.empty() ? "" : ", ") + json_string(name);
  return "[" + list + "]";
}

class ListCommand : public Command {
 public:
  void declare(Arguments& arguments) override { arguments.flag("--json", json_, "Print the names as JSON"); }

  ExitStatus run() override {
    if (json_)
      print_json();
    else
      print_text();
    return ExitStatus::done;
  }

 private:
  static void print_json() {
    std::vector<std::string_view> scenes;
    for (const BuiltinScene& scene : builtin_scenes()) scenes.push_back(scene.name);
    fmt::print("{{\"scenes\": {}, \"lessons\": {}, \"faults\": {}}}\n", json_list_of_names(scenes),
               json_list_of_names(lesson_names()), json_list_of_names(names_of(Fault{})));
  }

  static void print_text() {
    fmt::print("Scenes (satscope NAME)\n");
    for (const BuiltinScene& scene : builtin_scenes())
      fmt::print("  {:<17}{}\n", scene.name, scene.description);
    fmt::print("\nLessons (satscope --lesson NAME)\n");
    for (const std::string& name : lesson_names()) fmt::print("  {}\n", name);
    fmt::print("\nFaults (--fault NAME switches one on; satscope fault:NAME shows it at work)\n");
    for (const std::string_view name : names_of(Fault{})) fmt::print("  {}\n", name);
  }

  bool json_ = false;
};

const bool list_registered =
    register_command("list", "List the built-in scenes, lessons and faults", std::make_unique<ListCommand>());

}  // namespace
}  // namespace sat
