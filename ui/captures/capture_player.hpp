// Plays a capture for the window: holds the frame on show, as a World and as reviewed contacts.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "ui/captures/capture_scan.hpp"
#include "ui/captures/frame_review.hpp"
#include "ui/frames/frame_source.hpp"
#include "ui/frames/playback_clock.hpp"

namespace sat::ui::captures {

class CapturePlayer final : public FrameSource {
 public:
  // Reads the first frame, and throws InputError if there is none.
  CapturePlayer(JobRunner& jobs, const std::string& path, bool follow);

  const std::string& path() const { return path_; }
  const Scene& first_scene() const { return first_scene_; }
  const CaptureScan& scan() const { return *scan_; }
  void set_following(bool follow);

  // Whether advance() has more to do even if no news comes.
  bool is_busy() const;

  const RecordedFrame& frame() const { return shown_; }
  const FrameReview& review() const { return review_; }
  // Returns whether it is a new one.
  bool set_diagnosis(std::shared_ptr<const diagnose::Diagnosis> diagnosis) {
    return review_.set_diagnosis(std::move(diagnosis));
  }

  const World& world() const override { return world_; }
  std::string description() const override { return "a capture"; }
  bool recorded() const override { return true; }
  render::Layers hidden_layers() const override;
  TimelineStatus status() const override;
  std::string frame_name(std::uint64_t frame) const override;
  std::vector<FrameFlag> flags() const override;
  int direction() const override { return direction_; }
  void play(int direction) override;
  void restart() override { seek(0); }
  void seek(std::uint64_t frame) override;
  void step() override;
  void step_back() override;
  // Goes on with playing or seeking, for a slice at most.
  bool advance(double seconds, double time_scale) override;
  void set_plan(monitor::Plan plan) override;
  void clear_marks() override { monitor_.clear_marks(); }
  std::shared_ptr<const monitor::Report> report() override { return monitor_.report(); }

 private:
  std::uint64_t last_frame() const;
  void aim(double seconds, double time_scale);
  bool move_toward_goal();
  bool read_lead_in(std::uint64_t target);
  void watch(bool stepped);
  void fill_in_watches();

  JobRunner& jobs_;
  std::string path_;
  Warnings warnings_;  // the scan reports the same
  capture::Reader reader_;
  Scene first_scene_;
  std::unique_ptr<CaptureScan> scan_;

  RecordedFrame shown_;
  std::uint64_t shown_index_ = 0;
  World world_;
  FrameReview review_;
  std::vector<RecordedFrame> lead_in_;  // of a jump, which may take many slices
  std::uint64_t lead_in_target_ = 0;
  monitor::Monitor monitor_;
  bool monitors_ = false;
  // A second reading of the file, of the frames that a watch has not seen.
  struct Past {
    Past(const std::string& path, Warnings& warnings) : reader(LineSource(path), warnings) {}

    capture::Reader reader;
    RecordedFrame frame;
    std::optional<World> world;
  };
  std::unique_ptr<Past> past_;

  std::optional<std::uint64_t> goal_;
  bool jumps_ = false;  // to the goal, rather than playing each frame on the way
  int direction_ = 0;
  bool at_tail_ = false;  // playing a followed file's frames as they come
  PlaybackClock clock_;
};

}  // namespace sat::ui::captures
