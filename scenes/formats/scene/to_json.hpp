// Shapes, bodies and settings as JSON, for the scene file, the pair protocol and captures. The reverse of
// read.hpp.
#pragma once

#include "scenes/io/json/output.hpp"
#include "scenes/model/scene.hpp"

namespace sat {

json::Tree json_of(const Shape& shape);
// Leaves out most of the fields that have their default values.
json::Tree json_of(const BodyDef& body);
json::Tree json_of(const Settings& settings);

}  // namespace sat
