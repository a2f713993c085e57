// Keeps a monitor in step with a timeline.
#pragma once

#include "core/analysis/monitor/monitor.hpp"
#include "core/history/timeline.hpp"

namespace sat {

// One step forward, with breakpoints and watches. Returns whether one was hit, which should pause.
bool monitored_step(Timeline& timeline, monitor::Monitor& monitor);

// The monitor's report, less what edits, undo and redo have made untrue.
std::shared_ptr<const monitor::Report> current_report(Timeline& timeline, monitor::Monitor& monitor);

}  // namespace sat
