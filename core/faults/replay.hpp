// What a program whose pair test has given overrides would say of a pair, allowing for how it rounds and
// breaks ties.
#pragma once

#include <bitset>

#include "core/evidence/judge.hpp"
#include "core/faults/catalogue.hpp"
#include "core/narrow/pair/prepared_pair.hpp"

namespace sat::faults {

struct Prediction {
  bool colliding = false;
  bool verdict_is_moot = false;     // the shapes are too near to touching to tell
  std::vector<AxisAnswer> answers;  // the winner, then its ties; none when apart or concave
  bool any_normal = false;          // the shapes are concentric circles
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

  Prediction predict(const PairOverrides& overrides) const;
  Agreement compare(const Prediction& prediction, const Claim& claim) const;

  double size() const { return smaller_size(a_.bounds, b_.bounds); }
  double slack() const { return slack_; }

 private:
  Prediction predict_pieces(const PairOverrides& overrides, const Convex& a, const Convex& b) const;

  PlacedShape given_a_;
  PlacedShape given_b_;
  Tolerance tolerance_;
  double slack_;
  PreparedShape a_;
  PreparedShape b_;
};

// The faults with a variant that reproduces a wrong claim. A rare wrong answer fits many: count over several
// before naming one.
std::vector<Fault> faults_explaining(const PlacedShape& a, const PlacedShape& b, const Claim& claim,
                                     Tolerance tolerance = {});

}  // namespace sat::faults
