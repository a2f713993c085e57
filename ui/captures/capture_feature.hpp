// Captures in the window: opens them, plays them, and shows what is wrong in them.
#pragma once

#include <memory>
#include <optional>

#include "ui/captures/capture_player.hpp"
#include "ui/inspector/extension.hpp"
#include "ui/jobs/job.hpp"
#include "ui/parts/feature.hpp"
#include "ui/parts/notices.hpp"
#include "ui/parts/scene_files.hpp"
#include "ui/parts/shell.hpp"
#include "ui/parts/transport.hpp"
#include "ui/parts/view.hpp"
#include "ui/problems/problem_list.hpp"

namespace sat::ui::captures {

class CaptureFeature : public Feature, public problems::ProblemSource, public inspector::Extension {
 public:
  CaptureFeature(Transport& transport, View& view, Shell& shell, SceneFiles& files, Notices& notices,
                 JobRunner& jobs, bool follow)
      : transport_(transport),
        view_(view),
        shell_(shell),
        files_(files),
        notices_(notices),
        jobs_(jobs),
        follow_(follow) {}

  void contribute(Contributions& to) override;
  void scene_opened() override;
  void update() override;
  void stop() override;
  void paint(render::DrawList& list) override;
  void legend(std::vector<render::LegendEntry>& entries) override;
  bool has_banner() const override;
  void banner() override;
  bool pointer(const Pointer& pointer) override;
  bool open_file(const std::string& path) override;
  bool working() const override;
  void report(StateReport& state) const override;

  bool has_problems_to_list() const override { return player_ != nullptr; }
  std::size_t problem_count() const override {
    return news_.diagnosis ? news_.diagnosis->findings.size() : 0;
  }
  void draw_problems() override;

  bool draw_in_place_of_pair() override;
  void draw_beside(const BodyPair& bodies, const inspector::Inspected& pair) override;

 private:
  void open_capture(const std::string& path, bool follow, bool keep_camera);
  void await_first_frame();
  void pass_on_news();
  void close();
  void go_to_finding(const diagnose::CaptureFinding& finding);
  void reveal_finding();
  // Of the chosen finding, while its frame is on show.
  const diagnose::movement::Retrace* shown_retrace() const;
  void paint_rays(render::DrawList& list) const;
  void inspect_ray(std::size_t index);
  std::optional<std::size_t> inspected_ray() const;
  std::optional<SlotPair> inspected_slots() const;

  Transport& transport_;
  View& view_;
  Shell& shell_;
  SceneFiles& files_;
  Notices& notices_;
  JobRunner& jobs_;

  bool follow_;  // --follow
  std::shared_ptr<CapturePlayer> player_;
  CaptureScan::News news_;
  std::size_t warnings_shown_ = 0;
  bool error_shown_ = false;
  std::string awaited_;  // a file to follow that has no frame yet
  std::optional<diagnose::CaptureFinding> chosen_;
  bool reveals_chosen_ = false;  // once its frame is showing
  // A place in the frame's list. It lasts from frame to frame, since a game casts its rays in the same order.
  std::optional<std::size_t> ray_;
};

}  // namespace sat::ui::captures
