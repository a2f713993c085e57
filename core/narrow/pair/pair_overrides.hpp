// The decisions of a pair test that can be made differently. core/faults fills them in to imitate other
// people's code, and the engine does not know which mistake that amounts to. Several may be combined.
#pragma once

#include <functional>
#include <tuple>
#include <vector>

#include "core/narrow/narrow_phase.hpp"
#include "core/narrow/sat.hpp"

namespace sat {

struct PlacedShape;

// The two shapes under test, as a hook sees them.
template <class T>
struct SatPair {
  const SatShape<T>& a;
  const SatShape<T>& b;
  const Transform& transform_a;
  const Transform& transform_b;

  const SatShape<T>& owner(const SatAxis<T>& axis) const { return axis.owner == Side::a ? a : b; }
  const Transform& transform_of_owner(const SatAxis<T>& axis) const {
    return axis.owner == Side::a ? transform_a : transform_b;
  }
};

// What a program would report if this axis won.
struct AxisAnswer {
  Vec2 normal{};
  double depth = 0;
  bool sign_is_moot = false;  // a tie decides the normal's sign
  bool axis_is_moot = false;  // and rounding its direction
};

template <class T>
struct WinningAxis {
  const SatOverlap<T>& test;
  const SatPair<T>& pair;
  Vec2 unit;   // the axis's direction, whichever way the push goes
  double tie;  // differences below this count as ties
};

// What runs at one decision, in order. The test computes in float or in double, so a hook is a generic
// lambda.
template <template <class> class Signature>
class Hooks {
 public:
  template <class Hook>
  void append(const Hook& hook) {
    std::apply([&](auto&... lists) { (lists.emplace_back(hook), ...); }, lists_);
  }
  // For a hook that the others build on.
  template <class Hook>
  void prepend(const Hook& hook) {
    std::apply([&](auto&... lists) { (lists.emplace(lists.begin(), hook), ...); }, lists_);
  }
  // For a decision that can be made in only one way at a time.
  template <class Hook>
  void replace(const Hook& hook) {
    lists_ = {};
    append(hook);
  }

  bool empty() const { return in<double>().empty(); }
  template <class T>
  const auto& in() const {
    return std::get<List<T>>(lists_);
  }

 private:
  template <class T>
  using List = std::vector<std::function<Signature<T>>>;
  std::tuple<List<float>, List<double>> lists_;
};

struct PairOverrides {
  enum class Concave : std::uint8_t { by_pieces, by_hull, by_own_edges };
  // What becomes of the axis of an edge of no length. Both shadows on it are the one point 0, so whether
  // they overlap depends on < against <=.
  enum class ZeroAxis : std::uint8_t { skipped, wins, separates };

  template <class T>
  using SkipAxis = bool(const SatAxis<T>&, const SatPair<T>&);
  template <class T>
  using ChangeAxis = void(SatAxis<T>&, const SatPair<T>&);
  template <class T>
  using ChangeShadow = void(Projection<T>&, const SatShape<T>&, const SatAxis<T>&);
  template <class T>
  using ChangeOverlap = void(SatOverlap<T>&, const SatPair<T>&);
  template <class T>
  using ChangeAnswer = void(AxisAnswer&, const WinningAxis<T>&);

  // Test as hand-written code does: by SAT, in the world's frame, on outlines just as they were given.
  // Some mistakes depend on each of those. Without it, only `precision` applies.
  bool hand_written = true;
  Precision precision = Precision::full;

  // The shapes.
  std::function<void(PlacedShape& a, PlacedShape& b)> place;  // what, and where, the test takes them to be
  Concave concave = Concave::by_pieces;
  double epsilon_length = 0;  // these two add to EPSILON; below 0 they hide shallow overlaps
  double epsilon_share = 0;   // of the smaller shape's size

  // The axes.
  Hooks<SkipAxis> skip_axis;
  ZeroAxis zero_axis = ZeroAxis::skipped;
  bool left_normals = false;  // (-dy, dx) in place of (dy, -dx): harmless, until a sign is trusted
  Hooks<ChangeAxis> edge_axis;
  Hooks<ChangeAxis> other_axis;

  // On each axis.
  Hooks<ChangeShadow> shadow;
  Hooks<ChangeOverlap> way_out;   // may set the overlap and the push
  Hooks<ChangeOverlap> overlap;   // may then set the overlap alone
  bool only_the_verdict = false;  // those two decide only whether the axis separates

  // The answer.
  Hooks<ChangeAnswer> sign;
  Hooks<ChangeAnswer> answer;

  // Set by hooks that leave an axis as long as its edge, since overlaps, and perhaps the depth, are then
  // areas and need tolerances to match.
  bool overlaps_are_areas = false;
  bool depth_is_area = false;

  double extra_epsilon(double smaller_size) const { return epsilon_length + epsilon_share * smaller_size; }
};

}  // namespace sat
