// Points that are in no list: the two ends of a segment, a ray's start and direction, two opposite corners,
// and lone points.
#include <fmt/format.h>

#include <map>

#include "scenes/import/paste/shapes/items.hpp"
#include "scenes/io/text.hpp"

namespace sat::paste {
namespace {

using End = EndName::End;

// "lineStart" and "start_pos" give "line" and "".
std::string name_of_line(const EndName& end, const Item& start) {
  if (end.stem.empty() || role_of(end.stem) != Role::none) return start.name.heading;
  const std::size_t first = end.stem.find_first_not_of("_.");
  return first == std::string::npos ? ""
                                    : end.stem.substr(first, end.stem.find_last_not_of("_.") + 1 - first);
}

// The length beside a ray's direction, as in {origin, direction, maxDistance}.
Item* length_after(Item& direction, Contents& contents) {
  Item* next = &direction + 1;
  const bool is_length = next != contents.items.data() + contents.items.size() && next->is_scalar() &&
                         mentions(next->name.label, " length distance dist ");
  return is_length ? next : nullptr;
}

void add_line(Item& start, Item& other, const EndName& end, Contents& contents) {
  const Vec2 from = point_of(start, contents.report);
  const Vec2 second = point_of(other, contents.report);
  const Item& first = start.order < other.order ? start : other;
  Body body{Segment{from, second}, {}, name_of_line(end, first), first.order, first.line};
  if (declares(body.name) || is_point_type(body.name)) body.name.clear();
  if (end.end == End::direction) {
    if (second == Vec2{}) contents.report.refuse(other.line, "a ray's direction must not be zero");
    Item* reach = length_after(other, contents);
    body.shape = Segment{from, from};
    if (reach == nullptr) {
      body.endless = second;
    } else {
      body.shape = Segment{from, from + second * (value_of(*reach, 0, contents.report) / length(second))};
      take_into(body, *reach);
    }
  }
  if (end.end == End::direction || contents.hint == ShapeHint::ray || mentions(first.name.heading, " ray "))
    body.name = ray_name(body.name);
  take_into(body, start);
  take_into(body, other);
  contents.bodies.push_back(std::move(body));
}

// Whether a pair of numbers that is in no list is a point. "took 12 15" and set_mode(800, 600) are not.
bool is_lone_point(const Item& item, const Ledger& ledger) {
  const Role role = item.role();
  const Ledger::Entry& x = ledger[item.origins[0]];
  if (!x.literal && x.from[0] == 0) return false;  // Vector2.ZERO and Vec2() only start a variable off
  if (!item.is_point() || !item.problem.empty() || item.opaque || item.sets || item.z.value_or(0) != 0)
    return false;
  if (role != Role::none && role != Role::position && role != Role::center) return false;
  if (item.numbers.size() == 3 && !is_point_type(item.name.callee)) return false;  // a colour, perhaps
  return item.bracketed || !item.name.label.empty() || item.name.heading.empty() ||
         mentions(item.name.heading, " point at position pos ");
}

void note_doubts(const Item& point, Contents& contents) {
  const Name& name = point.name;
  const std::string_view own = std::string_view(name.label).substr(name.label.rfind('.') + 1);
  const bool untyped = point.numbers.size() == 2 && name.callee.empty() && !is_point_type(name.heading);
  if ((contents.hint != ShapeHint::none && contents.hint != ShapeHint::polygon) ||
      mentions(name.heading + ' ' + name.label,
               " rect rectangle box aabb square circle ball capsule segment line ray ")) {
    contents.report.note(point.line, "a shape is named here, but only a point of it was understood");
  } else if (is_among(own, " position pos translation offset ") && !contents.bodies.empty()) {
    contents.report.note(point.line, excerpt(name.label) + " is read as a point, and moves no shape");
  } else if (untyped && !name.label.empty() && point.role() == Role::none && !names_vertex(name.label) &&
             end_of_line(name.label).end == End::none && !mentions(name.label, " mouse cursor ")) {
    contents.report.note(point.line,
                         fmt::format("the two numbers of {} are read as a point", excerpt(name.label)));
  }
}

// 1 to 4 for "top left" and the like, such that opposite corners sum to 5; else 0.
int corner_number(const Item& item) {
  const std::string name = item.name.heading + ' ' + item.name.best();
  const bool top = mentions(name, " top upper topleft topright ");
  const bool left = mentions(name, " left topleft bottomleft ");
  if (top == mentions(name, " bottom lower bottomleft bottomright ") ||
      left == mentions(name, " right topright bottomright "))
    return 0;
  return 1 + (top ? 0 : 2) + (left ? 0 : 1);
}

// A top left and a bottom right make a rectangle, unless the other corners are there too.
void read_opposite_corners(Contents& contents) {
  std::vector<std::pair<Item*, int>> corners;
  for (Item& item : contents.items)
    if (const int number = item.is_point() && !item.name.empty() ? corner_number(item) : 0; number != 0)
      corners.emplace_back(&item, number);
  for (std::size_t i = 0; i < corners.size(); ++i)
    if (corners.size() % 2 != 0 || corners[i].second + corners[i ^ 1U].second != 5 ||
        corners[i].second != corners[i % 2].second)
      return;
  for (std::size_t i = 0; i < corners.size(); i += 2) {
    Item& first = *corners[i].first;
    Item& second = *corners[i + 1].first;
    Aabb bounds;
    bounds.include(point_of(first, contents.report));
    bounds.include(point_of(second, contents.report));
    Body body =
        measured_body({bounds.min, bounds.max, Measures::Anchor::corner, Measures::Extent::far_corner});
    body.order = first.order;
    body.line = first.line;
    take_into(body, first);
    take_into(body, second);
    contents.bodies.push_back(std::move(body));
  }
}

}  // namespace

void read_lines(Contents& contents) {
  read_opposite_corners(contents);
  // By stem, the latest point that could start a line. A ray's may also be called its position.
  std::map<std::string, Item*> starts;
  Item* latest = nullptr;
  for (Item& item : contents.items) {
    if (!item.is_point()) continue;
    EndName end = end_of_line(item.name.best());
    // "start point: (1, 2)".
    if (end.end == End::none && item.name.by_colon && mentions(item.name.heading, " start end "))
      end = {mentions(item.name.heading, " start ") ? End::start : End::end, ""};
    const bool in_ray = contents.hint == ShapeHint::ray || mentions(item.name.best(), " ray ");
    if (end.end == End::start) starts[end.stem] = &item;
    if (end.end == End::start || (end.end == End::none && in_ray)) latest = &item;
    if (end.end != End::end && end.end != End::direction) continue;
    const auto found = starts.find(end.stem);
    Item* start = found != starts.end() ? found->second : end.end == End::direction ? latest : nullptr;
    if (start != nullptr && start->is_point()) add_line(*start, item, end, contents);
  }
  contents.drop_used();
}

void read_lone_points(Contents& contents) {
  Body body;
  Ring points;
  for (Item& item : contents.items) {
    if (!is_lone_point(item, contents.report.ledger)) continue;
    note_doubts(item, contents);
    if (points.empty()) body = body_from_list({}, item);
    points.push_back(item.point);
    Name name = item.name;
    if (name.label.empty() && item.declared) name = {"", name.callee, ""};
    body.point_names.push_back(name.label.empty() ? "" : name_for_shape(name));
    take_into(body, item);
  }
  if (points.empty()) return;
  body.shape = Polygon{std::move(points), {}};
  body.name.clear();
  body.joining = Joining::points;
  body.from_list = false;
  contents.bodies.push_back(std::move(body));
  contents.drop_used();
}

}  // namespace sat::paste
