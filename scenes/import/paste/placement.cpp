// Moves each shape by the position, angle and scale that stand beside it, as in
// {vertices: [...], position: (5, 0), angle: 30deg}.
#include <fmt/core.h>

#include <algorithm>

#include "core/geometry/decomposition/pieces.hpp"
#include "scenes/import/paste/items.hpp"
#include "scenes/io/text.hpp"

namespace sat::paste {
namespace {

double angle_of(const Item& item, const Report& report) {
  if (!item.is_scalar()) {
    if (item.point == Vec2{} && item.problem.empty() && item.z.value_or(0) == 0) return 0;
    report.refuse(item.line,
                  excerpt(item.name.best()) + " is not one angle; give it in radians, or with deg after it");
  }
  const double value = value_of(item, 0, report);
  const std::string_view text = item.numbers[0].text;
  if (text.ends_with("deg") || mentions(item.name.best(), " deg degrees ")) return value * pi / 180;
  if (std::abs(value) > 2 * pi && !text.ends_with("rad") && !mentions(item.name.best(), " rad radians "))
    report.refuse(item.line,
                  fmt::format("the angle {0} may be degrees or radians; write {0}deg or {0}rad", value));
  return value;
}

// Some engines print vertices in the body's frame, and some in the world's. They are the world's if they lie
// around the position, and either not around the origin or centred on the position to three digits.
bool is_in_world(const Body& body, Vec2 position) {
  if (mentions(body.name, " world global transformed ")) return true;
  const Aabb bounds = bounds_of(body.shape);
  if (mentions(body.name, " local ") || position == Vec2{} || !bounds.contains(position)) return false;
  return !bounds.contains(Vec2{}) ||
         length(moments_of_shape(body.shape).centroid - position) < 1e-3 * length(position);
}

struct Placement {
  const Item* position = nullptr;
  const Item* angle = nullptr;
  const Item* scale = nullptr;
};

void place(Body& body, const Placement& parts, Report& report) {
  Transform transform;
  if (parts.position != nullptr) transform.position = point_of(*parts.position, report);
  if (parts.angle != nullptr) transform.angle = angle_of(*parts.angle, report);
  if (parts.scale != nullptr)
    transform.scale =
        parts.scale->is_scalar() ? Vec2{value_of(*parts.scale, 0, report)} : point_of(*parts.scale, report);
  if (transform == Transform{}) return;
  if (body.placement != Transform{}) body.shape = transformed(body.shape, body.placement);
  body.placement = {};
  if (parts.position == nullptr && !body.from_list) {
    if (!body.center)
      report.refuse(body.line, "the rectangle may turn about its corner or its centre; give it a center");
    body.shape = transformed(body.shape, {-*body.center});
    transform.position = *body.center;
  } else if (parts.position != nullptr && !parts.position->name.label.empty()) {
    const bool in_world = body.from_list && is_in_world(body, transform.position);
    report.note(
        parts.position->line,
        in_world ? "the vertices lie around the position, so they are read as world coordinates and not moved"
                 : "the shape is read as relative to the position beside it");
    if (in_world) return;
  } else if (parts.position == nullptr) {
    report.note(body.line, "the angle or scale beside this list is applied to it, about the origin");
  }
  body.placement = transform;
  body.from_list = true;
}

struct PlacementParts {
  std::vector<const Item*> positions;
  std::vector<const Item*> angles;
  std::vector<const Item*> scales;
};

PlacementParts placement_parts(const Contents& contents) {
  std::vector<const Item*> positions;
  std::vector<const Item*> angles;
  std::vector<const Item*> scales;
  for (const Item& item : contents.items) {
    if (!item.is_point() && !item.is_scalar()) continue;
    const Role role = item.role();
    if (item.is_point() && (role == Role::position || last_word(item.name.label) == "offset"))
      positions.push_back(&item);
    if (role == Role::angle && !mentions(item.name.best(), " prev previous fixed ")) angles.push_back(&item);
    if (role == Role::scale && !mentions(item.name.best(), " time gravity ")) scales.push_back(&item);
  }
  // Of a position and an offset in one record, the offset is usually zero.
  if (!contents.statements && positions.size() > 1)
    std::erase_if(positions, [](const Item* item) {
      return item->point == Vec2{} || mentions(item->name.label, " prev previous ");
    });
  if (std::all_of(positions.begin(), positions.end(),
                  [](const Item* item) { return item->point == Vec2{} && item->problem.empty(); }))
    positions.clear();
  if (std::all_of(angles.begin(), angles.end(),
                  [](const Item* item) { return item->is_scalar() && item->numbers[0].value == 0; }))
    angles.clear();
  return {positions, angles, scales};
}

}  // namespace

void place_bodies(Contents& contents) {
  const PlacementParts found = placement_parts(contents);
  std::vector<Body>& bodies = contents.bodies;
  std::stable_sort(bodies.begin(), bodies.end(),
                   [](const Body& a, const Body& b) { return a.order < b.order; });
  // Circles and rectangles have taken their own positions.
  const auto listed = static_cast<std::size_t>(
      std::count_if(bodies.begin(), bodies.end(), [](const Body& body) { return body.from_list; }));
  const auto part_for = [&](const std::vector<const Item*>& parts, std::size_t body,
                            std::size_t nth_listed) -> const Item* {
    if (parts.empty()) return nullptr;
    if (parts.size() == 1 && !contents.statements) return parts[0];
    if (parts.size() == listed) return bodies[body].from_list ? parts[nth_listed] : nullptr;
    if (parts.size() == bodies.size() && (&parts != &found.positions || listed > 0)) return parts[body];
    if (&parts == &found.positions && listed == 0) return nullptr;
    contents.report.refuse(
        parts[0]->line,
        fmt::format("it is not clear which shape {} belongs to; give each shape its own, or none",
                    excerpt(parts[0]->name.best())));
  };
  for (std::size_t i = 0, nth = 0; i < bodies.size(); ++i) {
    const Placement parts{part_for(found.positions, i, nth), part_for(found.angles, i, nth),
                          part_for(found.scales, i, nth)};
    if (bodies[i].from_list) ++nth;
    place(bodies[i], parts, contents.report);
  }
}

}  // namespace sat::paste
