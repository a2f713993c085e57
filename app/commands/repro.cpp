#include "scenes/repro/repro.hpp"

#include <fmt/core.h>

#include "app/cli/command.hpp"
#include "app/cli/scene_argument.hpp"
#include "app/platform/interrupt.hpp"
#include "app/platform/progress.hpp"
#include "core/dynamics/world.hpp"
#include "scenes/input_error.hpp"
#include "scenes/platform/files.hpp"

namespace sat {
namespace {

class ReproCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.text("SCENE", source_,
                   "A built-in scene, any file that satscope reads, or - for standard input",
                   Arguments::Need::required);
    arguments.integers("--pair", pair_, 2, "The two bodies, counted from 0; otherwise the first two");
    arguments.integer("--at-step", steps_, {0, 1'000'000'000}, "Step the scene this often first");
    arguments.choice("--as", format_,
                     "A small scene (the default), a pair-protocol line, or a test in a language");
    arguments.text("--out", output_, "The file to write; otherwise standard output");
  }

  ExitStatus run() override {
    Scene scene = load_scene_and_warn(source_);
    if (pair_.empty()) pair_ = {0, 1};
    for (const std::int64_t index : pair_)
      if (index < 0 || index >= std::ssize(scene.bodies))
        throw InputError(display_name(source_), "",
                         fmt::format("there is no body {}: it has {}", index, scene.bodies.size()));
    if (pair_[0] == pair_[1]) throw InputError("--pair needs two different bodies");
    if (steps_.value_or(0) > 0 && !advance(scene)) return ExitStatus::interrupted;

    std::vector<BodyDef> chosen;
    for (const std::int64_t index : pair_) {
      BodyDef& body = chosen.emplace_back(scene.bodies[static_cast<std::size_t>(index)]);
      if (body.name.empty()) body.name = fmt::format("body {}", index);
    }
    scene.bodies = std::move(chosen);
    write_file(output_, export_repro(scene, format_.value_or(ReproFormat::scene)));
    return ExitStatus::done;
  }

 private:
  bool advance(Scene& scene) const {
    World world(scene.settings, scene.bodies);
    catch_interrupts();
    Progress progress("Stepping");
    for (std::int64_t step = 0; step < *steps_; ++step) {
      if (interrupted()) return false;
      progress.update(static_cast<double>(step) / static_cast<double>(*steps_));
      world.step();
    }
    for (const BodyId id : world.bodies()) scene.bodies[id.index] = world.describe(id);
    return true;
  }

  std::string source_;
  std::string output_ = "-";
  std::vector<std::int64_t> pair_;
  std::optional<std::int64_t> steps_;
  std::optional<ReproFormat> format_;
};

const bool repro_registered =
    register_command("repro", "Export two bodies as a small scene, a pair line or a ready test",
                     std::make_unique<ReproCommand>());

}  // namespace
}  // namespace sat
