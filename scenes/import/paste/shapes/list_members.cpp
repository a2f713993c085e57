#include "scenes/import/paste/shapes/list_members.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sat::paste {
namespace {

bool all_are_polygons(const std::vector<List>& lists) {
  return std::all_of(lists.begin(), lists.end(), [](const List& list) { return list.size() >= 3; });
}

std::optional<std::vector<List>> split_by_index(const List& list, const Report& report) {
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
    report.refuse(after_hole->item->line,
                  fmt::format("the point before number {} is missing", *after_hole->index));
  return after_hole == nullptr ? std::optional(pieces) : std::nullopt;
}

// How far the layout sets a point apart from the one before it: 0 for a comma, 1 for a semicolon, and 2 for
// each line. Only the order of these matters.
std::size_t layout_distance(const Item& before, const Item& item) {
  const std::size_t lines = item.line - std::min(item.line, before.last_line);
  const bool runs_on = item.separator == Separator::comma || item.separator == Separator::tight_comma ||
                       (item.separator == Separator::semicolon && !item.name.callee.empty());
  if (lines <= 1 && runs_on) return 0;
  return lines > 0 ? 2 * lines : item.separator == Separator::semicolon ? 1 : 0;
}

// Cuts wherever points lie further apart than some width, and takes the least width that leaves polygons.
std::vector<List> split_by_layout(const List& list, const Report& report) {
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
    report.refuse(
        stray->line,
        "this point stands apart, and it is not clear which list it belongs to; put each list in brackets");
  return {list};
}

}  // namespace

std::vector<List> split_list(const List& list, const Contents& contents) {
  if (list.size() >= 3 &&
      std::all_of(list.begin(), list.end(), [](const Member& member) { return member.index.has_value(); }))
    if (auto pieces = split_by_index(list, contents.report)) return *pieces;
  return contents.statements ? split_by_layout(list, contents.report) : std::vector<List>{list};
}

}  // namespace sat::paste
