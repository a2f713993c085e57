// satscope repro SCENE
#include "scenes/formats/repro/repro.hpp"

#include <fmt/format.h>

#include <utility>

#include "app/cli/pair_flags.hpp"
#include "app/cli/scene_argument.hpp"
#include "app/commands/commands.hpp"
#include "scenes/io/files.hpp"
#include "scenes/load/overwriting.hpp"

namespace sat::app::repro_command {
namespace {

class ReproCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.text("SCENE", source_,
                   "A built-in scene, any file that satscope reads, or - for standard input",
                   Arguments::Need::required);
    pair_.declare(arguments);
    level_.declare(arguments);
    arguments.choice("--as", format_,
                     "A small scene (the default), a pair-protocol line, or a test in a language");
    arguments.text("--out", output_, "The file to write; otherwise standard output");
  }

  ExitStatus run() override {
    refuse_to_destroy(output_, Written::other, source_);
    Scene scene = load_scene_and_warn(source_, level_);
    World world(scene.settings, std::exchange(scene.bodies, {}));
    const auto pair = pair_.reach(world, source_);
    if (!pair) return ExitStatus::interrupted;
    for (const BodyId id : *pair) {
      BodyDef& body = scene.bodies.emplace_back(world.describe(id));
      if (body.name.empty()) body.name = fmt::format("body {}", id.index);
    }
    write_file(output_, repro::export_text(scene, format_.value_or(repro::Format::scene)));
    return ExitStatus::done;
  }

 private:
  std::string source_;
  std::string output_ = "-";
  PairFlags pair_;
  LevelFlags level_;
  std::optional<repro::Format> format_;
};

}  // namespace

std::unique_ptr<Command> make() { return std::make_unique<ReproCommand>(); }

}  // namespace sat::app::repro_command
