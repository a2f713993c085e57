// A character's healthy twin. The world steps it, so that it hears the same keys and goes back with the
// timeline.
#pragma once

#include "render/draw_list.hpp"
#include "ui/parts/document.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui::bug_lab {

bool has_character_twin(const View& view);
void paint_character_twin(render::DrawList& list, const View& view);
void recall_twin(Document& document);

}  // namespace sat::ui::bug_lab
