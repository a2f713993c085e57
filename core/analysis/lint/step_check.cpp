// Where one face of the surface gives way to the next: steps, seams, and solids that share only a corner.
#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/lint/surface_checks.hpp"

namespace sat::lint {
namespace {

// Enough for a slope of 45 degrees to meet a floor.
constexpr double widest_bend = 50 * pi / 180;
// With more than this many, meeting at corners is how the level is drawn.
constexpr std::size_t most_stray_corners = 4;

// Shorter faces are the detail of a curve, and no stretch of floor or wall.
bool is_tread(const Face& face, double limit) {
  return length(face.edge.b - face.edge.a) >= 4 * limit && face.span() >= limit;
}

bool runs_on(const Face* from, const Face* to, double limit) {
  return from && to && is_tread(*from, limit) && is_tread(*to, limit) &&
         turn_between(*from, *to) < widest_bend;
}

// How high the outline jogs between two faces. A bevel, which turns one way twice, gives 0.
double step_between(const Face& from, const Face& to, double limit) {
  const Vec2 riser = to.start - from.end;
  const double off_from = dot(riser, from.normal);
  const double off_to = dot(riser, to.normal);
  if (off_from * off_to <= 0 || std::abs(dot(riser, from.along())) >= limit) return 0;
  const auto [least, most] = std::minmax({std::abs(off_from), std::abs(off_to)});
  return least < most / 2 ? 0 : most;
}

// A solid's corner of 50 degrees or more, with an open wedge between it and the next solid.
bool ends_in_a_pinch(const Face& face) {
  if (!face.also_next || face.part == face.next->part) return false;
  const auto is_block = [](const Face* side) { return side->part->thickness > 0 && !side->part->one_way; };
  const auto is_corner = [](double turn) { return turn > widest_bend && turn < pi - widest_bend; };
  return is_block(&face) && is_block(face.next) && is_block(face.also_next) &&
         is_corner(-turn_between(face, *face.next)) && is_corner(turn_between(face, *face.also_next));
}

void report_corners(Linter& linter, std::span<const Face* const> pinches) {
  std::unordered_map<const PlacedPart*, int> counts;
  for (const Face* face : pinches)
    for (const PlacedPart* part : {face->part, face->next->part}) ++counts[part];
  std::vector<const Face*> strays;
  std::ranges::copy_if(pinches, std::back_inserter(strays), [&](const Face* face) {
    return counts[face->part] == 1 && counts[face->next->part] == 1;
  });
  const auto words = [&](const Face& face) {
    return fmt::format(
        "{} and {} meet only at a corner, at {}. Rays and small bodies slip through, and a character can "
        "wedge there.",
        linter.name(*face.part), linter.name(*face.next->part), place_text(face.end));
  };
  if (pinches.size() > most_stray_corners || strays.empty()) {
    linter.note("corners", *pinches[0]->part,
                words(*pinches[0]) + likewise(pinches.size() - 1, "corner", "corners") +
                    " So many, or in a row, they look meant.");
    linter.report.notes.back().at = pinches[0]->end;
    return;
  }
  Problem& finding = linter.add(Kind::corner_contact, *strays[0]->part, strays[0]->end, words(*strays[0]));
  if (const std::size_t other = strays[0]->next->part->body; other != finding.bodies[0])
    finding.bodies.push_back(other);
  finding.region = Aabb{finding.at, finding.at}.grown(std::min(strays[0]->span(), strays[0]->next->span()));
  for (const Face* face : std::span(strays).subspan(1))
    finding.places.push_back({face->part->body, face->end});
}

}  // namespace

void check_steps(const Linter& linter, Surface& surface, Flaws& flaws) {
  for (const Face& from : surface.faces()) {
    const double reach = linter.hairline.step(*from.part);
    if (!is_tread(from, reach) || runs_on(&from, from.next, reach) || !surface.can_search(*from.part))
      continue;
    for (const Face* to : surface.faces_near(Aabb{from.end, from.end}.grown(1.5 * reach), *from.part)) {
      const double limit = std::min(reach, linter.hairline.step(*to->part));
      if (dot(from.normal, to->normal) < std::cos(widest_bend) || !is_tread(*to, limit)) continue;
      const double height = step_between(from, *to, limit);
      if (height >= limit || height < least_ledge(linter, *from.part) || runs_on(to->previous, to, limit))
        continue;
      const Vec2 at = (from.end + to->start) * 0.5;
      const Vec2 normal = unit_or(from.normal + to->normal, from.normal);
      if (!surface.has_room(at + normal * (2 * limit), limit, *from.part)) continue;
      Flaw flaw{Kind::step, &from, to, at, height};
      flaw.underfoot = surface.is_floor(normal);
      flaws.add(flaw);
    }
  }
}

void check_joints(Linter& linter, const Surface& surface) {
  Tally seams;
  std::vector<const Face*> pinches;
  for (const Face& face : surface.faces()) {
    if (!face.next) continue;
    if (face.next->part != face.part && std::abs(turn_between(face, *face.next)) < 1e-3)
      seams.add(*face.part);
    // The face that ends on the far side of the pinch sees it too.
    if (!ends_in_a_pinch(face)) continue;
    const Face* opposite = face.also_next->previous;
    if (opposite > &face && ends_in_a_pinch(*opposite)) pinches.push_back(&face);
  }
  if (!pinches.empty()) report_corners(linter, pinches);
  if (seams.first)
    linter.note("seam", *seams.first,
                fmt::format("{} lies flush against another static shape. In an engine that does not ignore "
                            "buried edges, a body may snag on that seam.{}",
                            linter.name(*seams.first), likewise(seams.count - 1, "seam", "seams")));
}

}  // namespace sat::lint
