#pragma once

#include <string>

#include "core/support/sliced.hpp"
#include "scenes/model/scene.hpp"

namespace sat {

// Adds a warning for each polygon that crosses itself, and so is left out of collisions.
Sliced<> warn_of_crossings(const Scene& scene, const std::string& file, Warnings& warnings);

}  // namespace sat
