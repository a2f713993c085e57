// A character's body: making one, and changing its size and outline.
#pragma once

#include "core/dynamics/body_def.hpp"

namespace sat::ui::character {

inline constexpr Vec2 usual_size_in_meters{0.6, 0.8};  // fits through a gap of one tile

// A box on every layer.
BodyDef new_character(Vec2 at, double units_per_meter);
bool is_new_character(const BodyDef& body);  // as opposed to one of the scene's own bodies
// With its shapes, layers and mask. A sensor becomes solid, since it would meet nothing.
BodyDef taken_over(BodyDef body);

// In the body's own frame.
Vec2 size_of(const BodyDef& body);
bool is_rounded(const BodyDef& body);
// Its feet stay where they are. A rounded body is one capsule, and any other is scaled.
BodyDef reshaped(BodyDef body, Vec2 size, bool rounded, Vec2 gravity);

}  // namespace sat::ui::character
