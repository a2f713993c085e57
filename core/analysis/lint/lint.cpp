#include "core/analysis/lint/lint.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/lint/checks.hpp"
#include "core/analysis/lint/surface_checks.hpp"
#include "core/geometry/ring.hpp"
#include "core/geometry/shape_parts.hpp"

namespace sat::lint {
namespace {

Sliced<> place_parts(Linter& linter) {
  std::unordered_map<Key, const PlacedPart*> firsts;
  std::size_t count = 0;
  for (const BodyDef& body : linter.bodies) count += body.shapes.size();
  linter.parts.reserve(count);  // so that they stay where they are
  for (std::size_t b = 0; b < linter.bodies.size(); ++b) {
    co_await linter.reach(Pass::placing, b, linter.bodies.size());
    const BodyDef& body = linter.bodies[b];
    for (std::size_t index = 0; index < body.shapes.size(); ++index) {
      const Shape& shape = body.shapes[index].shape;
      if (bounds_of(shape).empty()) continue;
      const PlacedPart*& first = firsts[key_of(exact_key(shape), body.scale.x, body.scale.y)];
      const bool known = first != nullptr && linter.shape_of(*first) == shape;
      const Prototype& prototype =
          known ? *first->prototype : linter.prototypes.emplace_back(prototype_of(shape, body.scale));
      linter.parts.push_back(place_part(linter.bodies, b, index, prototype));
      if (!known) first = &linter.parts.back();
    }
  }
  linter.hairline = Hairline(linter.parts, linter.settings);
}

Sliced<> check_walls(Linter& linter) {
  Surface surface(linter);
  co_await surface.find_faces();
  Flaws flaws(linter);
  co_await check_gaps(linter, surface, flaws);
  check_steps(linter, surface, flaws);
  co_await may_pause;
  check_tilts(linter, surface, flaws);
  co_await may_pause;
  check_joints(linter, surface);
  if (const PlacedPart* last = surface.stopped_at()) linter.note_swamped(*last, "gaps and steps");
  flaws.report();
}

void note_outlines(Linter& linter) {
  Tally clockwise;
  Tally concave;
  for (const PlacedPart& part : linter.parts) {
    const Polygon* polygon = filled_outline(linter.shape_of(part));
    if (!polygon || part.thickness == 0) continue;
    const Vec2 scale = linter.bodies[part.body].scale;
    if (signed_area(polygon->vertices) * scale.x * scale.y < 0) clockwise.add(part);
    if (part.pieces.size() > 1) concave.add(part);
  }
  if (clockwise.first)
    linter.note(
        "clockwise", *clockwise.first,
        fmt::format("{} winds clockwise (with y up). A one-sided test that expects counter-clockwise "
                    "vertices would see it inside out.{}",
                    linter.name(*clockwise.first), likewise(clockwise.count - 1, "polygon", "polygons")));
  if (concave.first)
    linter.note("concave", *concave.first,
                fmt::format("{} is concave, and collides as {} convex pieces. Plain SAT needs those pieces, "
                            "which `satscope convert --pieces` writes.{}",
                            linter.name(*concave.first), concave.first->pieces.size(),
                            likewise(concave.count - 1, "polygon", "polygons")));
}

}  // namespace

Sliced<Report> finding_problems(std::span<const BodyDef> bodies, const Settings& settings,
                                std::function<void(double)> progress,
                                std::span<const NegativeSize> negative_sizes) {
  Linter linter{bodies, settings, std::move(progress)};
  co_await place_parts(linter);
  check_negative_sizes(linter, negative_sizes);
  co_await check_outlines(linter);
  note_outlines(linter);
  co_await check_walls(linter);
  co_await check_overlaps(linter);
  co_await check_thin_walls(linter);
  check_precision(linter);
  for (Problem& finding : linter.report.findings)
    if (finding.places.size() > 1)
      finding.message += fmt::format(" The same fault shows in {} places.", finding.places.size());
  // Within a kind, each check has put its own in order.
  std::ranges::stable_sort(linter.report.findings, {},
                           [](const Problem& finding) { return from_name<Kind>(finding.kind); });
  co_return std::move(linter.report);
}

std::optional<Report> find_problems(std::span<const BodyDef> bodies, const Settings& settings,
                                    FunctionRef<bool(double)> go_on,
                                    std::span<const NegativeSize> negative_sizes) {
  bool wanted = true;
  Sliced<Report> work = finding_problems(
      bodies, settings, [&](double share) { wanted = wanted && go_on(share); }, negative_sizes);
  while (wanted && !work.run_for(0)) continue;
  return wanted ? std::optional(work.finish()) : std::nullopt;
}

Report find_problems(std::span<const BodyDef> bodies, const Settings& settings) {
  return *find_problems(bodies, settings, [](double) { return true; });
}

std::size_t apply_fixes(std::span<const Problem> findings, std::span<BodyDef> bodies, Settings& settings) {
  std::vector<bool> changed(bodies.size());
  std::size_t applied = 0;
  for (const Problem& finding : findings) {
    const auto was_changed = [&](std::size_t body) { return changed[body]; };
    if (!finding.fix || std::ranges::any_of(finding.bodies, was_changed) ||
        std::ranges::any_of(finding.fix->changes, was_changed))
      continue;
    finding.fix->apply(bodies, settings);
    changed[finding.bodies[0]] = true;
    for (const std::size_t body : finding.fix->changes) changed[body] = true;
    ++applied;
  }
  return applied;
}

}  // namespace sat::lint
