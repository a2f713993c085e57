#include "ui/checking/typed_answer.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/faults/replay.hpp"
#include "scenes/io/text.hpp"

namespace sat::ui::checking {
namespace {

// With fewer, "0.5" and "1" are more likely to be exact.
constexpr std::size_t fewest_rounded_decimals = 2;

struct TypedNumber {
  double value = 0;
  double rounding = 0;

  bool may_be(double exact) const { return std::abs(exact - value) <= rounding; }
};

std::optional<TypedNumber> read_typed_number(const std::string& word) {
  const std::string_view name = std::string_view(word).substr(word.starts_with('-') ? 1 : 0);
  if (name == "nan") return TypedNumber{std::nan("")};
  if (name == "inf" || name == "infinity") return TypedNumber{word.starts_with('-') ? -HUGE_VAL : HUGE_VAL};
  const std::optional<double> value = parse_number(word);
  if (!value) return std::nullopt;
  const std::size_t decimals = word.size() - std::min(word.find('.'), word.size() - 1) - 1;
  const bool rounded = decimals >= fewest_rounded_decimals && word.find('e') == std::string::npos;
  return TypedNumber{*value, rounded ? 0.5 * std::pow(10.0, -static_cast<double>(decimals)) : 0};
}

// As programs print them: "0.6 -0.8", "(0.6, -0.8)", "[NaN, NaN]". None unless there are `count` or none.
std::optional<std::vector<TypedNumber>> read_typed_numbers(std::string_view typed, std::size_t count) {
  constexpr std::string_view between = " \t,;()[]{}<>";
  const std::string text = lower_case(typed);
  std::vector<TypedNumber> numbers;
  for (std::size_t at = text.find_first_not_of(between); at != std::string::npos;) {
    const std::size_t end = text.find_first_of(between, at);
    const std::optional<TypedNumber> number = read_typed_number(text.substr(at, end - at));
    if (!number) return std::nullopt;
    numbers.push_back(*number);
    at = text.find_first_not_of(between, end);
  }
  if (!numbers.empty() && numbers.size() != count) return std::nullopt;
  return numbers;
}

// Gives back the digits that were dropped, from the right answer if it fits, and else from a fault's.
void undo_rounding(Claim& claim, const PlacedShape& a, const PlacedShape& b,
                   std::span<const TypedNumber> normal, std::span<const TypedNumber> depth) {
  std::vector<PairAnswer> known{test_pair(a, b)};
  for (const Fault fault : faults::all())
    if (faults::acts_on_pair_test(fault))
      known.push_back(test_pair(a, b, {.overrides = faults::pair_overrides(fault)}));
  for (const auto& answer : std::views::reverse(known)) {
    if (!depth.empty() && depth[0].may_be(answer.depth)) claim.depth = answer.depth;
    for (const Vec2 exact : {-answer.normal, answer.normal})
      if (!normal.empty() && normal[0].may_be(exact.x) && normal[1].may_be(exact.y)) claim.normal = exact;
  }
}

}  // namespace

AnswerReview review_answer(const PlacedShape& a, const PlacedShape& b, const TypedAnswer& typed) {
  Claim claim{typed.hit};
  if (typed.hit) {
    const auto normal = read_typed_numbers(typed.normal, 2);
    const auto depth = read_typed_numbers(typed.depth, 1);
    if (!normal) return {"The normal is two numbers, such as 0.6, -0.8."};
    if (!depth) return {"The depth is one number."};
    if (!normal->empty()) claim.normal = Vec2{(*normal)[0].value, (*normal)[1].value};
    if (!depth->empty()) claim.depth = (*depth)[0].value;
    undo_rounding(claim, a, b, *normal, *depth);
  }
  AnswerReview review{"", claim, judge_claim(a, b, claim).mistake};
  if (review.mistake != Mistake::none) review.faults = faults::faults_explaining(a, b, claim);
  return review;
}

}  // namespace sat::ui::checking
