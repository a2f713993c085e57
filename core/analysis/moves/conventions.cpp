#include "core/analysis/moves/conventions.hpp"

#include <algorithm>

#include "core/support/function_ref.hpp"

namespace sat::moves {
namespace {

double share_that(Trials trials, FunctionRef<bool(const Trial&)> holds) {
  const auto count = std::ranges::count_if(trials, [&](const Trial* trial) { return holds(*trial); });
  return trials.empty() ? 0 : static_cast<double>(count) / static_cast<double>(trials.size());
}

constexpr auto is_wrong_trial = [](const Trial& trial) { return trial.wrong(); };

MoveQuery as_boxes(MoveQuery query) {
  const auto box_up = [](Shape& shape) {
    const Aabb box = bounds_of(shape);
    shape = make_box(box.size().x / 2, box.size().y / 2, box.center());
  };
  box_up(query.a);
  for (MoveObstacle& obstacle : query.obstacles) box_up(obstacle.shape);
  return query;
}

}  // namespace

std::optional<Gaps> gaps_in(Trials head_on) {
  Gaps gaps{Vec2{HUGE_VAL}, Vec2{HUGE_VAL}};
  for (const Trial* trial : head_on) {
    const int axis = trial->query.move.x != 0 ? 0 : 1;
    const bool is_upper = trial->query.move[axis] > 0;
    // A move that was dropped, or never stopped, shows no gap.
    if (trial->moved[axis] == 0 || trial->moved[axis] == trial->query.move[axis]) continue;
    double& least = (is_upper ? gaps.upper : gaps.lower)[axis];
    least = std::min(least, (trial->expected - trial->moved)[axis] * (is_upper ? 1 : -1));
  }
  return is_finite(gaps.lower) && is_finite(gaps.upper) ? std::optional(gaps) : std::nullopt;
}

Allowance allowance_for(const Gaps& gaps, Allowance allowance) {
  constexpr double skin_grid = 1.0 / 64;  // keeps the rooms' numbers exact
  constexpr double rounding = 1e-4;       // of a 32-bit float, in these rooms
  const auto [least, most] = std::minmax({gaps.lower.x, gaps.lower.y, gaps.upper.x, gaps.upper.y});
  if (least < -allowance.overlap || most > allowance.gap || most < rounding) return allowance;
  if (least < rounding && std::abs(most - 1) < rounding)
    allowance.gap -= 0.5;
  else
    allowance.skin = std::ceil(most / skin_grid - 1e-6) * skin_grid;
  return allowance;
}

std::optional<std::string_view> rounding_in(Trials free_moves) {
  using Rounding = double (*)(double);
  const std::array<std::pair<Rounding, std::string_view>, 3> roundings{
      {{[](double v) { return std::round(v); }, "to the nearest"},
       {[](double v) { return std::trunc(v); }, "toward zero"},
       {[](double v) { return std::floor(v); }, "down"}}};
  for (const auto& rounding : roundings) {
    const auto fits = [&](const Trial& trial) {
      const auto fits_on = [&](int axis) {
        const double asked = trial.query.move[axis];
        const bool is_tie = &rounding == roundings.data() && std::abs(trial.moved[axis] - asked) == 0.5;
        return is_tie || std::abs(trial.moved[axis] - rounding.first(asked)) < 1e-3;
      };
      return fits_on(0) && fits_on(1);
    };
    // One that rounds to the nearest, or toward zero, may round A's position too.
    const auto fits_if_whole = [&](const Trial& trial) {
      const Vec2 start = bounds_of(trial.query.a).min;
      const bool is_whole = start.x == std::round(start.x) && start.y == std::round(start.y);
      return fits(trial) || (!is_whole && &rounding != &roundings.back());
    };
    if (share_that(free_moves, fits_if_whole) == 1 && share_that(free_moves, is_wrong_trial) > 0)
      return rounding.second;
  }
  return std::nullopt;
}

bool blocks_from_below(Trials rising) {
  // Every such move goes at least 3 into the ledge.
  return share_that(rising, [](const Trial& trial) {
           return std::abs(trial.moved.y) < std::abs(trial.query.move.y) - 1.5;
         }) >= 0.6;
}

double share_caught(Trials landing) {
  return share_that(landing, [](const Trial& trial) {
    return std::abs(trial.moved.y) < std::abs(trial.query.move.y) - 0.5;
  });
}

std::optional<std::string_view> stand_in_for_shapes(Trials trials, const Allowance& allowance) {
  constexpr std::size_t fewest = 3;
  std::vector<const Trial*> blocked;
  std::vector<const Trial*> from_outside;  // from within a box, such a program may do anything
  for (const Trial* trial : trials) {
    if (trial->rules.is_inside(trial->query.move)) blocked.push_back(trial);
    if (!trial->rules.is_square() && Rules(as_boxes(trial->query), allowance).starts_clear())
      from_outside.push_back(trial);
  }
  const auto goes_on = [&](const Trial& trial) {
    return length(trial.moved - trial.query.move) <= allowance.overlap;
  };
  if (blocked.size() >= fewest && share_that(blocked, goes_on) == 1) return "passes them by";
  const auto fits_boxes = [&](const Trial& trial) {
    return Rules(as_boxes(trial.query), allowance).judge(trial.moved) == Breach::none;
  };
  const auto shows_a_box = [&](const Trial& trial) {
    return trial.breach != Breach::none && trial.breach != Breach::diverted && fits_boxes(trial);
  };
  if (from_outside.size() >= fewest && share_that(from_outside, shows_a_box) > 0 &&
      share_that(from_outside, fits_boxes) >= 0.95)
    return "takes each for its bounding box";
  return std::nullopt;
}

}  // namespace sat::moves
