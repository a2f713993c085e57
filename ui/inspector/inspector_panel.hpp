// The sections of the Inspector tab. Each wants a pair in the inspection.
#pragma once

#include <span>

#include "core/dynamics/world_views.hpp"
#include "ui/inspector/inspection.hpp"

namespace sat::ui::inspector {

// What must not be missed: float's disagreement, a fault's wrong answer, a concave pair.
void draw_flags(const Inspection& inspection, const render::Palette& palette);
// The axes, or GJK and EPA; then the MTV.
void draw_views(Inspection& inspection, bool y_down, const render::Palette& palette);
void draw_float_beside_double(const Inspected& pair, const render::Palette& palette);
void draw_step_manifolds(std::span<const ContactView> contacts, const PairAnswer& answer);

}  // namespace sat::ui::inspector
