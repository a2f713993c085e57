#pragma once

#include "core/dynamics/world.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui::character {

// None during a lesson, a capture or a stage of a step.
inline std::optional<BodyId> shown_character(const View& view) {
  return view.source().editable() && !view.covered() ? view.world().first_character() : std::nullopt;
}

}  // namespace sat::ui::character
