// Bodies on the clipboard. They are the text of a scene file, so they also paste into an editor.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/history/timeline.hpp"
#include "scenes/model/scene.hpp"

namespace sat::ui::debugger {

std::string copy_bodies(const World& world, YAxis y_axis, std::span<const BodyId> ids);

// None unless copy_bodies made the text.
std::optional<std::vector<BodyDef>> copied_bodies(const std::string& text);

// Adds the bodies with their middle at `place`, or else a little beside where they were.
Change place_bodies(std::vector<BodyDef> bodies, std::optional<Vec2> place, std::string_view verb);

}  // namespace sat::ui::debugger
