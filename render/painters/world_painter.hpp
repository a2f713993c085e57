// Draws a world's layers. Layer::cells, Layer::inspector and Layer::trails have painters of their own.
#pragma once

#include <optional>
#include <span>

#include "core/dynamics/body_def.hpp"
#include "core/narrow/trace_events.hpp"
#include "render/draw_list.hpp"
#include "render/layers.hpp"

namespace sat {
class World;
}

namespace sat::render {

struct Emphasis {
  std::span<const BodyId> selection;
  // The inspected pair, in the palette's body_a and body_b and lettered. While Layer::inspector is
  // on, their MTV arrow is left to the inspector's painter.
  BodyId a;
  BodyId b;
};

// The world's contacts must be known: see World::detect. Appends a key to what was drawn to `legend`.
void paint_world(DrawList& list, const World& world, const Layers& layers, const Emphasis& emphasis = {},
                 std::vector<LegendEntry>* legend = nullptr);

// Which of two bodies an MTV should move: B, unless A is the freer to move.
Side side_to_move(const World& world, BodyId a, BodyId b);

// A body's shapes, anywhere: for ghosts, previews and highlights.
void paint_body(DrawList& list, const BodyDef& body, Color fill, const Stroke& stroke);

}  // namespace sat::render
