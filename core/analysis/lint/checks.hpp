// What the checks share.
#pragma once

#include <deque>
#include <unordered_map>

#include "core/analysis/lint/hairline.hpp"
#include "core/analysis/lint/lint.hpp"

namespace sat::lint {

enum class Pass : std::uint8_t {
  placing,
  outlines,
  burial,
  linking,
  cracks,
  near_misses,
  overlaps,
  speeds,
  count
};

// Counts the places to which one note applies, and keeps the first.
struct Tally {
  std::size_t count = 0;
  const PlacedPart* first = nullptr;

  void add(const PlacedPart& part) {
    if (count++ == 0) first = &part;
  }
};

struct Linter {
  std::span<const BodyDef> bodies;
  const Settings& settings;
  std::function<void(double)> progress;
  std::deque<Prototype> prototypes;
  std::vector<PlacedPart> parts;
  Hairline hairline;
  Report report;
  std::unordered_map<Key, std::size_t> first_of_cause;  // among the findings
  std::size_t untangling_ration = 300'000;              // vertices that may yet be swept in search of a fix

  // Reports progress, now and then.
  MayPause reach(Pass pass, std::size_t done, std::size_t total) const;

  const Shape& shape_of(const PlacedPart& part) const { return bodies[part.body].shapes[part.index].shape; }
  Vec2 to_world(const PlacedPart& part, Vec2 local) const;
  // Such as `body 3 "crate"`, or `shape 1 of body 3` if it has several.
  std::string name(const PlacedPart& part) const;

  // The message's first letter is made a capital. The reference holds until the next finding.
  Problem& add(Kind kind, const PlacedPart& part, Vec2 at, std::string message);
  // Each finding from the `from`th on becomes one more place of an earlier one with its kind and cause.
  void fold_repeats(std::size_t from, Key cause);
  void note(std::string kind, const PlacedPart& part, std::string message);
  void note_swamped(const PlacedPart& part, std::string_view sought);
};

std::string place_text(Vec2 point);
// Such as " The same goes for 3 more shapes.", or nothing for none.
std::string likewise(std::size_t others, std::string_view one, std::string_view many);
Fix shape_fix(std::string label, const PlacedPart& part, Shape replacement);

// Of one shape by itself: self-intersection, zero-area, too-small, sliver and duplicate-vertex.
Sliced<> check_outlines(Linter& linter);
void check_negative_sizes(Linter& linter, std::span<const NegativeSize> sizes);
Sliced<> check_overlaps(Linter& linter);
Sliced<> check_thin_walls(Linter& linter);
void check_precision(Linter& linter);

}  // namespace sat::lint
