#pragma once

#include <span>

#include "core/narrow/pair/pair_test.hpp"
#include "scenes/formats/repro/repro.hpp"

namespace sat::repro {

struct Case {
  std::string name;
  Shape a;  // in the world
  Shape b;
  PairAnswer answer;
};

// A program that tests the user's function against the answers. For the formats that are languages.
std::string write_test(std::span<const Case> cases, Format language);

}  // namespace sat::repro
