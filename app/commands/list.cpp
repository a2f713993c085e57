// satscope list
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include "app/commands/commands.hpp"
#include "core/faults/catalogue.hpp"
#include "scenes/builtin/builtin_scenes.hpp"
#include "scenes/course/course.hpp"
#include "scenes/io/json/output.hpp"

namespace sat::app::list_command {
namespace {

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
    const auto name = [](const BuiltinScene& scene) { return scene.name; };
    fmt::print("{}\n", json::text({{"scenes", json::list_of(builtin_scenes(), name)},
                                   {"lessons", course::lesson_names()},
                                   {"faults", names_of(Fault{})}}));
  }

  static void print_text() {
    fmt::print("Scenes (satscope NAME)\n");
    for (const BuiltinScene& scene : builtin_scenes())
      fmt::print("  {:<17}{}\n", scene.name, scene.description);
    fmt::print("\nLessons (satscope --lesson NAME)\n");
    for (const std::string& name : course::lesson_names()) fmt::print("  {}\n", name);
    fmt::print("\nFaults (--fault NAME switches one on; satscope fault:NAME shows it at work)\n");
    for (const std::string_view name : names_of(Fault{})) fmt::print("  {}\n", name);
  }

  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make() { return std::make_unique<ListCommand>(); }

}  // namespace sat::app::list_command
