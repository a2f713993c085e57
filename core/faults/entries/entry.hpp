// All that satscope knows about how one classic mistake behaves. Its words for people, and the scene that
// shows it, are in assets/faults/NAME.json.
//
// Only `name`, `site` and a model (`variants` or `step`) are needed: the Bug Lab, check and diagnose all
// run that model.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/dynamics/step_overrides.hpp"
#include "core/faults/entries/imitation.hpp"
#include "core/geometry/shape_parts.hpp"
#include "core/mover/character.hpp"

namespace sat::faults {

// Where the mistake is made.
enum class Site : std::uint8_t {
  pair_test,  // in the test of two shapes in world coordinates
  placement,  // in placing a body's shapes for that test
  step,       // elsewhere in the step
  cast,       // in casting a ray, or sweeping a shape
  mover,      // in moving a character
};

// The part of the evidence to which values may be fitted. It is all of one form of query.
struct Training {
  std::span<const Observation* const> wrong;  // and not yet explained
  std::span<const Observation* const> all;
};

// If a wrong answer comes right when one thing about the query changes, and no query without that thing
// goes wrong, then it is the cause, however the program is written.
struct Retest {
  std::string_view change;      // completes "when ..."
  bool (*apply)(Query& query);  // false if the query has nothing of the kind to change
  bool few_suffice = false;     // even a handful of answers that come right cannot be chance
  // The change would mend other bugs too, so a model must first have shown the fault for other shapes.
  bool only_confirms = false;
  // If only some wrong answers are this fault's symptom. A crash or an error always may be.
  bool (*is_symptom)(const Claim& claim) = nullptr;
  // Of the queries with that thing, the least share that go wrong. If fewer do, the cause is a narrower one.
  double least_share = 0;
};

// What only a run of contacts can show.
enum class MotionSymptom : std::uint8_t { ghost_seam, jitter };
constexpr Names<2> names_of(MotionSymptom) { return {"ghost-seam", "jitter"}; }

// One of the ways in which people write a mistake into a mover.
struct MoverVariant {
  mover::Mover move;
  std::string_view values;  // as a clause: "a blocked move is dropped on both axes"
};

// A sentence on how to declare that the behaviour is meant, for each command.
struct Advice {
  std::string_view check;
  std::string_view diagnose;
};

struct Entry {
  std::string_view name;
  Site site = Site::pair_test;
  std::optional<QueryForm> only_form;  // of the two that Site::cast covers
  bool spoils_casts = false;           // as well as pairs
  bool needs_a_round_shape = false;
  std::vector<Variant> variants;  // the likeliest first
  // More variants, made for the bodies and values in the evidence: at once, and by a slow search.
  std::vector<Variant> (*suit)(const Training&) = nullptr;
  std::vector<Variant> (*search)(const Training&) = nullptr;
  std::vector<Retest> retests;
  std::optional<MotionSymptom> symptom;  // of which it is taken to be the cause

  // How our own pair test makes the mistake, if not as the first variant.
  std::function<void(Imitation&)> demonstration;
  // A fault of the pair test or of placement gets `pair_test` from the catalogue.
  StepOverrides step;
  // How a character makes the mistake. The catalogue gives it the first of `movers`, unless it has one.
  std::vector<MoverVariant> movers;
  mover::CharacterOverrides character;

  std::string_view loses_pairs;    // how, for a fault of the broad phase: completes "The fault NAME ..."
  bool shows_at_touching = false;  // so a pair that nearly touches may be its example
  bool reverses_normals = false;   // all of them, which hides any other mistake of sign
  bool often_deliberate = false;   // so it is listed after the other faults
  Advice advice;
};

inline bool acts_on(const Entry& known, QueryForm form) {
  if (known.site == Site::mover) return false;
  if (form == QueryForm::pair) return known.site != Site::cast;
  return known.site == Site::cast ? known.only_form.value_or(form) == form : known.spoils_casts;
}

// Another term may take a box for a circle. A circle's fault on top of that could mimic many a typo.
inline bool acts_on(const Entry& known, const Query& query) {
  const bool has_round_shape = radius_of(query.a.shape) != nullptr || radius_of(query.b.shape) != nullptr;
  return acts_on(known, query.form) && (has_round_shape || !known.needs_a_round_shape);
}

// How our own engine makes the mistake.
inline Imitation demonstration_of(const Entry& known) {
  return known.demonstration ? Variant{known.demonstration}.alone() : known.variants.at(0).alone();
}

// A file each, in this folder.
std::vector<Entry> axis_faults();
std::vector<Entry> overlap_faults();
std::vector<Entry> normal_faults();
std::vector<Entry> shape_faults();
std::vector<Entry> tolerance_faults();
std::vector<Entry> placement_faults();
std::vector<Entry> broad_phase_faults();
std::vector<Entry> response_faults();
std::vector<Entry> collider_faults();
std::vector<Entry> shortcut_faults();
std::vector<Entry> cast_faults();
std::vector<Entry> movement_faults();

}  // namespace sat::faults
