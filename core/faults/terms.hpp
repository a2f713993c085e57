// All that can be held against a program's answers. A model of the program is a few of these.
#pragma once

#include <span>
#include <vector>

#include "core/faults/catalogue.hpp"
#include "core/faults/entries/entry.hpp"

namespace sat::faults {

struct Term {
  std::optional<Fault> fault;  // none for a slip: a typo that has no name, and is told by its `values`
  Variant variant;
};

// Every variant that could act on such queries, with those that suit these wrong answers. Where two fit
// equally, the earlier is the likelier.
std::vector<Term> terms_for(const Training& training);
// The variants whose numbers take a search to fit, and so are tried only when the others have failed.
std::vector<Term> searched_terms_for(const Training& training);

Imitation imitation_of(std::span<const Term> model, std::optional<std::size_t> left_out = std::nullopt);

struct FaultRetest {
  Fault fault{};
  Retest retest;
};

// The most specific first.
const std::vector<FaultRetest>& all_retests();

}  // namespace sat::faults
