#include "core/analysis/naming/relations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "core/faults/replay.hpp"
#include "core/geometry/vector_text.hpp"

namespace sat::naming {
namespace {

template <class Value>
struct Quantity {
  std::string_view name;
  Value (*of)(const Facts&);
};

double overlap_on(const Facts& f, int axis) {
  return std::min(f.a.box.max[axis] - f.b.box.min[axis], f.b.box.max[axis] - f.a.box.min[axis]);
}
Vec2 center_line(const Facts& f) { return f.b.box.center() - f.a.box.center(); }
double radii(const Facts& f) { return f.a.radius + f.b.radius; }

const std::array<Quantity<double>, 17> depths{{
    {"the true one", [](const Facts& f) { return -f.seen->truth.gap(); }},
    {"the radius, or the sum of the radii", radii},
    {"A's radius", [](const Facts& f) { return f.a.radius; }},
    {"B's radius", [](const Facts& f) { return f.b.radius; }},
    {"the distance between the centres", [](const Facts& f) { return length(center_line(f)); }},
    {"the radius less the true one", [](const Facts& f) { return radii(f) + f.seen->truth.gap(); }},
    {"the square of the true one", [](const Facts& f) { return f.seen->truth.depth * f.seen->truth.depth; }},
    {"the square root of the true one", [](const Facts& f) { return std::sqrt(f.seen->truth.depth); }},
    {"the true one, cut to a whole number", [](const Facts& f) { return std::floor(f.seen->truth.depth); }},
    {"the radius less the squared distance",
     [](const Facts& f) { return radii(f) - std::pow(radii(f) + f.seen->truth.gap(), 2); }},
    {"the squared radius less the squared distance",
     [](const Facts& f) { return std::pow(radii(f), 2) - std::pow(radii(f) + f.seen->truth.gap(), 2); }},
    {"the radius plus the distance", [](const Facts& f) { return 2 * radii(f) + f.seen->truth.gap(); }},
    {"the true one less A's radius", [](const Facts& f) { return f.seen->truth.depth - f.a.radius; }},
    {"the true one less B's radius", [](const Facts& f) { return f.seen->truth.depth - f.b.radius; }},
    {"the overlap on x", [](const Facts& f) { return overlap_on(f, 0); }},
    {"the overlap on y", [](const Facts& f) { return overlap_on(f, 1); }},
    {"the larger of the overlaps on x and y",
     [](const Facts& f) { return std::max(overlap_on(f, 0), overlap_on(f, 1)); }},
}};

const std::array<Quantity<double>, 7> fractions{{
    {"the true one", [](const Facts& f) { return f.seen->truth.fraction; }},
    {"that at which the ray leaves the shape", [](const Facts& f) { return f.seen->truth.exit; }},
    {"1 less the true one", [](const Facts& f) { return 1 - f.seen->truth.fraction; }},
    {"the distance to the hit",
     [](const Facts& f) { return f.seen->truth.fraction * length(f.seen->query.travel); }},
    {"the true one times the squared length of the cast",
     [](const Facts& f) { return f.seen->truth.fraction * dot(f.seen->query.travel, f.seen->query.travel); }},
    {"the true one divided by the length of the cast",
     [](const Facts& f) { return f.seen->truth.fraction / length(f.seen->query.travel); }},
    {"that of the point nearest to the shape's centre",
     [](const Facts& f) {
       return dot(center_line(f), f.seen->query.travel) / dot(f.seen->query.travel, f.seen->query.travel);
     }},
}};

const std::array<Quantity<Vec2>, 12> normals{{
    {"the true one, reversed", [](const Facts& f) { return -f.seen->truth.normal; }},
    {"the true one with x and y swapped",
     [](const Facts& f) { return Vec2{f.seen->truth.normal.y, f.seen->truth.normal.x}; }},
    {"the true one with its x negated", [](const Facts& f) { return f.seen->truth.normal * Vec2{-1, 1}; }},
    {"the true one with its y negated", [](const Facts& f) { return f.seen->truth.normal * Vec2{1, -1}; }},
    {"the true one, turned a quarter from +x toward +y",
     [](const Facts& f) { return left_perp(f.seen->truth.normal); }},
    {"the true one, turned a quarter from +y toward +x",
     [](const Facts& f) { return right_perp(f.seen->truth.normal); }},
    {"the true one with x and y swapped, and reversed",
     [](const Facts& f) { return -Vec2{f.seen->truth.normal.y, f.seen->truth.normal.x}; }},
    {"the true one times the depth",
     [](const Facts& f) { return f.seen->truth.normal * f.seen->truth.depth; }},
    {"the line from A's centre to B's, not normalised", center_line},
    {"the line from B's centre to A's, not normalised", [](const Facts& f) { return -center_line(f); }},
    {"along the line from A's centre to B's", [](const Facts& f) { return unit_or(center_line(f), {}); }},
    {"against the ray", [](const Facts& f) { return -unit_or(f.seen->query.travel, {}); }},
}};

// One case fits almost anything.
constexpr std::size_t fewest_cases = 3;

bool nearly_all(std::span<const Facts> cases, const std::function<bool(const Facts&)>& test) {
  return static_cast<std::size_t>(std::count_if(cases.begin(), cases.end(), test)) * 10 >= cases.size() * 9;
}

double median_of(std::span<const Facts> cases, const std::function<double(const Facts&)>& measure) {
  std::vector<double> values;
  for (const Facts& facts : cases)
    if (const double value = measure(facts); std::isfinite(value)) values.push_back(value);
  std::sort(values.begin(), values.end());
  return values.empty() ? 0 : values[values.size() / 2];
}

std::string times_text(double factor) {
  if (std::abs(factor + 1) < 1e-3) return "minus";
  if (std::abs(factor - 2) < 2e-3) return "twice";
  return std::abs(factor - 0.5) < 1e-3 ? "half" : fmt::format("{:.3g} times", factor);
}

// What the number always is, after "the depth is always".
std::string number_rule(std::span<const Facts> cases, std::optional<double> Claim::* number,
                        std::span<const Quantity<double>> quantities) {
  const auto given = [number](const Facts& f) { return (f.seen->claim.*number).value_or(std::nan("")); };
  const auto matches = [&](const std::function<double(const Facts&)>& expected) {
    return nearly_all(cases, [&](const Facts& f) {
      const double slack = number == &Claim::depth ? f.seen->slack : 1e-3;
      return std::abs(given(f) - expected(f)) <=
             std::min(slack, 0.05 * std::abs(given(f)) + 1e-9) + 1e-3 * std::abs(given(f));
    });
  };
  if (nearly_all(cases, [&](const Facts& f) { return !std::isfinite(given(f)); })) return "NaN or infinite";
  if (matches(quantities[0].of)) return {};
  const double constant = median_of(cases, given);
  if (constant == 0 && matches([](const Facts&) { return 0.0; })) return "0";
  for (const Quantity<double>& quantity : quantities.subspan(1))
    if (matches(quantity.of)) return std::string(quantity.name);
  if (matches([=](const Facts&) { return constant; })) return fmt::format("{:.4g}", constant);
  for (const Quantity<double>& quantity : quantities) {
    const double factor = median_of(cases, [&](const Facts& f) { return given(f) / quantity.of(f); });
    if (std::abs(factor - 1) > 2e-3 && matches([&](const Facts& f) { return factor * quantity.of(f); }))
      return fmt::format("{} {}", times_text(factor), quantity.name);
  }
  const auto truth = quantities[0].of;

  const double excess = median_of(cases, [&](const Facts& f) { return given(f) - truth(f); });
  if (matches([&](const Facts& f) { return truth(f) + excess; }))
    return fmt::format("the true one {} {:.3g}", excess > 0 ? "plus" : "less", std::abs(excess));
  if (nearly_all(cases, [&](const Facts& f) { return given(f) < 0; })) return "negative";
  if (nearly_all(cases, [&](const Facts& f) { return given(f) < truth(f); })) return "too small";
  return nearly_all(cases, [&](const Facts& f) { return given(f) > truth(f); }) ? "too large" : "";
}

std::string normal_rule(std::span<const Facts> cases) {
  const auto given = [](const Facts& f) { return f.seen->claim.normal.value_or(Vec2{}); };
  const auto matches = [&](const std::function<Vec2(const Facts&)>& expected) {
    return nearly_all(
        cases, [&](const Facts& f) { return length(given(f) - expected(f)) <= 0.02 * length(given(f)); });
  };
  if (nearly_all(cases, [&](const Facts& f) { return faults::has_no_direction(given(f)); }))
    return "zero or NaN";
  for (const Quantity<Vec2>& quantity : normals)
    if (matches(quantity.of)) return std::string(quantity.name);
  if (matches([&](const Facts&) { return given(cases[0]); })) return vector_text(given(cases[0]), 3);
  if (matches([&](const Facts& f) { return f.seen->truth.normal * length(given(f)); }))
    return "along the true one, but not of length 1";
  if (nearly_all(cases, [&](const Facts& f) { return std::abs(length(given(f)) - 1) > 0.02; }))
    return "not of length 1";
  if (nearly_all(cases, [&](const Facts& f) { return std::abs(dot(given(f), f.seen->truth.normal)) < 0.02; }))
    return "square to the true one";
  return nearly_all(cases, [&](const Facts& f) { return given(f).x * given(f).y == 0; }) ? "along x or y"
                                                                                         : "";
}

std::string point_rule(std::span<const Facts> cases) {
  const auto matches = [&](Vec2 (*expected)(const Facts&)) {
    return nearly_all(cases, [&](const Facts& f) {
      return f.seen->claim.point && length(*f.seen->claim.point - expected(f)) <= 10 * f.seen->slack;
    });
  };
  if (matches([](const Facts& f) { return f.seen->query.travel * f.seen->truth.fraction; }))
    return "measured from the ray's start";
  if (matches([](const Facts& f) { return f.seen->truth.points[0] - f.b.box.center(); }))
    return "measured from the shape's centre";
  return matches([](const Facts& f) { return Vec2{f.seen->truth.points[0].y, f.seen->truth.points[0].x}; })
             ? "the true one with x and y swapped"
             : "";
}

}  // namespace

std::string relation_in(std::span<const Facts> wrong) {
  if (wrong.size() < fewest_cases) return {};
  const Observation& example = *wrong[0].seen;
  std::string text;
  const auto add = [&](std::string_view number, const std::string& rule) {
    if (!rule.empty())
      text += fmt::format("{}the {} is always {}", text.empty() ? "" : ", and ", number, rule);
  };
  const Mistake mistake = example.mistake;
  if (mistake == Mistake::wrong_normal) add("normal", normal_rule(wrong));
  if (mistake == Mistake::wrong_point) add("point", point_rule(wrong));
  if (mistake == Mistake::wrong_fraction) add("fraction", number_rule(wrong, &Claim::fraction, fractions));
  if ((mistake == Mistake::wrong_depth || mistake == Mistake::wrong_normal) && example.claim.depth)
    add("depth", number_rule(wrong, &Claim::depth, depths));
  if (mistake == Mistake::phantom && example.claim.fraction) {
    const bool is_behind = nearly_all(wrong, [](const Facts& f) { return f.seen->claim.fraction < 0; });
    add("fraction", is_behind ? "negative"
                    : nearly_all(wrong, [](const Facts& f) { return f.seen->claim.fraction > 1; }) ? "over 1"
                                                                                                   : "");
  }
  return text;
}

}  // namespace sat::naming
