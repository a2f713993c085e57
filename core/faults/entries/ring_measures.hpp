#pragma once

#include "core/geometry/aabb.hpp"
#include "core/geometry/projection.hpp"

namespace sat::faults {

// Of the vertices as they stand, repeated ones included, as a program would compute them.
struct RingMeasures {
  double area = 0;
  Vec2 centroid{};
  Vec2 mean{};
  Vec2 box_center{};
};

template <class T>
RingMeasures measure_ring(Points<T> ring) {
  RingMeasures measures;
  Aabb box;
  const Vec2 base(ring[0]);
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2 p = Vec2(ring[i]) - base;
    const Vec2 q = Vec2(ring[(i + 1) % ring.size()]) - base;
    measures.area += cross(p, q) / 2;
    measures.centroid += (p + q) * (cross(p, q) / 6);
    measures.mean += p;
    box.include(Vec2(ring[i]));
  }
  measures.mean = base + measures.mean / static_cast<double>(ring.size());
  measures.centroid = measures.area != 0 ? base + measures.centroid / measures.area : measures.mean;
  measures.box_center = box.center();
  return measures;
}

}  // namespace sat::faults
