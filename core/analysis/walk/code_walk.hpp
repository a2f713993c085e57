// A trace told as pseudocode, a line at a time, with the values that the real test had.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/walk/spot.hpp"
#include "core/narrow/pair/trace.hpp"

namespace sat::walk {

enum class Listing : std::uint8_t { sat, clip, gjk };
constexpr Names<3> names_of(Listing) { return {"sat", "clip", "gjk"}; }

struct CodeLine {
  std::string text;
  std::string value;  // empty until the line has run
  Spot spot;          // the value's geometry
};

// One line, just run.
struct WalkFrame {
  std::size_t line = 0;
  std::size_t round = 0;   // the axis, the number of cuts made, or the iteration
  Part upto = Part::none;  // the last part of the round that is known
  std::string value;
  Spot spot;
};

struct CodeWalk {
  std::vector<std::string_view> lines;
  std::vector<WalkFrame> frames;  // never empty

  // The listing after so many frames: what this round has computed, and what lasts from earlier ones.
  std::vector<CodeLine> lines_at(std::size_t frame) const;
  // The last frame of the round, or of the next if `frame` is that already.
  std::size_t end_of_round(std::size_t frame) const;
};

CodeWalk walk_of(Listing listing, const Trace& trace);

}  // namespace sat::walk
