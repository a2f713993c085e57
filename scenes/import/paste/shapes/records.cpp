// Shapes that are given by their measures: as arguments, Circle(1, 2, 3), or as labelled parts,
// {center: (1, 2), radius: 3}.
#include <fmt/format.h>

#include <algorithm>

#include "scenes/import/paste/shapes/items.hpp"
#include "scenes/io/text.hpp"

namespace sat::paste {
namespace {

using Anchor = Measures::Anchor;
using Extent = Measures::Extent;

void add_shape(Body body, const Item& first, Contents& contents) {
  body.order = first.order;
  body.line = first.line;
  contents.bodies.push_back(std::move(body));
}

// Libraries disagree about a rectangle's four numbers, so the callee's name decides.
std::optional<Body> rectangle_of(const Name& name, std::span<const double> values, const Item& first,
                                 Contents& contents) {
  const std::string& callee = name.best();
  const Vec2 a{values[0], values[1]};
  const Vec2 b{values[2], values[3]};
  if (mentions(callee + ' ' + name.callee + ' ' + name.heading, " ltrb aabb corners minmax min "))
    return measured_body({a, b, Anchor::corner, Extent::far_corner});
  if (mentions(callee, " center centre ")) return measured_body({a, b, Anchor::center});
  const bool corner_then_size = first.bracketed && contents.items.size() == 2 && !contents.items[1].bracketed;
  if (contents.hint == ShapeHint::box && !corner_then_size) return std::nullopt;
  contents.report.note(first.line, fmt::format("the numbers of {} are read as x, y, width and height",
                                               excerpt(name.callee.empty() ? callee : name.callee)));
  return measured_body({a, b});
}

Role measure_role(const Item& item) {
  const Role role = item.role();
  if (item.is_scalar()) return role == Role::radius || role == Role::diameter ? role : Role::none;
  if (!item.is_point()) return Role::none;
  if (role == Role::size && is_aside(item.name.best())) return Role::none;
  if (item.name.label == "S") return Role::size;  // as Godot prints a Rect2
  return role == Role::size || role == Role::half_size || role == Role::high_corner ? role : Role::none;
}

// Finds the point that a radius or a size belongs to.
class Anchors {
 public:
  explicit Anchors(Contents& contents) : items_(contents.items), record_(!contents.statements) {}

  // Prefers a member of the measure's own object; then a point on its own line; then one not labelled as
  // something else; then one before the measure; then the nearest. Each cost outweighs all those after it.
  Item* nearest(std::size_t measure) const {
    constexpr std::size_t reach = 12;  // in items: about as many fields as an engine prints for one shape
    constexpr std::size_t other_owner_cost = 400;
    constexpr std::size_t other_line_cost = 200;
    constexpr std::size_t other_label_cost = 100;
    Item* best = nullptr;
    std::size_t best_cost = SIZE_MAX;
    for (std::size_t i = measure - std::min(measure, reach); i < std::min(items_.size(), measure + reach);
         ++i) {
      Item& item = items_[i];
      if (!item.is_point() || !can_anchor(i, measure)) continue;
      const bool same_line = item.last_line == items_[measure].line || item.line == items_[measure].last_line;
      const std::size_t cost =
          (owner_of(item.name.label) == owner_of(items_[measure].name.label) ? 0 : other_owner_cost) +
          (same_line ? 0 : other_line_cost) +
          (item.role() == Role::none && !item.name.label.empty() ? other_label_cost : 0) +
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
    if (role != Role::none || item.opaque || measure_role(item) != Role::none || item.name.label == "r")
      return false;
    // In loose text, a point with no role must be within the few lines that one shape's dump takes.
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

// A radius with exactly two points within three items of it.
bool read_capsule(Item& radius, Contents& contents) {
  std::vector<Item*> ends;
  const std::size_t at = static_cast<std::size_t>(&radius - contents.items.data());
  for (std::size_t i = at - std::min<std::size_t>(at, 3); i < std::min(contents.items.size(), at + 4); ++i) {
    Item& item = contents.items[i];
    if (item.is_point() && (!contents.statements || item.line == radius.line)) ends.push_back(&item);
  }
  if (ends.size() != 2) return false;
  const bool named = contents.hint == ShapeHint::capsule || mentions(ends[0]->name.heading, " capsule ") ||
                     (!contents.statements && ends[0]->role() == ends[1]->role());
  if (!named) return false;
  const double size = checked_radius(value_of(radius, 0, contents.report), radius.line, contents.report);
  Body body{Capsule{point_of(*ends[0], contents.report), point_of(*ends[1], contents.report), size}};
  for (Item* part : {ends[0], ends[1], &radius}) take_into(body, *part);
  add_shape(std::move(body), *ends[0], contents);
  return true;
}

void read_measure(Item& measure, Item* anchor, Contents& contents) {
  const Role role = measure_role(measure);
  Measures measures{anchor != nullptr ? point_of(*anchor, contents.report) : Vec2{}};
  measures.round = measure.is_scalar();
  measures.size =
      measures.round
          ? Vec2{checked_radius(value_of(measure, 0, contents.report), measure.line, contents.report)}
          : point_of(measure, contents.report);
  if (role == Role::radius || role == Role::half_size) measures.extent = Extent::half;
  if (role == Role::high_corner) measures.extent = Extent::far_corner;
  if (measures.round || role == Role::half_size || (anchor != nullptr && anchor->role() == Role::center))
    measures.anchor = Anchor::center;
  if (measures.anchor == Anchor::corner && role == Role::size && anchor != nullptr &&
      (anchor->role() == Role::position || !anchor->name.callee.empty()))
    contents.report.note(measure.line,
                         "a rectangle's position is read as its corner; call it center if it is not");
  Body body = measured_body(measures);
  body.name = owner_of(measure.name.label);
  take_into(body, measure);
  if (anchor != nullptr) take_into(body, *anchor);
  add_shape(std::move(body), anchor != nullptr && anchor->order < measure.order ? *anchor : measure,
            contents);
}

}  // namespace

bool read_arguments(const Name& name, Contents& contents) {
  if (contents.hint == ShapeHint::none || contents.items.empty() || contents.items.size() > 5 ||
      !contents.bodies.empty())
    return false;
  std::vector<double> values;
  Body accounts;
  for (const Item& item : contents.items) {
    const bool labelled = !item.name.label.empty() &&
                          (item.role() != Role::none || axis_of(item.name.label).axis != Axis::none);
    if (labelled || !item.problem.empty() || !problem_in(item.numbers).empty() ||
        item.kind == ItemKind::unknown)
      return false;
    if (item.is_point()) values.insert(values.end(), {item.point.x, item.point.y});
    if (item.is_scalar() && !item.name.label.empty()) continue;
    add_sources(accounts, item);
    if (item.kind != ItemKind::numbers) continue;
    for (const Number& number : item.numbers) values.push_back(number.value);
  }
  const Item& first = contents.items[0];
  const auto radius = [&] { return checked_radius(values.back(), first.line, contents.report); };
  const ShapeHint hint = contents.hint;
  std::optional<Body> body;
  if (hint == ShapeHint::circle && values.size() == 3)
    body = measured_body({{values[0], values[1]}, Vec2{radius()}, Anchor::center, Extent::half, true});
  if (hint == ShapeHint::capsule && values.size() == 5)
    body = Body{Capsule{{values[0], values[1]}, {values[2], values[3]}, radius()}};
  if ((hint == ShapeHint::segment || hint == ShapeHint::chain) && values.size() == 4)
    body = Body{Segment{{values[0], values[1]}, {values[2], values[3]}}};
  if ((hint == ShapeHint::rectangle || hint == ShapeHint::box) && values.size() == 4)
    body = rectangle_of(name, values, first, contents);
  if (!body) return false;
  body->sources = std::move(accounts.sources);
  if (!name.label.empty()) body->name = name_for_shape(name);
  add_shape(std::move(*body), first, contents);
  contents.items.clear();
  return true;
}

void read_records(Contents& contents) {
  // Beside a list of vertices, a radius or a size describes that list.
  const bool describes_list = !contents.statements && !contents.bodies.empty();
  // Beside a g, an r is red and not a radius.
  const bool coloured = std::any_of(contents.items.begin(), contents.items.end(),
                                    [](const Item& item) { return lower_case(item.name.label) == "g"; });
  const Anchors anchors(contents);
  for (std::size_t i = 0; i < contents.items.size(); ++i) {
    Item& item = contents.items[i];
    const Role role = measure_role(item);
    if (role == Role::none || (coloured && lower_case(item.name.label) == "r")) continue;
    if (!describes_list && item.is_scalar() && read_capsule(item, contents)) continue;
    Item* anchor = describes_list ? nullptr : anchors.nearest(i);
    const ShapeHint hint = contents.statements ? shape_hint_of(item.name.heading) : contents.hint;
    const bool named =
        item.is_scalar() ? hint == ShapeHint::circle : hint == ShapeHint::rectangle || hint == ShapeHint::box;
    if (anchor != nullptr || (named && !describes_list && role != Role::high_corner)) {
      read_measure(item, anchor, contents);
      // A record may give one rectangle both by its size and by its edges.
      std::vector<Body>& bodies = contents.bodies;
      if (!contents.statements && bodies.size() == 2 && bodies[0].shape == bodies[1].shape)
        bodies[1].echo = true;
    } else if (item.is_scalar() && item.numbers[0].value != 0 && (contents.statements || describes_list)) {
      contents.report.leave_out(item.line,
                                excerpt(item.name.best()) + " has no centre to make a circle with");
    }
  }
  contents.drop_used();
}

}  // namespace sat::paste
