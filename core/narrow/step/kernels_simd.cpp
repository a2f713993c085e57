#include "core/narrow/step/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/narrow/step/kernels_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sat::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using HullTag = hn::CappedTag<float, SmallHull::capacity>;
constexpr HullTag hull_tag;

// Each lane takes one edge of `own`, and projects every vertex of `other` on its normal.
HWY_INLINE BestEdge best_edge_of(const SmallHull& own, const SmallHull& other, Vec2f position, Vec2f facing) {
  const auto cos = hn::Set(hull_tag, facing.x);
  const auto sin = hn::Set(hull_tag, facing.y);
  BestEdge best;
  for (std::size_t first = 0; first < SmallHull::capacity; first += hn::Lanes(hull_tag)) {
    const auto normal_x = hn::Load(hull_tag, &own.normal_x[first]);
    const auto normal_y = hn::Load(hull_tag, &own.normal_y[first]);
    // Turning the axes into the other's frame leaves its vertices as they lie in memory.
    const auto axis_x = cos * normal_x + sin * normal_y;
    const auto axis_y = cos * normal_y - sin * normal_x;
    auto lowest = hn::Set(hull_tag, std::numeric_limits<float>::max());
#pragma GCC unroll 8
    for (std::size_t i = 0; i < SmallHull::capacity; ++i)
      lowest =
          hn::Min(lowest, axis_x * hn::Set(hull_tag, other.x[i]) + axis_y * hn::Set(hull_tag, other.y[i]));
    const auto to_other_x = hn::Set(hull_tag, position.x) - hn::Load(hull_tag, &own.x[first]);
    const auto to_other_y = hn::Set(hull_tag, position.y) - hn::Load(hull_tag, &own.y[first]);
    const auto separation = normal_x * to_other_x + normal_y * to_other_y + lowest;

    const auto greatest = hn::MaxOfLanes(hull_tag, separation);
    if (hn::GetLane(greatest) > best.separation) {
      const auto lane = hn::FindFirstTrue(hull_tag, hn::Eq(separation, greatest));
      best = {hn::GetLane(greatest), static_cast<std::uint32_t>(first + static_cast<std::size_t>(lane))};
    }
  }
  return best;
}

void sat_kernel(std::span<const SatJob> jobs, std::span<SatEdges> results) {
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const SatJob& job = jobs[i];
    SatEdges& result = results[i];
    result.on_a = job.a_has_edges ? best_edge_of(*job.a, *job.b, job.position, job.facing) : BestEdge{};
    result.apart = result.on_a.separation > job.limit;
    if (result.apart) continue;
    const Vec2f a_in_b{-dot(job.facing, job.position), -cross(job.facing, job.position)};
    result.on_b =
        job.b_has_edges ? best_edge_of(*job.b, *job.a, a_in_b, {job.facing.x, -job.facing.y}) : BestEdge{};
    result.apart = result.on_b.separation > job.limit;
  }
}

void bounds_kernel(std::span<const BoundsJob> jobs, std::span<TurnedBounds> results) {
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const SmallHull& hull = *jobs[i].hull;
    const auto cos = hn::Set(hull_tag, jobs[i].facing.x);
    const auto sin = hn::Set(hull_tag, jobs[i].facing.y);
    auto min_x = hn::Set(hull_tag, std::numeric_limits<float>::max());
    auto min_y = min_x;
    auto max_x = hn::Neg(min_x);
    auto max_y = max_x;
    for (std::size_t first = 0; first < SmallHull::capacity; first += hn::Lanes(hull_tag)) {
      const auto x = hn::Load(hull_tag, &hull.x[first]);
      const auto y = hn::Load(hull_tag, &hull.y[first]);
      const auto turned_x = cos * x - sin * y;
      const auto turned_y = sin * x + cos * y;
      min_x = hn::Min(min_x, turned_x);
      min_y = hn::Min(min_y, turned_y);
      max_x = hn::Max(max_x, turned_x);
      max_y = hn::Max(max_y, turned_y);
    }
    results[i] = {
        {hn::GetLane(hn::MinOfLanes(hull_tag, min_x)), hn::GetLane(hn::MinOfLanes(hull_tag, min_y))},
        {hn::GetLane(hn::MaxOfLanes(hull_tag, max_x)), hn::GetLane(hn::MaxOfLanes(hull_tag, max_y))}};
  }
}

}  // namespace sat::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sat {

HWY_EXPORT(sat_kernel);
HWY_EXPORT(bounds_kernel);

void run_sat(std::span<const SatJob> jobs, std::span<SatEdges> results) {
  HWY_DYNAMIC_DISPATCH(sat_kernel)(jobs, results);
}

void run_bounds(std::span<const BoundsJob> jobs, std::span<TurnedBounds> results) {
  HWY_DYNAMIC_DISPATCH(bounds_kernel)(jobs, results);
}

}  // namespace sat
#endif
