// Draws what one stage of a step did, over the world that it left.
#pragma once

#include "core/analysis/stages/stage_effect.hpp"
#include "render/draw_list.hpp"
#include "render/layers.hpp"

namespace sat::render {

// Those that show what is not known yet at this stage.
Layers layers_hidden_at(Stage::Kind kind);

// `shown` are the layers that are drawn already.
void paint_stage(DrawList& list, const stages::Effect& effect, const Layers& shown);
void add_stage_legend(const stages::Effect& effect, const Palette& palette, const Layers& shown,
                      std::vector<LegendEntry>& entries);

}  // namespace sat::render
