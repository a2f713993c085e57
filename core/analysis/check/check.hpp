// Tests another program's collision function: asks, judges, explains and shrinks.
#pragma once

#include "core/analysis/check/query_runner.hpp"
#include "core/evidence/judge.hpp"
#include "core/faults/catalogue.hpp"

namespace sat::check {

// What went wrong with one pair.
enum class Trouble : std::uint8_t {
  none,
  missed,
  phantom,
  wrong_normal,
  wrong_depth,
  not_a_number,
  hang,
  crash,
  error,
  malformed
};
constexpr Names<10> names_of(Trouble) {
  return {"none",         "missed", "phantom", "wrong-normal", "wrong-depth",
          "not-a-number", "hang",   "crash",   "error",        "malformed"};
}

struct Options {
  QuestionOptions questions;
  Tolerance tolerance;
};

struct Example {
  Question question;
  Reply reply;
  PairAnswer expected;
  Trouble trouble = Trouble::none;
};

struct Finding {
  std::optional<Fault> fault;
  std::vector<Fault> candidates;  // the fault, then any that fit as well
  std::size_t count = 0;
  std::size_t replayed = 0;  // of those, how many the fault reproduces
  // What makes the rest come right: it completes "when ...". Without a fault, it is only a clue.
  std::string_view cure;
  Example example;
};

struct Report {
  struct Tally {
    std::size_t answered = 0;
    std::size_t skipped = 0;
    std::size_t wrong = 0;  // or failed; rounding beyond the range does not count
    std::size_t not_asked = 0;
  };

  std::vector<Finding> findings;  // the most important first
  Tally total;
  std::map<PairFamily, Tally> families;
  std::size_t rounded_beyond_range = 0;
  double nearest_rounded = 0;  // the largest coordinate of the nearest such pair
  bool gave_normals = false;
  bool gave_depths = false;
};

// `progress` hears a share from 0 to 1. It and the program may throw, to stop the check.
Report run(ProgramUnderTest& program, const Options& options, FunctionRef<void(double)> progress);

}  // namespace sat::check
