// Writes our own World as a capture.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "core/dynamics/world.hpp"
#include "scenes/model/scene.hpp"

namespace sat::capture {

// Write header() once, then frame() before each step and after the last. Both end in a newline.
class WorldRecorder {
 public:
  static std::string header(const World& world, YAxis y_axis);
  // Calls world.detect(), which changes no result. Bodies are numbered from 0 as they appear.
  std::string frame(World& world);

 private:
  struct Written {
    std::uint64_t id = 0;
    BodyState state;
  };

  std::map<BodyId, Written> written_;
  std::uint64_t next_id_ = 0;
};

}  // namespace sat::capture
