#include <algorithm>
#include <cmath>
#include <map>
#include <memory>

#include "core/analysis/check/replay.hpp"
#include "core/analysis/check/spellings.hpp"
#include "core/analysis/diagnose/hypothesis.hpp"

namespace sat {
namespace {

bool has_direction(Vec2 v) { return std::isfinite(length(v)) && length(v) > 1e-12; }

// By what the recording gives of its answers, and by a clear margin.
bool is_wrong(const Specimen& specimen, const Claim& answer) {
  const double tolerance = 2 * specimen.tolerance;
  if (!answer.colliding) return specimen.truth.gap < -tolerance;
  if (specimen.truth.gap > tolerance) return true;
  if (specimen.is_concave()) return false;
  if (specimen.claim.normal && answer.normal &&
      !is_fair_normal(specimen.a.posed(), specimen.b.posed(), specimen.truth, *answer.normal, tolerance))
    return true;
  return specimen.claim.depth && answer.depth &&
         !(std::abs(*answer.depth + specimen.truth.gap) <= 2 * tolerance);
}

Fit fit_of(const Specimen& specimen, const Claim& answer) {
  const Claim& claim = specimen.claim;
  const Fit otherwise = is_wrong(specimen, answer) ? Fit::other : Fit::silent;
  if (claim.colliding != answer.colliding) return otherwise;
  if (specimen.mistake == Mistake::missed) return Fit::exactly;

  double agreement = 1;
  if (claim.normal && answer.normal) {
    const bool both = has_direction(*claim.normal) && has_direction(*answer.normal);
    const bool neither = !has_direction(*claim.normal) && !has_direction(*answer.normal);
    agreement = both ? dot(unit_or(*claim.normal, {}), unit_or(*answer.normal, {})) : neither ? 1 : 0;
  }
  const bool same_depth = !claim.depth || !answer.depth ||
                          std::abs(*claim.depth - *answer.depth) <= specimen.tolerance ||
                          (!std::isfinite(*claim.depth) && !std::isfinite(*answer.depth));
  const bool same_normal = agreement > 0.9998;
  if (specimen.mistake == Mistake::none) return same_normal && same_depth ? Fit::silent : otherwise;
  if (specimen.mistake == Mistake::phantom)
    return specimen.is_concave() || (same_normal && same_depth) ? Fit::exactly : Fit::roughly;
  if (same_normal && same_depth) return otherwise == Fit::other || claim.depth ? Fit::exactly : Fit::roughly;
  // Another fault may have spoiled the rest of the answer.
  const bool same_wrong_axis = claim.normal && std::abs(agreement) > 0.9998 &&
                               std::abs(dot(unit_or(*claim.normal, {}), specimen.truth.normal)) < 0.999;
  const bool shares_error =
      specimen.mistake == Mistake::wrong_normal ? same_normal || same_wrong_axis : same_depth;
  return shares_error && otherwise == Fit::other ? Fit::roughly : otherwise;
}

// Prepares each specimen's shapes once, in the recorded order and swapped.
class Replays {
 public:
  Fit fit(const Specimen& specimen, const Habits& habits, bool swapped) {
    std::optional<Replayer>& replayer = replayers_[{&specimen, swapped}];
    if (!replayer) {
      replayer.emplace((swapped ? specimen.b : specimen.a).placed(),
                       (swapped ? specimen.a : specimen.b).placed(),
                       Tolerance{.relative = 0, .margin = specimen.tolerance / 2});
    }
    const Prediction prediction = replayer->predict(habits);
    if (prediction.verdict_is_moot && specimen.mistake == Mistake::none) return Fit::silent;
    if (prediction.verdict_is_moot && specimen.mistake == Mistake::missed) return Fit::roughly;
    std::optional<Fit> best;
    for (const AxisAnswer& tie : prediction.answers) {
      for (const double sign : {1.0, -1.0}) {
        if (sign < 0 && !tie.sign_is_moot) continue;
        Claim answer{prediction.colliding, tie.normal * (swapped ? -sign : sign), tie.depth};
        if (prediction.any_normal) answer.normal = specimen.truth.normal;
        best = kinder(specimen, best, fit_of(specimen, answer));
      }
    }
    return best ? *best : fit_of(specimen, {prediction.colliding});
  }

  // Of two fits, the one that speaks more for the hypothesis.
  static Fit kinder(const Specimen& specimen, std::optional<Fit> one, Fit other) {
    if (!one) return other;
    return specimen.mistake == Mistake::none ? std::min(*one, other) : std::max(*one, other);
  }

 private:
  std::map<std::pair<const Specimen*, bool>, std::optional<Replayer>> replayers_;
};

}  // namespace

std::vector<Hypothesis> replay_hypotheses() {
  const auto replays = std::make_shared<Replays>();
  std::vector<Hypothesis> hypotheses;
  for (const Spelling& spelling : usual_spellings()) {
    // A recorder may not list the bodies in the order in which the engine tested them.
    for (const bool either_order : {false, true}) {
      const auto fit = [replays, either_order, habits = spelling.alone()](const Specimen& specimen) {
        const Fit as_given = replays->fit(specimen, habits, false);
        const Fit ideal = specimen.mistake == Mistake::none ? Fit::silent : Fit::exactly;
        if (as_given == ideal || (specimen.reported && !either_order)) return as_given;
        return Replays::kinder(specimen, as_given, replays->fit(specimen, habits, true));
      };
      hypotheses.push_back({spelling.fault,
                            (either_order ? 0.93 : 1) * (spelling.alone().assumes_clockwise ? 0.995 : 1),
                            fit});
    }
  }
  return hypotheses;
}

}  // namespace sat
