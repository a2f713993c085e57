// Shapes, bodies and settings from JSON, as the scene file, the pair protocol and captures give them.
#pragma once

#include "scenes/io/json/json.hpp"
#include "scenes/model/scene.hpp"

namespace sat {

// All of these warn of unknown keys, unless they are given an object: then the caller may know more.
Shape read_shape(const json::Value& value);
Shape read_shape(json::Object& object);
std::optional<Vec2> read_one_way(const json::Value& value);
ShapeDef read_shape_def(const json::Value& value);

BodyDef read_body(const json::Value& value);
// Changes only the fields that `object` has.
void read_body_fields(json::Object& object, BodyDef& body);

// Changes only the settings that `value` has. Gravity follows units_per_meter unless it is given.
void read_settings(const json::Value& value, YAxis y_axis, Settings& settings);

}  // namespace sat
