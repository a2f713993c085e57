// Things that can be true of a query, in words. A pattern is made of these.
#pragma once

#include <functional>
#include <string>

#include "core/analysis/naming/facts.hpp"

namespace sat::naming {

struct Trait {
  std::string text;  // completes "only when ..."
  std::function<bool(const Facts&)> holds;
  bool is_fitted = false;  // it has a limit that was chosen to suit the wrong cases
};

// Those worth trying on these wrong cases, the plainest first.
std::vector<Trait> traits_for(std::span<const Facts> wrong);

}  // namespace sat::naming
