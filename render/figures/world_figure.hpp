// Pictures of a world with no window behind them.
#pragma once

#include <optional>

#include "core/dynamics/body_pair.hpp"
#include "core/narrow/pair/trace.hpp"
#include "render/draw_list.hpp"
#include "render/layers.hpp"

namespace sat {
class World;
}

namespace sat::render {

// Two bodies, and the test of the shapes that decide whether they collide.
struct FigurePair {
  BodyId a;
  BodyId b;
  ShapePair shapes;
  Trace trace;
};

// None if either body has no shape that can collide.
std::optional<FigurePair> figure_pair(const World& world, BodyId a, BodyId b);

// Both finish the list. The world's contacts must be known.
void paint_world_figure(DrawList& list, const World& world, const Layers& layers,
                        const std::optional<FigurePair>& pair);
// One of the walk_frame_count(pair.trace) frames of the axis-by-axis walk.
void paint_walk_figure(DrawList& list, const World& world, const Layers& layers, const FigurePair& pair,
                       std::size_t frame);

// The share of the picture to leave on each side of figure_bounds, for the axes' ends and labels.
inline constexpr double walk_margin = 0.13;

// The result stays longest.
double walk_frame_seconds(const Trace& trace, std::size_t frame);

}  // namespace sat::render
