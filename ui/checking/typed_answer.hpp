// What the user says that their code answered for one pair, and what can be made of it. No ImGui.
#pragma once

#include <string>
#include <vector>

#include "core/evidence/judge.hpp"
#include "core/faults/catalogue.hpp"

namespace sat::ui::checking {

struct TypedAnswer {
  bool hit = false;
  std::string normal;  // two numbers, or empty
  std::string depth;   // one, or empty
  bool operator==(const TypedAnswer&) const = default;
};

struct AnswerReview {
  std::string unreadable;  // what is wrong with the text; the rest is then empty
  Claim claim;
  Mistake mistake = Mistake::none;
  std::vector<Fault> faults;  // that give this wrong answer on these shapes
};

// A number with two decimals or more is taken to be rounded there. Throws as test_pair does.
AnswerReview review_answer(const PlacedShape& a, const PlacedShape& b, const TypedAnswer& typed);

}  // namespace sat::ui::checking
