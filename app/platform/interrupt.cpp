#include "app/platform/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <utility>

namespace sat::app {
namespace {

std::atomic<bool> interrupt_seen{false};
thread_local std::function<bool()> thread_stopped;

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

bool interrupted() { return interrupt_seen || (thread_stopped && thread_stopped()); }

InterruptScope::InterruptScope(std::function<bool()> stopped)
    : outer_(std::exchange(thread_stopped, std::move(stopped))) {}

InterruptScope::~InterruptScope() { thread_stopped = std::move(outer_); }

}  // namespace sat::app
