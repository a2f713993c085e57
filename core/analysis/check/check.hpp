// Tests another program's collision functions: asks, judges, explains and shrinks.
#pragma once

#include "core/analysis/check/query_runner.hpp"
#include "core/analysis/naming/cause.hpp"
#include "core/analysis/naming/routine.hpp"

namespace sat::check {

// What went wrong with one question.
enum class Trouble : std::uint8_t {
  none,
  missed,
  phantom,
  wrong_normal,
  wrong_depth,
  wrong_fraction,
  wrong_point,
  diverted,
  inside,
  through,
  stopped_short,
  snagged,
  overshot,
  not_a_number,
  hang,
  crash,
  error,
  malformed
};
constexpr Names<18> names_of(Trouble) {
  return {"none",        "missed",       "phantom", "wrong-normal", "wrong-depth",   "wrong-fraction",
          "wrong-point", "diverted",     "inside",  "through",      "stopped-short", "snagged",
          "overshot",    "not-a-number", "hang",    "crash",        "error",         "malformed"};
}

struct Options {
  QuestionOptions questions;
  Tolerance tolerance;
  std::set<Fault> ignored;
};

struct Example {
  Question question;
  Reply reply;
  Truth expected;
  Trouble trouble = Trouble::none;
  Vec2 expected_move{};  // one of the right answers to a move
};

struct Finding : naming::Cause {
  std::size_t count = 0;
  Example example;
  bool may_be_meant = true;  // false if the program's other routines show that it is no convention
};

struct Report {
  struct Tally {
    std::size_t answered = 0;
    std::size_t skipped = 0;
    std::size_t wrong = 0;  // or failed; what is excused does not count
    std::size_t not_asked = 0;
  };

  std::vector<Finding> findings;  // the most important first
  std::vector<Finding> ignored;
  std::vector<std::string> conventions;  // in sentences: what the program does that is no fault
  Tally total;
  std::map<Family, Tally> families;
  std::map<naming::Routine, Tally> routines;  // in either order
  std::size_t rounded_beyond_range = 0;
  double nearest_rounded = 0;  // the largest coordinate of the nearest such pair
  bool gave_normals = false;   // for pairs
  bool gave_depths = false;
  std::size_t bare_hits = 0;  // pairs that it says collide, without both
};

// `progress` hears a share from 0 to 1. It and the program may throw, to stop the check.
Report run(ProgramUnderTest& program, const Options& options, FunctionRef<void(double)> progress);

}  // namespace sat::check
