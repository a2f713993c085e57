// What is wrong in the frame on show. It accuses the engine only where the whole recording's diagnosis does.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/analysis/diagnose/diagnosis.hpp"
#include "core/analysis/diagnose/excuses.hpp"
#include "core/analysis/diagnose/ray_review.hpp"
#include "render/painters/capture_painter.hpp"
#include "render/painters/recorded_ray_painter.hpp"

namespace sat::ui::captures {

class FrameReview {
 public:
  // Excuses look at the frame before, and at how the bodies came to that one.
  static constexpr std::uint64_t lead_in_frames = 2;

  struct RayVerdict {
    diagnose::RayReview review;
    std::optional<std::uint32_t> true_hit;  // a slot
    std::string pardon;                     // as for a contact
  };

  explicit FrameReview(const RecordingTraits& traits) : geometry_(traits) {}

  // `frame` is borrowed until the next of these two. `lead_in` holds the frames just before it, in order.
  void jump_to(const RecordedFrame& frame, std::uint64_t index, std::span<const RecordedFrame> lead_in);
  void step_to(const RecordedFrame& frame);
  // Returns whether it is a new one.
  bool set_diagnosis(std::shared_ptr<const diagnose::Diagnosis> diagnosis);

  const diagnose::FrameGeometry& geometry() const { return geometry_; }
  // A contact that is pardoned has no mistake here.
  const render::FrameVerdicts& verdicts() const { return verdicts_; }
  // A sentence on why the contact at this place in verdicts() passes, though it differs from the truth.
  // Empty if it needs none.
  const std::string& pardon_of(std::size_t contact) const { return pardons_[contact]; }
  // Both are in the order of RecordedFrame::rays.
  std::span<const render::RecordedCast> casts() const { return casts_; }
  std::span<const RayVerdict> rays() const { return rays_; }
  std::size_t mistakes() const;

 private:
  void follow(const RecordedFrame& frame, bool follows);
  void judge();
  void judge_contacts();
  void judge_rays();
  void find_stray_points();
  void find_misfits();
  bool is_found(std::string_view kind) const;
  bool is_a_findings_example(const diagnose::ContactReview& review) const;
  std::string pardon_for(std::string_view kind) const;
  std::string pardon_for(const diagnose::ContactReview& review) const;

  diagnose::FrameGeometry geometry_;
  diagnose::ExcuseFinder excuses_;
  std::uint64_t index_ = 0;
  std::shared_ptr<const diagnose::Diagnosis> diagnosis_;
  std::vector<diagnose::ContactReview> as_recorded_;

  render::FrameVerdicts verdicts_;
  std::vector<std::string> pardons_;
  std::vector<render::RecordedCast> casts_;
  std::vector<RayVerdict> rays_;
};

}  // namespace sat::ui::captures
