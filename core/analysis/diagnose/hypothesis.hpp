// A hypothesis says that the engine has one fault, in one of the ways in which people write it.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/analysis/diagnose/specimen.hpp"

namespace sat {

// What a hypothesis makes of one specimen.
enum class Fit : std::uint8_t {
  silent,   // it predicts a right answer here, or nothing
  other,    // it predicts a wrong answer, though not this one; of a right specimen, that is an objection
  roughly,  // it predicts this mistake, with other numbers
  exactly,
};

struct Hypothesis {
  Fault fault = Fault::one_polygon_axes;
  // 1 for a replay of the fault. Less where the hypothesis is loose or has a number fitted to the evidence,
  // and more where the recording shows the fault outright.
  double credit = 1;
  std::function<Fit(const Specimen&)> fit;
  std::string remark;   // a sentence on what was inferred, or empty
  bool fitted = false;  // one of many guesses at a number, so it needs much evidence
};

// By replaying the pair test under each spelling of each fault. They remember specimens by address.
std::vector<Hypothesis> replay_hypotheses();

// By the marks that a fault leaves however it is written.
std::vector<Hypothesis> signature_hypotheses(std::span<const Specimen> wrong);

// That the broad phase never offered the pair.
std::vector<Hypothesis> broad_phase_hypotheses(std::span<const Specimen> wrong,
                                               const RecordingTraits& traits);

}  // namespace sat
