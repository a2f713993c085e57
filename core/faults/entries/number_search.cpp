#include "core/faults/entries/number_search.hpp"

#include <algorithm>

#include "core/narrow/pair/prepared_pair.hpp"

namespace sat::faults {
namespace {

// How far the gap is from one that would give the claim.
double shortfall(const Observation& seen, double gap) {
  if (!seen.claim.colliding) return std::max(0.0, -gap - seen.slack);
  const bool has_depth = seen.claim.depth && std::isfinite(*seen.claim.depth) && *seen.claim.depth > 0;
  if (!has_depth) return std::max(0.0, gap - seen.slack);
  // A recorded pair may have been pushed apart already.
  return std::max(0.0, std::min(std::abs(gap + *seen.claim.depth), seen.recorded ? std::abs(gap) : HUGE_VAL) -
                           seen.slack);
}

double rounded_to(double value, double step) { return std::round(value / step) * step + 0.0; }

}  // namespace

std::vector<FittedPair> pairs_to_fit(const Training& training) {
  constexpr std::size_t most_of_each = 48;
  std::vector<const Observation*> phantoms;  // few as they may be, they say where a shape is taken to be
  std::vector<const Observation*> wrong;
  std::vector<const Observation*> right;
  for (const Observation* seen : training.all)
    if (!seen->truth.concave)
      (seen->mistake == Mistake::phantom ? phantoms : seen->wrong() ? wrong : right).push_back(seen);
  // Right answers bound the numbers only where they are about as near to touching as the wrong ones.
  std::sort(right.begin(), right.end(),
            [](const auto* p, const auto* q) { return std::abs(p->truth.gap()) < std::abs(q->truth.gap()); });
  right.resize(std::min(right.size(), 4 * std::max(phantoms.size() + wrong.size(), most_of_each)));
  std::vector<FittedPair> pairs;
  for (const auto* group : {&phantoms, &wrong, &right}) {
    const std::size_t count = std::min(group->size(), most_of_each);
    for (std::size_t i = 0; i < count; ++i) {
      const Observation* seen = (*group)[i * group->size() / count];
      pairs.push_back({seen, prepare_shape(seen->query.a, Side::a, {}).pieces[0],
                       prepare_shape(seen->query.b, Side::b, {}).pieces[0]});
    }
  }
  return pairs;
}

std::optional<Vec2> fit_numbers(std::span<const FittedPair> pairs, Vec2 neutral, Vec2 stride,
                                FunctionRef<double(const FittedPair&, Vec2)> gap_with,
                                std::optional<Vec2> guess) {
  const auto loss_at = [&](Vec2 numbers) {
    double sum = 0;
    for (const FittedPair& pair : pairs)
      sum += shortfall(*pair.seen, gap_with(pair, numbers)) / pair.seen->size;
    return sum;
  };
  // A compass search. The loss is piecewise linear, so it has no gradient to follow.
  const double untouched = loss_at(neutral);
  Vec2 best = guess.value_or(neutral);
  double least = guess ? loss_at(*guess) : untouched;
  constexpr int halvings = 10;
  constexpr int most_rounds = 40;
  Vec2 step = stride;
  for (int round = 0, halved = 0; round < most_rounds && halved < halvings && least > 0; ++round) {
    const Vec2 before = best;
    for (const Vec2 way : {Vec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}) {
      if (way.y != 0 && stride.y == 0) continue;
      if (const double loss = loss_at(before + way * step); loss < least) {
        least = loss;
        best = before + way * step;
        break;
      }
    }
    if (best != before) continue;
    step *= 0.5;
    // By now a model that fits has lost most of its error, and one that does not is not worth the time.
    if (++halved == halvings / 2 && least > 0.7 * untouched) return std::nullopt;
  }
  if (!(least < 0.2 * untouched)) return std::nullopt;
  const double unit = std::pow(10, std::floor(std::log10(std::max(std::abs(best.x), std::abs(best.y)))));
  for (const double digits : {1.0, 0.5, 0.1, 0.05, 0.01, 0.001}) {
    const Vec2 round{rounded_to(best.x, unit * digits), rounded_to(best.y, unit * digits)};
    if (loss_at(round) <= least + 1e-3 * untouched) return round;
  }
  return best;
}

}  // namespace sat::faults
