// Captures in the window: opens them, plays them, and shows what is wrong in them.
#pragma once

#include <memory>
#include <optional>

#include "core/support/stopwatch.hpp"
#include "ui/captures/capture_player.hpp"
#include "ui/frame/feature.hpp"

namespace sat {

class CaptureFeature : public Feature {
 public:
  static constexpr const char* follow_option = "--follow";

  void contribute(Workbench& bench, Contributions& to) override;
  void scene_opened(Workbench& bench) override;
  void update(Workbench& bench) override;
  void stop(Workbench& bench) override;
  void paint(const Workbench& bench, render::DrawList& list) override;
  void legend(const Workbench& bench, std::vector<render::LegendEntry>& entries) override;
  bool has_banner(const Workbench& bench) override;
  void banner(Workbench& bench) override;
  bool transport(Workbench& bench, Transport action) override;
  bool open_file(Workbench& bench, const std::string& path) override;

 private:
  void open_capture(Workbench& bench, const std::string& path, bool follow, bool keep_camera);
  void await_first_frame(Workbench& bench);
  void pass_on_news(Workbench& bench);
  void publish_frame(Workbench& bench);
  void draw_findings(Workbench& bench);
  void go_to_finding(Workbench& bench, const diagnose::CaptureFinding& finding);
  void report(const Workbench& bench) const;

  std::shared_ptr<CapturePlayer> player_;
  CaptureScan::News news_;
  std::size_t warnings_shown_ = 0;
  bool error_shown_ = false;
  std::string awaited_;  // a file to follow that has no frame yet
  std::optional<diagnose::CaptureFinding> chosen_;
  bool reveals_chosen_ = false;  // once its frame is showing
  Stopwatch since_update_;
};

}  // namespace sat
