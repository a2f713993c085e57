// Relates the lists in one pair of brackets: one may be a hole in another, a debugger's preview of it, or
// the y values to its x.
#include <fmt/format.h>

#include <algorithm>

#include "core/geometry/ring.hpp"
#include "core/geometry/shape_parts.hpp"
#include "scenes/import/paste/shapes/items.hpp"
#include "scenes/io/text.hpp"

namespace sat::paste {
namespace {

// Fixed arrays, as in Box2D, hold more vertices than are in use.
void apply_count(Contents& contents) {
  const auto count = std::find_if(contents.items.begin(), contents.items.end(), [](const Item& item) {
    return item.is_scalar() && item.role() == Role::count;
  });
  Ring* ring = contents.bodies.size() == 1 ? ring_of(contents.bodies[0]) : nullptr;
  if (count == contents.items.end() || ring == nullptr) return;
  const double used = count->numbers[0].value;
  const std::string word = lower_case(count->name.label);
  if (used < 3 || used >= static_cast<double>(ring->size()) || !contents.bodies[0].joining ||
      !(word == "count" || word == "m_count" || mentions(count->name.label, " vertex vert point ")))
    return;
  contents.report.note(count->line, fmt::format("only the first {} vertices are read, as {} says", used,
                                                excerpt(count->name.label)));
  ring->resize(static_cast<std::size_t>(used));
  std::vector<Origin>& sources = contents.bodies[0].sources;
  for (; sources.size() > ring->size() * Body::sources_per_point; sources.pop_back())
    contents.report.ledger.excuse(sources.back());
  contents.bodies[0].cut = false;
}

// Rings that are named as holes, or that lie in the first ring of what is declared to be one polygon.
void gather_holes(Contents& contents) {
  const bool one_polygon = !contents.statements && contents.hint == ShapeHint::polygon;
  std::vector<Body> kept;
  Aabb bounds;
  for (Body& body : contents.bodies) {
    Ring* ring = ring_of(body);
    const bool may_be_hole =
        ring != nullptr && ring->size() >= 3 && !body.cut && !kept.empty() && ring_of(kept.back()) != nullptr;
    if (may_be_hole && (one_polygon || role_of(body.name) == Role::holes) &&
        bounds.contains(bounds_of_points(*ring))) {
      filled_outline(kept.back().shape)->holes.push_back(std::move(*ring));
      kept.back().joining.reset();
      kept.back().sources.insert(kept.back().sources.end(), body.sources.begin(), body.sources.end());
      continue;
    }
    if (ring != nullptr) bounds = bounds_of_points(*ring);
    kept.push_back(std::move(body));
  }
  contents.bodies = std::move(kept);
}

// A debugger shows the start of a list on one row, and all of it in the rows below.
void drop_previews(Contents& contents) {
  std::vector<Body> kept;
  for (Body& body : contents.bodies) {
    const Ring* ring = ring_of(body);
    const Ring* preview = kept.empty() || kept.back().expanded ? nullptr : ring_of(kept.back());
    if (body.expanded && ring != nullptr && preview != nullptr &&
        (kept.back().cut || preview->size() == ring->size()) && preview->size() <= ring->size() &&
        std::equal(preview->begin(), preview->end(), ring->begin())) {
      body.sources.insert(body.sources.end(), kept.back().sources.begin(), kept.back().sources.end());
      kept.pop_back();
    }
    kept.push_back(std::move(body));
  }
  contents.bodies = std::move(kept);
}

}  // namespace

Ring* ring_of(Body& body) {
  Polygon* polygon = filled_outline(body.shape);
  return polygon != nullptr && body.from_list && !body.measures && body.joining != Joining::points
             ? &polygon->vertices
             : nullptr;
}

void label_parallel_lists(const Node& group, Contents& contents) {
  std::vector<Item>& items = contents.items;
  if (items.size() < 2 || items.size() > 3 || items[0].numbers.size() < 3 ||
      items[0].numbers.size() != items[1].numbers.size() || items[0].kind != ItemKind::numbers ||
      items[1].kind != ItemKind::numbers || !items[0].name.label.empty())
    return;
  const bool counted = items.size() == 3 && items[2].is_scalar() &&
                       items[2].numbers[0].value == static_cast<double>(items[0].numbers.size());
  if (counted || (items.size() == 2 && mentions(group.name.callee, " plot fill patch zip polyshape "))) {
    items[0].name.label = "x";
    items[1].name.label = "y";
    contents.report.ledger.excuse(items.back().is_scalar() ? items.back().numbers[0].origin : 0);
    items.resize(2);
  } else if (items.size() == 2 && (items[1].separator != Separator::comma ||
                                   (items[0].numbers.size() > 3 && items[0].numbers.size() < 6) ||
                                   items[0].numbers.size() % 2 != 0)) {
    if (items[0].numbers.size() > 3 && contents.hint == ShapeHint::none)
      contents.report.refuse(group.line,
                             "these two rows may be all the x and all the y, or two shapes; name them x and "
                             "y, or put each point in brackets");
  }
}

void label_leading_position(Contents& contents) {
  std::vector<Item>& items = contents.items;
  const auto bare = std::find_if(items.begin(), items.end(), [](const Item& item) {
    return item.is_point() && item.name.label.empty() && item.role() == Role::none;
  });
  if (contents.statements || !contents.call.empty() || contents.bodies.size() != 1 ||
      !contents.bodies[0].from_list || bare == items.end() ||
      std::count_if(items.begin(), items.end(), [](const Item& item) { return item.is_point(); }) != 1)
    return;
  if (bare->numbers.size() > 2 && (bare->z != 0 || !mentions(bare->name.callee, " vec vector ")))
    return;  // a colour
  if (!bare->bracketed || bare->order > contents.bodies[0].order)
    contents.report.refuse(
        bare->line,
        "the two numbers beside this list may or may not move it; label them position, or leave them out");
  bare->name = {"", "", "position"};
  bare->bracketed = false;
}

void read_bodies(Contents& contents) {
  read_lists(contents);
  std::stable_sort(contents.bodies.begin(), contents.bodies.end(),
                   [](const Body& a, const Body& b) { return a.order < b.order; });
  drop_previews(contents);
  gather_holes(contents);
  if (!contents.statements) apply_count(contents);
  place_bodies(contents);
  read_lone_points(contents);
}

}  // namespace sat::paste
