// Finds what only a run of frames can show: jitter, and contacts that snag on buried edges.
#pragma once

#include <array>
#include <deque>
#include <vector>

#include "core/analysis/diagnose/contact_review.hpp"
#include "core/analysis/diagnose/incident.hpp"
#include "core/analysis/diagnose/sampler.hpp"
#include "core/analysis/motion/jitter.hpp"

namespace sat::diagnose {

class MotionReview {
 public:
  // Some incidents are confirmed by the frame after their own, and are returned with that.
  std::vector<Incident> observe(const FrameGeometry& geometry, FramePlace place,
                                std::span<const ContactReview> reviews);

  // The game records a frame for each axis of its mover. Half of the poses are then never drawn, and a body
  // that rests seems to tremble.
  bool takes_one_axis_a_frame() const { return takes_one_axis_a_frame_; }
  // The most dynamic bodies that have touched something in one frame.
  std::uint64_t crowd() const { return crowd_; }

 private:
  struct Track {
    bool started = false;
    motion::JitterMeter meter;
    motion::JitterMeter fine_meter;  // a smaller tremor counts while the body's contacts keep blinking
    std::uint32_t contacts = 0;
    std::uint32_t blinks = 0;   // a bit for each recent frame in which it gained its first or lost its last
    std::uint32_t walks = 0;    // and for each in which it kept its level speed, or went as it asked
    bool reported = false;      // as jittering
    Vec2 last_step{};           // the last that moved it
    std::uint64_t touched = 0;  // the last frame, counted from 1, in which it touched something
    std::uint32_t support = 0;  // the slot of what it touched then
    std::array<float, 12> depths{};  // its deepest overlap in each recent frame. No tremor is shorter
    std::uint64_t frames_sunk = 0;   // deeper than its motion accounts for
    int alternations = 0;            // steps in a row along x, then y, then x
    bool spoiled = false;            // it has had a wrong contact
    std::uint64_t shaken_until = 0;  // a wrong contact or a trembling platform explains its jitter
  };

  struct Snag {
    Incident incident;
    double closing = 0;
  };

  void settle_snags(const FrameGeometry& geometry, std::vector<Incident>& found);
  void note_contacts(const FrameGeometry& geometry, FramePlace place, std::span<const ContactReview> reviews,
                     std::vector<Incident>& found);
  void note_alternation(const FrameGeometry::Body& body, Track& track);
  void note_supports(const FrameGeometry& geometry, FramePlace place);
  void find_jitter(const FrameGeometry& geometry, FramePlace place, std::vector<Incident>& found);

  std::vector<Track> tracks_;
  std::deque<FramePlace> recent_;
  std::vector<Snag> snags_;
  bool takes_one_axis_a_frame_ = false;
  std::uint64_t crowd_ = 0;
};

}  // namespace sat::diagnose
