// Asking again. If a wrong answer comes right when one thing about the pair changes, that thing is
// the cause, however the program is written.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/analysis/check/questions.hpp"
#include "core/narrow/fault.hpp"

namespace sat {

struct Variation {
  Fault fault = Fault::winding;
  std::string_view change;  // completes "when ..."
  // None if the pair has nothing of the kind to change.
  std::optional<Question> (*vary)(const Question&) = nullptr;
};

// The most specific first.
std::span<const Variation> all_variations();

// Whether the pair is many times its own size from the origin.
bool is_far_out(const Question& question);
Question recentred(const Question& question);

}  // namespace sat
