// Names the faults behind a program's answers. One wrong answer fits many faults, so this looks for
// the few variants that together reproduce all the answers, the right ones as much as the wrong.
#pragma once

#include <map>
#include <set>
#include <span>

#include "core/analysis/check/model_search.hpp"
#include "core/geometry/shape_parts.hpp"

namespace sat::check {

struct AnsweredPair {
  PlacedShape a;
  PlacedShape b;
  Claim claim;
};

// Programs have a routine for each combination of shapes, and each routine its own bugs.
using ShapeKinds = std::pair<ShapeKind, ShapeKind>;
ShapeKinds kinds_of(const Shape& a, const Shape& b);

class Attribution {
 public:
  struct Blame {
    std::vector<Fault> faults;  // those without which the answer would have been better
    bool complete = false;      // together they reproduce the whole answer
  };

  // Give it right answers too. Throws as test_pair does.
  Attribution(std::span<const AnsweredPair> answers, Tolerance tolerance);

  // For any wrong answer of the same program.
  Blame blame(const AnsweredPair& answer) const;
  // Whether the program's faults would plainly spoil its answer for this pair. Costs no question.
  bool would_fail(const PlacedShape& a, const PlacedShape& b) const;
  // The fault, then any others that fit the answers just as well.
  std::vector<Fault> candidates(Fault fault) const;
  std::set<ShapeKinds> kinds_showing(Fault fault) const;
  bool names(Fault fault) const { return candidates_.contains(fault); }

 private:
  void drop_coincidences(std::span<const AnsweredPair> answers, std::span<const Mistake> mistakes);

  Tolerance tolerance_;
  std::map<ShapeKinds, Model> models_;
  std::map<Fault, std::vector<Fault>> candidates_;
};

}  // namespace sat::check
