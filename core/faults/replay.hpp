// Runs imitations on one observation, and holds what they say against what the program said.
#pragma once

#include <bitset>
#include <memory>

#include "core/faults/catalogue.hpp"
#include "core/faults/entries/imitation.hpp"
#include "core/faults/prediction.hpp"
#include "core/narrow/pair/prepared_pair.hpp"

namespace sat::faults {

// Which parts of a claim a prediction gets right. Parts that the claim leaves out count as right, unless
// the verdict is wrong. `depth_part` is the fraction, for a ray or a sweep.
enum AgreementPart : std::size_t { verdict_part, line_part, sign_part, length_part, depth_part };
using Agreement = std::bitset<5>;

// Zero and NaN are one symptom: which a program gives depends on whether it divides.
bool has_no_direction(Vec2 normal);

class Replay {
 public:
  // Borrows the observation. Throws as test_pair does.
  explicit Replay(const Observation& seen);

  const Observation& seen() const { return *seen_; }
  // Between the bounding boxes; below 0 if they overlap.
  double box_gap() const;
  // Says that the program's broad phase dropped this pair, or may have, so that its pair test never saw it.
  void set_broad_phase(Loss loss) { broad_phase_ = loss; }
  bool reaches_pair_test() const { return broad_phase_ == Loss::kept; }

  Prediction predict(const Imitation& imitation) const;
  Agreement compare(const Prediction& prediction, const Claim& claim) const;
  // With the observed claim. It follows the judge: two right answers agree, and a right and a wrong one
  // don't.
  Agreement agreement(const Prediction& prediction) const;
  // The first answer that the prediction allows, in as much detail as the program gave.
  Claim claim_in(const Prediction& prediction) const;
  bool predicts_a_mistake(const Prediction& prediction) const;

 private:
  Prediction run(const Imitation& imitation) const;

  const Observation* seen_;
  PreparedShape a_;
  PreparedShape b_;
  Loss broad_phase_ = Loss::kept;
  Prediction healthy_;  // last, since it is run on the others
};

// The faults with a variant that reproduces a wrong claim. A rare wrong answer fits many: count over several
// before naming one.
std::vector<Fault> faults_explaining(const PlacedShape& a, const PlacedShape& b, const Claim& claim,
                                     Tolerance tolerance = {});

// What our own engine answers for a ray or a sweep, with a fault switched on.
Claim answer_cast(const Query& query, std::optional<Fault> fault);

}  // namespace sat::faults
