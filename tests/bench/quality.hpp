// How well a simulation ended, since speed means something only at equal quality.
#pragma once

#include "scenes/model/scene.hpp"

namespace sat::bench {

struct Quality {
  double depth_p99 = 0;  // among the pairs that overlap
  double speed_rms = 0;
  double spin_rms = 0;
  double drift_max = 0;     // the farthest that any body moved
  std::size_t escaped = 0;  // bodies below or beside all the static ones
};

Quality quality_of(const Scene& start, const Scene& end);

}  // namespace sat::bench
