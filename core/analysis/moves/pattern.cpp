#include "core/analysis/moves/pattern.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "core/geometry/shape_class.hpp"

namespace sat::moves {
namespace {

struct Trait {
  std::string words;  // completes "only when ..."
  std::function<bool(const Trial&)> holds;
};

std::size_t count_with(Trials trials, const std::function<bool(const Trial&)>& holds) {
  return static_cast<std::size_t>(
      std::ranges::count_if(trials, [&](const Trial* one) { return holds(*one); }));
}

Vec2 mover_size(const Trial& trial) { return bounds_of(trial.query.a).size(); }

bool is_whole_point(Vec2 v) { return v.x == std::round(v.x) && v.y == std::round(v.y); }

std::vector<Trait> move_traits() {
  std::vector<Trait> traits;
  for (const int axis : {0, 1}) {
    const char name = axis == 0 ? 'x' : 'y';
    const auto blocked = [axis](const Trial& t) { return t.rules.has_face_across(axis); };
    traits.push_back({fmt::format("it is blocked along {}", name), blocked});
    for (const double sign : {1, -1}) {
      const auto toward = [=](const Trial& t) { return t.query.move[axis] * sign > 0; };
      const std::string way = fmt::format("{}{}", sign > 0 ? '+' : '-', name);
      traits.push_back(
          {"it is blocked toward " + way, [=](const Trial& t) { return toward(t) && blocked(t); }});
      traits.push_back({"it moves toward " + way, toward});
    }
  }
  for (const double sign : {1, -1})
    traits.push_back(
        {sign > 0 ? "it moves toward +x or +y" : "it moves toward -x or -y",
         [sign](const Trial& t) { return t.query.move.x * sign > 0 || t.query.move.y * sign > 0; }});
  const auto both_ways = [&](const char* yes, const char* no,
                             const std::function<bool(const Trial&)>& holds) {
    traits.push_back({yes, holds});
    traits.push_back({no, [holds](const Trial& t) { return !holds(t); }});
  };
  both_ways("something is in the way", "nothing is in the way",
            [](const Trial& t) { return t.rules.is_blocked(); });
  both_ways("it moves on both axes", "it moves along one axis",
            [](const Trial& t) { return t.query.move.x != 0 && t.query.move.y != 0; });
  both_ways("it starts touching an obstacle", "it starts apart from every obstacle", [](const Trial& t) {
    return std::ranges::any_of(t.around.barriers(),
                               [](const auto& b) { return b.gap_at({}).distance < 0.1; });
  });
  both_ways("the move would end in several obstacles", "the move would end in one obstacle at most",
            [](const Trial& t) {
              return std::ranges::count_if(t.around.barriers(),
                                           [&](const auto& b) { return b.holds(t.query.move); }) > 1;
            });
  both_ways("A is taller than it is wide", "A is no taller than it is wide",
            [](const Trial& t) { return mover_size(t).y > mover_size(t).x; });
  both_ways("its coordinates are negative", "its coordinates are positive",
            [](const Trial& t) { return bounds_of(t.query.a).min.x < 0; });
  traits.push_back({"it is blocked on both axes",
                    [](const Trial& t) { return t.rules.has_face_across(0) && t.rules.has_face_across(1); }});
  traits.push_back({"A is not square", [](const Trial& t) { return mover_size(t).x != mover_size(t).y; }});
  traits.push_back({"the move or A's position has a fraction", [](const Trial& t) {
                      return !is_whole_point(t.query.move) || !is_whole_point(bounds_of(t.query.a).min);
                    }});
  traits.push_back(
      {"the tiles have seams", [](const Trial& t) { return without_seams(t.query) != t.query; }});
  return traits;
}

// Adds the trait that leaves out the most right answers and keeps `percent` of the wrong ones, up to three
// times.
std::string rule_for(Trials wrong, Trials all, std::size_t percent, const char* opening) {
  const std::vector<Trait> traits = move_traits();
  std::vector<const Trial*> left(all.begin(), all.end());
  std::vector<const Trial*> among(wrong.begin(), wrong.end());
  std::string words;
  // Any handful of cases has something in common.
  for (std::size_t clauses = 0; clauses < std::min<std::size_t>(wrong.size() / 4, 3); ++clauses) {
    const Trait* best = nullptr;
    std::size_t fewest = left.size() - (left.size() + 6) / 7;  // a clause must be worth reading
    for (const Trait& trait : traits) {
      if (count_with(among, trait.holds) * 100 < wrong.size() * percent) continue;
      const std::size_t count = count_with(left, trait.holds);
      // It must be commoner, by a tenth, among the wrong answers than among all.
      if (count < fewest && 10 * count_with(among, trait.holds) * left.size() >= 11 * count * among.size()) {
        best = &trait;
        fewest = count;
      }
    }
    if (best == nullptr) break;
    words += (words.empty() ? opening : ", and ") + best->words;
    for (std::vector<const Trial*>* trials : {&left, &among})
      std::erase_if(*trials, [&](const Trial* trial) { return !best->holds(*trial); });
  }
  return words.empty() ? "" : fmt::format("{} ({} of {} such moves)", words, among.size(), left.size());
}

std::string relation_in(Trials wrong) {
  constexpr double same = 0.15;
  const auto error_of = [](const Trial& t) {
    const Vec2 error = t.moved - t.expected;
    return std::max(std::abs(error.x), std::abs(error.y));
  };
  const auto out_by = [&](const char* words, double (*amount)(Vec2)) {
    return Trait{fmt::format("it ends out by {}", words),
                 [=](const Trial& t) { return std::abs(error_of(t) - amount(mover_size(t))) < same; }};
  };
  const double first_error = error_of(*wrong[wrong.size() / 2]);
  const std::vector<Trait> relations{
      {"it does not move at all", [](const Trial& t) { return length(t.moved) < same; }},
      {"it makes the whole move", [](const Trial& t) { return length(t.moved - t.query.move) < same; }},
      out_by("the difference of A's width and height", [](Vec2 size) { return std::abs(size.x - size.y); }),
      out_by("half the difference of A's width and height",
             [](Vec2 size) { return std::abs(size.x - size.y) / 2; }),
      out_by("A's width", [](Vec2 size) { return size.x; }),
      out_by("A's height", [](Vec2 size) { return size.y; }),
      out_by("half A's width", [](Vec2 size) { return size.x / 2; }),
      out_by("half A's height", [](Vec2 size) { return size.y / 2; }),
      {"it is pushed on into the obstacle, as far as it should be pushed back",
       [](const Trial& t) {
         const Vec2 turned = t.moved - (t.query.move * 2.0 - t.expected);
         const int axis = std::abs(t.moved.x - t.expected.x) > std::abs(t.moved.y - t.expected.y) ? 0 : 1;
         return std::abs(turned[axis]) < same;
       }},
      {fmt::format("it ends out by {:.3g}", first_error),
       [&](const Trial& t) { return std::abs(error_of(t) - first_error) < same; }},
      {"only x is wrong", [](const Trial& t) { return std::abs(t.moved.y - t.expected.y) < same; }},
      {"only y is wrong", [](const Trial& t) { return std::abs(t.moved.x - t.expected.x) < same; }}};
  for (const Trait& relation : relations)
    if (wrong.size() >= 4 && count_with(wrong, relation.holds) * 5 >= wrong.size() * 4)
      return relation.words + "; ";
  return "";
}

}  // namespace

std::string pattern_of(Trials wrong, Trials all) {
  std::string rule = rule_for(wrong, all, 97, "only when ");
  if (rule.empty()) rule = rule_for(wrong, all, 80, "mostly when ");
  if (rule.empty()) {
    const std::size_t unblocked =
        count_with(wrong, [](const Trial& t) { return t.breach == Breach::diverted; });
    rule = fmt::format("in {} of {} moves, {}", wrong.size(), all.size(),
                       unblocked > 0 ? "even with nothing in the way" : "with no trait in common");
  }
  return relation_in(wrong) + rule;
}

}  // namespace sat::moves
