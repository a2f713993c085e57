// Mistakes in how finely the test measures.
#include <fmt/format.h>

#include "core/evidence/shape_pair_changes.hpp"
#include "core/evidence/skin.hpp"
#include "core/faults/entries/subjects.hpp"

namespace sat::faults {
namespace {

constexpr double visible_share = 0.1;  // of a shape's size

// Above 0 it calls gaps contacts, and below 0 it misses shallow overlaps. A SAT holds the gap on each edge
// normal against it, which between two corners is less than the distance.
Variant with_epsilon(double epsilon, bool share_of_size, bool on_edge_normals, double certainty) {
  const auto apply = [=](Imitation& program) {
    (share_of_size ? program.epsilon_share : program.epsilon_length) = epsilon;
    program.epsilon_certainty = certainty;
    if (on_edge_normals)
      program.skip_axis.append([](const auto& axis, const auto& pair) {
        return axis.kind == AxisKind::closest_points && pair.a.radius + pair.b.radius == 0;
      });
  };
  const std::string amount = share_of_size
                                 ? fmt::format("{:.2g}% of the shapes' size", 100 * std::abs(epsilon))
                                 : fmt::format("{:.2g}", std::abs(epsilon));
  return {apply,
          fmt::format("{} of up to about {} {}", epsilon > 0 ? "gaps" : "overlaps", amount,
                      epsilon > 0 ? "count as contacts" : "are ignored"),
          fitted_number + (share_of_size ? 1 : 0) + (certainty < 0.5 ? 2 : 0)};
}

// The tolerance is added to every overlap, and stays in the depth.
std::optional<Variant> fitted_padding(const Training& training) {
  std::vector<double> excesses;
  for (const Observation* seen : training.wrong)
    if (seen->claim.depth && seen->mistake == Mistake::wrong_depth && std::isfinite(*seen->claim.depth))
      excesses.push_back(*seen->claim.depth - seen->truth.depth);
  if (excesses.size() < 3) return std::nullopt;
  std::ranges::sort(excesses);
  const double padding = excesses[excesses.size() / 2];
  if (padding <= widest_skin(training.all)) return std::nullopt;
  const auto pad = [padding](auto& axis, const auto&) {
    axis.overlap += static_cast<decltype(axis.overlap)>(padding);
  };
  return Variant{
      [pad](Imitation& program) { program.overlap.append(pad); },
      fmt::format("gaps of up to {:.2g} count as contacts, and every depth is that much too large", padding),
      fitted_number};
}

// The distance from touching that best parts the wrong verdicts of one kind from the right ones.
struct Threshold {
  double likeliest = 0;
  double widest = 0;  // that the answers allow
};

Threshold best_threshold(const Training& training, Mistake mistake, bool share_of_size) {
  std::vector<std::pair<double, bool>> gaps;
  for (const Observation* seen : training.all)
    if (!seen->truth.concave && !seen->truth.marginal &&
        seen->truth.colliding == (mistake == Mistake::missed))
      gaps.emplace_back(std::abs(seen->truth.gap()) / (share_of_size ? seen->size : 1),
                        seen->mistake == mistake);
  std::sort(gaps.begin(), gaps.end());
  Threshold threshold;
  int lead = 0;
  int best = 1;
  for (std::size_t i = 0; i < gaps.size(); ++i) {
    lead += gaps[i].second ? 1 : -1;
    if (lead <= best) continue;
    best = lead;
    const double next = gaps[std::min(i + 1, gaps.size() - 1)].first;
    threshold = {std::min((gaps[i].first + next) / 2, 1.1 * gaps[i].first),
                 std::min(next, 1.3 * gaps[i].first)};
  }
  return threshold;
}

std::vector<Variant> fitted_epsilons(const Training& training) {
  constexpr double widest_share = 0.5;  // of a shape's size; more than that is no tolerance
  std::vector<Variant> variants;
  // One answer is too few to fit a width to.
  if (training.all.size() == 1) variants.push_back({with_epsilon(visible_share, true, false, 1).apply});
  if (const auto padded = fitted_padding(training)) variants.push_back(*padded);
  for (const Mistake mistake : {Mistake::phantom, Mistake::missed}) {
    for (const bool share_of_size : {false, true}) {
      const auto [gap, widest] = best_threshold(training, mistake, share_of_size);
      const bool is_skin =
          gap <= (share_of_size ? (is_recorded(training) ? skin_share : 0) : widest_skin(training.all));
      if (is_skin || (share_of_size && gap > widest_share)) continue;
      const double epsilon = mistake == Mistake::phantom ? gap : -gap;
      const double doubt = std::max(1.05, widest / gap);
      for (const bool on_edge_normals : {false, true})
        variants.push_back(with_epsilon(doubt * epsilon, share_of_size, on_edge_normals, 0.84 / doubt));
      // Programs measure a shape's size in different ways.
      if (share_of_size) variants.push_back(with_epsilon(1.5 * epsilon, true, true, 0.35));
    }
  }
  return variants;
}

Entry epsilon_too_large() {
  return {.name = "epsilon-too-large",
          .suit = fitted_epsilons,
          .demonstration = with_epsilon(visible_share, true, false, 1).apply,
          .shows_at_touching = true,
          .advice = {"If that is meant, pass it as --margin.",
                     R"(If that is meant, give it as "margin" in the header.)"}};
}

bool recentre_from_afar(Query& query) {
  if (!is_far_out(query.a.shape, query.b.shape)) return false;
  recentre_pair(query.a.shape, query.b.shape);
  return true;
}

// The error is no more than rounding the coordinates could make, and the answer is not finer than that.
bool is_within_rounding(const Observation& seen) {
  if (!seen.recorded || seen.recorded->float_error <= seen.slack) return false;
  const double rounding = seen.recorded->float_error;
  const Claim& claim = seen.claim;
  if (seen.mistake == Mistake::missed || seen.mistake == Mistake::phantom)
    return std::abs(seen.truth.gap()) <= rounding;
  const double error = std::abs(claim.depth.value_or(HUGE_VAL) - seen.truth.depth);
  if (error < 1e-7 * seen.size) return false;
  // An edge loses its normal only once rounding can merge its ends.
  if (claim.normal && !(length(*claim.normal) > 1e-9)) return rounding > seen.size / 4;
  const double turn = claim.normal ? length(*claim.normal - seen.truth.normal) : 0;
  return error <= rounding || turn * seen.size <= 4 * rounding;
}

// No two programs round alike, so its variant bounds the error and predicts none.
Entry float_precision() {
  return {.name = "float-precision",
          .variants = {{[](Imitation& program) { program.allows = is_within_rounding; },
                        "every error is one that 32-bit floats can make at that distance from the origin",
                        2 * fitted_number}},
          .retests = {{"the pair is moved to the origin", recentre_from_afar, true}},
          .demonstration =
              [](Imitation& test) {
                test.hand_written = false;
                test.precision = Precision::single;
              },
          .advice = {.check = "If it never works that far out, lower --range."}};
}

}  // namespace

std::vector<Entry> tolerance_faults() { return {epsilon_too_large(), float_precision()}; }

}  // namespace sat::faults
