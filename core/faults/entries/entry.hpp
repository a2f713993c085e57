// All that satscope knows about how one classic mistake behaves. Its words for people, and the scene that
// shows it, are in assets/faults/NAME.json.
//
// Only `name`, `site` and a model (`variants` or `step`) are needed: the Bug Lab, check and diagnose all
// run that model. The other fields help check and diagnose where replaying it is not enough.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/dynamics/step_overrides.hpp"
#include "core/evidence/contact_sample.hpp"
#include "core/narrow/pair/pair_overrides.hpp"

namespace sat::faults {

// Where the mistake is made.
enum class Site : std::uint8_t {
  pair_test,  // in the test of two shapes in world coordinates
  placement,  // in placing a body's shapes for that test
  step,       // elsewhere in the step
};

// One of the ways in which people write a mistake in the pair test.
struct Variant {
  std::function<void(PairOverrides&)> apply;
  bool needs_numbers = false;  // it calls every pair colliding, so verdicts alone are no evidence for it
  double credit = 1;           // as in Signature

  PairOverrides alone() const {
    PairOverrides overrides;
    apply(overrides);
    return overrides;
  }
};

// A missed or phantom collision of two convex shapes.
struct WrongVerdict {
  Mistake mistake = Mistake::missed;
  double distance = 0;  // from just touching
  double size = 0;      // of the smaller shape
};

// If a wrong answer comes right when one thing about the pair changes, that thing is the cause, however the
// program is written.
struct Retest {
  std::string_view change;            // completes "when ..."
  bool (*apply)(Shape& a, Shape& b);  // false if the pair has nothing of the kind to change
  bool few_suffice = false;           // even a handful of answers that come right cannot be chance
};

struct CheckClues {
  std::vector<Retest> retests;
  // More variants, with a value fitted to the wrong verdicts that nothing explains yet.
  std::vector<Variant> (*fit_variants)(std::span<const WrongVerdict>) = nullptr;
  int answers_needed = 2;           // that it must explain to be named. One could be luck
  bool proven_by_verdicts = false;  // wrong normals and depths that it fits do not count toward that
  bool shows_at_touching = false;   // so a pair that nearly touches may be its example
  bool reverses_normals = false;    // all of them, which hides any other mistake of sign
  bool often_deliberate = false;    // so it is listed after the other faults
  std::string_view advice;          // a sentence on how to declare that it is meant
};

// What a signature makes of one recorded contact.
enum class Fit : std::uint8_t {
  silent,   // it predicts a right answer here, or nothing
  other,    // it predicts a wrong answer, though not this one; of a right contact, that is an objection
  roughly,  // it predicts this mistake, with other numbers
  exactly,
};
inline Fit exactly_if(bool condition) { return condition ? Fit::exactly : Fit::silent; }
inline Fit objection_if(bool condition) { return condition ? Fit::other : Fit::silent; }

// A way to recognise a fault in a recording.
struct Signature {
  // Multiplies its score, to order signatures that fit the same contacts. A replay of the fault has 1. One
  // that asks less of the evidence has less, and one that sees the fault outright has more. Scores within
  // 1.5% of each other are a tie, so 0.995 only orders a tie and 0.97 already loses to a replay.
  double credit = 1;
  std::function<Fit(const ContactSample&)> fit;
  std::string remark;   // a sentence on what was inferred, or empty
  bool fitted = false;  // one of many guesses at a number, so it needs much evidence
};

// What only a run of frames can show.
enum class MotionSymptom : std::uint8_t { tunneling, ghost_seam, jitter };
constexpr Names<3> names_of(MotionSymptom) { return {"tunneling", "ghost-seam", "jitter"}; }

struct DiagnoseClues {
  // The marks that it leaves however it is written. They may have values fitted to the wrong contacts.
  std::vector<Signature> (*signatures)(std::span<const ContactSample> wrong,
                                       const RecordingTraits&) = nullptr;
  std::optional<MotionSymptom> symptom;  // of which it is taken to be the cause
  std::string_view advice;               // a sentence on how to declare that it is meant
};

struct Entry {
  std::string_view name;
  Site site = Site::pair_test;
  std::vector<Variant> variants;  // the likeliest first
  // How our own pair test makes the mistake, if not as the first variant.
  std::function<void(PairOverrides&)> demonstration;
  // A fault of the pair test or of placement gets `pair_test` from the catalogue.
  StepOverrides step;
  std::string_view loses_pairs;  // how, for a fault of the broad phase: completes "The fault NAME ..."
  CheckClues check;
  DiagnoseClues diagnose;
};

// A file each, in this folder.
std::vector<Entry> axis_faults();
std::vector<Entry> overlap_faults();
std::vector<Entry> normal_faults();
std::vector<Entry> shape_faults();
std::vector<Entry> tolerance_faults();
std::vector<Entry> placement_faults();
std::vector<Entry> broad_phase_faults();
std::vector<Entry> response_faults();

}  // namespace sat::faults
