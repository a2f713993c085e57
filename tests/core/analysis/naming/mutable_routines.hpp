// Right collision routines as games write them, in which any one operation can be spoiled. They use none of
// the engine's code.
#pragma once

#include <algorithm>
#include <map>
#include <source_location>

#include "core/evidence/claim.hpp"
#include "core/evidence/query.hpp"
#include "core/geometry/shape_class.hpp"
#include "core/geometry/shape_parts.hpp"

namespace sat::test {

class Mutator {
 public:
  using Here = std::source_location;
  using Site = std::pair<unsigned, unsigned>;  // a line and a column

  std::optional<Site> spoiled;
  int way = 0;
  std::map<Site, int> ways_at;  // filled in as the routine runs

  // A flipped sign, or either term dropped.
  double add(double a, double b, Here here = Here::current()) { return pick(here, {a + b, a - b, a, b}); }
  double sub(double a, double b, Here here = Here::current()) { return pick(here, {a - b, a + b, a, b - a}); }
  double neg(double a, Here here = Here::current()) { return pick(here, {-a, a}); }
  double abs(double a, Here here = Here::current()) { return pick(here, {std::abs(a), a}); }
  double over(double a, double b, Here here = Here::current()) { return pick(here, {a / b, a}); }
  double min(double a, double b, Here here = Here::current()) {
    return pick(here, {std::min(a, b), std::max(a, b), a, b});
  }
  double max(double a, double b, Here here = Here::current()) {
    return pick(here, {std::max(a, b), std::min(a, b), a, b});
  }
  double x(Vec2 v, Here here = Here::current()) { return pick(here, {v.x, v.y}); }
  double y(Vec2 v, Here here = Here::current()) { return pick(here, {v.y, v.x}); }
  // A flipped comparison, or none.
  bool less(double a, double b, Here here = Here::current()) { return pick<bool>(here, {a<b, a> b, false}); }

 private:
  template <class T = double>
  T pick(Here here, std::initializer_list<T> ways) {
    const Site site{here.line(), here.column()};
    if (!spoiled) ways_at[site] = static_cast<int>(ways.size()) - 1;
    return ways.begin()[site == spoiled ? way + 1 : 0];
  }
};

inline const Ring& ring_in(const PlacedShape& placed) { return filled_outline(placed.shape)->vertices; }
inline Vec2 center_in(const PlacedShape& placed) { return bounds_of(placed.shape).center(); }
inline double radius_in(const PlacedShape& placed) { return *radius_of(placed.shape); }

inline Claim boxes_overlap(Mutator& m, const Query& query) {
  const Aabb a = bounds_of(query.a.shape);
  const Aabb b = bounds_of(query.b.shape);
  if (m.less(m.x(a.max), m.x(b.min)) || m.less(m.x(b.max), m.x(a.min))) return {};
  return {!m.less(m.y(a.max), m.y(b.min)) && !m.less(m.y(b.max), m.y(a.min))};
}

inline Claim boxes_push(Mutator& m, const Query& query) {
  const Aabb a = bounds_of(query.a.shape);
  const Aabb b = bounds_of(query.b.shape);
  const double dx = m.sub(m.x(b.center()), m.x(a.center()));
  const double dy = m.sub(m.y(b.center()), m.y(a.center()));
  const double across = m.sub(m.over(m.add(m.x(a.size()), m.x(b.size())), 2), m.abs(dx));
  const double along = m.sub(m.over(m.add(m.y(a.size()), m.y(b.size())), 2), m.abs(dy));
  if (m.less(across, 0) || m.less(along, 0)) return {};
  if (m.less(across, along)) return {true, Vec2{m.less(dx, 0) ? -1 : 1, 0}, across};
  return {true, Vec2{0, m.less(dy, 0) ? -1 : 1}, along};
}

inline Claim circles_push(Mutator& m, const Query& query) {
  const double dx = m.sub(m.x(center_in(query.b)), m.x(center_in(query.a)));
  const double dy = m.sub(m.y(center_in(query.b)), m.y(center_in(query.a)));
  const double apart = std::sqrt(m.add(dx * dx, dy * dy));
  const double reach = m.add(radius_in(query.a), radius_in(query.b));
  if (m.less(reach, apart)) return {};
  return {true, apart > 0 ? Vec2{m.over(dx, apart), m.over(dy, apart)} : Vec2{1, 0}, m.sub(reach, apart)};
}

inline Claim circle_meets_box(Mutator& m, const Query& query) {
  const Vec2 center = center_in(query.a);
  const Aabb box = bounds_of(query.b.shape);
  const double dx = m.sub(m.x(center), m.max(m.x(box.min), m.min(center.x, m.x(box.max))));
  const double dy = m.sub(m.y(center), m.max(m.y(box.min), m.min(center.y, m.y(box.max))));
  return {m.less(m.add(dx * dx, dy * dy), radius_in(query.a) * radius_in(query.a))};
}

inline std::pair<double, double> shadow_of(Mutator& m, const Ring& ring, Vec2 axis) {
  std::pair shadow(HUGE_VAL, -HUGE_VAL);
  for (const Vec2 vertex : ring) {
    const double along = m.add(m.x(vertex) * m.x(axis), m.y(vertex) * m.y(axis));
    shadow = {m.min(shadow.first, along), m.max(shadow.second, along)};
  }
  return shadow;
}

inline Claim polygons_push(Mutator& m, const Query& query) {
  Claim best{true, Vec2{}, HUGE_VAL};
  for (const Ring* ring : {&ring_in(query.a), &ring_in(query.b)}) {
    for (std::size_t i = 0; i < ring->size(); ++i) {
      const Vec2 from = (*ring)[i];
      const Vec2 to = (*ring)[(i + 1) % ring->size()];
      const Vec2 edge{m.sub(m.x(to), m.x(from)), m.sub(m.y(to), m.y(from))};
      if (to == from) continue;
      const Vec2 axis{m.over(m.y(edge), length(edge)), m.over(m.neg(m.x(edge)), length(edge))};
      const auto [a_min, a_max] = shadow_of(m, ring_in(query.a), axis);
      const auto [b_min, b_max] = shadow_of(m, ring_in(query.b), axis);
      const double forward = m.sub(a_max, b_min);
      const double backward = m.sub(b_max, a_min);
      if (m.less(forward, 0) || m.less(backward, 0)) return {};
      const double depth = m.min(forward, backward);
      if (m.less(depth, *best.depth))
        best = {true, m.less(backward, forward) ? axis * m.neg(1) : axis, depth};
    }
  }
  return best;
}

// A point is swept against a box by slabs. A box is swept as a point against the two boxes' sum.
inline Claim slabs(Mutator& m, const Query& query) {
  const Aabb mover = bounds_of(query.a.shape);
  const Aabb box = bounds_of(query.b.shape);
  double enter = 0;
  double leave = 1;
  for (const int axis : {0, 1}) {
    const double low = m.sub(box.min[axis], mover.max[axis]);
    const double high = m.sub(box.max[axis], mover.min[axis]);
    const double speed = axis == 0 ? m.x(query.travel) : m.y(query.travel);
    if (speed == 0) {
      if (m.less(0, low) || m.less(high, 0)) return {};
      continue;
    }
    const double first = m.over(low, speed);
    const double second = m.over(high, speed);
    enter = m.max(enter, m.min(first, second));
    leave = m.min(leave, m.max(first, second));
  }
  return m.less(leave, enter) ? Claim{} : Claim{.colliding = true, .fraction = enter};
}

inline Claim ray_at_circle(Mutator& m, const Query& query) {
  const Vec2 from{m.sub(m.x(query.ray_start()), m.x(center_in(query.b))),
                  m.sub(m.y(query.ray_start()), m.y(center_in(query.b)))};
  const double a = dot(query.travel, query.travel);
  const double b = m.add(from.x * m.x(query.travel), from.y * m.y(query.travel));
  const double c = m.sub(dot(from, from), radius_in(query.b) * radius_in(query.b));
  const double room = m.sub(b * b, a * c);
  if (m.less(room, 0)) return {};
  const double fraction = m.over(m.sub(m.neg(b), std::sqrt(room)), a);
  return m.less(fraction, 0) || m.less(1, fraction) ? Claim{}
                                                    : Claim{.colliding = true, .fraction = fraction};
}

struct MutableRoutine {
  const char* name;
  Claim (*answer)(Mutator&, const Query&);
  QueryForm form;
  ShapeClass a;
  ShapeClass b;
};

inline constexpr std::array<MutableRoutine, 8> mutable_routines{{
    {"boxes_overlap", boxes_overlap, QueryForm::pair, ShapeClass::box, ShapeClass::box},
    {"boxes_push", boxes_push, QueryForm::pair, ShapeClass::box, ShapeClass::box},
    {"circles_push", circles_push, QueryForm::pair, ShapeClass::circle, ShapeClass::circle},
    {"circle_meets_box", circle_meets_box, QueryForm::pair, ShapeClass::circle, ShapeClass::box},
    {"polygons_push", polygons_push, QueryForm::pair, ShapeClass::polygon, ShapeClass::polygon},
    {"ray_at_box", slabs, QueryForm::ray, ShapeClass::circle, ShapeClass::box},
    {"swept_boxes", slabs, QueryForm::sweep, ShapeClass::box, ShapeClass::box},
    {"ray_at_circle", ray_at_circle, QueryForm::ray, ShapeClass::circle, ShapeClass::circle},
}};

}  // namespace sat::test
