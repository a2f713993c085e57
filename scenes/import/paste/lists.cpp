// Decides which points form a list, and so a polygon. Points go together by their names first (a[0], a[1]
// and b[0], b[1] are two lists), then by their indices (a count that starts again begins a new list), and
// last by the layout (a blank line sets lists apart).
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "scenes/import/paste/items.hpp"
#include "scenes/io/text.hpp"

namespace sat::paste {
namespace {

// A point, with what decides which list it is in.
struct Member {
  const Item* item = nullptr;
  std::string name;  // with '#' in place of its index
  std::optional<std::int64_t> index;
  bool index_is_sure = false;  // it is in a label or a subscript, and not just a digit in a nearby word
  bool starts_list = false;
};
using List = std::vector<Member>;

bool is_readable(const Member& member) { return member.item->is_point() && member.item->problem.empty(); }

bool all_are_polygons(const std::vector<List>& lists) {
  return std::all_of(lists.begin(), lists.end(), [](const List& list) { return list.size() >= 3; });
}

template <class Cuts>
std::vector<List> cut_where(const List& list, const Cuts& cuts) {
  std::vector<List> pieces;
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (i == 0 || cuts(i)) pieces.emplace_back();
    pieces.back().push_back(list[i]);
  }
  return pieces;
}

// In the order in which the keys first come.
template <class KeyOf>
std::vector<List> group_by(const List& list, const KeyOf& key_of) {
  std::map<decltype(key_of(list[0])), std::size_t> places;
  std::vector<List> groups;
  for (const Member& member : list) {
    const auto [place, fresh] = places.emplace(key_of(member), groups.size());
    if (fresh) groups.emplace_back();
    groups[place->second].push_back(member);
  }
  return groups;
}

Member member_of(const Item& item, const Member* previous, bool statements) {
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
  }
}

class ListReader {
 public:
  explicit ListReader(Contents& contents) : contents_(contents), report_(contents.report) {}

  void run() {
    take_leading_indices(contents_);
    std::vector<List> named = group_by(members(), [](const Member& member) { return member.name; });
    std::erase_if(named, [this](const List& list) { return is_no_list(list); });
    if (std::none_of(named.begin(), named.end(), [](const List& list) { return list.size() >= 3; })) {
      // Each point has a name of its own: a, b and c.
      List all;
      for (const List& list : named) all.insert(all.end(), list.begin(), list.end());
      std::sort(all.begin(), all.end(), [](const Member& a, const Member& b) { return a.item < b.item; });
      for (Member& member : all) member.index.reset();
      if (all.size() >= 3) named = {all};
    }
    for (const List& list : named)
      for (const List& part : cut_where(list, [&list](std::size_t i) { return list[i].starts_list; }))
        for (const List& piece : split(part)) add_body(piece, named.size() > 1);
  }

 private:
  List members() const {
    const auto& items = contents_.items;
    const auto is_plain = [](const Item& item) { return item.is_point() && item.role() == Role::none; };
    const bool only_positions =
        contents_.bodies.empty() && std::none_of(items.begin(), items.end(), is_plain);
    List all;
    for (const Item& item : items) {
      if (item.kind == ItemKind::numbers) {
        check_lone_number(item);
        continue;
      }
      const Role role = item.role();
      const bool vertex = role == Role::none || role == Role::unrelated || role == Role::holes ||
                          (only_positions && (role == Role::position || item.name.callee == "Offset"));
      const Member* previous = all.empty() ? nullptr : &all.back();
      if (!vertex || (item.kind == ItemKind::unknown && contents_.statements && item.name.empty() &&
                      item.problem.empty()))
        continue;
      // A debugger shows a point in its row, and again when the row is unfolded.
      Member member = member_of(item, previous, contents_.statements);
      if (previous != nullptr && previous->index && !member.index && contents_.statements &&
          is_readable(member) && item.numbers.size() == 1 && item.point == previous->item->point)
        continue;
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
    if (first.is_point()) report_.leave_out(first.line, first.problem);
    return true;
  }

  std::vector<List> split(const List& list) const {
    if (list.size() >= 3 &&
        std::all_of(list.begin(), list.end(), [](const Member& member) { return member.index.has_value(); }))
      if (auto pieces = split_by_index(list)) return *pieces;
    return contents_.statements ? split_by_layout(list) : std::vector<List>{list};
  }

  std::optional<std::vector<List>> split_by_index(const List& list) const {
    std::set<std::int64_t> seen{*list[0].index};
    std::vector<List> pieces = cut_where(list, [&](std::size_t i) {
      const bool again = seen.contains(*list[i].index);
      if (again) seen.clear();
      seen.insert(*list[i].index);
      return again;
    });
    const Member* after_hole = nullptr;
    bool counts = false;
    for (List& piece : pieces) {
      std::stable_sort(piece.begin(), piece.end(),
                       [](const Member& a, const Member& b) { return a.index < b.index; });
      for (std::size_t i = 1; i < piece.size(); ++i) {
        const bool next = *piece[i].index == *piece[i - 1].index + 1;
        counts = counts || next;
        if (!next) after_hole = &piece[i];
      }
    }
    if (after_hole == nullptr && all_are_polygons(pieces)) return pieces;
    // The index may be the shape's, and not the vertex's.
    std::vector<List> shapes = group_by(list, [](const Member& member) { return *member.index; });
    if (shapes.size() > 1 && all_are_polygons(shapes)) return shapes;
    const bool sure = list[0].index_is_sure || list[0].name.ends_with("[#]");
    if (!sure || shapes.size() == 1) return std::nullopt;
    if (after_hole != nullptr && counts)
      report_.refuse(after_hole->item->line,
                     fmt::format("the point before number {} is missing", *after_hole->index));
    return after_hole == nullptr ? std::optional(pieces) : std::nullopt;
  }

  // How far the layout sets a point apart from the one before it: 0 for a comma, 1 for a semicolon, and 2 for
  // each line. Only the order of these matters.
  static std::size_t layout_distance(const Item& before, const Item& item) {
    const std::size_t lines = item.line - std::min(item.line, before.last_line);
    const bool runs_on = item.separator == Separator::comma || item.separator == Separator::tight_comma ||
                         (item.separator == Separator::semicolon && !item.name.callee.empty());
    if (lines <= 1 && runs_on) return 0;
    return lines > 0 ? 2 * lines : item.separator == Separator::semicolon ? 1 : 0;
  }

  // Cuts wherever points lie further apart than some width, and takes the least width that leaves polygons.
  std::vector<List> split_by_layout(const List& list) const {
    constexpr std::size_t most_tries = 8;  // real layouts have two or three widths, and each try is a pass
    std::vector<std::size_t> distances(list.size(), 0);
    for (std::size_t i = 1; i < list.size(); ++i)
      distances[i] = layout_distance(*list[i - 1].item, *list[i].item);
    const std::set<std::size_t> widths(distances.begin() + 1, distances.end());
    const Item* stray = nullptr;
    std::size_t tries = 0;
    for (auto width = widths.begin(); width != widths.end() && tries < most_tries; ++width, ++tries) {
      std::vector<List> pieces = cut_where(list, [&](std::size_t i) { return distances[i] > *width; });
      if (all_are_polygons(pieces) && (pieces.size() > 1 || stray == nullptr)) return pieces;
      const auto is_short = [](const List& piece) { return piece.size() < 3; };
      const auto first_short = std::find_if(pieces.begin(), pieces.end(), is_short);
      if (first_short != pieces.end() && !std::all_of(pieces.begin(), pieces.end(), is_short))
        stray = first_short->front().item;
    }
    if (stray != nullptr)
      report_.refuse(
          stray->line,
          "this point stands apart, and it is not clear which list it belongs to; put each list in brackets");
    return {list};
  }

  void add_body(const List& list, bool among_others) {
    const Item& first = *list[0].item;
    const ShapeHint hint = contents_.statements ? shape_hint_of(first.name.best()) : contents_.hint;
    const bool is_line = list.size() == 2 && (hint == ShapeHint::segment || hint == ShapeHint::chain);
    if (list.size() < 3 && !is_line) {
      leave_out(list, among_others);
      return;
    }
    Ring ring;
    for (const Member& member : list) {
      const Item& item = *member.item;
      if (!is_readable(member))
        report_.refuse(item.line,
                       item.problem.empty()
                           ? excerpt(item.name.best()) + " is among the points, but has no numbers to read"
                           : item.problem);
      if (item.z.value_or(0) != first.z.value_or(0))
        report_.refuse(item.line,
                       "these points have a third number that is not constant; only x and y can be read, so "
                       "leave one number out");
      ring.push_back(item.point);
    }
    Body body = body_from_list(std::move(ring), first);
    if (is_line) body.shape = Segment{list[0].item->point, list[1].item->point};
    body.expanded = list[0].index == 0 && trimmed(list[0].name).starts_with("[#]");
    body.cut = contents_.cut;
    contents_.bodies.push_back(std::move(body));
  }

  void leave_out(const List& list, bool among_others) const {
    const Item& first = *list[0].item;
    // In one pair of brackets with a list, a point without a name of its own was surely meant to be in it.
    if (among_others && !contents_.statements && first.name.label.empty())
      report_.refuse(first.line, "it is not clear which list this point belongs to");
    const std::string of = first.name.label.empty() ? "" : " for " + excerpt(first.name.label);
    report_.leave_out(first.line, fmt::format("a polygon needs 3 points or more, but there {}{}",
                                              list.size() == 1 ? "is 1" : "are 2", of));
  }

  Contents& contents_;
  Report& report_;
};

}  // namespace

Body body_from_list(Ring ring, const Item& first) {
  std::string name = first.name.label.empty() ? first.name.heading : first.name.label;
  name.resize(std::min(name.size(), name.find('[')));
  Body body{Polygon{std::move(ring), {}}, {}, std::move(name), first.order, first.line};
  body.from_list = true;
  return body;
}

void read_lists(Contents& contents) { ListReader(contents).run(); }

}  // namespace sat::paste
