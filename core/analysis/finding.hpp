// What lint and diagnose have in common, and what the Problems panel lists.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/geometry/aabb.hpp"

namespace sat {

struct Finding {
  std::string kind;                   // as the JSON output names it: "gap", "tunneling"
  std::string message;                // whole sentences in plain words
  std::vector<std::size_t> bodies;    // positions in the scene's list of bodies
  Vec2 at{};                          // in the world
  Aabb region;                        // what to show when the user asks to see it
  std::optional<std::int64_t> frame;  // for a finding in a capture
};

}  // namespace sat
