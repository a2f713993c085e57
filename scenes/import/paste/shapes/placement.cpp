// Moves each shape by the position, angle and scale that stand beside it, as in
// {vertices: [...], position: (5, 0), angle: 30deg}.
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/geometry/decomposition/pieces.hpp"
#include "scenes/import/paste/shapes/items.hpp"
#include "scenes/io/text.hpp"

namespace sat::paste {
namespace {

double angle_of(const Item& item, const Report& report) {
  if (!item.is_scalar()) {
    if (item.point == Vec2{} && item.problem.empty() && item.z.value_or(0) == 0) return 0;
    report.refuse(item.line,
                  excerpt(item.name.best()) + " is not one angle; give it in radians, or with deg after it");
  }
  value_of(item, 0, report);
  return radians_of(item.numbers[0], item.name.best(), item.line, report);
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
  for (const Item* part : {parts.position, parts.angle, parts.scale})
    if (part != nullptr) add_sources(body, *part);
  if (transform == Transform{}) return;
  if (body.placement != Transform{}) {
    body.shape = transformed(body.shape, std::exchange(body.placement, {}));
    body.measures.reset();
  }
  if (parts.position == nullptr && !body.from_list) {
    if (!body.measures || body.measures->anchor != Measures::Anchor::center)
      report.refuse(body.line, "the shape may turn about its corner or its centre; give it a center");
    transform.position = std::exchange(body.measures->at, {});
    body.shape = body.measures->shape();
  } else if (parts.position != nullptr &&
             (!parts.position->name.label.empty() || parts.position->bracketed)) {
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

// `mouse_pos` beside `outline` is a point of its own, but `pos`, `ship_pos` beside `ship_points`, and
// `body.position` place the shape.
bool may_place(const Item& item, const std::set<std::string>& words_of_shapes) {
  const std::string& name = item.name.best();
  const std::vector<std::string> words = words_in(name);
  if (mentions(name, " mouse cursor camera ")) return false;
  if (std::ranges::any_of(words, [&](const std::string& word) { return words_of_shapes.contains(word); }))
    return true;
  return std::ranges::all_of(words_in(name.substr(owner_of(name).size())), [](const std::string& word) {
    return word.size() == 1 || role_of(word) != Role::none ||
           is_among(word, " set body shape poly polygon world local global object obj deg degrees radians ");
  });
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
  std::set<std::string> words_of_shapes;
  for (const Body& body : contents.bodies)
    for (std::string& word : words_in(body.name)) words_of_shapes.insert(std::move(word));
  for (const Item& item : contents.items) {
    if (!item.is_point() && !item.is_scalar()) continue;
    const Role role = item.role();
    if (role == Role::none || (contents.statements && !may_place(item, words_of_shapes))) continue;
    if (item.is_point() && (role == Role::position || last_word(item.name.label) == "offset"))
      positions.push_back(&item);
    if (role == Role::angle && !mentions(item.name.best(), " prev previous fixed ")) angles.push_back(&item);
    if (role == Role::scale && !mentions(item.name.best(), " time gravity ")) scales.push_back(&item);
  }
  return {positions, angles, scales};
}

// Parts that move nothing need belong to no shape.
void drop_idle_parts(PlacementParts& parts, const Contents& contents) {
  auto& [positions, angles, scales] = parts;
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
}

}  // namespace

void place_bodies(Contents& contents) {
  std::vector<Body>& bodies = contents.bodies;
  if (bodies.empty()) return;
  PlacementParts found = placement_parts(contents);
  const std::vector<const Item*> positions = found.positions;
  drop_idle_parts(found, contents);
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
  if (listed == 0 && contents.statements) return;
  for (const Item* position : positions) {
    for (const Origin origin : position->origins) contents.report.ledger.excuse(origin);
    contents.items[static_cast<std::size_t>(position - contents.items.data())].kind = ItemKind::used;
  }
}

}  // namespace sat::paste
