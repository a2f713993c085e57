// Names a piece of a figure, so that a number in a panel and its geometry can light each other up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace sat::walk {

// Within each algorithm, in the order in which they are computed.
enum class Part : std::uint8_t {
  none,
  // SAT
  edge,
  axis,
  shadow_a,
  shadow_b,
  forward,  // maxA - minB
  back,     // maxB - minA
  overlap,
  mtv,
  // Clipping
  reference,
  incident,
  cut,
  points,
  // GJK and EPA
  simplex,
  closest,
  support,
  // An answer that is not the true one: a learner's, a fault's, another program's.
  claim,
};

struct Spot {
  Part part = Part::none;
  std::optional<std::size_t> axis;  // in SatTrace::axes; none for the axis that is showing

  explicit operator bool() const { return part != Part::none; }
  bool operator==(const Spot&) const = default;
};

}  // namespace sat::walk
