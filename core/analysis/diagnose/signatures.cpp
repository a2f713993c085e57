#include "core/analysis/diagnose/signatures.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>

#include "core/faults/replay.hpp"

namespace sat::diagnose {
namespace {

using faults::Fit;
using faults::Prediction;
using faults::Replayer;

// A replay that may swap A and B has more freedom than one that may not, and must lose to it.
constexpr double credit_for_either_order = 0.93;

bool has_direction(Vec2 v) { return !faults::has_no_direction(v); }

// By what the recording gives of its answers, and by a clear margin.
bool is_wrong(const ContactSample& sample, const Claim& answer) {
  const double tolerance = 2 * sample.tolerance;
  if (!answer.colliding) return sample.truth.gap < -tolerance;
  if (sample.truth.gap > tolerance) return true;
  if (sample.is_concave()) return false;
  if (sample.claim.normal && answer.normal &&
      !is_fair_normal(sample.a.posed(), sample.b.posed(), sample.truth, *answer.normal, tolerance))
    return true;
  return sample.claim.depth && answer.depth && !(std::abs(*answer.depth + sample.truth.gap) <= 2 * tolerance);
}

Fit fit_of(const ContactSample& sample, const Claim& answer) {
  const Claim& claim = sample.claim;
  const Fit otherwise = is_wrong(sample, answer) ? Fit::other : Fit::silent;
  if (claim.colliding != answer.colliding) return otherwise;
  if (sample.mistake == Mistake::missed) return Fit::exactly;

  double agreement = 1;
  if (claim.normal && answer.normal) {
    const bool both = has_direction(*claim.normal) && has_direction(*answer.normal);
    const bool neither = !has_direction(*claim.normal) && !has_direction(*answer.normal);
    agreement = both ? dot(unit_or(*claim.normal, {}), unit_or(*answer.normal, {})) : neither ? 1 : 0;
  }
  const bool same_depth = !claim.depth || !answer.depth ||
                          std::abs(*claim.depth - *answer.depth) <= sample.tolerance ||
                          (!std::isfinite(*claim.depth) && !std::isfinite(*answer.depth));
  const bool same_normal = agreement > same_direction;
  if (sample.mistake == Mistake::none) return same_normal && same_depth ? Fit::silent : otherwise;
  if (sample.mistake == Mistake::phantom)
    return sample.is_concave() || (same_normal && same_depth) ? Fit::exactly : Fit::roughly;
  if (same_normal && same_depth) return otherwise == Fit::other || claim.depth ? Fit::exactly : Fit::roughly;
  // Another fault may have spoiled the rest of the answer.
  const bool same_wrong_axis = claim.normal && std::abs(agreement) > same_direction &&
                               std::abs(dot(unit_or(*claim.normal, {}), sample.truth.normal)) < 0.999;
  const bool shares_error =
      sample.mistake == Mistake::wrong_normal ? same_normal || same_wrong_axis : same_depth;
  return shares_error && otherwise == Fit::other ? Fit::roughly : otherwise;
}

// Prepares each sample's shapes once, in the recorded order and swapped.
class Replays {
 public:
  Fit fit(const ContactSample& sample, const PairOverrides& overrides, bool swapped) {
    std::optional<Replayer>& replayer = replayers_[{&sample, swapped}];
    if (!replayer) {
      replayer.emplace((swapped ? sample.b : sample.a).placed(), (swapped ? sample.a : sample.b).placed(),
                       Tolerance{.relative = 0, .margin = sample.tolerance / 2});
    }
    const Prediction prediction = replayer->predict(overrides);
    if (prediction.verdict_is_moot && sample.mistake == Mistake::none) return Fit::silent;
    if (prediction.verdict_is_moot && sample.mistake == Mistake::missed) return Fit::roughly;
    std::optional<Fit> best;
    for (const AxisAnswer& tie : prediction.answers) {
      for (const double sign : {1.0, -1.0}) {
        if (sign < 0 && !tie.sign_is_moot) continue;
        Claim answer{prediction.colliding, tie.normal * (swapped ? -sign : sign), tie.depth};
        if (prediction.any_normal) answer.normal = sample.truth.normal;
        best = kinder(sample, best, fit_of(sample, answer));
      }
    }
    return best ? *best : fit_of(sample, {prediction.colliding});
  }

  // Of two fits, the one that speaks more for the fault.
  static Fit kinder(const ContactSample& sample, std::optional<Fit> one, Fit other) {
    if (!one) return other;
    return sample.mistake == Mistake::none ? std::min(*one, other) : std::max(*one, other);
  }

 private:
  std::map<std::pair<const ContactSample*, bool>, std::optional<Replayer>> replayers_;
};

faults::Signature replay_of(const faults::Variant& variant, bool either_order,
                            const std::shared_ptr<Replays>& replays) {
  const auto fit = [replays, either_order, overrides = variant.alone()](const ContactSample& sample) {
    const Fit as_given = replays->fit(sample, overrides, false);
    const Fit ideal = sample.is_right() ? Fit::silent : Fit::exactly;
    if (as_given == ideal || (sample.reported && !either_order)) return as_given;
    return Replays::kinder(sample, as_given, replays->fit(sample, overrides, true));
  };
  return {(either_order ? credit_for_either_order : 1) * variant.credit, fit};
}

}  // namespace

std::vector<FaultSignature> all_signatures(std::span<const ContactSample> wrong,
                                           const RecordingTraits& traits) {
  std::vector<FaultSignature> signatures;
  const auto add = [&](Fault fault, faults::Signature signature) {
    const faults::Entry& entry = faults::entry(fault);
    const bool in_one_routine = entry.site == faults::Site::pair_test && entry.step.pair_test->hand_written;
    signatures.push_back({std::move(signature), fault, in_one_routine});
  };
  for (const Fault fault : faults::all())
    if (const auto own = faults::entry(fault).diagnose.signatures)
      for (faults::Signature& signature : own(wrong, traits)) add(fault, std::move(signature));

  const auto replays = std::make_shared<Replays>();
  for (const auto& [fault, variant] : faults::all_variants())
    // A recorder may not list the bodies in the order in which the engine tested them.
    for (const bool either_order : {false, true}) add(fault, replay_of(variant, either_order, replays));
  return signatures;
}

}  // namespace sat::diagnose
