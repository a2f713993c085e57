#include "core/evidence/skin.hpp"

#include <algorithm>

namespace sat {

double widest_skin(std::span<const Observation* const> observations) {
  constexpr double in_metres = 0.023;
  constexpr double in_pixels = 1.05;
  if (observations.empty() || !observations[0]->recorded) return in_metres;
  std::vector<double> sizes;
  for (const Observation* seen : observations) sizes.push_back(seen->size);
  const auto median = sizes.begin() + static_cast<std::ptrdiff_t>(sizes.size() / 2);
  std::nth_element(sizes.begin(), median, sizes.end());
  const double usual = *median >= 10 ? in_pixels : *median >= 0.2 ? in_metres : 0;
  return std::max(skin_share * *median, usual);
}

}  // namespace sat
