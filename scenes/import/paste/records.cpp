// Shapes that are given by their measures, and the placing of shapes.
#include <fmt/core.h>

#include <algorithm>

#include "core/geometry/decomposition/pieces.hpp"
#include "scenes/import/paste/items.hpp"
#include "scenes/io/text.hpp"

namespace sat::paste {
namespace {

Vec2 point_of(const Item& item, const Report& report) {
  if (!item.problem.empty()) report.refuse(item.line, item.problem);
  return item.point;
}

double checked_radius(double radius, std::size_t line, const Report& report) {
  if (radius < 0) report.refuse(line, fmt::format("a radius must not be negative, but is {}", radius));
  return radius;
}

Polygon between_corners(Vec2 a, Vec2 b) { return {{a, {b.x, a.y}, b, {a.x, b.y}}, {}}; }

void add_figure(Shape shape, const Item& at, Contents& contents, std::optional<Vec2> center = std::nullopt) {
  Body body{std::move(shape), {}, "", at.order, at.line};
  body.center = center;
  contents.bodies.push_back(std::move(body));
}

// Libraries disagree about a rectangle's four numbers, so the callee's name decides.
std::optional<Body> rectangle_of(const Name& name, std::span<const double> values, const Item& first,
                                 Contents& contents) {
  const std::string& callee = name.best();
  const Vec2 a{values[0], values[1]};
  if (values.size() == 2)
    return mentions(callee, " as make ") ? std::optional(Body{make_box(a.x, a.y)}) : std::nullopt;
  const Vec2 b{values[2], values[3]};
  if (mentions(callee, " ltrb aabb corners minmax min ")) return Body{between_corners(a, b)};
  if (mentions(callee, " bodies center centre ")) return Body{make_box(b.x / 2, b.y / 2, a)};
  const bool corner_then_size = first.bracketed && contents.items.size() == 2 && !contents.items[1].bracketed;
  if (contents.figure == Figure::box && !corner_then_size) return std::nullopt;
  contents.report.note(first.line,
                       fmt::format("the numbers of {} are read as x, y, width and height", excerpt(callee)));
  return Body{between_corners(a, a + b)};
}

Role measure_role(const Item& item) {
  const Role role = item.role();
  if (item.is_scalar()) return role == Role::radius || role == Role::diameter ? role : Role::none;
  if (!item.is_point()) return Role::none;
  if (item.name.label == "S") return Role::size;  // as Godot prints a Rect2
  return role == Role::size || role == Role::half_size || role == Role::high_corner ? role : Role::none;
}

// Finds the point that a radius or a size belongs to.
class Anchors {
 public:
  explicit Anchors(Contents& contents) : items_(contents.items), record_(!contents.statements) {}

  Item* nearest(std::size_t measure) const {
    constexpr std::size_t reach = 12;
    Item* best = nullptr;
    std::size_t best_cost = SIZE_MAX;
    for (std::size_t i = measure - std::min(measure, reach); i < std::min(items_.size(), measure + reach);
         ++i) {
      Item& item = items_[i];
      if (!item.is_point() || !can_anchor(i, measure)) continue;
      const bool same_line = item.last_line == items_[measure].line || item.line == items_[measure].last_line;
      const std::size_t cost = (same_line ? 0 : 200) +
                               (item.role() == Role::none && !item.name.label.empty() ? 100 : 0) +
                               (i < measure ? measure - i : reach + i - measure);
      if (cost < best_cost) {
        best = &item;
        best_cost = cost;
      }
    }
    return best;
  }

 private:
  bool can_anchor(std::size_t i, std::size_t measure) const {
    const Item& item = items_[i];
    const Role role = item.role();
    if (items_[measure].role() == Role::high_corner) return role == Role::low_corner;
    if (role == Role::center || role == Role::position || role == Role::low_corner) return true;
    if (role != Role::none || measure_role(item) != Role::none || item.name.label == "r") return false;
    if (!record_ &&
        std::max(item.line, items_[measure].line) > std::min(item.last_line, items_[measure].last_line) + 3)
      return false;
    // The last vertex of a list is not a centre.
    const auto alike = [&](std::size_t other) {
      return other < items_.size() && items_[other].is_point() && items_[other].role() == Role::none &&
             measure_role(items_[other]) == Role::none && items_[other].name.label != "r";
    };
    const bool own_line = !record_ && item.line == items_[measure].line;
    const auto rival = [&](std::size_t other) {
      return alike(other) && (!own_line || items_[other].line == item.line);
    };
    return !rival(i - 1) && !rival(i + 1);
  }

  std::vector<Item>& items_;
  bool record_;
};

bool read_capsule(Item& radius, Contents& contents) {
  std::vector<Item*> ends;
  const std::size_t at = static_cast<std::size_t>(&radius - contents.items.data());
  for (std::size_t i = at - std::min<std::size_t>(at, 3); i < std::min(contents.items.size(), at + 4); ++i) {
    Item& item = contents.items[i];
    if (item.is_point() && (!contents.statements || item.line == radius.line)) ends.push_back(&item);
  }
  if (ends.size() != 2) return false;
  const bool named = contents.figure == Figure::capsule || mentions(ends[0]->name.heading, " capsule ") ||
                     (!contents.statements && ends[0]->role() == ends[1]->role());
  if (!named) return false;
  const double size = checked_radius(value_of(radius, 0, contents.report), radius.line, contents.report);
  add_figure(Capsule{point_of(*ends[0], contents.report), point_of(*ends[1], contents.report), size},
             *ends[0], contents);
  ends[0]->kind = ends[1]->kind = radius.kind = ItemKind::used;
  return true;
}

void read_measure(Item& measure, Item* anchor, Contents& contents) {
  const Role role = measure_role(measure);
  const Vec2 at = anchor != nullptr ? point_of(*anchor, contents.report) : Vec2{};
  const Item& first = anchor != nullptr && anchor->order < measure.order ? *anchor : measure;
  if (measure.is_scalar()) {
    const double size = checked_radius(value_of(measure, 0, contents.report), measure.line, contents.report);
    add_figure(Circle{at, role == Role::radius ? size : size / 2}, first, contents, at);
  } else if (const Vec2 size = point_of(measure, contents.report); role == Role::high_corner) {
    add_figure(between_corners(at, size), first, contents);
  } else if (role == Role::half_size || (anchor != nullptr && anchor->role() == Role::center)) {
    const Vec2 half = role == Role::half_size ? size : size / 2.0;
    add_figure(make_box(half.x, half.y, at), first, contents, at);
  } else {
    if (anchor != nullptr && anchor->role() == Role::position)
      contents.report.note(measure.line,
                           "a rectangle's position is read as its corner; call it center if it is not");
    add_figure(between_corners(at, at + size), first, contents);
  }
  measure.kind = ItemKind::used;
  if (anchor != nullptr) anchor->kind = ItemKind::used;
}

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

// Some engines print vertices in the body's frame, and some in the world's.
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
  if (parts.position == nullptr && !body.listed) {
    if (!body.center)
      report.refuse(body.line, "the rectangle may turn about its corner or its centre; give it a center");
    body.shape = transformed(body.shape, {-*body.center});
    transform.position = *body.center;
  } else if (parts.position != nullptr && !parts.position->name.label.empty()) {
    const bool in_world = body.listed && is_in_world(body, transform.position);
    report.note(
        parts.position->line,
        in_world ? "the vertices lie around the position, so they are read as world coordinates and not moved"
                 : "the shape is read as relative to the position beside it");
    if (in_world) return;
  } else if (parts.position == nullptr) {
    report.note(body.line, "the angle or scale beside this list is applied to it, about the origin");
  }
  body.placement = transform;
  body.listed = true;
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

bool read_arguments(const Name& name, Contents& contents) {
  if (contents.items.empty() || contents.items.size() > 5 || !contents.bodies.empty()) return false;
  std::vector<double> values;
  for (const Item& item : contents.items) {
    const bool labelled = !item.name.label.empty() &&
                          (item.role() != Role::none || axis_of(item.name.label).axis != Axis::none);
    if (labelled || !item.problem.empty() || !problem_in(item.numbers).empty() ||
        item.kind == ItemKind::unknown)
      return false;
    if (item.is_point()) values.insert(values.end(), {item.point.x, item.point.y});
    if (item.kind != ItemKind::numbers || (item.is_scalar() && !item.name.label.empty())) continue;
    for (const Number& number : item.numbers) values.push_back(number.value);
  }
  const Item& first = contents.items[0];
  const auto radius = [&] { return checked_radius(values.back(), first.line, contents.report); };
  const Figure figure = contents.figure;
  std::optional<Body> body;
  if (figure == Figure::circle && values.size() == 3) body = Body{Circle{{values[0], values[1]}, radius()}};
  if (figure == Figure::capsule && values.size() == 5)
    body = Body{Capsule{{values[0], values[1]}, {values[2], values[3]}, radius()}};
  if (figure == Figure::segment && values.size() == 4)
    body = Body{Segment{{values[0], values[1]}, {values[2], values[3]}}};
  if (figure == Figure::chain && values.size() == 4)
    body = Body{Chain{{{values[0], values[1]}, {values[2], values[3]}}}};
  if ((figure == Figure::rectangle || figure == Figure::box) && (values.size() == 4 || values.size() == 2))
    body = rectangle_of(name, values, first, contents);
  if (!body) return false;
  body->order = first.order;
  body->line = first.line;
  contents.bodies.push_back(std::move(*body));
  contents.items.clear();
  return true;
}

void read_records(Contents& contents) {
  // Beside a list of vertices, a radius or a size describes that list.
  const bool describes_list = !contents.statements && !contents.bodies.empty();
  const bool coloured = std::any_of(contents.items.begin(), contents.items.end(),
                                    [](const Item& item) { return lower_case(item.name.label) == "g"; });
  const Anchors anchors(contents);
  for (std::size_t i = 0; i < contents.items.size(); ++i) {
    Item& item = contents.items[i];
    const Role role = measure_role(item);
    if (role == Role::none || (coloured && lower_case(item.name.label) == "r")) continue;
    if (!describes_list && item.is_scalar() && read_capsule(item, contents)) continue;
    Item* anchor = describes_list ? nullptr : anchors.nearest(i);
    const Figure figure = contents.statements ? figure_of(item.name.heading) : contents.figure;
    const bool named =
        item.is_scalar() ? figure == Figure::circle : figure == Figure::rectangle || figure == Figure::box;
    if (anchor != nullptr || (named && !describes_list && role != Role::high_corner)) {
      read_measure(item, anchor, contents);
      // A record may give one rectangle both by its size and by its edges.
      const std::vector<Body>& bodies = contents.bodies;
      if (!contents.statements && bodies.size() == 2 && bodies[0].shape == bodies[1].shape)
        contents.bodies.pop_back();
    } else if (item.is_scalar() && item.numbers[0].value != 0 && (contents.statements || describes_list)) {
      contents.report.leave_out(item.line,
                                excerpt(item.name.best()) + " has no centre to make a circle with");
    }
  }
  contents.drop_used();
}

void place_bodies(Contents& contents) {
  const PlacementParts found = placement_parts(contents);
  std::vector<Body>& bodies = contents.bodies;
  std::stable_sort(bodies.begin(), bodies.end(),
                   [](const Body& a, const Body& b) { return a.order < b.order; });
  // Circles and rectangles have taken their own positions.
  const auto listed = static_cast<std::size_t>(
      std::count_if(bodies.begin(), bodies.end(), [](const Body& body) { return body.listed; }));
  const auto part_for = [&](const std::vector<const Item*>& parts, std::size_t body,
                            std::size_t nth_listed) -> const Item* {
    if (parts.empty()) return nullptr;
    if (parts.size() == 1 && !contents.statements) return parts[0];
    if (parts.size() == listed) return bodies[body].listed ? parts[nth_listed] : nullptr;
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
    if (bodies[i].listed) ++nth;
    place(bodies[i], parts, contents.report);
  }
}

}  // namespace sat::paste
