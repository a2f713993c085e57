#include "render/inspector/gjk_painter.hpp"

#include "core/geometry/ring.hpp"

namespace sat::render {
namespace {

// What an iteration of either algorithm shows.
struct IterationView {
  std::span<const MinkowskiPoint> corners;
  Vec2 closest{};
  std::optional<MinkowskiPoint> support;
  Vec2 search{};  // the direction in which the support point was sought
  std::optional<std::size_t> nearest_edge;
};

IterationView view_of_iteration(const GjkTrace& trace, std::size_t iteration) {
  if (iteration < trace.gjk.size()) {
    const GjkIteration& step = trace.gjk[iteration];
    return {step.simplex, step.closest, step.support, unit_or(-step.closest, {}), std::nullopt};
  }
  const EpaIteration& step = trace.epa[iteration - trace.gjk.size()];
  return {step.polytope, step.normal * step.distance, step.support, step.normal, step.edge};
}

}  // namespace

Aabb difference_bounds(const GjkTrace& trace) {
  Aabb box = bounds_of_points(trace.difference).grown(trace.radius);
  box.include(Vec2{});
  return box;
}

void paint_difference(Figure& figure, const GjkTrace& trace, Vec2 origin) {
  DrawList& list = figure.list;
  const Palette& palette = list.palette();
  if (!trace.difference.empty()) {
    const Pose pose{origin, {}};
    list.convex(make_convex(trace.difference, trace.radius).view(), pose, palette.muted.faded(0.14),
                {palette.muted, 1.5F});
    // GJK works on the cores, and takes the radii off its result.
    if (trace.radius > 0) list.convex(make_convex(trace.difference).view(), pose, {}, {palette.muted, 1, 4});
    const Vec2 middle = bounds_of_points(trace.difference).center();
    const Vec2 away = unit_or(middle, {-1, 0});
    const Vec2 far = shadow_of({trace.difference, trace.radius}, away).max.point;
    list.label(origin + far, "A − B", {palette.muted, 14, away, 3});
  }
  const double arm = figure.units(9);
  for (const Vec2 reach : {Vec2{arm, 0}, Vec2{0, arm}})
    list.line(origin - reach, origin + reach, {palette.text, 1.5F});
  list.label(origin, std::string(figure.words.origin), {palette.text, 13, {1, -1}, 8});
}

void paint_iteration(Figure& figure, const GjkTrace& trace, std::size_t iteration, Vec2 origin,
                     walk::Part upto) {
  if (iteration >= iteration_count(trace)) return;
  DrawList& list = figure.list;
  const Palette& palette = list.palette();
  const IterationView view = view_of_iteration(trace, iteration);
  std::vector<Vec2> corners;
  for (const MinkowskiPoint& corner : view.corners) corners.push_back(origin + corner.point);
  if (corners.size() > 2) list.convex(corners, palette.accent.faded(0.18));
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 next = corners[(i + 1) % corners.size()];
    const bool nearest = upto >= walk::Part::closest && view.nearest_edge == i;
    list.line(
        corners[i], next,
        {nearest ? palette.mtv : palette.accent, figure.width(walk::Part::simplex, nearest ? 3.5F : 2)});
    figure.mark({walk::Part::simplex, {}}, corners[i], next);
  }
  for (const Vec2 corner : corners) list.dot(corner, figure.width(walk::Part::simplex, 4), palette.accent);
  if (upto < walk::Part::closest) return;

  const Vec2 closest = origin + view.closest;
  if (view.closest != Vec2{}) {
    const Color color = view.nearest_edge ? palette.mtv : palette.gap;
    list.arrow(origin, closest, {color, figure.width(walk::Part::closest, 2)});
    figure.mark({walk::Part::closest, {}}, origin, closest);
  }
  if (upto < walk::Part::support || !view.support) return;

  // Nothing of the difference lies beyond this line.
  const Vec2 support = origin + view.support->point;
  const Vec2 across = left_perp(view.search) * figure.units(46);
  list.line(support - across, support + across, {palette.overlap, 1.2F, 4});
  list.arrow(support, support + view.search * figure.units(24), {palette.overlap, 1.5F}, 7);
  list.dot(support, figure.width(walk::Part::support, 6), {}, {palette.overlap, 2});
  const Vec2 aside = across.y > 0 ? across : -across;
  list.label(support + view.search * figure.units(12) + aside * 0.2, std::string(figure.words.support),
             {palette.overlap, 13, view.search + unit_or(aside, {}), 7, true});
  figure.mark({walk::Part::support, {}}, support, support);
}

void paint_support_vertices(Figure& figure, const Trace& trace, std::size_t iteration) {
  if (iteration >= iteration_count(trace.gjk)) return;
  const IterationView view = view_of_iteration(trace.gjk, iteration);
  if (!view.support) return;
  const Color color = figure.list.palette().overlap;
  for (const Side side : {Side::a, Side::b}) {
    // Found afresh: under a fault, the traced pieces are not numbered as GJK's are.
    const Vec2 search = side == Side::a ? view.search : -view.search;
    const TracedPiece& piece = trace.piece(side);
    const std::size_t index = trace.options.overrides ? shadow_of(piece, search).max.vertex
                              : side == Side::a       ? view.support->vertex_a
                                                      : view.support->vertex_b;
    if (index >= piece.vertices.size()) continue;
    const Vec2 vertex = piece.vertices[index];
    figure.list.arrow(vertex, vertex + search * figure.units(24), {color, 1.5F}, 7);
    figure.list.dot(vertex, figure.width(walk::Part::support, 6), {}, {color, 2});
    figure.mark({walk::Part::support, {}}, vertex, vertex);
  }
}

}  // namespace sat::render
