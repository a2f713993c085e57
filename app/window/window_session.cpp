#include "app/window/window_session.hpp"

#include <imgui.h>

#include "scenes/io/files.hpp"

namespace sat::app {

WindowSession::WindowSession(ui::MakeRunner make_runner, const FeatureOptions& options, std::string report)
    : imgui_(ImGui::CreateContext(), ImGui::DestroyContext), bench_(make_runner), report_(std::move(report)) {
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().ConfigInputTextCursorBlink = false;  // an idle window draws nothing
  install_features(bench_, options);
}

void WindowSession::open_window(GlWindow::Use use, std::optional<Vec2> size) {
  const Vec2 last_size{bench_.preferences.window_width, bench_.preferences.window_height};
  window_.emplace(bench_, use, size.value_or(last_size), !report_.empty());
}

void WindowSession::write_report() {
  if (!report_.empty()) write_file(report_, window().state_report());
}

Rest WindowSession::frame() {
  const Rest rest = window().frame();
  if (settings_) settings_->save(false);
  write_report();
  return rest;
}

void WindowSession::save_settings() {
  if (settings_) settings_->save(true);
}

void WindowSession::stop() {
  for (const auto& feature : bench_.features.all()) bench_.notices.attempt([&] { feature->stop(); });
  save_settings();
}

}  // namespace sat::app
