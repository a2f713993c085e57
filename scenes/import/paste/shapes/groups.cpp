// Reads each pair of brackets from the inside out. What it holds comes to a number, a row of numbers, a
// point or some bodies, and is passed up to the brackets around it: in [(0, 0), (4, 0), (0, 3)], each inner
// pair passes up a row, and the outer one makes points of the rows, and a polygon of the points.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "scenes/import/paste/shapes/items.hpp"
#include "scenes/io/text.hpp"

namespace sat::paste {
namespace {

void read_group(const Node& group, Contents& outer);

const Node* field_named(const Node& group, std::string_view names) {
  const auto found = std::find_if(group.children.begin(), group.children.end(), [names](const Node& child) {
    return !child.has_numbers && mentions(child.name.label, names);
  });
  return found == group.children.end() ? nullptr : &*found;
}

// What the text calls the group: by a field, its callee, its label, or the type in `Circle c = {...}`.
ShapeHint hint_of(const Node& group) {
  if (group.statements) return ShapeHint::none;
  if (const Node* type = field_named(group, " type kind ");
      type != nullptr && shape_hint_of(type->number.text) != ShapeHint::none)
    return shape_hint_of(type->number.text);
  if (group.called && is_query(group.name.callee)) return ShapeHint::none;
  for (const std::string* name : {&group.name.callee, &group.name.label})
    if (const ShapeHint hint = shape_hint_of(*name); hint != ShapeHint::none) return hint;
  return group.bracket == '{' || group.called ? shape_hint_of(group.name.heading) : ShapeHint::none;
}

bool declares_point(const Node& group) {
  return group.called && group.name.label.empty() && is_point_type(group.declared_type());
}

// Of a call that comes to no more than a point: Circle(center, r) is not one if r is unknown.
bool lacks_measures(const Node& group) {
  const ShapeHint hint = shape_hint_of(group.name.callee);
  return group.called && hint != ShapeHint::none && hint != ShapeHint::polygon && hint != ShapeHint::chain &&
         !appends(group.name.callee);
}

// A call of a function that is not known to make a point, a list or a shape, or to add to one.
bool is_opaque(const Node& group) {
  const std::string& callee = group.name.callee;
  if (!group.called || group.bracket != '(') return false;
  if (is_query(callee) || is_aside(callee.substr(owner_of(callee).size())) ||
      role_of(callee) == Role::unrelated)
    return true;
  return !is_point_type(callee) && !takes_list(callee.substr(owner_of(callee).size())) && !appends(callee) &&
         callee.find('[') == std::string::npos && role_of(callee) == Role::none &&
         hint_of(group) == ShapeHint::none && !mentions(callee, " point vertex vertices some ") &&
         !is_among(last_word(callee), " to set ") && !declares_point(group) &&
         !takes_list(group.declared_type());
}

void add_unknown(const Node& node, Contents& contents) {
  Item item = item_at(node, ItemKind::unknown);
  const AxisName axis = axis_of(node.name.label);
  if (node.kind == NodeKind::ellipsis) {
    contents.cut = !contents.statements;
    if (!contents.statements || !node.name.empty()) return;
    item.problem = "the list is cut short here";
  } else if (axis.certain && node.kind != NodeKind::string) {
    item.kind = ItemKind::numbers;
    item.numbers = {{0, node.number.text, "is not a number; paste its value"}};
  } else if (node.kind == NodeKind::string ||
             (!node.name.label.empty() && node.name.label.find_first_of("0123456789") == std::string::npos)) {
    return;
  } else if (node.kind == NodeKind::word) {
    item.problem = excerpt(node.number.text) + " is not a number or a point; paste its value";
  }
  contents.items.push_back(std::move(item));
}

void collect(const Node& group, Contents& contents) {
  const std::span<const Node> children = group.children;
  for (std::size_t i = 0; i < children.size();) {
    const Node& child = children[i];
    std::size_t end = i + 1;
    if (child.kind == NodeKind::number) {
      const bool alone = axis_of(child.name.label).certain;
      while (end < children.size() && children[end].kind == NodeKind::number && children[end].name.empty() &&
             (!alone || children[end].separator < Separator::semicolon || !contents.statements))
        ++end;
      add_rows(children.subspan(i, end - i), contents);
    } else if (child.has_numbers) {
      read_group(child, contents);
    } else {
      add_unknown(child, contents);
    }
    i = end;
  }
  // The first argument of table.insert(points, ...) or of draw(screen, ...) is no coordinate.
  std::vector<Item>& items = contents.items;
  const bool call = group.bracket == '(' && !group.name.callee.empty();
  if (call && !items.empty() && items[0].kind == ItemKind::unknown &&
      (items.size() == 1 || items[1].bracketed || items[1].numbers.size() >= 6))
    items.erase(items.begin());
  while (call && !items.empty() && items.back().kind == ItemKind::unknown &&
         (items.size() == 1 || (items.size() == 2 && items[0].bracketed)))
    items.pop_back();
  join_single_numbers(contents);
  if (contents.statements) drop_stray_numbers(contents);
}

// `inner` stands for the whole of `group` from now on.
void pass_up(Item inner, const Node& group, Contents& outer) {
  Item item = item_at(group, inner.kind);
  if (item.name.empty() && inner.role() == Role::none && inner.name.label.empty())
    item.name.callee = inner.name.callee;
  if (!group.children.empty() && group.children[0].kind == NodeKind::word && group.children[0].name.empty() &&
      !group.name.callee.empty() && inner.bracketed)
    item.name.heading = group.children[0].number.text.substr(0, 100);
  item.numbers = std::move(inner.numbers);
  item.point = inner.point;
  item.z = inner.z;
  item.origins = inner.origins;
  item.declared = declares_point(group);
  item.sets = group.called && !item.declared && role_of(group.name.callee) != Role::none;
  item.opaque = is_opaque(group) || lacks_measures(group) || (inner.opaque && !appends(group.name.callee));
  item.problem = std::move(inner.problem);
  if (group.computed) {
    constexpr std::string_view cause = "is part of an expression; paste the values that it gives";
    if (item.is_point()) item.problem = fmt::format("this point {}", cause);
    for (Number& number : item.numbers) number.problem = cause;
  }
  outer.items.push_back(std::move(item));
}

// float(1.5), (-3), "2" and <x>1</x> are numbers, but sqrt(2) is not.
void pass_up_number(Item item, const Node& group, Contents& outer) {
  Number& number = item.numbers[0];
  const std::string& callee = group.name.callee;
  if (appends(callee) && outer.statements) {
    // A flat list, built a number at a time.
    pass_up(std::move(item), group, outer);
    outer.items.back().name = {"", fmt::format("{}[{}]", callee, outer.items.size()), ""};
    return;
  }
  if (mentions(callee, " bits bit asfloat ")) {
    if (number.whole() && std::abs(number.value) < 0x1p32)
      number =
          from_float_bits(number, static_cast<std::uint32_t>(static_cast<std::int64_t>(number.value)), false);
  } else if (!callee.empty() && !is_number_type(callee) && !mentions(callee, " fromhex ") &&
             axis_of(callee).axis == Axis::none && role_of(callee) == Role::none) {
    if (shape_hint_of(callee) != ShapeHint::none)
      outer.report.leave_out(group.line, excerpt(callee) + " has too few numbers");
    Item unknown = item_at(group, ItemKind::unknown);
    if (axis_of(group.name.label).axis == Axis::none) {
      outer.items.push_back(std::move(unknown));
      return;
    }
    number.problem = "is part of an expression; paste the values that it gives";
  }
  const bool beside_others = !outer.items.empty() && outer.items.back().kind == ItemKind::numbers &&
                             !outer.items.back().bracketed && group.name.label.empty() &&
                             group.separator <= Separator::comma && group.bracket != '<' && !outer.statements;
  pass_up(std::move(item), group, outer);
  Item& added = outer.items.back();
  added.bracketed = false;
  if (is_number_type(callee) || mentions(callee, " bits bit asfloat fromhex ")) added.name.callee.clear();
  if (added.name.label.empty()) added.name.label = std::exchange(added.name.callee, "");
  if (beside_others) {
    const Number last = added.numbers[0];
    outer.items.pop_back();
    outer.items.back().numbers.push_back(last);
  }
}

// Rows that a cast or a line break has parted, in brackets that hold nothing else.
void join_parted_rows(Contents& contents) {
  std::vector<Item>& items = contents.items;
  const auto bare = [](const Item& item) {
    return item.kind == ItemKind::numbers && !item.bracketed && item.name.empty();
  };
  if (items.size() < 2 || !std::all_of(items.begin(), items.end(), bare)) return;
  const auto after_cast = [](const Item& item) { return item.separator <= Separator::comma; };
  const bool wrapped = items[0].numbers.size() > 3 &&
                       std::none_of(items.begin(), items.end(),
                                    [](const Item& item) { return item.separator == Separator::semicolon; });
  if (!wrapped && !(items[0].is_scalar() && std::all_of(items.begin() + 1, items.end(), after_cast))) return;
  for (std::size_t i = 1; i < items.size(); ++i)
    items[0].numbers.insert(items[0].numbers.end(), items[i].numbers.begin(), items[i].numbers.end());
  items.resize(1);
}

void pass_up_bodies(const Node& group, Contents& inner, Contents& outer) {
  if (group.computed && !inner.bodies.empty())
    inner.report.refuse(group.line, "this list is part of an expression; paste the values that it gives");
  const Node* loop = field_named(group, " loop closed ");
  for (Body& body : inner.bodies) {
    if (Ring* ring = ring_of(body); ring != nullptr && body.joining && inner.hint == ShapeHint::chain) {
      body.joining = Joining::line;
      if (loop != nullptr && loop->number.text == "true") {
        body.shape = Chain{std::move(*ring), true};
        body.joining.reset();
      }
    }
    const bool ray = body.name == "ray";
    const bool general =
        ray || body.name.empty() || mentions(body.name, " points vertices verts coordinates ");
    if (general && !group.name.label.empty() && !mentions(body.name, " world local ") &&
        (inner.bodies.size() == 1 || role_of(group.name.label) == Role::holes))
      body.name = ray ? ray_name(name_for_shape(group.name)) : name_for_shape(group.name);
    body.cut = body.cut || (inner.cut && inner.items.empty() && group.bracket == '[');
    outer.bodies.push_back(std::move(body));
  }
}

// Passes up a point with a variable in it, such as (w, 20), as one that cannot be read. Returns whether it
// did.
bool pass_up_unreadable(const Node& group, Contents& inner, Contents& outer) {
  const auto is_unknown = [](const Item& item) { return item.kind == ItemKind::unknown; };
  const auto is_bare = [](const Item& item) {
    return item.kind == ItemKind::unknown ||
           (item.kind == ItemKind::numbers && !item.bracketed && item.name.label.empty());
  };
  const auto unknown = std::find_if(inner.items.begin(), inner.items.end(), is_unknown);
  if (unknown == inner.items.end() || !inner.bodies.empty() ||
      !std::all_of(inner.items.begin(), inner.items.end(), is_bare))
    return false;
  Item point = *unknown;
  point.kind = inner.items.size() > 1 ? ItemKind::point : ItemKind::unknown;
  if (point.problem.empty())
    point.problem = excerpt(point.name.best()) + " is part of an expression; paste the values that it gives";
  pass_up(std::move(point), group, outer);
  return true;
}

// Passes up the one point of a record, or the parts of a placement. Returns whether it did.
bool pass_up_parts(const Node& group, Contents& inner, Contents& outer) {
  if (!inner.bodies.empty() || inner.statements) return false;
  std::vector<Item>& items = inner.items;
  std::erase_if(items, [](const Item& item) {
    return item.is_point() && (item.role() == Role::unrelated || item.role() == Role::direction);
  });
  if (role_of(group.name.best()) == Role::transform) {
    for (Item& item : items) {
      if (item.role() == Role::none)
        inner.report.refuse(item.line,
                            "this transform cannot be read; give a position, an angle and a scale");
      outer.items.push_back(std::move(item));
    }
    return true;
  }
  const auto is_point = [](const Item& item) { return item.is_point(); };
  if (std::count_if(items.begin(), items.end(), is_point) != 1) return false;
  Item& point = *std::find_if(items.begin(), items.end(), is_point);
  if (lacks_measures(group)) return true;
  if (point.role() != Role::none && point.role() != Role::position) point.opaque = true;
  const auto is_bare = [](const Item& item) {
    return !item.bracketed && item.name.empty() && !item.numbers.empty();
  };
  if (std::count_if(items.begin(), items.end(), is_bare) > 1)
    point.problem = "it is not clear how these numbers make a point";
  pass_up(std::move(point), group, outer);
  // The 2 of set_point(2, point) is the point's index.
  if (items.size() == 2 && items[0].is_scalar() && items[0].name.empty() &&
      items[0].numbers[0].plain_digits() && !group.name.callee.empty()) {
    outer.items.back().name.callee += fmt::format("[{}]", items[0].numbers[0].value);
    outer.report.ledger.excuse(items[0].numbers[0].origin);
  }
  return true;
}

// gdb shows each number of a GLM vector in a union: {x = 1, r = 1, s = 1}.
bool pass_up_axis(Contents& inner, Contents& outer) {
  const auto repeats_first = [&inner](const Item& item) {
    return item.is_scalar() && item.numbers[0].text == inner.items[0].numbers[0].text;
  };
  if (inner.items.size() != 3 || !inner.items[0].is_scalar() || !axis_of(inner.items[0].name.label).certain ||
      axis_of(inner.items[1].name.label).axis != Axis::none ||
      !std::all_of(inner.items.begin(), inner.items.end(), repeats_first))
    return false;
  std::vector<Origin> origins;
  origins.reserve(inner.items.size());
  for (const Item& item : inner.items) origins.push_back(item.numbers[0].origin);
  inner.items[0].numbers[0].origin = outer.report.ledger.add_computed(origins);
  outer.items.push_back(std::move(inner.items[0]));
  return true;
}

void read_group(const Node& group, Contents& outer) {
  if (is_bystander(group) && !group.statements) {
    if (group.children.size() >= (group.children[0].kind == NodeKind::group ? 3 : 6))
      outer.report.leave_out(group.line, excerpt(group.name.best()) + " does not name vertices");
    return;
  }
  Contents inner{{}, {}, hint_of(group), group.statements, false, outer.report};
  if (group.children.size() > 2 || group.children[0].kind != NodeKind::number) {
    inner.of_vertices = takes_list(group.name.best());
    if (is_opaque(group)) inner.call = group.name.callee;
  }
  collect(group, inner);
  join_parted_rows(inner);
  if (!inner.cut && !read_arguments(group.name, inner) && inner.items.size() == 1 && inner.bodies.empty() &&
      inner.items[0].kind == ItemKind::numbers && inner.items[0].name.label.empty() &&
      (inner.hint != ShapeHint::chain || inner.items[0].numbers.size() < 6) &&
      role_of(group.name.best()) != Role::transform) {
    (inner.items[0].is_scalar() ? pass_up_number : pass_up)(std::move(inner.items[0]), group, outer);
    return;
  }
  if (pass_up_unreadable(group, inner, outer) || pass_up_axis(inner, outer)) return;
  label_parallel_lists(group, inner);
  pair_axes(inner);
  const std::size_t whole_bodies = inner.bodies.size();
  read_rows(inner);
  for (std::size_t i = whole_bodies; i < inner.bodies.size(); ++i) inner.bodies[i].cut = inner.cut;
  read_arguments(group.name, inner);
  read_lines(inner);
  read_records(inner);
  if (pass_up_parts(group, inner, outer)) return;
  label_leading_position(inner);
  read_bodies(inner);
  pass_up_bodies(group, inner, outer);
}

// "circle 1 2 3" and "rect: 0 0 4 3".
void read_named_rows(Contents& contents) {
  for (Item& item : contents.items) {
    if (item.kind != ItemKind::numbers || item.bracketed) continue;
    Contents row{{item}, {}, shape_hint_of(item.name.best()), false, false, contents.report};
    row.items[0].name = {};
    if (axis_of(item.name.label).axis != Axis::none || !read_arguments(item.name, row)) continue;
    contents.bodies.push_back(std::move(row.bodies[0]));
    item.kind = ItemKind::used;
  }
  contents.drop_used();
}

}  // namespace

std::vector<Body> find_bodies(const Node& root, Report& report) {
  Contents contents{{}, {}, ShapeHint::none, true, false, report};
  collect(root, contents);
  read_named_rows(contents);
  pair_axes(contents);
  read_rows(contents);
  read_lines(contents);
  read_records(contents);
  read_bodies(contents);
  return std::move(contents.bodies);
}

}  // namespace sat::paste
