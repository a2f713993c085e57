// The messages that lie over the canvas.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/support/function_ref.hpp"
#include "core/support/stopwatch.hpp"
#include "ui/parts/redraw.hpp"

namespace sat::ui {

enum class Severity : std::uint8_t { info, warning, error };

struct Notice {
  std::string text;
  Severity severity = Severity::info;
  Stopwatch age;
};

class Notices {
 public:
  explicit Notices(Redraw& redraw) : redraw_(redraw) {}

  // Replaces any that has the same text.
  void post(std::string text, Severity severity = Severity::info);
  // What `action` throws is posted as an error.
  void attempt(FunctionRef<void()> action);

  const std::vector<Notice>& all() const { return notices_; }  // the oldest first
  void dismiss(std::size_t index);
  void dismiss_all() { notices_.clear(); }
  void dismiss_warnings_and_errors();
  // Drops information that has had its time. Warnings and errors stay until they are dismissed.
  void expire();

 private:
  Redraw& redraw_;
  std::vector<Notice> notices_;
};

}  // namespace sat::ui
