// Follows one body from frame to frame: learns its character, and makes a stride of each move.
#pragma once

#include "core/analysis/diagnose/movement/intent_reader.hpp"

namespace sat::diagnose::movement {

class Follower {
 public:
  // None if the body is new, was teleported, sleeps or has nothing solid. The stride borrows from both.
  std::optional<Stride> follow(const FrameGeometry& geometry, FramePlace place, std::uint32_t slot);

  const Character& character() const { return character_; }
  const IntentReader& intents() const { return intents_; }

 private:
  void measure(Stride& stride);
  void learn_poses(Stride& stride);
  void gather(Stride& stride) const;
  void learn_gravity(const Stride& stride);
  void learn_platforms(Stride& stride);
  void learn_stops(const Stride& stride);

  Character character_;
  IntentReader intents_;
  std::shared_ptr<const Solid> solid_;
  bool has_jumped_ = false;  // it last left a floor upward
  int flush_lead_ =
      0;         // frames with a listed contact in which it was flush, less those in which it overlapped
  Vec2 line_{};  // of its first step
  std::vector<double> rises_;  // of its latest steps through the air
  std::vector<std::uint64_t>
      risen_into_;  // the serials of scenery that it entered from below, and is still in
};

}  // namespace sat::diagnose::movement
