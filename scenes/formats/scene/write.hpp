// JSON text, on one line. Numbers are as short as they can be and still read back bit for bit.
#pragma once

#include <string>
#include <string_view>

#include "scenes/model/scene.hpp"

namespace sat {

// Each appends to `out`. A NaN or an infinity is written as null.
void write_number(std::string& out, double value);
void write_point(std::string& out, Vec2 point);
void write_string(std::string& out, std::string_view text);
void write_shape(std::string& out, const Shape& shape);
// Leaves out the fields that have their default values.
void write_body(std::string& out, const BodyDef& body);
// The same without the braces, for a caller that adds fields of its own.
void write_body_fields(std::string& out, const BodyDef& body);
void write_settings(std::string& out, const Settings& settings);

std::string json_number(double value);
std::string json_point(Vec2 point);
std::string json_string(std::string_view text);
std::string json_shape(const Shape& shape);

}  // namespace sat
