// Judges how the bodies of a recording move, from their poses and whatever else is given. It needs no
// contacts.
#pragma once

#include <memory>

#include "core/analysis/diagnose/movement/crossing_review.hpp"

namespace sat::diagnose::movement {

class MovementReview {
 public:
  // Every body is watched for tunneling. The rest costs far more, and is for this many at a time: first
  // those that give their `move`, then kinematic ones.
  static constexpr std::size_t most_followed = 32;

  MovementReview();
  ~MovementReview();
  MovementReview(const MovementReview&) = delete;
  MovementReview& operator=(const MovementReview&) = delete;

  // `acts_one_way` says what the contacts have shown of a body, by its serial.
  void observe(const FrameGeometry& geometry, FramePlace place,
               FunctionRef<bool(std::uint64_t)> acts_one_way);
  // One symptom for each kind and cause, in order of time.
  Findings conclude() const;

 private:
  class Subject;

  void enlist(const FrameGeometry& geometry);

  CrossingReview crossings_;
  std::vector<std::unique_ptr<Subject>> subjects_;
  Findings departed_;  // of bodies that are no longer followed
  bool is_crowded_ = false;
};

}  // namespace sat::diagnose::movement
