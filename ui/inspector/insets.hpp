// Small pictures inside a panel.
#pragma once

#include "ui/inspector/hover_link.hpp"

namespace sat::ui::inspector {

// The overlap against the axis's angle over half a turn, with the edges' normals marked. Dragging in it
// sets `angle`, in radians. Returns whether it did.
bool draw_overlap_plot(const Trace& trace, double& angle, const render::Palette& palette, float height);

// The Minkowski difference at one iteration of GJK or EPA.
void draw_difference_inset(const GjkTrace& trace, std::size_t iteration, bool y_down, HoverLink& hover,
                           const render::Palette& palette, float height);

}  // namespace sat::ui::inspector
