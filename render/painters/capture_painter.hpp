// Draws a recorded engine's contacts against the true ones.
#pragma once

#include <optional>
#include <span>

#include "core/analysis/diagnose/contact_review.hpp"
#include "render/draw_list.hpp"
#include "render/layers.hpp"

namespace sat::render {

// Layer::mtv shows the contacts, and Layer::aabbs the engine's own boxes. For the `inspected` pair a
// wrong answer is drawn in full, beside the right one.
void paint_capture(DrawList& list, const diagnose::FrameGeometry& geometry,
                   std::span<const diagnose::ContactReview> reviews, const Layers& layers,
                   std::optional<SlotPair> inspected);
void add_capture_legend(const Palette& palette, const Layers& layers, std::vector<LegendEntry>& entries);

// Where a body stood in the frame before, and where it crossed what it passed through.
void paint_passage(DrawList& list, BodyDef body, const Pose& before, Vec2 crossing);

}  // namespace sat::render
