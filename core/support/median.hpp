#pragma once

#include <algorithm>
#include <vector>

namespace sat {

// The lower of the two middle values where there are two, and 0 of none.
inline double median(std::vector<double> values) {
  if (values.empty()) return 0;
  double* const middle = values.data() + (values.size() - 1) / 2;
  std::nth_element(values.data(), middle, values.data() + values.size());
  return *middle;
}

}  // namespace sat
