// The scrubber, with its marks and the buttons that go backward.
#pragma once

#include <functional>

#include "render/palette.hpp"
#include "ui/frames/frame_source.hpp"
#include "ui/widgets/plot.hpp"

namespace sat::ui::debugger {

// Its flags, for a plot over frames.
std::vector<PlotMark> plot_marks_of(const FrameSource& source);

// Fills the rest of the line. Returns the hit whose mark was clicked, if any. `history_controls` makes
// ImGui calls in the frame counter's popup, for a source that is not recorded.
std::optional<monitor::BreakHit> draw_timeline_row(FrameSource& source, const render::Palette& palette,
                                                   const std::function<void()>& history_controls);

}  // namespace sat::ui::debugger
