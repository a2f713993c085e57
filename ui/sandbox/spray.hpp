#pragma once

#include <cstdint>
#include <vector>

#include "core/dynamics/world.hpp"
#include "core/history/edit.hpp"

namespace sat::ui::sandbox {

struct Nozzle {
  Vec2 center{};
  double reach = 0;
  double body_radius = 0;  // give or take a quarter
};

// Adds up to `count` small bodies. One that finds no room clear of all others is left out.
std::vector<Edit> sprayed(const World& world, const Nozzle& nozzle, int count, std::uint64_t seed);

}  // namespace sat::ui::sandbox
