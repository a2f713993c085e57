// From rows of numbers to points and polygons. Two or three numbers are a point, and six or more a flat list
// of x, y, x, y. Numbers labelled x and y are paired by the rest of their names: a.x goes with a.y.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "scenes/import/paste/shapes/items.hpp"
#include "scenes/io/text.hpp"

namespace sat::paste {
namespace {

bool is_counted(const Number& number) {
  return number.value >= 0 && number.value == std::floor(number.value) && number.problem.empty();
}

Body body_of_flat_list(const Item& item, const Report& report) {
  const std::size_t count = item.numbers.size();
  if (count % 2 != 0)
    report.refuse(item.line, fmt::format("a list of {} numbers cannot be pairs of x and y", count));
  // Twelve is the shortest list that makes a polygon both as pairs and as triples.
  bool may_be_triples = count % 3 == 0 && count >= 12;
  for (std::size_t i = 2; i < count; i += 3) may_be_triples = may_be_triples && item.numbers[i].value == 0;
  if (may_be_triples)
    report.refuse(item.line,
                  "every third number is 0, so these may be x, y, z or x, y; put each point in brackets");
  Ring ring;
  for (std::size_t i = 0; i < count; i += 2)
    ring.emplace_back(value_of(item, i, report), value_of(item, i + 1, report));
  Body body = body_from_list(std::move(ring), item);
  for (std::size_t i = 0; i < count; i += 2)
    body.sources.insert(body.sources.end(), {item.numbers[i].origin, item.numbers[i + 1].origin, 0});
  return body;
}

Body body_of_parallel_lists(const Item& xs, const Item& ys, const Report& report) {
  if (xs.numbers.size() != ys.numbers.size())
    report.refuse(ys.line,
                  fmt::format("there are {} values of x, but {} of y", xs.numbers.size(), ys.numbers.size()));
  Ring ring;
  for (std::size_t i = 0; i < xs.numbers.size(); ++i)
    ring.emplace_back(value_of(xs, i, report), value_of(ys, i, report));
  Body body = body_from_list(std::move(ring), xs.order < ys.order ? xs : ys);
  for (std::size_t i = 0; i < xs.numbers.size(); ++i)
    body.sources.insert(body.sources.end(), {xs.numbers[i].origin, ys.numbers[i].origin, 0});
  return body;
}

// `first` becomes the point.
void join_axes(Item& first, Item& second, const AxisName& axis, Contents& contents) {
  const Item& x = axis.axis == Axis::y ? first : second;
  const Item& y = axis.axis == Axis::y ? second : first;
  first.name.label = axis.stem;
  first.last_line = second.last_line;
  if (x.is_scalar() && y.is_scalar()) {
    first.point = {x.numbers[0].value, y.numbers[0].value};
    first.problem = problem_in(std::array{x.numbers[0], y.numbers[0]});
    first.origins = {x.numbers[0].origin, y.numbers[0].origin, 0};
    first.bracketed = true;
    first.kind = ItemKind::point;
  } else {
    if (x.numbers.size() < 3 && y.numbers.size() < 3)
      contents.report.refuse(first.line, "x and y are followed by more numbers than one each");
    if (role_of(axis.stem) != Role::unrelated)
      contents.bodies.push_back(body_of_parallel_lists(x, y, contents.report));
    first.kind = ItemKind::used;
  }
  second.kind = ItemKind::used;
}

void add_z(Item& point, Item& z, Report& report) {
  const auto differs = [&z](const Number& number) { return number.value != z.numbers[0].value; };
  if (std::any_of(z.numbers.begin(), z.numbers.end(), differs))
    report.refuse(z.line, "these points are 3D: their z is not constant");
  point.z = z.numbers[0].value;
  point.origins[2] = z.numbers[0].origin;
  for (const Number& number : z.numbers) report.ledger.excuse(number.origin);
  point.last_line = z.last_line;
  z.kind = ItemKind::used;
}

// An x with no y is a point that cannot be read.
void mark_unpaired(Item& item, const AxisName& axis) {
  if (!axis.certain && item.numbers.size() < 4) return;
  if (item.numbers.size() == 2 || item.numbers.size() == 3) {
    if (!item.bracketed) item.name.label = axis.stem;  // "x, y = 1, 2"
    return;
  }
  item.kind = ItemKind::point;
  item.problem =
      fmt::format("{} has no {} to go with it", excerpt(item.name.label), axis.axis == Axis::x ? "y" : "x");
  item.name.label = axis.stem;
}

}  // namespace

Item item_at(const Node& node, ItemKind kind) {
  return {kind,           node.separator, node.kind == NodeKind::group, node.order, node.line,
          node.last_line, node.name};
}

void add_sources(Body& body, const Item& item) {
  if (item.is_point()) {
    body.sources.insert(body.sources.end(), item.origins.begin(), item.origins.end());
  } else {
    for (const Number& number : item.numbers) body.sources.push_back(number.origin);
  }
}

void take_into(Body& body, Item& item) {
  add_sources(body, item);
  item.kind = ItemKind::used;
}

std::string problem_in(std::span<const Number> numbers) {
  for (const Number& number : numbers)
    if (!number.problem.empty()) return fmt::format("{} {}", excerpt(number.text), number.problem);
  return "";
}

double value_of(const Item& item, std::size_t index, const Report& report) {
  const Number& number = item.numbers[index];
  if (!number.problem.empty()) report.refuse(item.line, problem_in({&number, 1}));
  return number.value;
}

Vec2 point_of(const Item& item, const Report& report) {
  if (!item.problem.empty()) report.refuse(item.line, item.problem);
  return item.point;
}

void join_single_numbers(Contents& contents) {
  Item* row = nullptr;
  std::string row_name;
  std::optional<std::int64_t> last_index;
  for (Item& item : contents.items) {
    std::string name = item.name.label.empty() ? item.name.heading : item.name.label;
    const bool subscripted = name.ends_with(']');
    if (!item.is_scalar() || (!subscripted && !name.empty() && row != nullptr) ||
        axis_of(name).axis != Axis::none || (!subscripted && !item.name.label.empty())) {
      row = nullptr;
      continue;
    }
    const std::optional<std::int64_t> index = subscripted ? take_index(name) : std::nullopt;
    const bool continues =
        row != nullptr && item.separator != Separator::restart &&
        (index ? name == row_name && last_index == *index - 1
               : !last_index && item.separator >= Separator::semicolon && item.line <= row->last_line + 1);
    last_index = index;
    if (!continues) {
      row = &item;
      row_name = name;
      continue;
    }
    if (index) row->name.label = name.substr(0, name.rfind('['));
    if (index && row->name.label.empty()) row->ordinal = 0;
    row->numbers.push_back(item.numbers[0]);
    row->last_line = item.last_line;
    item.kind = ItemKind::used;
  }
  contents.drop_used();
}

void drop_stray_numbers(Contents& contents) {
  std::vector<Item>& items = contents.items;
  Item* data = nullptr;  // the nearest item to the right that is surely data
  for (std::size_t i = items.size(); i-- > 0;) {
    Item& item = items[i];
    if (data != nullptr && data->line != item.last_line) data = nullptr;
    const bool labelled = !item.name.label.empty() &&
                          (axis_of(item.name.label).axis != Axis::none || item.role() != Role::none);
    const bool stray =
        item.kind == ItemKind::numbers && !labelled &&
        (item.is_scalar() ||
         (!item.bracketed && item.name.label.empty() && item.numbers.size() <= 3 &&
          item.role() == Role::none && data != nullptr && data->bracketed && data->role() == Role::none));
    if (data == nullptr || !stray) {
      if (item.kind != ItemKind::unknown && (labelled || !item.is_scalar())) data = &item;
      continue;
    }
    if (!data->ordinal && is_counted(item.numbers.back()))
      data->ordinal = static_cast<std::int64_t>(item.numbers.back().value);
    if (item.is_scalar() && !mentions(item.name.heading, " width height radius side "))
      contents.report.ledger.excuse(item.numbers[0].origin);
    if (item.name.label.empty() && item.name.heading.size() + data->name.heading.size() < 100 &&
        !item.name.heading.empty())
      data->name.heading = item.name.heading + (data->name.heading.empty() ? "" : " ") + data->name.heading;
    data->separator = item.separator;
    item.kind = ItemKind::used;
  }
  contents.drop_used();
}

void pair_axes(Contents& contents) {
  struct Waiting {
    Item* item;
    AxisName axis;
  };
  std::map<std::string, Waiting> waiting;
  Item* last_point = nullptr;
  for (Item& item : contents.items) {
    if (item.kind != ItemKind::numbers) continue;
    const AxisName axis = axis_of(item.name.label.empty() ? item.name.callee : item.name.label);
    if (axis.axis == Axis::z && last_point != nullptr) add_z(*last_point, item, contents.report);
    if ((axis.axis != Axis::x && axis.axis != Axis::y) || (axis.measure && !item.is_scalar())) continue;
    const auto [found, fresh] = waiting.try_emplace(axis.stem, Waiting{&item, axis});
    if (fresh) continue;
    if (found->second.axis.axis == axis.axis) {
      mark_unpaired(*found->second.item, found->second.axis);
      found->second = {&item, axis};
      continue;
    }
    last_point = found->second.item;
    join_axes(*last_point, item, axis, contents);
    waiting.erase(found);
  }
  for (const auto& [stem, rest] : waiting) mark_unpaired(*rest.item, rest.axis);
  contents.drop_used();
}

void read_rows(Contents& contents) {
  for (Item& item : contents.items) {
    if (item.kind != ItemKind::numbers || item.is_scalar()) continue;
    const std::size_t count = item.numbers.size();
    const Role role = item.role();
    if (role == Role::transform)
      contents.report.refuse(item.line,
                             "this transform cannot be read; give a position, an angle and a scale");
    if (role == Role::unrelated || (count > 3 && mentions(item.name.label, " triangles tris "))) {
      if (count >= 6)
        contents.report.leave_out(item.line, excerpt(item.name.best()) + " does not name vertices");
      for (const Number& number : item.numbers) contents.report.ledger.excuse(number.origin);
      item.kind = ItemKind::used;
    } else if (item.opaque && count > 3 && !item.name.label.ends_with(']')) {
      item.kind = ItemKind::used;  // six arguments of an unknown function are no triangle
    } else if (count >= 6) {
      if (contents.cut) item.numbers.resize(count - count % 2);
      contents.bodies.push_back(body_of_flat_list(item, contents.report));
      contents.bodies.back().expanded = item.ordinal == 0;
      item.kind = ItemKind::used;
    } else {
      item.kind = ItemKind::point;
      item.point = {item.numbers[0].value, item.numbers[1].value};
      item.origins = {item.numbers[0].origin, item.numbers[1].origin,
                      count == 3 ? item.numbers[2].origin : 0};
      if (count == 3) item.z = item.numbers[2].value;
      item.problem = count <= 3 ? problem_in(item.numbers)
                                : fmt::format(
                                      "{} numbers are too many for a point and too few for a polygon; label "
                                      "a rectangle's as x, y, width and height",
                                      count);
    }
  }
  contents.drop_used();
}

}  // namespace sat::paste
