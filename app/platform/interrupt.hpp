#pragma once

namespace sat::app {

// From now on Ctrl+C (or a request to terminate) only sets a flag. A long command polls it, tidies up
// and returns ExitStatus::interrupted. A second Ctrl+C ends the program at once.
void catch_interrupts();

bool interrupted();

}  // namespace sat::app
