// What `check` and `diagnose` say of a group of wrong answers.
#pragma once

#include <string>
#include <vector>

#include "core/faults/catalogue.hpp"

namespace sat::naming {

// Counted over the cases where a model and the truth differ.
struct Evidence {
  std::size_t explained = 0;     // the program answered as the model does
  std::size_t contradicted = 0;  // it did not
};

struct Cause {
  std::optional<Fault> fault;     // only if it is proven
  std::vector<Fault> candidates;  // the fault and any that fit as well; without one, the weaker fits
  Evidence evidence;              // for the fault
  std::string fitted;             // the fault's values: "B is tested at twice its size". It may be empty
  std::string pattern;            // what the wrong cases share, where there is no fault
};

// Gives a cause that has no fault its pattern. A slip that fits leads it.
void describe(Cause& cause, const std::string& pattern);

// In sentences: the values and the evidence, or the pattern and the weaker fits.
std::string grounds_text(const Cause& cause);

// "a, b and c".
std::string listed(const std::vector<std::string>& items);
std::string capitalised(std::string text);
// The clause with a capital and a full stop.
std::string as_sentence(std::string clause);

// Ties and rounding leave a few answers over beside a named fault. They get a note, and no finding.
bool are_strays(std::size_t unexplained, std::size_t named);
std::string strays_note(std::size_t count);

}  // namespace sat::naming
