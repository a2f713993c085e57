#include "ui/parts/notices.hpp"

namespace sat::ui {
namespace {

constexpr std::size_t most_notices = 50;  // a damaged file can warn of every line
constexpr double info_ms = 5000;          // time to read a sentence twice

}  // namespace

void Notices::post(std::string text, Severity severity) {
  std::erase_if(notices_, [&](const Notice& notice) { return notice.text == text; });
  if (notices_.size() >= most_notices) dismiss(0);
  notices_.push_back({std::move(text), severity, {}});
  redraw_.request();
}

void Notices::attempt(FunctionRef<void()> action) {
  try {
    action();
  } catch (const std::exception& error) {
    post(error.what(), Severity::error);
  }
}

void Notices::dismiss(std::size_t index) {
  notices_.erase(notices_.begin() + static_cast<std::ptrdiff_t>(index));
}

void Notices::dismiss_warnings_and_errors() {
  std::erase_if(notices_, [](const Notice& notice) { return notice.severity != Severity::info; });
}

void Notices::expire() {
  const auto expired = [](const Notice& notice) {
    return notice.severity == Severity::info && notice.age.elapsed_ms() > info_ms;
  };
  if (std::erase_if(notices_, expired) > 0) redraw_.request();
}

}  // namespace sat::ui
