// What the names in pasted text mean. A name is cut into words, "m_halfWidth" into m, half and width, and
// the words are looked up in lists.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/geometry/vec2.hpp"

namespace sat::paste {

enum class Axis : std::uint8_t { none, x, y, z };

struct AxisName {
  Axis axis = Axis::none;
  std::string stem;      // the point's name: "a.v[0]" for "a.v[0].x", "size" for "width"
  bool measure = false;  // such as "width" and "left", which are axes only of single numbers
  bool certain = false;  // "x" and "pos_x" are; "w" and "ax" are axes only if a partner turns up
};
AxisName axis_of(std::string_view name);

// What a value is to its shape. A vertex has none.
enum class Role : std::uint8_t {
  none,
  position,
  center,
  size,
  half_size,
  low_corner,
  high_corner,
  radius,
  diameter,
  angle,
  scale,
  count,
  holes,
  transform,
  unrelated,  // normals, colours, velocities
};
Role role_of(std::string_view name);

// The kind of shape that a name suggests.
enum class ShapeHint : std::uint8_t {
  none,
  polygon,
  polygons,
  circle,
  ellipse,
  rectangle,
  box,  // its four numbers have no usual order
  capsule,
  segment,
  chain
};
ShapeHint shape_hint_of(std::string_view name);

// Whether one of the name's words is in `list`, which has the form " one two three ".
bool mentions(std::string_view name, std::string_view list);
// "verts" for "body.m_Verts", and "vector" for "Vector2".
std::string last_word(std::string_view name);

// Takes the last number out of a name, and leaves '#' in its place.
std::optional<std::int64_t> take_index(std::string& name);

// The value of a constant such as Vector2.ZERO.
std::optional<Vec2> named_point(std::string_view name);
// Whether a method adds to a list, as push_back does.
bool appends(std::string_view name);
// Whether a method gives another value than the one printed, as rotated does.
bool changes_value(std::string_view name);
// Such as float, in a cast.
bool is_number_type(std::string_view name);
// Whether the word says nothing of the value after it: new, or a log's level.
bool is_filler(std::string_view word);
// Whether a table's column may tell which shape each row belongs to.
bool names_a_shape(std::string_view name);

}  // namespace sat::paste
