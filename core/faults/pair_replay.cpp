#include "core/faults/pair_replay.hpp"

#include "core/faults/entries/ring_measures.hpp"
#include "core/narrow/pair/overriding_probe.hpp"
#include "core/narrow/pair/piece_tree.hpp"
#include "core/narrow/probes.hpp"

namespace sat::faults {
namespace {

// None if it is wound that way already.
std::optional<Convex> rewound(const Convex& piece, Rewinding rewinding) {
  const std::size_t count = piece.vertices.size();
  if (rewinding == Rewinding::none || count < 3 ||
      (measure_ring<double>(piece.vertices).area < 0) == (rewinding == Rewinding::clockwise))
    return std::nullopt;
  Convex reversed = piece;
  std::ranges::reverse(reversed.vertices);
  for (std::size_t i = 0; i < count; ++i) reversed.normals[i] = -piece.normals[(2 * count - 2 - i) % count];
  return reversed;
}

struct PairReplay {
  const Imitation& test;
  const PreparedShape& shape_a;
  const PreparedShape& shape_b;
  double length_slack;

  double size() const { return smaller_size(shape_a.bounds, shape_b.bounds); }

  Prediction of_pieces(const Convex& given_a, const Convex& given_b) const {
    const std::array reversed{rewound(given_a, test.rewinding), rewound(given_b, test.rewinding)};
    const Convex& a = reversed[0] ? *reversed[0] : given_a;
    const Convex& b = reversed[1] ? *reversed[1] : given_b;
    const double epsilon = test.extra_epsilon(size());
    const double slack = length_slack * (test.overlaps_are_areas ? size() : 1);
    const double surely_apart = std::max(epsilon, test.epsilon_certainty * epsilon) + slack;
    const double surely_colliding = std::min(epsilon, test.epsilon_certainty * epsilon) - slack;

    const SatShape<double> first{a.vertices, a.normals, a.radius, false};
    const SatShape<double> second{b.vertices, b.normals, b.radius, false};
    thread_local std::vector<SatOverlap<double>> log;
    OverridingProbe<double> probe(test, {first, second, shape_a.transform, shape_b.transform}, surely_apart);
    TracingProbe tracer(probe, log);
    const SatResult<double> result =
        SeparatingAxisTest(first, second, surely_apart, SatGoal::early_exit, tracer).run();
    if (!result.colliding) return {};
    const bool touches = test.touching_hits && std::abs(probe.closest_call()) <= 1e-6 * slack;
    if (touches && !*test.touching_hits) return {};

    Prediction prediction{true,
                          !touches && -probe.closest_call() > surely_colliding,
                          {probe.answer_for(result.best, slack)},
                          result.best.axis.kind == AxisKind::arbitrary,
                          (test.depth_is_area ? slack : length_slack) + std::max(0.0, -epsilon)};
    for (std::size_t i = 0; i < log.size(); ++i)
      if (i != result.winner &&
          log[i].overlap <= result.best.overlap + slack + std::max(0.0, epsilon - log[i].overlap))
        prediction.answers.push_back(probe.answer_for(log[i], slack));
    if (test.exact_tie != Imitation::ExactTie::either) break_exact_ties(prediction.answers);
    // Within EPSILON of contact, a program may give no depth at all.
    if (epsilon > 0 && result.best.overlap <= 1.25 * epsilon) {
      std::vector<AxisAnswer> touching = prediction.answers;
      for (AxisAnswer& answer : touching) answer.depth = 0;
      prediction.answers.insert(
          result.best.overlap <= epsilon ? prediction.answers.begin() : prediction.answers.end(),
          touching.begin(), touching.end());
    }
    return prediction;
  }

  // The winner is the first of its ties, and the rest follow in order.
  void break_exact_ties(std::vector<AxisAnswer>& answers) const {
    if (test.exact_tie == Imitation::ExactTie::last) std::reverse(answers.begin(), answers.end());
    const Vec2 kept = answers[0].normal;
    if (kept.x * kept.y == 0)
      std::erase_if(answers,
                    [kept](const AxisAnswer& other) { return other.normal == -kept && kept != Vec2{}; });
  }

  // Only the verdict of a concave pair is judged.
  Prediction of_concave(std::span<const Convex> pieces_a, std::span<const Convex> pieces_b) const {
    bool surely = false;
    bool possibly = false;
    const auto visit = [&](std::size_t i, std::size_t j) {
      const Prediction part = of_pieces(pieces_a[i], pieces_b[j]);
      surely = surely || (part.colliding && !part.verdict_is_moot);
      possibly = possibly || part.verdict_is_moot;
    };
    if (pieces_a.size() == 1 && pieces_b.size() == 1) {
      visit(0, 0);
    } else {
      const double reach = std::max(0.0, test.extra_epsilon(size())) + length_slack;
      PieceTree(boxes_of_pieces(pieces_a))
          .search_near(PieceTree(boxes_of_pieces(pieces_b)), reach, [&](std::size_t i, std::size_t j) {
            visit(i, j);
            return surely ? -1 : reach;
          });
    }
    return {surely || possibly, !surely && possibly};
  }
};

}  // namespace

Prediction predict_pair(const Imitation& imitation, const PreparedShape& a, const PreparedShape& b,
                        double slack) {
  const PairReplay replay{imitation, a, b, slack};
  const std::span<const Convex> pieces_a = a.hand_written_pieces(imitation.concave);
  const std::span<const Convex> pieces_b = b.hand_written_pieces(imitation.concave);
  return a.concave() || b.concave() ? replay.of_concave(pieces_a, pieces_b)
                                    : replay.of_pieces(pieces_a[0], pieces_b[0]);
}

}  // namespace sat::faults
