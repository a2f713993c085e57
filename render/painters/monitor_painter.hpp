// Draws what breakpoints and watches found.
#pragma once

#include "core/analysis/monitor/monitor.hpp"
#include "render/draw_list.hpp"

namespace sat::render {

inline constexpr std::uint64_t trail_frames = 240;

// The paths of the watched bodies' centres up to `frame`, with a dot for each frame where there is room.
void paint_trails(DrawList& list, const monitor::Watch& watch, std::uint64_t frame);

void paint_break_hit(DrawList& list, const monitor::BreakHit& hit);

}  // namespace sat::render
