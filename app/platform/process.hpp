// This program, as the system runs it.
#pragma once

#include <string>
#include <vector>

namespace sat::app {

// The first thing that main does. Makes the standard streams carry UTF-8 unchanged, and gives the arguments
// in UTF-8.
std::vector<std::string> begin_process(int argc, char** argv);

// Closes the console that Windows opens for a program that was started with a double click.
void leave_own_console();
// If that has happened, shows an error in a dialog, since nobody will see standard error.
void show_last_words(const std::string& text);

// A signal that ends the program first removes the files that it had half written. Not for the window, where
// SDL turns such a signal into a request to quit.
void tidy_up_on_signals();

// The processor time that this thread has used. Unlike a stopwatch, it stands still while other programs have
// the processor. Only Linux tells it finely enough; the others give a stopwatch's time.
double thread_time_ms();

}  // namespace sat::app
