#include "app/platform/process.hpp"

#include <csignal>
#include <ctime>

#include "app/platform/interrupt.hpp"
#include "scenes/io/files.hpp"

namespace sat::app {
namespace {

void on_ending_signal(int signal) {
  if ((signal == SIGINT || signal == SIGTERM || signal == SIGHUP) && defer_interrupt()) return;
  AtomicFile::abandon_all();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

std::vector<std::string> begin_process(int argc, char** argv) { return {argv, argv + argc}; }

void leave_own_console() {}

void show_last_words(const std::string& /*text*/) {}

void tidy_up_on_signals() {
  struct sigaction action{};
  action.sa_handler = on_ending_signal;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
    struct sigaction before{};
    // Under nohup, or in a shell's background, the signal is meant to stay ignored.
    if (sigaction(signal, nullptr, &before) == 0 && before.sa_handler != SIG_IGN)
      sigaction(signal, &action, nullptr);
  }
}

double thread_time_ms() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) * 1e-6;
}

}  // namespace sat::app
