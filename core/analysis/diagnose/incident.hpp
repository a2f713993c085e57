// Cases of a symptom that only a run of frames can show, and what they prove together.
#pragma once

#include <string>

#include "core/analysis/naming/cause.hpp"
#include "core/evidence/body_sample.hpp"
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
  bool is_predicted = true;            // by that fault
  bool follows_wrong_contact = false;  // the body has had one
};

struct IncidentGroup {
  Incident first;
  std::uint64_t count = 0;
  std::uint64_t predicted = 0;

  void add(const Incident& incident);
  naming::Cause cause() const;
};

}  // namespace sat::diagnose
