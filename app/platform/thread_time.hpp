#pragma once

namespace sat::app {

// The processor time that this thread has used. Unlike a stopwatch, it stands still while other
// programs have the processor.
double thread_time_ms();

}  // namespace sat::app
