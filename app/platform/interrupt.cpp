#include "app/platform/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <utility>

#include "scenes/io/files.hpp"

namespace sat::app {
namespace {

std::atomic<bool> interrupt_is_polled{false};
std::atomic<bool> interrupt_seen{false};
thread_local std::function<bool()> thread_stopped;

void on_ending_signal(int signal) {
  const bool may_wait = interrupt_is_polled && (signal == SIGINT || signal == SIGTERM || signal == SIGHUP);
  if (may_wait && !interrupt_seen.exchange(true)) return;
  AtomicFile::abandon_all();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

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

void catch_interrupts() { interrupt_is_polled = true; }

bool interrupted() { return interrupt_seen || (thread_stopped && thread_stopped()); }

InterruptScope::InterruptScope(std::function<bool()> stopped)
    : outer_(std::exchange(thread_stopped, std::move(stopped))) {}

InterruptScope::~InterruptScope() { thread_stopped = std::move(outer_); }

}  // namespace sat::app
