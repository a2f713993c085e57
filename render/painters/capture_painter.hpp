// Draws a recorded engine's contacts against the true ones.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/analysis/diagnose/contact_review.hpp"
#include "render/draw_list.hpp"
#include "render/layers.hpp"

namespace sat::render {

// A contact point that is nowhere near its pair.
struct StrayPoint {
  SlotPair bodies;
  Vec2 truth{};
  Vec2 recorded{};
};

// What is right and wrong in one frame, rays aside.
struct FrameVerdicts {
  std::vector<diagnose::ContactReview> contacts;
  std::vector<StrayPoint> stray_points;
  std::vector<std::uint32_t>
      misfits;  // the slots, in order, of bodies whose collider does not fit their sprite

  const StrayPoint* stray_point_of(SlotPair bodies) const;
  std::size_t mistakes() const;
};

// In the world, for a body that has a sprite.
std::array<Vec2, 4> sprite_corners(const RecordedBody& body);

// Of all the pair's contacts, since an engine may list one for each point.
std::vector<Vec2> recorded_points(const RecordedFrame& frame, SlotPair bodies);

// Layer::mtv shows the contacts, Layer::aabbs the engine's own boxes, and Layer::sprites what the game draws.
// The `inspected` pair has its recorded points, and a wrong answer in full beside the right one.
void paint_capture(DrawList& list, const diagnose::FrameGeometry& geometry, const FrameVerdicts& verdicts,
                   const Layers& layers, std::optional<SlotPair> inspected);
void add_capture_legend(const Palette& palette, const RecordedFrame& frame, const FrameVerdicts& verdicts,
                        const Layers& layers, std::optional<SlotPair> inspected,
                        std::vector<LegendEntry>& entries);

}  // namespace sat::render
