#pragma once

#include <memory>
#include <optional>

#include "app/window/features.hpp"
#include "app/window/settings_file.hpp"
#include "app/window/window.hpp"

struct ImGuiContext;

namespace sat::app {

// All that lasts as long as the window. In a browser that is longer than main().
class WindowSession final : public Session {
 public:
  // `report` is a file in which to keep the window's state, or empty.
  WindowSession(ui::MakeRunner make_runner, const FeatureOptions& options, std::string report);

  void use_settings_file() { settings_.emplace(bench_.preferences, bench_.notices); }
  // With no size, it has the one that it last had.
  void open_window(GlWindow::Use use, std::optional<Vec2> size);
  Window& window() { return window_.value(); }
  void write_report();

  ui::Workbench& bench() override { return bench_; }
  Rest frame() override;
  void sleep(Rest rest) override { window().sleep(rest); }
  void save_settings() override;
  void stop() override;

 private:
  std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> imgui_;
  ui::Workbench bench_;
  std::string report_;
  std::optional<SettingsFile> settings_;
  std::optional<Window> window_;
};

}  // namespace sat::app
