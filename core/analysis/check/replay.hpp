// What a program with given habits would say of a pair, allowing for how it rounds and breaks ties.
#pragma once

#include <bitset>

#include "core/analysis/check/judge.hpp"
#include "core/narrow/faults/faulty_probe.hpp"
#include "core/narrow/prepared_pair.hpp"

namespace sat {

struct Prediction {
  bool colliding = false;
  bool verdict_is_moot = false;
  std::vector<AxisAnswer> answers;  // the winner, then its ties; none when apart or concave
  bool any_normal = false;
  double depth_slack = 0;
};

// Which parts of a claim a prediction gets right: the verdict, and the normal's line, sign and length,
// and the depth. Parts that the claim leaves out count as right, unless the verdict is wrong.
using Agreement = std::bitset<5>;

// Zero and NaN are one symptom: which a program gives depends on whether it divides.
bool has_no_direction(Vec2 normal);

class Replayer {
 public:
  // Throws as test_pair does.
  Replayer(const PlacedShape& a, const PlacedShape& b, Tolerance tolerance);

  Prediction predict(const Habits& habits) const;
  Agreement compare(const Prediction& prediction, const Claim& claim) const;

  double size() const { return smaller_size(a_.bounds, b_.bounds); }
  double slack() const { return slack_; }

 private:
  Prediction predict_pieces(const Habits& habits, const Convex& a, const Convex& b) const;

  PlacedShape given_a_;
  PlacedShape given_b_;
  Tolerance tolerance_;
  double slack_;
  PreparedShape a_;
  PreparedShape b_;
};

}  // namespace sat
