#include "app/platform/interrupt.hpp"

#include <atomic>
#include <csignal>

namespace sat::app {
namespace {

std::atomic<bool> interrupt_seen{false};

void note_interrupt(int /*signal*/) { interrupt_seen = true; }

}  // namespace

void catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = note_interrupt;
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before{};
    // Under nohup, or in a shell's background, the signal is meant to stay ignored.
    if (sigaction(signal, nullptr, &before) == 0 && before.sa_handler != SIG_IGN)
      sigaction(signal, &action, nullptr);
  }
}

bool interrupted() { return interrupt_seen; }

}  // namespace sat::app
