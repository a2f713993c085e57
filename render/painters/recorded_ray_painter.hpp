// Draws a recorded engine's rays against the true ones.
#pragma once

#include <optional>
#include <span>

#include "core/evidence/claim.hpp"
#include "core/narrow/pair/ray.hpp"
#include "render/draw_list.hpp"

namespace sat::render {

struct RecordedCast {
  Ray ray;
  Claim recorded;  // with a point, if it is known where the engine put its hit
  Claim truth;
  bool wrong = false;
};

// The `inspected` one is drawn in full, and labelled.
void paint_recorded_rays(DrawList& list, std::span<const RecordedCast> casts,
                         std::optional<std::size_t> inspected);
void add_recorded_ray_legend(const Palette& palette, std::span<const RecordedCast> casts,
                             std::vector<LegendEntry>& entries);

// The nearest within a few pixels.
std::optional<std::size_t> recorded_ray_at(std::span<const RecordedCast> casts, Vec2 point,
                                           const Camera& camera);

}  // namespace sat::render
