// How a body is drawn where it would be without the fault.
#pragma once

#include "render/painters/world_painter.hpp"

namespace sat::ui::bug_lab {

inline constexpr double least_twin_pixels =
    1.5;  // any nearer, and its outline would only blur the body's own

inline void paint_twin(render::DrawList& list, const BodyDef& body) {
  const render::Color color = list.palette().good;
  render::paint_body(list, body, color.faded(0.12), {color, 1.5F, 5});
}

// `side` is up or down.
inline void label_twin(render::DrawList& list, const Aabb& bounds, Vec2 side) {
  list.label(bounds.center() + side * (bounds.size().y / 2), "without the fault",
             {.color = list.palette().good, .side = side, .plate = true});
}

}  // namespace sat::ui::bug_lab
