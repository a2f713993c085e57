// The scrubber, with its marks and the buttons that go backward.
#pragma once

#include "ui/debugger/playback.hpp"

namespace sat {

class Workbench;

// Fills the rest of the line. Returns the hit whose mark was clicked, if any.
std::optional<monitor::BreakHit> draw_timeline_row(Workbench& bench, Playback& playback, bool live);

}  // namespace sat
