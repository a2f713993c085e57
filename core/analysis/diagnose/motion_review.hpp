// Finds what only a run of frames can show: jitter, and contacts that snag on buried edges.
#pragma once

#include <deque>
#include <vector>

#include "core/analysis/diagnose/contact_review.hpp"
#include "core/analysis/diagnose/sampler.hpp"
#include "core/analysis/motion/jitter.hpp"
#include "core/faults/entries/entry.hpp"

namespace sat::diagnose {

struct Incident {
  faults::MotionSymptom symptom = faults::MotionSymptom::jitter;
  FramePlace place;
  BodySample body;   // the one that tripped or trembled
  BodySample other;  // the one that it tripped on or rests on
  Vec2 at{};
  Vec2 normal{};                       // of a buried edge
  double amount = 0;                   // how far it swings
  std::string pattern;                 // if that rules out the symptom's usual fault
  bool follows_wrong_contact = false;  // the body has had one
};

class MotionReview {
 public:
  // Some incidents are confirmed by the frame after their own, and are returned with that.
  std::vector<Incident> observe(const FrameGeometry& geometry, FramePlace place,
                                std::span<const ContactReview> reviews);

  // The game records a frame for each axis of its mover. Half of the poses are then never drawn, and a body
  // that rests seems to tremble.
  bool takes_one_axis_a_frame() const { return takes_one_axis_a_frame_; }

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
};

}  // namespace sat::diagnose
