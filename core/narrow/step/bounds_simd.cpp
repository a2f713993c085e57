#include <limits>

#include "core/narrow/step/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/narrow/step/bounds_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sat::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using HullTag = hn::CappedTag<float, SmallHull::capacity>;
constexpr HullTag hull_tag;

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

HWY_EXPORT(bounds_kernel);

void run_bounds(std::span<const BoundsJob> jobs, std::span<TurnedBounds> results) {
  HWY_DYNAMIC_DISPATCH(bounds_kernel)(jobs, results);
}

}  // namespace sat
#endif
