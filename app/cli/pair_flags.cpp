#include "app/cli/pair_flags.hpp"

#include <fmt/format.h>

#include "app/platform/interrupt.hpp"
#include "app/platform/progress.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/load/first_contacts.hpp"

namespace sat::app {

void PairFlags::declare(Arguments& arguments) {
  arguments.integers("--pair", pair_, 2, "The two bodies, numbered from 0; otherwise the first two");
  arguments.integer("--at-step", step_, {0, 1'000'000'000}, "Take this many steps first");
}

std::optional<std::array<BodyId, 2>> PairFlags::reach(World& world, const std::string& source) const {
  const std::string file = display_name(source);
  const std::vector<BodyId> ids = world.bodies();
  if (ids.size() < 2)
    throw InputError(file, "", fmt::format("a pair takes two bodies, and it has {}", ids.size()));
  for (const std::int64_t index : pair_)
    if (index < 0 || index >= std::ssize(ids))
      throw InputError(file, "--pair",
                       fmt::format("there is no body {}: they are numbered 0 to {}", index, ids.size() - 1));
  if (pair_[0] == pair_[1]) throw InputError(file, "--pair", "it needs two different bodies");

  detect_first_contacts(world, source);
  catch_interrupts();
  Progress progress("Stepping");
  for (std::int64_t step = 0; step < step_.value_or(0); ++step) {
    if (interrupted()) return std::nullopt;
    progress.update(static_cast<double>(step) / static_cast<double>(*step_));
    world.step();
  }
  return std::array{ids[static_cast<std::size_t>(pair_[0])], ids[static_cast<std::size_t>(pair_[1])]};
}

}  // namespace sat::app
