#include "core/faults/replay.hpp"

#include "core/evidence/skin.hpp"
#include "core/faults/cast_replay.hpp"
#include "core/faults/pair_replay.hpp"
#include "core/faults/terms.hpp"

namespace sat::faults {
namespace {

void compare_normals(Agreement& agreement, Vec2 claimed, const AxisAnswer& predicted, bool any_normal,
                     double relative) {
  if (has_no_direction(claimed) || has_no_direction(predicted.normal)) {
    const bool both = has_no_direction(claimed) && has_no_direction(predicted.normal);
    agreement[line_part] = agreement[sign_part] = agreement[length_part] = both;
    return;
  }
  const double lengths = length(claimed) * length(predicted.normal);
  agreement[line_part] = any_normal || std::abs(cross(claimed, predicted.normal)) <= 2 * relative * lengths;
  agreement[sign_part] =
      any_normal || (agreement[line_part] && (predicted.sign_is_moot || dot(claimed, predicted.normal) > 0));
  agreement[length_part] =
      std::abs(length(claimed) / length(predicted.normal) - 1) <= std::min(10 * relative, 0.02) + 1e-12;
}

PreparedShape with_stand_ins(const PlacedShape& shape, Side side) {
  PreparedShape prepared = prepare_shape(shape, side, {});
  prepared.add_stand_ins();
  return prepared;
}

Prediction echo_of(const Observation& seen) {
  Prediction echo{seen.claim.colliding};
  if (seen.claim.colliding)
    echo.answers = {
        {seen.claim.normal.value_or(seen.truth.normal), seen.claim.depth.value_or(seen.truth.depth)}};
  return echo;
}

// The true verdict, with the numbers of a misread pair. If that one is apart, its gap stands for a depth,
// with either sign.
Prediction numbers_for(const Query& misread, const Observation& seen) {
  if (!seen.truth.colliding) return {false, seen.truth.marginal};
  const PairAnswer answer = test_pair(misread.a, misread.b);
  return {.colliding = true,
          .verdict_is_moot = seen.truth.marginal,
          .answers = {{answer.normal, answer.depth - answer.distance},
                      {answer.normal, answer.depth + answer.distance}},
          .depth_slack = seen.slack};
}

// A misread shape may cross itself, and nothing can then be said.
Prediction predict_misread(const Imitation& imitation, const Observation& seen) {
  Query query = seen.query;
  try {
    for (const auto& misread : imitation.misreads) misread(query, seen);
    if (query.form != QueryForm::pair) return predict_cast(imitation, query, seen);
    if (imitation.misreads_spare_the_verdict) return numbers_for(query, seen);
    const PreparedShape a = with_stand_ins(query.a, Side::a);
    const PreparedShape b = with_stand_ins(query.b, Side::b);
    // A pair that is recorded once it has been pushed apart touches as the engine sees it, give or take a
    // skin. For shapes that are truly far from touching that is no accident, though the numbers are lost.
    const double band = std::max(seen.slack, skin_share / 2 * seen.size);
    if (seen.recorded && seen.claim.colliding && seen.wrong() && std::abs(seen.truth.gap()) > 3 * band &&
        predict_pair(imitation, a, b, band).verdict_is_moot)
      return {.colliding = true};
    return predict_pair(imitation, a, b, seen.slack);
  } catch (const std::invalid_argument&) {
    return {.verdict_is_moot = true};
  }
}

Agreement part_spoiled_by(Mistake mistake) {
  if (mistake == Mistake::wrong_normal) return Agreement().set(line_part);
  return mistake == Mistake::missed || mistake == Mistake::phantom ? Agreement().set()
                                                                   : Agreement().set(depth_part);
}

}  // namespace

bool has_no_direction(Vec2 normal) { return !std::isfinite(length(normal)) || length(normal) <= 1e-12; }

Replay::Replay(const Observation& seen)
    : seen_(&seen),
      a_(with_stand_ins(seen.query.a, Side::a)),
      b_(with_stand_ins(seen.query.b, Side::b)),
      healthy_(run({})) {}

double Replay::box_gap() const {
  const Vec2 common = a_.bounds.intersection(b_.bounds).size();
  return -std::min(common.x, common.y);
}

Prediction Replay::run(const Imitation& imitation) const {
  if (!imitation.misreads.empty()) return predict_misread(imitation, *seen_);
  if (seen_->query.form != QueryForm::pair) return predict_cast(imitation, seen_->query, *seen_);
  if (broad_phase_ == Loss::lost) return {};
  Prediction prediction = predict_pair(imitation, a_, b_, seen_->slack);
  const bool order_may_matter =
      seen_->recorded && !seen_->recorded->order_known && prediction.colliding != seen_->claim.colliding;
  if ((broad_phase_ == Loss::either && prediction.colliding) ||
      (order_may_matter && predict_pair(imitation, b_, a_, seen_->slack).colliding != prediction.colliding))
    prediction.verdict_is_moot = true;
  return prediction;
}

Prediction Replay::predict(const Imitation& imitation) const {
  if (imitation.allows && seen_->wrong() && imitation.allows(*seen_)) return echo_of(*seen_);
  if (imitation.abstains && imitation.abstains(*seen_)) {
    Prediction echo = echo_of(*seen_);
    echo.abstains = true;
    return echo;
  }
  if (const auto verdict = imitation.verdict ? imitation.verdict(seen_->query) : std::nullopt;
      verdict && *verdict != healthy_.colliding)
    return {*verdict, seen_->truth.marginal};
  Loss loss = Loss::kept;
  for (const auto& loses : imitation.losses) loss = std::max(loss, loses(*seen_));
  if (loss == Loss::lost) return {};
  const bool as_healthy =
      !imitation.alters_pair_test && imitation.misreads.empty() && seen_->query.form == QueryForm::pair;
  Prediction prediction = as_healthy ? healthy_ : run(imitation);
  if (loss == Loss::either && prediction.colliding) prediction.verdict_is_moot = true;
  return prediction;
}

Agreement Replay::compare(const Prediction& prediction, const Claim& claim) const {
  if (prediction.colliding != claim.colliding && !prediction.verdict_is_moot) return {};
  if (!claim.colliding || prediction.answers.empty()) return Agreement().set();
  const bool is_pair = seen_->query.form == QueryForm::pair;
  const std::optional<double>& depth = is_pair ? claim.depth : claim.fraction;
  Agreement best;
  for (const AxisAnswer& answer : prediction.answers) {
    Agreement agreement = Agreement().set();
    // A ray's normal on a curve turns with every small error in where it hits.
    if (claim.normal)
      compare_normals(agreement, *claim.normal, answer, prediction.any_normal || answer.axis_is_moot,
                      seen_->relative * (is_pair ? 1 : 10));
    if (depth) {
      const double slack =
          prediction.depth_slack + std::min(seen_->relative, default_tolerance) * std::abs(answer.depth);
      // A negative depth may be reported as it is, or as 0.
      const double error = std::min(std::abs(*depth - answer.depth),
                                    is_pair ? std::abs(*depth - std::max(answer.depth, 0.0)) : HUGE_VAL);
      agreement[depth_part] = error <= slack || (!std::isfinite(*depth) && has_no_direction(answer.normal));
    }
    if (agreement.count() > best.count()) best = agreement;
  }
  return best;
}

Claim Replay::claim_in(const Prediction& prediction) const {
  Claim claim{prediction.colliding};
  if (prediction.answers.empty()) return claim;
  const Claim& given = seen_->claim;
  if (given.normal) claim.normal = prediction.answers[0].normal;
  if (given.depth) claim.depth = prediction.answers[0].depth;
  if (given.fraction) claim.fraction = prediction.answers[0].depth;
  return claim;
}

bool Replay::predicts_a_mistake(const Prediction& prediction) const {
  return !compare(healthy_, claim_in(prediction)).all() &&
         !(prediction.verdict_is_moot && prediction.colliding != healthy_.colliding);
}

Agreement Replay::agreement(const Prediction& prediction) const {
  if (prediction.abstains) return Agreement().set();
  const Agreement parts = compare(prediction, seen_->claim);
  // Almost any numbers may be given for shapes that only touch.
  if (parts[verdict_part] && seen_->truth.marginal && !seen_->wrong()) return Agreement().set();
  if (parts.all() != seen_->wrong() || !parts[verdict_part] || prediction.colliding != healthy_.colliding)
    return parts;
  if (predicts_a_mistake(prediction)) return parts;
  if (!seen_->wrong()) return Agreement().set();
  // It fits a wrong claim and the truth alike. That is fair if it is vaguer than the truth, and else the
  // two tolerances merely differ.
  return compare(healthy_, seen_->claim).all() ? parts & ~part_spoiled_by(seen_->mistake) : parts;
}

std::vector<Fault> faults_explaining(const PlacedShape& a, const PlacedShape& b, const Claim& claim,
                                     Tolerance tolerance) {
  const Observation seen = observe({a, b}, claim, tolerance);
  if (!seen.wrong()) return {};
  const Replay replay(seen);
  const std::array only{&seen};
  std::vector<Fault> found;
  for (const Term& term : terms_for({only, only})) {
    // A number can be fitted to any one answer.
    if (!term.fault || term.variant.freedom >= fitted_number ||
        std::count(found.begin(), found.end(), *term.fault) > 0)
      continue;
    const Prediction prediction = replay.predict(term.variant.alone());
    const bool hits_as_claimed = prediction.colliding && !seen.truth.colliding;
    if (replay.agreement(prediction).all() && (hits_as_claimed || replay.predicts_a_mistake(prediction)))
      found.push_back(*term.fault);
  }
  return found;
}

Claim answer_cast(const Query& query, std::optional<Fault> fault) {
  const Observation seen = observe(query, {}, {.relative = 0});
  const bool acts = fault && acts_on(entry(*fault), query.form);
  const Prediction prediction = Replay(seen).predict(acts ? demonstration_of(entry(*fault)) : Imitation{});
  if (!prediction.colliding || prediction.answers.empty()) return {prediction.colliding};
  const AxisAnswer& hit = prediction.answers[0];
  Claim claim{.colliding = true, .normal = hit.normal, .fraction = hit.depth};
  if (query.form == QueryForm::ray) claim.point = query.ray_start() + query.travel * hit.depth;
  return claim;
}

}  // namespace sat::faults
