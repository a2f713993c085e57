// A long text comes from X11 in parts, which SDL takes for no text at all; and it passes a drop on line by
// line, without the blank ones, which may be all that parts two shapes. This file's source defines
// clipboard_text() and dropped_text().
#pragma once

namespace sat::app::display {

bool is_x11();

// A drop that comes in parts cannot be had, since SDL at once tells its source that it is finished, and tells
// us nothing. After this call it gives an SDL_DROPTEXT whose text is null.
void report_lost_drops();

}  // namespace sat::app::display
