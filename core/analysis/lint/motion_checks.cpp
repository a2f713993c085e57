// The faults that show once the scene runs: initial-overlap, thin-wall and precision.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/analysis/lint/checks.hpp"
#include "core/narrow/separation.hpp"

namespace sat::lint {
namespace {

// A body may start inside a one-way shape, which is meant to be thin and to be crossed.
bool is_solid(const PlacedPart& part) { return !part.sensor && !part.one_way && !part.pieces.empty(); }
bool is_mover(const PlacedPart& part) { return is_solid(part) && part.type == BodyType::dynamic; }

// Bodies at rest sink in a little, and more so under a load.
double resting_depth(const PlacedPart& a, const PlacedPart& b, const Settings& settings) {
  const double size = std::min(a.size, b.size);
  const double usual = std::max(2 * settings.slop(), 0.05 * size);
  return size > 0 ? std::min(usual, size / 4) : usual;
}

struct Intrusion {
  const PlacedPart* other = nullptr;  // the deepest
  Separation separation;
  std::set<std::size_t> bodies;  // all that it overlaps
};

Intrusion intrusion_of(const PlacedPart& part, PieceFinder& solids, const Settings& settings) {
  Intrusion found;
  for (const Convex& piece : part.pieces) {
    if (solids.swamped()) break;
    for (const auto& [other, other_piece] : solids.near(bounds_of_piece(piece))) {
      if (other->body == part.body || !filters_meet(part.filter, other->filter, settings.filter)) continue;
      const Separation separation = separation_of(piece.view(), {}, other_piece->view(), {});
      if (-separation.gap <= resting_depth(part, *other, settings)) continue;
      found.bodies.insert(other->body);
      if (separation.gap >= found.separation.gap) continue;
      found.other = other;
      found.separation = separation;
    }
  }
  return found;
}

void report_intrusion(Linter& linter, const PlacedPart& part, const Intrusion& found) {
  const Vec2 at = (found.separation.point_a + found.separation.point_b) * 0.5;
  const bool convex = part.pieces.size() == 1 && found.other->pieces.size() == 1;
  const std::size_t more = found.bodies.size() - 1;
  Problem& finding = linter.add(
      Kind::initial_overlap, part, at,
      fmt::format("{} starts {}{:.3g} deep inside {}, at {}, and will be shoved out.{}", linter.name(part),
                  convex ? "" : "at least ", -found.separation.gap, linter.name(*found.other), place_text(at),
                  more == 0 ? "" : fmt::format(" It overlaps {} more.", more)));
  finding.bodies.push_back(found.other->body);
  // A piece's way out may lead deeper into the rest of its shape.
  if (!convex) return;
  finding.fix =
      Fix{"Move it clear", [body = part.body, move = found.separation.normal * found.separation.gap](
                               std::span<BodyDef> bodies, Settings&) { bodies[body].position += move; }};
}

struct Runner {
  const PlacedPart* part = nullptr;
  double stride = 0;  // in one step
  double leap = 0;    // the thickest wall that it can clear in a step
};

// For each filter in use, the dynamic body that can clear the thickest wall.
std::vector<Runner> best_runners(const Linter& linter) {
  std::vector<double> girth(linter.bodies.size());
  for (const PlacedPart& part : linter.parts)
    if (is_mover(part)) girth[part.body] = std::max(girth[part.body], part.thickness);

  std::map<std::pair<std::uint32_t, std::uint32_t>, Runner> by_filter;
  for (const PlacedPart& part : linter.parts) {
    const BodyDef& body = linter.bodies[part.body];
    // A bullet's author has thought of it already.
    if (!is_mover(part) || (body.bullet && linter.settings.ccd)) continue;
    const double stride = length(body.velocity) * linter.settings.dt;
    const double leap = stride - girth[part.body];
    if (leap <= 0) continue;
    Runner& best = by_filter[{part.filter.layer, part.filter.mask}];
    if (leap > best.leap) best = {&part, stride, leap};
  }
  std::vector<Runner> runners;
  runners.reserve(by_filter.size());
  for (const auto& [filter, runner] : by_filter) runners.push_back(runner);
  std::stable_sort(runners.begin(), runners.end(),
                   [](const Runner& a, const Runner& b) { return a.leap > b.leap; });
  return runners;
}

// The distance from one 32-bit float to the next, at the coordinate farthest from zero.
double float_spacing(const Aabb& box) {
  const double far = std::max({-box.min.x, -box.min.y, box.max.x, box.max.y});
  // A float has 23 bits of fraction.
  return far > 0 ? std::ldexp(1.0, std::ilogb(far) - 23) : 0;
}

bool too_coarse(double spacing, double size, const Settings& settings) {
  if (size == 0) return spacing > settings.slop();
  // A hundredth of a shape's size shows. A thousandth matters only where it is more than the solver's slop.
  return spacing > 0.01 * size || (spacing > settings.slop() && spacing > 0.001 * size);
}

// Only if it cures every shape, and the bodies' positions, not their vertices, hold the offset.
std::optional<Fix> recentring_fix(const Linter& linter) {
  Aabb all;
  for (const PlacedPart& part : linter.parts) all.include(part.bounds);
  const Vec2 middle{std::round(all.center().x), std::round(all.center().y)};
  for (const PlacedPart& part : linter.parts) {
    Aabb moved{part.bounds.min - middle, part.bounds.max - middle};
    moved.include(linter.bodies[part.body].position - middle);
    if (too_coarse(float_spacing(moved), part.size, linter.settings)) return std::nullopt;
  }
  return Fix{"Move the scene to the origin", [middle](std::span<BodyDef> bodies, Settings&) {
               for (BodyDef& body : bodies) body.position -= middle;
             }};
}

}  // namespace

void check_overlaps(Linter& linter) {
  const std::vector<PlacedPart>& parts = linter.parts;
  if (std::none_of(parts.begin(), parts.end(), is_mover)) return;
  PieceFinder solids(parts, is_solid);
  // A heap of bodies in one place is one finding, and not one for each pair.
  std::vector<bool> mentioned(linter.bodies.size());
  for (std::size_t i = 0; i < parts.size() && linter.go_on(2, i, parts.size()); ++i) {
    const PlacedPart& part = parts[i];
    if (!is_mover(part) || mentioned[part.body]) continue;
    if (solids.swamped()) return linter.note_swamped(part, "overlaps");
    const Intrusion found = intrusion_of(part, solids, linter.settings);
    if (!found.other) continue;
    if (linter.settings.detect_only)
      return linter.note(
          "overlap", part,
          fmt::format("{} overlaps {}. That is no fault while the scene only detects collisions.",
                      linter.name(part), linter.name(*found.other)));
    report_intrusion(linter, part, found);
    mentioned[part.body] = true;
    for (const std::size_t body : found.bodies) mentioned[body] = true;
  }
}

void check_thin_walls(Linter& linter) {
  const std::vector<Runner> runners = best_runners(linter);
  std::vector<std::pair<const PlacedPart*, const Runner*>> risks;
  for (const PlacedPart& wall : linter.parts) {
    if (!is_solid(wall) || wall.type != BodyType::fixed) continue;
    const auto runner = std::find_if(runners.begin(), runners.end(), [&](const Runner& candidate) {
      return candidate.leap <= wall.thickness ||
             filters_meet(candidate.part->filter, wall.filter, linter.settings.filter);
    });
    if (runner != runners.end() && runner->leap > wall.thickness) risks.emplace_back(&wall, &*runner);
  }
  // One fast body would otherwise condemn every tile of a level, so only the thinnest are listed.
  std::stable_sort(risks.begin(), risks.end(),
                   [](const auto& a, const auto& b) { return a.first->thickness < b.first->thickness; });
  const std::size_t listed = std::min<std::size_t>(risks.size(), 10);
  for (std::size_t i = 0; i < listed; ++i) {
    const auto [wall, runner] = risks[i];
    const Vec2 at = moments_of(wall->pieces[0].view()).centroid;
    Problem& finding = linter.add(
        Kind::thin_wall, *wall, at,
        fmt::format(
            "{} at {} is {:.3g} thick, and {} moves {:.3g} in a step: enough to jump over it. {}{}",
            linter.name(*wall), place_text(at), wall->thickness, linter.name(*runner->part), runner->stride,
            linter.settings.ccd ? "Only continuous collision stops that." : "Continuous collision is off.",
            likewise(i + 1 == listed ? risks.size() - listed : 0, "wall", "walls")));
    finding.bodies.push_back(runner->part->body);
    if (!linter.settings.ccd)
      finding.fix = Fix{"Make it a bullet, with CCD on",
                        [body = runner->part->body](std::span<BodyDef> bodies, Settings& settings) {
                          settings.ccd = true;
                          bodies[body].bullet = true;
                        }};
  }
}

void check_precision(Linter& linter) {
  const PlacedPart* worst = nullptr;
  std::size_t count = 0;
  for (const PlacedPart& part : linter.parts) {
    const double spacing = float_spacing(part.bounds);
    if (!too_coarse(spacing, part.size, linter.settings)) continue;
    ++count;
    if (!worst || spacing * worst->size > float_spacing(worst->bounds) * part.size) worst = &part;
  }
  if (!worst) return;
  const Vec2 at = worst->bounds.center();
  linter
      .add(Kind::precision, *worst, at,
           fmt::format(
               "{} is {:.3g} across and lies at {}, where 32-bit floats are {:.3g} apart. An engine that "
               "keeps positions in them will jitter and miss contacts there.{}",
               linter.name(*worst), worst->size, place_text(at), float_spacing(worst->bounds),
               likewise(count - 1, "shape", "shapes")))
      .fix = recentring_fix(linter);
}

}  // namespace sat::lint
