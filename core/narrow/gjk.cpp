// GJK (Gilbert, Johnson and Keerthi) walks across the Minkowski difference toward the origin. It
// stands on a vertex or an edge, asks for the support point in the origin's direction, and moves to
// the nearest part of the little shape, the simplex, that the two make. If the support point is no
// nearer, it has arrived. If the simplex surrounds the origin, the shapes overlap.
#include <array>

#include "core/narrow/minkowski.hpp"
#include "core/narrow/trace_events.hpp"

namespace sat {
namespace {

template <class T>
NearestFeature<T> stand_on_vertex(const DifferencePoint<T>& vertex) {
  return {vertex, vertex, 0, unit_or(-vertex.point(), Vector2<T>{0, 0}), length(vertex.point())};
}

// An edge is kept with the origin on its right, where a counter-clockwise outline has its outside.
template <class T>
NearestFeature<T> stand_on_edge(const DifferencePoint<T>& from, const DifferencePoint<T>& to) {
  const Vector2<T> edge = from.to(to);
  if (dot(from.point(), edge) >= 0) return stand_on_vertex(from);
  if (dot(to.point(), edge) <= 0) return stand_on_vertex(to);
  const T share = -dot(from.point(), edge) / dot(edge, edge);
  // From the edge itself: the direction of the nearest point is all noise when the shapes touch.
  const Vector2<T> normal = right_perp(edge) / length(edge);
  const T gap = -dot(from.point(), normal);
  if (gap < 0) return {to, from, 1 - share, -normal, -gap};
  return {from, to, share, normal, gap};
}

template <class T>
bool is_vertex(const NearestFeature<T>& feature) {
  return feature.from.vertex_a == feature.to.vertex_a && feature.from.vertex_b == feature.to.vertex_b;
}

template <class T>
bool origin_is_beyond(const DifferencePoint<T>& from, const DifferencePoint<T>& to) {
  return cross(from.to(to), from.point()) > 0;
}

template <class T>
void record_gjk(GjkTrace* trace, std::span<const DifferencePoint<T>> simplex, Vector2<T> closest,
                const DifferencePoint<T>* support) {
  if (trace == nullptr) return;
  GjkIteration& step = trace->gjk.emplace_back();
  for (const DifferencePoint<T>& p : simplex)
    step.simplex.push_back({Vec2(p.point()), p.vertex_a, p.vertex_b});
  step.closest = Vec2(closest);
  if (support != nullptr) step.support = {Vec2(support->point()), support->vertex_a, support->vertex_b};
}

}  // namespace

template <class T>
NearestFeature<T> run_gjk(Points<T> a, Points<T> b, GjkTrace* trace) {
  const Difference<T> difference{a, b};
  const auto enclosed = [&](std::span<const DifferencePoint<T>> simplex) {
    record_gjk<T>(trace, simplex, {}, nullptr);
    return run_epa(difference, simplex, trace);
  };

  NearestFeature<T> here = stand_on_vertex(difference.support(unit_or(b[0] - a[0], Vector2<T>{1, 0})));
  // Each step takes a new vertex of the difference, so only rounding could ever reach this limit.
  for (std::size_t steps = a.size() + b.size() + 8; steps > 0; --steps) {
    if (is_vertex(here) && here.gap == 0) return enclosed(std::array{here.from});

    const DifferencePoint<T> next = difference.support(here.normal);
    const std::array simplex{here.from, here.to};
    record_gjk<T>(trace, {simplex.data(), is_vertex(here) ? 1U : 2U}, -here.normal * here.gap, &next);
    if (dot(here.from.to(next), here.normal) <= difference.noise) break;

    if (is_vertex(here)) {
      here = stand_on_edge(here.from, next);
      continue;
    }
    const bool beyond_first = origin_is_beyond(here.from, next);
    const bool beyond_second = origin_is_beyond(next, here.to);
    if (!beyond_first && !beyond_second) return enclosed(std::array{here.from, next, here.to});
    // Beyond both new edges, the origin faces at most one of them squarely.
    const bool first = beyond_first && (!beyond_second || dot(next.point(), here.from.to(next)) > 0);
    here = first ? stand_on_edge(here.from, next) : stand_on_edge(next, here.to);
  }
  if (is_vertex(here) && here.gap == 0) return enclosed(std::array{here.from});
  return here;
}

template NearestFeature<float> run_gjk(Points<float>, Points<float>, GjkTrace*);
template NearestFeature<double> run_gjk(Points<double>, Points<double>, GjkTrace*);

}  // namespace sat
