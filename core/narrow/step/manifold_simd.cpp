// manifold.cpp again, with a pair in each lane and a choice by mask for each branch. Read that file first:
// the names are the same, and a property test holds the two together.
#include <algorithm>
#include <limits>

#include "core/narrow/step/manifold.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/narrow/step/manifold_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/support/wide_rows.hpp"

HWY_BEFORE_NAMESPACE();
namespace sat::HWY_NAMESPACE {
namespace {

using PairTag = hn::CappedTag<float, 16>;
using Wide = hn::Vec<PairTag>;
using Choice = hn::Mask<PairTag>;
constexpr PairTag pair_tag;
constexpr std::size_t pair_lanes = hn::MaxLanes(PairTag());
constexpr float huge = std::numeric_limits<float>::max();

HWY_INLINE Wide all(float value) { return hn::Set(pair_tag, value); }

struct Wide2 {
  Wide x;
  Wide y;

  HWY_INLINE Wide2 operator+(const Wide2& other) const { return {x + other.x, y + other.y}; }
  HWY_INLINE Wide2 operator-(const Wide2& other) const { return {x - other.x, y - other.y}; }
  HWY_INLINE Wide2 operator-() const { return {hn::Neg(x), hn::Neg(y)}; }
  HWY_INLINE Wide2 operator*(Wide scale) const { return {x * scale, y * scale}; }
  HWY_INLINE Wide dot(const Wide2& other) const { return x * other.x + y * other.y; }
  // Taking this for a cosine and a sine.
  HWY_INLINE Wide2 apply(const Wide2& v) const { return {x * v.x - y * v.y, y * v.x + x * v.y}; }
  HWY_INLINE Wide2 undo(const Wide2& v) const { return {x * v.x + y * v.y, x * v.y - y * v.x}; }
};

HWY_INLINE Wide pick(Choice first, Wide p, Wide q) { return hn::IfThenElse(first, p, q); }
HWY_INLINE Wide2 pick(Choice first, const Wide2& p, const Wide2& q) {
  return {pick(first, p.x, q.x), pick(first, p.y, q.y)};
}

// The first `count` vertices and normals. A hull with fewer repeats its first, which changes no answer.
template <std::size_t count>
struct WideHull {
  std::array<Wide2, count> vertices;
  std::array<Wide2, count> normals;

  template <class HullOf>
  HWY_INLINE explicit WideHull(const HullOf& hull_of) {
    for (std::size_t i = 0; i < count; i += 4) {
      const auto x = gather_rows(pair_tag, [&](std::size_t lane) { return &hull_of(lane)->x[i]; });
      const auto y = gather_rows(pair_tag, [&](std::size_t lane) { return &hull_of(lane)->y[i]; });
      const auto nx = gather_rows(pair_tag, [&](std::size_t lane) { return &hull_of(lane)->normal_x[i]; });
      const auto ny = gather_rows(pair_tag, [&](std::size_t lane) { return &hull_of(lane)->normal_y[i]; });
#pragma GCC unroll 4
      for (std::size_t j = 0; j < 4; ++j) {
        vertices[i + j] = {x[j], y[j]};
        normals[i + j] = {nx[j], ny[j]};
      }
    }
  }

  HWY_INLINE Choice is_point() const { return hn::Eq(normals[0].dot(normals[0]), all(0)); }
};

struct WidePose {
  Wide2 position;
  Wide2 facing;
};

struct WideBestEdge {
  Wide separation;
  Wide edge;
};

template <std::size_t count>
HWY_INLINE WideBestEdge best_edges(const WideHull<count>& own, const WideHull<count>& other,
                                   const WidePose& relative) {
  WideBestEdge best{all(-huge), all(0)};
  for (std::size_t i = 0; i < count; ++i) {
    // Turning the axis into the other's frame leaves its vertices as they lie in memory.
    const Wide2 axis = relative.facing.undo(own.normals[i]);
    Wide lowest = axis.dot(other.vertices[0]);
#pragma GCC unroll 8
    for (std::size_t j = 1; j < count; ++j) lowest = hn::Min(lowest, axis.dot(other.vertices[j]));
    const Wide separation = own.normals[i].dot(relative.position - own.vertices[i]) + lowest;
    best.edge = pick(hn::Gt(separation, best.separation), all(static_cast<float>(i)), best.edge);
    best.separation = hn::Max(separation, best.separation);
  }
  best.separation = pick(own.is_point(), all(-huge), best.separation);
  return best;
}

struct WideEdges {
  Wide2 start;
  Wide2 end;
  Wide2 normal;
  Wide2 incident_start;
  Wide2 incident_end;
};

template <std::size_t count>
HWY_INLINE WideEdges facing_edges(const WideHull<count>& a, const WideHull<count>& b, Choice on_b, Wide edge,
                                  const WidePose& relative) {
  Wide2 start = pick(on_b, b.vertices[0], a.vertices[0]);
  Wide2 end = start;
  Wide2 normal = pick(on_b, b.normals[0], a.normals[0]);
#pragma GCC unroll 8
  for (std::size_t i = 1; i < count; ++i) {
    const Wide2 vertex = pick(on_b, b.vertices[i], a.vertices[i]);
    const Choice here = hn::Eq(edge, all(static_cast<float>(i)));
    start = pick(here, vertex, start);
    end = pick(hn::Eq(edge, all(static_cast<float>(i - 1))), vertex, end);
    normal = pick(here, pick(on_b, b.normals[i], a.normals[i]), normal);
  }

  const Wide2 seen = relative.facing.undo(normal);
  Wide2 vertex = pick(on_b, a.vertices[0], b.vertices[0]);
  Wide2 from = vertex;
  Wide2 to = vertex;
  Wide least = all(2);
#pragma GCC unroll 8
  for (std::size_t i = 0; i < count; ++i) {
    const Wide2 next = pick(on_b, a.vertices[(i + 1) % count], b.vertices[(i + 1) % count]);
    const Wide agreement = pick(on_b, a.normals[i], b.normals[i]).dot(seen);
    from = pick(hn::Lt(agreement, least), vertex, from);
    to = pick(hn::Lt(agreement, least), next, to);
    least = hn::Min(least, agreement);
    vertex = next;
  }
  return {start, end, normal, relative.facing.apply(from) + relative.position,
          relative.facing.apply(to) + relative.position};
}

// Points of the incident core, each with its gap from the reference core. A gap is huge for no point.
struct CorePoints {
  Wide2 normal;
  std::array<Wide2, 2> points;
  std::array<Wide, 2> gaps;

  HWY_INLINE void replace(Choice where, const Wide2& direction, const Wide2& point, Wide gap) {
    normal = pick(where, direction, normal);
    points[0] = pick(where, point, points[0]);
    gaps = {pick(where, gap, gaps[0]), pick(where, all(huge), gaps[1])};
  }
};

HWY_INLINE CorePoints clip_facing_edges(const WideEdges& edges) {
  const Wide2 tangent{hn::Neg(edges.normal.y), edges.normal.x};
  const Wide extent = (edges.end - edges.start).dot(tangent);
  const Wide high = (edges.incident_start - edges.start).dot(tangent);
  const Wide low = (edges.incident_end - edges.start).dot(tangent);
  const Choice beside = hn::Or(hn::Lt(high, all(0)), hn::Gt(low, extent));

  const Wide2 step =
      (edges.incident_start - edges.incident_end) * (all(1) / pick(hn::Gt(high, low), high - low, all(1)));
  const Wide2 first = pick(hn::Lt(low, all(0)), edges.incident_end - step * low, edges.incident_end);
  const Wide2 second =
      pick(hn::Gt(high, extent), edges.incident_start - step * (high - extent), edges.incident_start);
  const Choice lone = hn::And(hn::Eq(first.x, second.x), hn::Eq(first.y, second.y));
  return {edges.normal,
          {first, second},
          {pick(beside, all(huge), (first - edges.start).dot(edges.normal)),
           pick(hn::Or(beside, lone), all(huge), (second - edges.start).dot(edges.normal))}};
}

struct WideSegment {
  Wide2 start;
  Wide2 span;
  Wide inverse_square;

  HWY_INLINE WideSegment(const Wide2& from, const Wide2& to)
      : start(from), span(to - from), inverse_square(all(1) / hn::Max(span.dot(span), all(1e-30F))) {}

  HWY_INLINE Wide2 nearest_to(const Wide2& point) const {
    return start + span * hn::Min(hn::Max((point - start).dot(span) * inverse_square, all(0)), all(1));
  }
};

struct ClosestPoints {
  Wide2 on_incident;
  Wide2 gap;

  HWY_INLINE void consider(const Wide2& from, const Wide2& to) {
    const Choice nearer = hn::Lt((to - from).dot(to - from), gap.dot(gap));
    on_incident = pick(nearer, to, on_incident);
    gap = pick(nearer, to - from, gap);
  }
};

HWY_INLINE ClosestPoints closest_points(const WideEdges& edges) {
  const WideSegment reference(edges.start, edges.end);
  const WideSegment incident(edges.incident_start, edges.incident_end);
  ClosestPoints closest{edges.incident_start,
                        edges.incident_start - reference.nearest_to(edges.incident_start)};
  closest.consider(reference.nearest_to(edges.incident_end), edges.incident_end);
  closest.consider(edges.start, incident.nearest_to(edges.start));
  closest.consider(edges.end, incident.nearest_to(edges.end));
  return closest;
}

HWY_INLINE CorePoints points_from_best_edge(const WideEdges& edges, Wide best, Choice circles, Wide radii,
                                            float noise) {
  CorePoints found = clip_facing_edges(edges);
  const Wide deepest = pick(circles, all(huge), hn::Min(found.gaps[0], found.gaps[1]));
  const Choice cut_off = hn::Gt(deepest, best + all(noise));
  if (hn::AllFalse(pair_tag, cut_off)) return found;

  const ClosestPoints closest = closest_points(edges);
  const Wide distance = hn::Sqrt(closest.gap.dot(closest.gap));
  const Choice cores_apart = hn::Or(circles, hn::Gt(best, all(-noise)));
  const Wide2 across = closest.gap * (all(1) / hn::Max(distance, all(noise)));
  found.replace(hn::And(hn::And(cut_off, cores_apart), hn::Lt(distance + all(10 * noise), deepest)),
                pick(hn::Gt(distance, all(noise)), across, edges.normal), closest.on_incident, distance);

  const Choice hidden = hn::Gt(deepest - radii, (best - radii) * all(0.5F));
  const Choice start_is_deeper =
      hn::Lt((edges.incident_start - edges.incident_end).dot(edges.normal), all(0));
  found.replace(hn::And(hn::AndNot(cores_apart, cut_off), hidden), edges.normal,
                pick(start_is_deeper, edges.incident_start, edges.incident_end), best);
  return found;
}

template <std::size_t count>
void collide_lanes(const ManifoldJob* jobs, float margin, LocalManifold* results) {
  const auto [x, y, radius_a, radius_b] =
      gather_rows(pair_tag, [=](std::size_t lane) { return &jobs[lane].b_from_a; });
  const auto facings = gather_rows(pair_tag, [=](std::size_t lane) { return &jobs[lane].facing_a; });
  const Wide2 b_from_a{x, y};
  const Wide2 facing_a{facings[0], facings[1]};
  const Wide2 facing_b{facings[2], facings[3]};
  const WideHull<count> a([=](std::size_t lane) { return jobs[lane].a; });
  const WideHull<count> b([=](std::size_t lane) { return jobs[lane].b; });
  const WidePose b_in_a{facing_a.undo(b_from_a), facing_a.undo(facing_b)};
  const WidePose a_in_b{facing_b.undo(-b_from_a), facing_b.undo(facing_a)};

  const float noise = static_cast<float>(noise_share) * margin;
  const WideBestEdge of_a = best_edges(a, b, b_in_a);
  const WideBestEdge of_b = best_edges(b, a, a_in_b);
  const Choice on_b = hn::AndNot(b.is_point(), hn::Ge(of_b.separation + all(noise), of_a.separation));
  const Choice circles = hn::And(a.is_point(), b.is_point());
  WideEdges edges =
      facing_edges(a, b, on_b, pick(on_b, of_b.edge, of_a.edge),
                   {pick(on_b, a_in_b.position, b_in_a.position), pick(on_b, a_in_b.facing, b_in_a.facing)});
  edges.normal = pick(circles, Wide2{facing_a.y, facing_a.x}, edges.normal);
  const Wide radii = radius_a + radius_b;
  const CorePoints found =
      points_from_best_edge(edges, pick(on_b, of_b.separation, of_a.separation), circles, radii, noise);

  const Wide2 facing = pick(on_b, facing_b, facing_a);
  const Wide2 origin = pick(on_b, b_from_a, Wide2{all(0), all(0)});
  const Choice near = hn::Le(hn::Max(of_a.separation, of_b.separation), radii + all(margin));
  const Choice has_first = hn::And(near, hn::Le(found.gaps[0] - radii, all(margin)));
  const Choice has_second = hn::And(near, hn::Le(found.gaps[1] - radii, all(margin)));
  for (std::size_t i = 0; i < 2; ++i) {
    const Choice first = i == 0 ? has_first : hn::Not(has_second);
    const Wide separation = pick(first, found.gaps[0], found.gaps[1]) - radii;
    const Wide2 between = pick(first, found.points[0], found.points[1]) -
                          found.normal * (pick(on_b, radius_a, radius_b) + separation * all(0.5F));
    const Wide2 position = facing.apply(between) + origin;
    scatter_rows(pair_tag, {position.x, position.y, separation, all(0)},
                 [=](std::size_t lane) { return &results[lane].points[i]; });
  }
  const Wide2 normal = facing.apply(pick(on_b, -found.normal, found.normal));
  const Wide total = hn::IfThenElseZero(has_first, all(1)) + hn::IfThenElseZero(has_second, all(1));
  scatter_rows(pair_tag, {normal.x, normal.y, total, all(0)},
               [=](std::size_t lane) { return &results[lane]; });
}

void collide_vector(const ManifoldJob* jobs, float margin, LocalManifold* results) {
  std::uint32_t most = 0;
  for (std::size_t lane = 0; lane < pair_lanes; ++lane) most = std::max(most, jobs[lane].most_vertices);
  (most <= 4 ? collide_lanes<4> : collide_lanes<SmallHull::capacity>)(jobs, margin, results);
}

}  // namespace

void manifold_kernel(std::span<const ManifoldJob> jobs, float margin, std::span<LocalManifold> results) {
  std::size_t first = 0;
  for (; first + pair_lanes <= jobs.size(); first += pair_lanes)
    collide_vector(&jobs[first], margin, &results[first]);
  if (first == jobs.size()) return;
  std::array<ManifoldJob, pair_lanes> rest;
  std::array<LocalManifold, pair_lanes> answers;
  for (std::size_t lane = 0; lane < pair_lanes; ++lane)
    rest[lane] = jobs[std::min(first + lane, jobs.size() - 1)];
  collide_vector(rest.data(), margin, answers.data());
  std::copy_n(answers.begin(), jobs.size() - first, &results[first]);
}

}  // namespace sat::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sat {

HWY_EXPORT(manifold_kernel);

void run_manifolds(std::span<const ManifoldJob> jobs, float margin, std::span<LocalManifold> results) {
  HWY_DYNAMIC_DISPATCH(manifold_kernel)(jobs, margin, results);
}

}  // namespace sat
#endif
