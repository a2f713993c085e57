// Finds the faults in a scene's geometry that later show up as collision bugs.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/analysis/finding.hpp"
#include "core/analysis/lint/negative_size.hpp"
#include "core/dynamics/body_def.hpp"
#include "core/support/function_ref.hpp"
#include "core/support/sliced.hpp"

namespace sat::lint {

// The most important first.
enum class Kind : std::uint8_t {
  self_intersection,
  zero_area,
  negative_size,
  initial_overlap,
  gap,
  step,
  thin_wall,
  precision,
  too_small,
  tilted_floor,
  leaning_wall,
  corner_contact,
  sliver,
  duplicate_vertex,
};
constexpr Names<14> names_of(Kind) {
  return {"self-intersection",
          "zero-area",
          "negative-size",
          "initial-overlap",
          "gap",
          "step",
          "thin-wall",
          "precision",
          "too-small",
          "tilted-floor",
          "leaning-wall",
          "corner-contact",
          "sliver",
          "duplicate-vertex"};
}

// Changes the very bodies and settings that were linted. It neither adds nor removes a body.
struct Fix {
  std::string label;  // "Close the gap"
  std::vector<std::function<void(std::span<BodyDef>, Settings&)>> edits;
  std::vector<std::size_t> changes;  // the bodies that it changes, beside the finding's first

  void apply(std::span<BodyDef> bodies, Settings& settings) const {
    for (const auto& edit : edits) edit(bodies, settings);
  }
};

struct Place {
  std::size_t body = 0;  // the one at fault
  Vec2 at{};
};

// `bodies` is never empty, and starts with the one at fault.
struct Problem : Finding {
  std::optional<Fix> fix;
  std::vector<Place> places;  // wherever the same fault shows, starting with `at`
};

struct Report {
  std::vector<Problem> findings;
  std::vector<Finding> notes;  // no faults, but other engines may mind them
};

Report find_problems(std::span<const BodyDef> bodies, const Settings& settings);

// `go_on` is told the share done. If it returns false, so does this, with nothing.
std::optional<Report> find_problems(std::span<const BodyDef> bodies, const Settings& settings,
                                    FunctionRef<bool(double)> go_on,
                                    std::span<const NegativeSize> negative_sizes = {});

// The same in slices. All that it is given must last as long.
Sliced<Report> finding_problems(std::span<const BodyDef> bodies, const Settings& settings,
                                std::function<void(double)> progress,
                                std::span<const NegativeSize> negative_sizes);

// Applies each fix whose bodies no earlier one has changed, and returns how many that was. Lint again
// for the rest.
std::size_t apply_fixes(std::span<const Problem> findings, std::span<BodyDef> bodies, Settings& settings);

}  // namespace sat::lint
