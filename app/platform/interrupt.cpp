#include "app/platform/interrupt.hpp"

#include <atomic>
#include <utility>

namespace sat::app {
namespace {

std::atomic<bool> interrupt_is_polled{false};
std::atomic<bool> interrupt_seen{false};
thread_local std::function<bool()> thread_stopped;

}  // namespace

bool defer_interrupt() { return interrupt_is_polled && !interrupt_seen.exchange(true); }

void catch_interrupts() { interrupt_is_polled = true; }

bool interrupted() { return interrupt_seen || (thread_stopped && thread_stopped()); }

InterruptScope::InterruptScope(std::function<bool()> stopped)
    : outer_(std::exchange(thread_stopped, std::move(stopped))) {}

InterruptScope::~InterruptScope() { thread_stopped = std::move(outer_); }

}  // namespace sat::app
