#pragma once

#include <string_view>
#include <vector>

#include "core/dynamics/world.hpp"

namespace sat {

// "polygon", "circle" and so on.
std::string_view shape_word(const Shape& shape);

// The bodies that match every word, in order. A word matches part of a name, in either case; or a
// body's number, type or kind of shape; or sensor, bullet, asleep or faulty.
std::vector<BodyId> search_bodies(const World& world, std::string_view query);

}  // namespace sat
