// ImGui calls for the Inspector: what the engine recorded, beside the truth.
#pragma once

#include "ui/captures/frame_review.hpp"
#include "ui/inspector/inspection.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui::captures {

void draw_recorded_contacts(const FrameReview& frame, SlotPair bodies, const inspector::Inspected& pair,
                            const View& view);

void draw_recorded_ray(const FrameReview& frame, std::size_t index, const View& view);

// For a body that has one.
void draw_recorded_sprite(const FrameReview& frame, std::uint32_t slot, const View& view);

}  // namespace sat::ui::captures
