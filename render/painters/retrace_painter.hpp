// The move behind a finding in a capture: the trail, what was wanted, where the body went, and where it
// should have gone.
#pragma once

#include "core/analysis/diagnose/movement/retrace.hpp"
#include "render/draw_list.hpp"

namespace sat::render {

// `body` stands where the move ended.
void paint_retrace(DrawList& list, BodyDef body, const diagnose::movement::Retrace& retrace);
void add_retrace_legend(const Palette& palette, const diagnose::movement::Retrace& retrace,
                        std::vector<LegendEntry>& entries);

}  // namespace sat::render
