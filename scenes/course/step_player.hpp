// One step of a lesson, live: its scene under the learner's controls, and whether the task is met.
#pragma once

#include <array>

#include "core/dynamics/world.hpp"
#include "scenes/course/lesson.hpp"
#include "scenes/course/lesson_cast.hpp"
#include "scenes/course/walk_record.hpp"

namespace sat::course {

// The first two bodies. A lone body is both.
struct LessonPair {
  PlacedShape a;
  PlacedShape b;
  Trace trace;                    // right, whatever the bug
  PairAnswer buggy;               // with the bug, while it is on
  PairAnswer single;              // in float
  bool stored_colliding = false;  // the two pieces with their vertices rounded to floats, tested exactly
};

Convex stored_in_floats(const TracedPiece& piece);
// In the world, from its first point as given to its second. A circle's has no length.
Segment first_edge(const PlacedShape& shape);

class StepPlayer {
 public:
  // The lesson is borrowed.
  StepPlayer(const Lesson& lesson, std::size_t step);

  const Step& step() const { return *step_; }
  double knob(Knob knob) const { return knobs_[static_cast<std::size_t>(knob)]; }
  double knob_at_start(Knob knob) const { return start_[static_cast<std::size_t>(knob)]; }
  // A change to the scene starts its run again.
  void set(const KnobValues& values);
  void set(Knob knob, double value) { set({{knob, value}}); }
  void restart();
  // From the start. It leaves Knob::check alone: only a real run of `check` sets that.
  void solve();
  bool goal_met() const;
  const Text* why_wrong() const;  // null unless this is a wrong answer that the step foresees
  // The keys for the steps from now on, in place of any that were held then before.
  void hold(const mover::Controls& controls);

  const World& world() const { return world_; }
  BodyId subject() const;
  // As it stands, to go on with in the sandbox.
  Scene scene() const;
  const std::optional<LessonPair>& pair() const { return pair_; }  // none without valid shapes
  const std::vector<Transform>& trail() const { return trail_; }   // of the subject, from step 0

  const WalkRecord& walk_record() const { return walk_record_; }
  std::optional<LessonCast> cast() const;
  Vec2 axis() const;
  Vec2 arrow() const { return {knob(Knob::arrow_x), knob(Knob::arrow_y)}; }
  Vec2 offset() const { return Vec2{knob(Knob::offset)}; }
  const std::optional<walk::CodeWalk>& walk() const { return walk_; }
  std::size_t walk_frame() const;
  bool walk_ended() const;
  // The pseudocode with its present values.
  std::vector<walk::CodeLine> code() const;

 private:
  using Knobs = std::array<double, names_of(Knob{}).size()>;

  bool holds(const std::vector<Requirement>& requirements) const;
  void build_world();
  void run_to_knob();
  void trace_pair_now();

  const Step* step_;
  const Scene* scene_;
  Knobs start_{};
  Knobs knobs_{};
  World world_;
  std::vector<Transform> trail_;
  std::vector<mover::Controls> keys_;  // for each step so far, and any that a solution has set out
  mover::Controls held_;
  WalkRecord walk_record_;
  std::optional<LessonPair> pair_;
  std::optional<walk::CodeWalk> walk_;
};

}  // namespace sat::course
