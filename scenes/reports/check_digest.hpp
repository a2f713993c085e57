// What the window shows of a check, read from `check --json`. In a browser the check runs in another instance
// of the program, and only text comes back.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/naming/cause.hpp"

namespace sat::check_report {

struct Digest {
  struct Finding : naming::Cause {
    std::size_t count = 0;
    std::string message;
  };

  std::vector<Finding> findings;
  std::vector<std::string> notes;
  std::size_t answered = 0;
  std::size_t skipped = 0;
  std::size_t bare_hits = 0;
  std::string limits;
};

// The reverse of as_json.
Digest read_digest(std::string_view report);

}  // namespace sat::check_report
