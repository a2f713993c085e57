// What one routine's answers say for and against one term of a model.
//
// Some term will always fit a few wrong answers, so fitting is not enough. A term must be
//   precise:  where it says that the program errs, the program does, in that way;
//   complete: the program seldom errs in that way elsewhere, or the real cause may be a wider one;
//   unlikely: chance would rarely do as well, given how much the term was free to choose.
#pragma once

#include "core/analysis/naming/cause.hpp"
#include "core/analysis/naming/model_search.hpp"

namespace sat::naming {

// The ways in which an answer can be wrong.
enum class Aspect : std::uint8_t { phantom, missed, no_direction, axis, sign, length, depth };
inline constexpr std::size_t aspect_count = 7;

struct Proof {
  Evidence evidence;
  Aspect aspect = Aspect::phantom;  // of most that it explains
  double precision = 0;             // the share of its predictions that came true
  double refuted = 0;               // the share of them where the program was in fact right
  double coverage = 0;              // the share of the errors of that sort that the model explains
  double bits = 0;                  // against chance
  bool reshapes = false;  // it changes verdicts by moving or resizing shapes, which can mimic many a typo
  bool exact_phantoms = false;  // it gives the very numbers of contacts that are not there
  std::size_t episodes = 0;     // in which it explains something
};

Proof proof_of(std::span<const Replay> replays, const Model& model, std::size_t place);

// The first aspect in which the prediction and the claim differ.
std::optional<Aspect> aspect_missed(const Replay& replay, const faults::Prediction& prediction);

}  // namespace sat::naming
