// Dynamic bodies that start inside something.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/analysis/lint/checks.hpp"
#include "core/analysis/lint/disjoint_sets.hpp"
#include "core/dynamics/solver.hpp"
#include "core/narrow/separation.hpp"

namespace sat::lint {
namespace {

struct Overlap {
  const PlacedPart* other = nullptr;
  Separation separation;
};

// Contacts are springs, so bodies at rest sink into each other, and more so under a load.
class RestingDepth {
 public:
  explicit RestingDepth(const Linter& linter)
      : linter_(linter),
        masses_(linter.bodies.size()),
        loads_(linter.bodies.size()),
        heaps_(linter.bodies.size()) {}

  void touch(const PlacedPart& a, const PlacedPart& b) {
    if (b.type == BodyType::dynamic) heaps_.join(a.body, b.body);
  }

  // Weight arches through a heap, so all that lies above a body may bear on it.
  void weigh() {
    std::vector<std::pair<double, const PlacedPart*>> from_the_top;
    for (const PlacedPart& part : linter_.parts)
      if (is_mover(part))
        from_the_top.emplace_back(dot(part.bounds.center(), linter_.settings.gravity), &part);
    std::ranges::sort(from_the_top);
    std::vector<double> above(loads_.size());
    for (const auto& [depth, part] : from_the_top) {
      const BodyDef& body = linter_.bodies[part->body];
      const double mass =
          moments_of(part->pieces).area * body.shapes[part->index].own->density.value_or(body.density);
      masses_[part->body] += mass;
      loads_[part->body] = above[heaps_.root(part->body)] += mass;
    }
  }

  double unloaded(const PlacedPart& a, const PlacedPart& b) const {
    const double size = std::min(a.size, b.size);
    const double usual = std::max(2 * linter_.settings.slop(), 0.05 * size);
    return size > 0 ? std::min(usual, size / 4) : usual;
  }

  double loaded(const PlacedPart& a, const PlacedPart& b) const {
    const double load = std::max(loads_[a.body], loads_[b.body]);
    const auto share = [&](const PlacedPart& part) {
      return masses_[part.body] > 0 ? load / masses_[part.body] : 0;
    };
    const double omega = 2 * pi * contact_hertz(linter_.settings);
    // A push off centre turns a body too, and so finds it up to four times as yielding.
    const double sag = 4 * (share(a) + share(b)) * length(linter_.settings.gravity) / (omega * omega);
    // In a scene saved as it ran, a body that was struck may have covered a step's travel unhindered.
    const double travel =
        length(linter_.bodies[a.body].velocity - linter_.bodies[b.body].velocity) * linter_.settings.dt;
    return std::max(unloaded(a, b), std::min(sag + travel, std::min(a.size, b.size) / 3));
  }

 private:
  const Linter& linter_;
  std::vector<double> masses_;
  std::vector<double> loads_;
  DisjointSets heaps_;
};

void report_overlap(Linter& linter, const PlacedPart& part, const Overlap& deepest, std::size_t more) {
  const Separation& separation = deepest.separation;
  const Vec2 at = (separation.point_a + separation.point_b) * 0.5;
  const bool convex = part.pieces.size() == 1 && deepest.other->pieces.size() == 1;
  Problem& finding = linter.add(
      Kind::initial_overlap, part, at,
      fmt::format("{} starts {}{:.3g} deep inside {}, at {}, and will be shoved out.{}", linter.name(part),
                  convex ? "" : "at least ", -separation.gap, linter.name(*deepest.other), place_text(at),
                  more == 0 ? "" : fmt::format(" It overlaps {} more.", more)));
  finding.bodies.push_back(deepest.other->body);
  // A piece's way out may lead deeper into the rest of its shape.
  if (!convex) return;
  finding.fix = Fix{"Move it clear",
                    {[body = part.body, move = separation.normal * separation.gap](
                         std::span<BodyDef> bodies, Settings&) { bodies[body].position += move; }}};
}

class OverlapSearch {
 public:
  explicit OverlapSearch(Linter& linter)
      : linter_(linter), solids_(linter.parts, is_solid), resting_(linter) {}

  Sliced<> run() {
    const std::vector<PlacedPart>& parts = linter_.parts;
    std::vector<std::pair<const PlacedPart*, std::vector<Overlap>>> suspects;
    std::vector<bool> engulfed(linter_.bodies.size());
    for (std::size_t i = 0; i < parts.size(); ++i) {
      co_await linter_.reach(Pass::overlaps, i, parts.size());
      if (!is_mover(parts[i]) || engulfed[parts[i].body]) continue;
      if (solids_.swamped()) {
        linter_.note_swamped(parts[i], "overlaps");
        break;
      }
      std::vector<Overlap> overlaps = overlaps_of(parts[i]);
      // No load explains these, so a heap in one place is searched once and not once for each body.
      for (const auto& [other, separation] : overlaps)
        if (-separation.gap > std::min(parts[i].size, other->size) / 2) engulfed[other->body] = true;
      if (!overlaps.empty()) suspects.emplace_back(&parts[i], std::move(overlaps));
    }
    if (!suspects.empty()) resting_.weigh();
    // A heap of bodies in one place is one finding, and not one for each pair.
    std::vector<bool> mentioned(linter_.bodies.size());
    for (auto& [part, overlaps] : suspects) {
      std::erase_if(overlaps, [&, own = part](const Overlap& overlap) {
        return -overlap.separation.gap <= resting_.loaded(*own, *overlap.other);
      });
      if (overlaps.empty() || mentioned[part->body]) continue;
      const Overlap& deepest =
          *std::ranges::min_element(overlaps, {}, [](const Overlap& one) { return one.separation.gap; });
      if (linter_.settings.detect_only)
        co_return linter_.note(
            "overlap", *part,
            fmt::format("{} overlaps {}. That is no fault while the scene only detects collisions.",
                        linter_.name(*part), linter_.name(*deepest.other)));
      std::set<std::size_t> bodies;
      for (const Overlap& overlap : overlaps) bodies.insert(overlap.other->body);
      report_overlap(linter_, *part, deepest, bodies.size() - 1);
      mentioned[part->body] = true;
      for (const std::size_t body : bodies) mentioned[body] = true;
    }
  }

 private:
  std::vector<Overlap> overlaps_of(const PlacedPart& part) {
    const double slop = linter_.settings.slop();
    std::vector<Overlap> found;
    for (const Convex& piece : part.pieces) {
      if (solids_.swamped()) break;
      for (const auto& [other, other_piece, box] : solids_.near(bounds_of_piece(piece).grown(slop))) {
        if (other->body == part.body || !filters_meet(part.filter, other->filter, linter_.settings.filter))
          continue;
        solids_.charge(piece.vertices.size() + other_piece->vertices.size());
        const Separation separation = separation_of(piece.view(), {}, other_piece->view(), {});
        if (separation.gap < slop) resting_.touch(part, *other);
        if (-separation.gap > resting_.unloaded(part, *other)) found.push_back({other, separation});
      }
    }
    return found;
  }

  Linter& linter_;
  PieceFinder solids_;
  RestingDepth resting_;
};

}  // namespace

Sliced<> check_overlaps(Linter& linter) {
  if (std::ranges::none_of(linter.parts, is_mover)) co_return;
  OverlapSearch search(linter);
  co_await search.run();
}

}  // namespace sat::lint
