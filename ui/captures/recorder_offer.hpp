#pragma once

#include "ui/parts/notices.hpp"
#include "ui/parts/shell.hpp"

namespace sat::ui::captures {

// Asks for the user's engine, and saves its recorder.
void offer_recorders(Shell& shell, Notices& notices);

}  // namespace sat::ui::captures
