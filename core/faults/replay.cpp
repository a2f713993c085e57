#include "core/faults/replay.hpp"

#include "core/faults/tie_breaks.hpp"
#include "core/narrow/pair/overriding_probe.hpp"
#include "core/narrow/pair/piece_tree.hpp"
#include "core/narrow/probes.hpp"

namespace sat::faults {
namespace {

enum AgreementPart : std::size_t { verdict_part, line_part, sign_part, length_part, depth_part };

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
  agreement[length_part] = std::abs(length(claimed) / length(predicted.normal) - 1) <= 10 * relative + 1e-12;
}

}  // namespace

bool has_no_direction(Vec2 normal) { return !std::isfinite(length(normal)) || length(normal) <= 1e-12; }

Replayer::Replayer(const PlacedShape& a, const PlacedShape& b, Tolerance tolerance)
    : given_a_(a),
      given_b_(b),
      tolerance_(tolerance),
      slack_(tolerance.length_for(a, b)),
      a_(prepare_shape(a, Side::a, {})),
      b_(prepare_shape(b, Side::b, {})) {
  a_.add_stand_ins();
  b_.add_stand_ins();
}

Prediction Replayer::predict(const PairOverrides& overrides) const {
  if (overrides.place) {
    PairOverrides rest = overrides;
    rest.place = nullptr;
    return Replayer(overrides.place(given_a_), overrides.place(given_b_), tolerance_).predict(rest);
  }
  const std::span<const Convex> pieces_a = a_.hand_written_pieces(overrides.concave);
  const std::span<const Convex> pieces_b = b_.hand_written_pieces(overrides.concave);
  if (!a_.concave() && !b_.concave()) return predict_pieces(overrides, pieces_a[0], pieces_b[0]);

  bool surely = false;
  bool possibly = false;
  const auto visit = [&](std::size_t i, std::size_t j) {
    const Prediction part = predict_pieces(overrides, pieces_a[i], pieces_b[j]);
    surely = surely || (part.colliding && !part.verdict_is_moot);
    possibly = possibly || part.verdict_is_moot;
  };
  if (pieces_a.size() == 1 && pieces_b.size() == 1) {
    visit(0, 0);
  } else {
    const double reach = std::max(0.0, overrides.extra_epsilon(size())) + slack_;
    PieceTree(boxes_of_pieces(pieces_a))
        .search_near(PieceTree(boxes_of_pieces(pieces_b)), reach, [&](std::size_t i, std::size_t j) {
          visit(i, j);
          return surely ? -1 : reach;
        });
  }
  return {surely || possibly, !surely && possibly};
}

Prediction Replayer::predict_pieces(const PairOverrides& overrides, const Convex& a, const Convex& b) const {
  // A large EPSILON is only ever known roughly: programs measure gaps and sizes in different ways.
  constexpr double least_share = 0.3;
  const double epsilon = overrides.extra_epsilon(size());
  const double slack = slack_ * (overrides.overlaps_are_areas ? size() : 1);
  const double surely_apart = std::max(epsilon, least_share * epsilon) + slack;
  const double surely_colliding = std::min(epsilon, least_share * epsilon) - slack;

  const SatShape<double> first{a.vertices, a.normals, a.radius, false};
  const SatShape<double> second{b.vertices, b.normals, b.radius, false};
  thread_local std::vector<SatOverlap<double>> log;
  OverridingProbe<double> probe(overrides, {first, second, a_.transform, b_.transform}, surely_apart);
  TracingProbe tracer(probe, log);
  const SatResult<double> result =
      SeparatingAxisTest(first, second, surely_apart, SatGoal::early_exit, tracer).run();
  if (!result.colliding) return {};

  Prediction prediction{true,
                        -probe.closest_call() > surely_colliding,
                        {probe.answer_for(result.best, slack)},
                        result.best.axis.kind == AxisKind::arbitrary,
                        (overrides.depth_is_area ? slack : slack_) + std::abs(epsilon)};
  for (std::size_t i = 0; i < log.size(); ++i)
    if (i != result.winner &&
        log[i].overlap <= result.best.overlap + slack + std::max(0.0, epsilon - log[i].overlap))
      prediction.answers.push_back(probe.answer_for(log[i], slack));
  return prediction;
}

Agreement Replayer::compare(const Prediction& prediction, const Claim& claim) const {
  if (prediction.colliding != claim.colliding && !prediction.verdict_is_moot) return {};
  if (!claim.colliding || prediction.answers.empty()) return Agreement().set();
  Agreement best;
  for (const AxisAnswer& answer : prediction.answers) {
    Agreement agreement = Agreement().set();
    if (claim.normal)
      compare_normals(agreement, *claim.normal, answer, prediction.any_normal, tolerance_.relative);
    if (claim.depth) {
      const double slack = prediction.depth_slack + tolerance_.relative * std::abs(answer.depth);
      // A negative depth may be reported as it is, or as 0.
      const double error = std::min(std::abs(*claim.depth - answer.depth),
                                    std::abs(*claim.depth - std::max(answer.depth, 0.0)));
      agreement[depth_part] =
          error <= slack || (!std::isfinite(*claim.depth) && has_no_direction(answer.normal));
    }
    if (agreement.count() > best.count()) best = agreement;
  }
  return best;
}

std::vector<Fault> faults_explaining(const PlacedShape& a, const PlacedShape& b, const Claim& claim,
                                     Tolerance tolerance) {
  const Replayer replayer(a, b, tolerance);
  const auto reproduces = [&](const PairOverrides& overrides) {
    return replayer.compare(replayer.predict(overrides), claim).all();
  };
  if (reproduces({})) return {};
  std::vector<Fault> found;
  for (const auto& [fault, variant] : all_variants())
    if ((found.empty() || found.back() != fault) && reproduces(variant.alone())) found.push_back(fault);
  return found;
}

}  // namespace sat::faults
