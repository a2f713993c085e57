#include "app/platform/process.hpp"

#include <emscripten.h>

#include "app/platform/progress.hpp"
#include "app/platform/user_folders.hpp"
#include "app/platform/web/page.hpp"

namespace sat::app {

std::vector<std::string> begin_process(int argc, char** argv) { return {argv, argv + argc}; }

void leave_own_console() {}

void show_last_words(const std::string& text) { call_page("fail", {text}); }

void tidy_up_on_signals() {}

double thread_time_ms() { return emscripten_get_now(); }

// site/storage.js makes these two, and keeps what is in them.
std::string config_folder() { return "/settings"; }
std::string state_folder() { return "/state"; }

Progress::Progress(std::string label) : label_(std::move(label)) {}

void Progress::update(double share) {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + draw_interval;
  call_page("progress", {share});
}

void Progress::clear() {}

}  // namespace sat::app
