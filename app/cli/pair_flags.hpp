#pragma once

#include "app/cli/command.hpp"
#include "core/dynamics/world.hpp"

namespace sat::app {

// --pair and --at-step: which two bodies of a scene, and when.
class PairFlags {
 public:
  void declare(Arguments& arguments);
  // Takes the steps in a new world, and returns the two bodies; none if the user interrupts.
  // Throws InputError, which names `source`, if the world has no such pair.
  std::optional<std::array<BodyId, 2>> reach(World& world, const std::string& source) const;

 private:
  std::vector<std::int64_t> pair_{0, 1};
  std::optional<std::int64_t> step_;
};

}  // namespace sat::app
