// Judges each frame's contacts at the poses of a neighbouring frame. An engine that tests and then moves is
// recorded late after its step, and one that moves and then tests is recorded early before it.
#pragma once

#include "core/analysis/diagnose/contact_evidence.hpp"

namespace sat::diagnose {

class ShiftedPoses {
 public:
  enum class Frame : std::uint8_t { before, after };

  ShiftedPoses(const RecordingTraits& traits, Frame frame) : which_(frame), geometry_(traits) {}

  void observe(const FrameGeometry& recorded, FramePlace place);
  const ContactEvidence& evidence() const { return evidence_; }
  std::string note() const;

 private:
  void take_earlier_poses(const FrameGeometry& recorded);
  void take_later_poses(const FrameGeometry& recorded);

  Frame which_;
  RecordedFrame frame_;
  RecordedFrame waiting_;  // for the poses of the next
  std::optional<FramePlace> last_place_;
  FrameGeometry geometry_;
  ContactEvidence evidence_;
};

}  // namespace sat::diagnose
