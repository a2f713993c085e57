#pragma once

#include <string_view>
#include <vector>

#include "core/dynamics/world.hpp"

namespace sat::ui::debugger {

// The bodies that match every word, in order. A word matches part of a name, in either case; or a
// body's number, type or kind of shape; or sensor, one-way, bullet, asleep, or "faulty" for a
// self-intersecting polygon.
std::vector<BodyId> search_bodies(const World& world, std::string_view query);

}  // namespace sat::ui::debugger
