// Readings under which a wrong answer is a choice that engines make on purpose.
#pragma once

#include <optional>
#include <string>

#include "core/analysis/naming/routine.hpp"

namespace sat::naming {

// Engines keep one shape's face until the other's is clearly better, so that the normal does not flicker.
inline constexpr double face_bias = 0.06;

// Whether the answer would be right for shapes with a skin of at most that thickness.
bool fits_a_skin(const Observation& seen, double skin);
// Whether it is the push along a face that is only a few percent worse than the best.
bool fits_a_face_bias(const Observation& seen);

// Those of the unexplained answers that an innocent reading accounts for, and a note on it. A wider bug
// makes small errors too, so a reading counts only where it covers nearly all errors of its kinds.
struct Acquittal {
  std::vector<const Observation*> cases;
  std::string note;
};
std::optional<Acquittal> acquit_by_skin(Observations unexplained, double widest);
std::optional<Acquittal> acquit_by_face_bias(Observations unexplained);
std::string face_bias_note(std::size_t answers);

}  // namespace sat::naming
