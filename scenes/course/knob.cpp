#include "scenes/course/knob.hpp"

#include "core/dynamics/settings.hpp"

namespace sat::course {

const KnobInfo& info_of(Knob knob) {
  using Kind = KnobInfo::Kind;
  constexpr double far = 1e9;
  static constexpr std::array<KnobInfo, names_of(Knob{}).size()> table{{
      {Kind::dragged, -far, far},
      {Kind::dragged, -far, far},
      {Kind::linear, -180, 180, "Angle"},
      {Kind::linear, 0.25, 4, "Stretch"},
      {Kind::toggle, 0, 1, "Reverse vertices"},
      {Kind::logarithmic, 1, 300, "Speed"},
      {Kind::logarithmic, 1, 3e7, "From the origin"},
      {Kind::toggle, 0, 1, "y points down"},
      {Kind::logarithmic, 1e-6, 1, "EPSILON"},
      {Kind::broad_phase, 0, 4, "Broad phase"},
      {Kind::logarithmic, 0.25, 32, "Cell size"},
      {Kind::count, 1, 16, "Sub-steps"},
      {Kind::count, 1, 32, "Iterations"},
      {Kind::toggle, 0, 1, "Continuous"},
      {Kind::toggle, 0, 1, "Allow sleep"},
      {Kind::toggle, 0, 1, "The bug"},
      {Kind::linear, 0, 360, "Axis"},
      {Kind::dragged, -far, far},
      {Kind::dragged, -far, far},
      {Kind::special, 0, 16},
      {Kind::special, 0, 1},
      {Kind::special, 0, 1},
      {Kind::special, 0, far},
      {Kind::special, 0, far},
  }};
  return table[static_cast<std::size_t>(knob)];
}

}  // namespace sat::course
