// Carries an edit of one body over to others. No ImGui.
#pragma once

#include <span>

#include "core/dynamics/body_def.hpp"

namespace sat::ui::sandbox {

struct BodyProperty {
  const char* name;
  bool (*same)(const BodyDef&, const BodyDef&);
  void (*copy)(const BodyDef& from, BodyDef& to);
  bool is_motion = false;  // a part of the pose or the velocities, in which bodies are expected to differ
};

// All but the name and the shapes. A vector's x and y are apart, so that setting one lines bodies up.
std::span<const BodyProperty> body_properties();

// Makes in `body` the changes that turned `before` into `after`.
void repeat_edit(const BodyDef& before, const BodyDef& after, BodyDef& body);

// Whether its origin lies within it. That of a shape that was pasted in world coordinates does not.
bool holds_its_origin(const BodyDef& body);
// Moves `body`, which is `before` with another angle or scale, so that its centre has stayed in place.
void keep_center(const BodyDef& before, Vec2 center, BodyDef& body);

}  // namespace sat::ui::sandbox
