// Decides which points form a list, and so a polygon. Points go together by their names first (a[0], a[1]
// and b[0], b[1] are two lists), then by their indices (a count that starts again begins a new list), and
// last by the layout (a blank line sets lists apart).
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/geometry/shape_parts.hpp"
#include "scenes/import/paste/shapes/list_members.hpp"
#include "scenes/io/text.hpp"

namespace sat::paste {
namespace {

Member member_of(Item& item, const Member* previous, bool statements) {
  const Name& name = item.name;
  Member member{&item};
  member.starts_list = item.separator == Separator::restart;
  if (!name.label.empty()) {
    member.name = name.label;
    member.index = take_index(member.name);
    member.index_is_sure = member.index.has_value();
  }
  if (!member.index) {
    member.name = name.heading + ' ' + (name.label.empty() ? name.callee : name.label);
    // In "vertex 3 Vec2(1, 2)" the index is the heading's 3, and not the 2 of Vec2.
    std::string before = name.heading;
    const bool by_heading =
        name.label.empty() && name.callee.find('[') == std::string::npos && take_index(before);
    member.index = by_heading ? take_index(before = name.heading) : take_index(member.name);
    if (by_heading) member.name = before + ' ' + name.callee;
    member.index_is_sure = name.callee.find('[', 1) != std::string::npos;
    if (item.ordinal && !member.index_is_sure && member.name.find("[#]") == std::string::npos)
      member.index = item.ordinal;
  }
  // moveTo starts the list that the calls of lineTo continue, so it takes their name.
  if (const std::size_t move = lower_case(member.name).rfind("move");
      move != std::string::npos && last_word(member.name) == "to") {
    member.name.replace(move + 1, 3, "ine")[move] = member.name[move] == 'M' ? 'L' : 'l';
    member.starts_list = true;
  }
  // A point with no name of its own is in the list of the one before it.
  const bool continues = previous != nullptr && name.label.empty() && name.heading.empty() &&
                         !member.index_is_sure && !appends(name.callee) &&
                         (name.callee.empty() || name.callee == previous->item->name.callee || !statements);
  if (continues) {
    member.name = previous->name;
    member.index = item.ordinal;
  } else if (previous != nullptr && statements && member.name == previous->name) {
    // A name that is given once for several points starts a list each time.
    const Name& before = previous->item->name;
    if (before.label.empty() && before.heading.empty() && !(name.label.empty() && name.heading.empty()))
      member.starts_list = true;
  }
  return member;
}

// In a sentence, "and" comes before a list's last point. Before several points it starts a new list.
void join_last_points(List& all) {
  for (std::size_t i = 1; i < all.size(); ++i)
    if (trimmed(all[i].name) == "and" && (i + 1 == all.size() || all[i + 1].name != all[i].name))
      all[i].name = all[i - 1].name;
}

// The name of a point in `a = (1, 2)` or `Vec2 topLeft(1, 2)`, if it is one that corners have.
std::string corner_name(const Item& item) {
  const std::string& name = item.declared ? item.name.callee : item.name.label;
  const std::string own = lower_case(name.substr(name.rfind('.') + 1));
  return own.size() == 1 || is_among(own, " tl tr bl br ") || mentions(name, " left right top bottom ") ? own
                                                                                                        : "";
}

// Letters count as corners if they run from a.
bool are_corners(const List& list) {
  std::set<std::string> names;
  for (const Member& member : list) names.insert(corner_name(*member.item));
  const auto is_letter = [](const std::string& name) { return name.size() == 1; };
  if (names.size() < list.size()) return false;
  if (std::ranges::none_of(names, is_letter)) return true;
  return std::ranges::all_of(names, is_letter) && *names.begin() == "a" &&
         static_cast<std::size_t>(names.rbegin()->front() - 'a') + 1 == names.size();
}

// Rows of three numbers whose first counts up are an index and a point.
void take_leading_indices(Contents& contents) {
  std::vector<Item*> rows;
  bool flat = true;
  for (Item& item : contents.items) {
    if (!item.is_point() || item.role() != Role::none) continue;
    const double first = rows.empty() ? item.point.x : rows[0]->point.x;
    const bool counts = rows.empty() ? first == 0 || first == 1
                                     : item.point.x == first || item.point.x == rows.back()->point.x + 1;
    if (item.numbers.size() != 3 || !counts || (item.bracketed && !contents.statements)) return;
    rows.push_back(&item);
    flat = flat && item.z == rows[0]->z;
  }
  if (flat || rows.size() < 3 || rows[2]->point.x != rows[0]->point.x + 2) return;
  contents.report.note(rows[0]->line, "the first number of each row counts up, and is read as an index");
  for (Item* row : rows) {
    row->ordinal = static_cast<std::int64_t>(row->point.x);
    row->point = {row->point.y, *row->z};
    row->z.reset();
    contents.report.ledger.excuse(row->origins[0]);
    row->origins = {row->origins[1], row->origins[2], 0};
  }
}

class ListReader {
 public:
  explicit ListReader(Contents& contents) : contents_(contents), report_(contents.report) {}

  void run() {
    take_leading_indices(contents_);
    std::vector<List> named = group_by(members(), [](const Member& member) { return member.name; });
    std::erase_if(named, [this](const List& list) { return is_no_list(list); });
    if (std::none_of(named.begin(), named.end(), [](const List& list) { return list.size() >= 3; }))
      join_named_corners(named);
    for (const List& list : named)
      for (const List& part : cut_where(list, [&list](std::size_t i) { return list[i].starts_list; }))
        for (const List& piece : split_list(part, contents_))
          if (!add_as_segments(piece)) add_body(piece, named.size() > 1);
    contents_.drop_used();
  }

 private:
  // Points that each have a name of their own make a polygon only if the names, or their brackets, say so.
  void join_named_corners(std::vector<List>& named) const {
    List all;
    for (const List& list : named) all.insert(all.end(), list.begin(), list.end());
    std::sort(all.begin(), all.end(), [](const Member& a, const Member& b) { return a.item < b.item; });
    const bool declared =
        !contents_.statements && (contents_.hint == ShapeHint::polygon || contents_.of_vertices);
    if (!declared) std::erase_if(all, [](const Member& member) { return corner_name(*member.item).empty(); });
    if (all.size() < 3 || (!declared && !are_corners(all))) return;
    if (!declared && !report_.about_lines)
      report_.note(all[0].item->line, "these named points are read as the corners of one polygon");
    for (Member& member : all) member.index.reset();
    all[0].declared = true;
    named = {all};
  }

  // Whether the points of a list belong together, and are not just written alike.
  bool is_outline(const List& list) const {
    const Item& first = *list[0].item;
    if (list[0].declared || !contents_.statements) return contents_.call.empty();
    const std::string& label = first.name.label;
    if (first.role() == Role::position && first.name.callee != "Offset") return false;
    const bool log_tag = first.name.by_colon && !first.bracketed;
    return label.empty() || label.find('[') != std::string::npos || names_vertex(label) || log_tag ||
           list[1].item->name.label.empty() || list[0].name != member_of(*list[1].item, nullptr, true).name;
  }

  List members() const {
    auto& items = contents_.items;
    const auto is_plain = [](const Item& item) { return item.is_point() && item.role() == Role::none; };
    const bool only_positions =
        contents_.bodies.empty() && std::none_of(items.begin(), items.end(), is_plain);
    List all;
    for (Item& item : items) {
      if (item.kind == ItemKind::numbers) {
        if (contents_.call.empty()) check_lone_number(item);
        continue;
      }
      const Role role = item.role();
      const bool vertex = role == Role::none || role == Role::unrelated || role == Role::holes ||
                          (only_positions && (role == Role::position || item.name.callee == "Offset"));
      const Member* previous = all.empty() ? nullptr : &all.back();
      if (item.opaque && contents_.statements && !item.name.label.ends_with(']')) continue;
      if (item.kind == ItemKind::unknown && !contents_.call.empty()) continue;
      if (!vertex || (item.kind == ItemKind::unknown && contents_.statements && item.name.empty() &&
                      item.problem.empty()))
        continue;
      // A debugger shows a point in its row, and again when the row is unfolded.
      Member member = member_of(item, previous, contents_.statements);
      if (previous != nullptr && previous->index && !member.index && contents_.statements &&
          is_readable(member) && item.numbers.size() == 1 && item.point == previous->item->point) {
        for (const Origin origin : item.origins) report_.ledger.excuse(origin);
        item.kind = ItemKind::used;
        continue;
      }
      if (item.kind == ItemKind::unknown && previous != nullptr && member.name != previous->name &&
          !member.index)
        continue;
      all.push_back(std::move(member));
    }
    join_last_points(all);
    return all;
  }

  // Between rows of two, a row of one is a count of the rows to come, or a point with a part missing.
  void check_lone_number(const Item& item) const {
    const std::span<const Item> items = contents_.items;
    const auto at = static_cast<std::size_t>(&item - items.data());
    if (!item.name.empty() || !item.numbers[0].problem.empty() ||
        (contents_.statements && item.separator == Separator::blank))
      return;
    const auto is_row = [&](std::size_t i) {
      return i < items.size() && items[i].is_point() && items[i].name.label.empty() &&
             (!contents_.statements || (!items[i].bracketed || items[i].separator == Separator::comma ||
                                        item.separator == Separator::comma));
    };
    std::size_t following = 0;
    while (is_row(at + 1 + following)) ++following;
    if (following > 0 && item.numbers[0].value == static_cast<double>(following)) return;
    const bool after_rows =
        at >= 2 && is_row(at - 1) && is_row(at - 2) && item.line <= items[at - 1].last_line + 1;
    const bool before_rows = following >= 2 && items[at + 1].line <= item.line + 1;
    if (after_rows || before_rows)
      report_.refuse(item.line, fmt::format("{} stands alone among points", excerpt(item.numbers[0].text)));
  }

  bool is_no_list(const List& list) const {
    const Item& first = *list[0].item;
    if (first.role() == Role::unrelated) {
      if (list.size() >= 3)
        report_.leave_out(first.line, excerpt(first.name.best()) + " does not name vertices");
      return true;
    }
    if (std::any_of(list.begin(), list.end(), is_readable)) return false;
    // Any call with a variable among its arguments looks like a point that cannot be read.
    const bool call = !first.name.callee.empty() && !is_point_type(first.name.callee);
    if (first.is_point())
      call ? report_.doubt(first.line, first.problem) : report_.leave_out(first.line, first.problem);
    return true;
  }

  // Loose points in a text about lines are their ends, if there are four or if they stand two to a row.
  bool add_as_segments(const List& list) {
    const Item& first = *list[0].item;
    if (!contents_.statements || list.size() < 3 || list[0].name.find('[') != std::string::npos ||
        appends(first.name.callee) || last_word(first.name.callee) == "to" ||
        !std::ranges::all_of(list, is_readable) || !is_outline(list))
      return false;
    bool in_pairs = list.size() % 2 == 0;
    for (std::size_t i = 1; i < list.size(); ++i)
      in_pairs = in_pairs && (list[i].item->line == list[i - 1].item->line) == (i % 2 == 1);
    if (!report_.about_lines || (list.size() != 4 && !in_pairs)) {
      if (in_pairs || report_.about_lines) report_.note(first.line, "these points are read as one polygon");
      return false;
    }
    report_.note(first.line, "the text speaks of lines, so these points are read as their ends, two by two");
    for (std::size_t i = 0; i < list.size(); i += 2) {
      Body body = body_from_list({list[i].item->point, list[i + 1].item->point}, *list[i].item);
      body.name.clear();
      body.joining = Joining::line;
      take_into(body, *list[i].item);
      take_into(body, *list[i + 1].item);
      contents_.bodies.push_back(std::move(body));
    }
    return true;
  }

  // What is too short or too loose for a shape is left, to become lone points.
  void add_body(const List& list, bool among_others) {
    const Item& first = *list[0].item;
    const ShapeHint hint = contents_.statements ? hint_of_line(first) : contents_.hint;
    const bool named_line = hint == ShapeHint::segment || hint == ShapeHint::chain || hint == ShapeHint::ray;
    const bool bare_pair = !contents_.statements && first.bracketed == list.back().item->bracketed &&
                           first.name.label.empty() && contents_.call.empty() &&
                           (hint == ShapeHint::none || hint == ShapeHint::polygon) && !among_others;
    const bool is_line = list.size() == 2 && (named_line || bare_pair);
    if (!is_line && (list.size() < 3 || !is_outline(list))) {
      leave_out(list, among_others);
      return;
    }
    Body body = body_from_list({}, first);
    for (const Member& member : list) {
      check_vertex(*member.item, first);
      filled_outline(body.shape)->vertices.push_back(member.item->point);
      add_sources(body, *member.item);
    }
    if (is_line && !named_line) report_.note(first.line, "a list of two points is read as a segment");
    if (is_line || hint == ShapeHint::chain) body.joining = Joining::line;
    if (is_line && hint == ShapeHint::ray) {
      report_.note(first.line, "the ray's second point is read as its end; call it direction if it is not");
      body.name = ray_name(body.name);
    }
    body.expanded = list[0].index == 0 && trimmed(list[0].name).starts_with("[#]");
    body.cut = contents_.cut;
    contents_.bodies.push_back(std::move(body));
    for (const Member& member : list) member.item->kind = ItemKind::used;
  }

  // In "the line from (0, 0) to (4, 3)", any word before the point may tell.
  static ShapeHint hint_of_line(const Item& item) {
    const ShapeHint hint = shape_hint_of(item.name.best());
    return hint != ShapeHint::none ? hint : shape_hint_of(item.name.heading);
  }

  void check_vertex(const Item& item, const Item& first) const {
    if (!item.is_point() || !item.problem.empty())
      report_.refuse(item.line, item.problem.empty() ? excerpt(item.name.best()) +
                                                           " is among the points, but has no numbers to read"
                                                     : item.problem);
    if (item.z.value_or(0) != first.z.value_or(0))
      report_.refuse(item.line,
                     "these points have a third number that is not constant; only x and y can be read, so "
                     "leave one number out");
  }

  void leave_out(const List& list, bool among_others) const {
    const Item& first = *list[0].item;
    if (!contents_.call.empty()) {
      report_.note(first.line, fmt::format("the points that {} is given are read as separate points",
                                           excerpt(contents_.call)));
    } else if (among_others && !contents_.statements && first.name.label.empty()) {
      // In one pair of brackets with a list, a point without a name of its own was surely meant to be in it.
      report_.refuse(first.line, "it is not clear which list this point belongs to");
    } else if (list.size() == 2 && !contents_.statements) {
      report_.note(first.line, "these two points are read as separate points");
    }
    for (const Member& member : list)
      if (member.item->is_point() && !member.item->problem.empty())
        report_.leave_out(member.item->line, member.item->problem);
  }

  Contents& contents_;
  Report& report_;
};

}  // namespace

Body body_from_list(Ring ring, const Item& first) {
  Body body{Polygon{std::move(ring), {}}, {}, name_for_shape(first.name), first.order, first.line};
  body.joining = Joining::polygon;
  body.from_list = true;
  return body;
}

void read_lists(Contents& contents) { ListReader(contents).run(); }

}  // namespace sat::paste
