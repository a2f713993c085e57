// EPA, the expanding polytope algorithm, finds the shortest way out of the Minkowski difference. It
// takes a polygon round the origin and pushes its nearest edge out to the support point beyond it.
// An edge that cannot be pushed is part of the real outline, and is the answer.
#include <array>
#include <vector>

#include "core/narrow/minkowski.hpp"
#include "core/narrow/trace_events.hpp"

namespace sat {
namespace {

template <class T>
struct PolytopeEdge {
  NearestFeature<T> feature;
  T distance_squared = 0;  // to the edge, not to its line: of collinear edges, the one facing the origin wins
  bool original = false;

  // A heap keeps its greatest element on top.
  bool operator<(const PolytopeEdge& other) const { return distance_squared > other.distance_squared; }
};

template <class T>
void push_edge(std::vector<PolytopeEdge<T>>& heap, const DifferencePoint<T>& from,
               const DifferencePoint<T>& to, bool original) {
  const Vector2<T> edge = from.to(to);
  if (!(dot(edge, edge) > 0)) return;
  const T share = std::clamp(-dot(from.point(), edge) / dot(edge, edge), T{0}, T{1});
  const Vector2<T> normal = right_perp(edge) / length(edge);
  const Vector2<T> nearest = from.point() + edge * share;
  heap.push_back({{from, to, share, normal, -dot(from.point(), normal)}, dot(nearest, nearest), original});
  std::push_heap(heap.begin(), heap.end());
}

// Between two neighbours of the polytope the support point is close by. Climbing to it keeps two
// concentric 1,000-gons, where every edge must be pushed, from taking quadratic time.
template <class T>
DifferencePoint<T> support_beyond(const Difference<T>& difference, const PolytopeEdge<T>& edge) {
  const NearestFeature<T>& f = edge.feature;
  if (edge.original) return difference.support(f.normal);
  return difference.at(climb_to_furthest(difference.a, f.normal, f.from.vertex_a),
                       climb_to_furthest(difference.b, -f.normal, f.from.vertex_b));
}

// Any second point makes a polytope of two edges, back to back.
template <class T>
DifferencePoint<T> far_from(const Difference<T>& difference, const DifferencePoint<T>& point) {
  DifferencePoint<T> best = point;
  for (const Vector2<T> direction : {Vector2<T>{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
    const DifferencePoint<T> other = difference.support(direction);
    if (length(point.to(other)) > length(point.to(best))) best = other;
  }
  return best;
}

template <class T>
MinkowskiPoint traced_point(const DifferencePoint<T>& p) {
  return {Vec2(p.point()), p.vertex_a, p.vertex_b};
}

template <class T>
void record_epa(GjkTrace& trace, std::span<const DifferencePoint<T>> start, const NearestFeature<T>& edge,
                const DifferencePoint<T>& support) {
  EpaIteration step{{}, 0, Vec2(edge.normal), -edge.gap, traced_point(support)};
  if (trace.epa.empty()) {
    for (const DifferencePoint<T>& p : start) step.polytope.push_back(traced_point(p));
  } else {
    const EpaIteration& last = trace.epa.back();
    step.polytope = last.polytope;
    step.polytope.insert(step.polytope.begin() + static_cast<std::ptrdiff_t>(last.edge + 1), last.support);
  }
  for (std::size_t i = 0; i < step.polytope.size(); ++i)
    if (step.polytope[i].vertex_a == edge.from.vertex_a && step.polytope[i].vertex_b == edge.from.vertex_b)
      step.edge = i;
  trace.epa.push_back(std::move(step));
}

}  // namespace

template <class T>
NearestFeature<T> run_epa(const Difference<T>& difference, std::span<const DifferencePoint<T>> start,
                          GjkTrace* trace) {
  std::array<DifferencePoint<T>, 2> widened{start[0], start[0]};
  if (start.size() == 1) {
    widened[1] = far_from(difference, start[0]);
    start = widened;
  }
  thread_local std::vector<PolytopeEdge<T>> heap;
  heap.clear();
  for (std::size_t i = 0; i < start.size(); ++i)
    push_edge(heap, start[i], start[(i + 1) % start.size()], true);

  // Two points in one place have no edges, and any direction parts them.
  NearestFeature<T> nearest{start[0], start[0], 0, {1, 0}, 0};
  const std::size_t limit = 2 * (difference.a.size() + difference.b.size()) + 8;
  for (std::size_t step = 0; step < limit && !heap.empty(); ++step) {
    std::pop_heap(heap.begin(), heap.end());
    const DifferencePoint<T> next = support_beyond(difference, heap.back());
    nearest = heap.back().feature;
    heap.pop_back();
    if (trace != nullptr) record_epa(*trace, start, nearest, next);
    if (dot(nearest.from.to(next), nearest.normal) <= difference.noise) break;
    push_edge(heap, nearest.from, next, false);
    push_edge(heap, next, nearest.to, false);
  }
  return nearest;
}

template NearestFeature<float> run_epa(const Difference<float>&, std::span<const DifferencePoint<float>>,
                                       GjkTrace*);
template NearestFeature<double> run_epa(const Difference<double>&, std::span<const DifferencePoint<double>>,
                                        GjkTrace*);

}  // namespace sat
