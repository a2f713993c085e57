// No fault is named for a typo, unless that fault's model also predicts the typo's answers on fresh inputs.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <deque>

#include "core/analysis/check/check.hpp"
#include "core/faults/replay.hpp"
#include "core/faults/terms.hpp"
#include "core/geometry/random_shapes.hpp"
#include "tests/core/analysis/naming/mutable_routines.hpp"

namespace sat::test {

void PrintTo(const MutableRoutine& routine, std::ostream* out) { *out << routine.name; }

namespace {

class Mutant : public check::ProgramUnderTest {
 public:
  explicit Mutant(const MutableRoutine& routine) : routine_(routine) {}

  std::vector<check::Reply> ask(std::span<const check::Question* const> questions) override {
    std::vector<check::Reply> replies;
    for (const check::Question* question : questions) {
      const bool takes =
          class_of(question->a) == routine_.a && class_of(question->b) == routine_.b && !question->endless;
      replies.push_back(takes ? check::Reply{check::Reply::Kind::answer, answer(question->query())}
                              : check::Reply{check::Reply::Kind::skip});
    }
    return replies;
  }

  Claim answer(const Query& query) { return routine_.answer(mutator, query); }

  check::Report checked(std::uint64_t seed) {
    const check::QuestionOptions questions{.seed = seed,
                                           .count = 300,
                                           .forms = {routine_.form},
                                           .shapes = {routine_.a, routine_.b},
                                           .concave = false};
    return check::run(*this, {questions}, [](double) {});
  }

  Mutator mutator;

 private:
  const MutableRoutine& routine_;
};

// Not from check's own generator. A cast starts clear, so no convention is needed for one from inside.
Query fresh_query(Random& random, const MutableRoutine& routine) {
  const Vec2 place = random_point(random, {}, 40);
  const auto shape = [&](ShapeClass kind, double spread) -> PlacedShape {
    const Vec2 at = random_point(random, place, spread);
    if (kind == ShapeClass::circle) return {Circle{at, random.uniform(2, 12)}, {}};
    if (kind == ShapeClass::box) return {make_box(random.uniform(2, 12), random.uniform(2, 12), at), {}};
    Polygon polygon = random_convex_polygon(random, random.integer(3, 7), at, random.uniform(4, 16));
    if (random.chance(0.5)) std::ranges::reverse(polygon.vertices);
    return {polygon, {}};
  };
  if (routine.form == QueryForm::pair) return {shape(routine.a, 14), shape(routine.b, 14)};
  for (;;) {
    Vec2 travel = random_point(random, {}, 50);
    if (random.chance(0.4)) travel[random.integer(0, 1)] = 0;
    const Query query = routine.form == QueryForm::ray
                            ? Query::ray(random_point(random, place, 25), travel, shape(routine.b, 5))
                            : Query{shape(routine.a, 35), shape(routine.b, 5), routine.form, travel};
    if (!pair_collides(query.a, query.b)) return query;
  }
}

// Of the fresh answers in which some variant of the fault departs from the truth, or the mutant's verdict
// does, the best share in which both depart in the same way. None if no variant ever departs.
std::optional<double> best_match(Fault fault, const std::deque<Observation>& fresh) {
  std::vector<const Observation*> all;
  std::vector<const Observation*> wrong;
  for (const Observation& seen : fresh) {
    all.push_back(&seen);
    if (seen.wrong()) wrong.push_back(&seen);
  }
  std::vector<faults::Term> terms = faults::terms_for({wrong, all});
  std::ranges::move(faults::searched_terms_for({wrong, all}), std::back_inserter(terms));
  const std::vector<faults::Replay> replays(fresh.begin(), fresh.end());
  std::optional<double> best;
  for (const faults::Term& term : terms) {
    if (term.fault != fault) continue;
    const faults::Imitation imitation = term.variant.alone();
    double departs = 0;
    double matches = 0;
    double overlooked = 0;
    for (const faults::Replay& replay : replays) {
      const faults::Prediction prediction = replay.predict(imitation);
      if (!replay.predicts_a_mistake(prediction)) {
        overlooked += replay.agreement(prediction)[faults::verdict_part] ? 0 : 1;
        continue;
      }
      const faults::Agreement spoiled = ~replay.compare(replay.predict({}), replay.claim_in(prediction));
      const faults::Agreement agreed = replay.compare(prediction, replay.seen().claim);
      departs += 1;
      matches += (spoiled.all() ? agreed[faults::verdict_part] : (agreed & spoiled) == spoiled) ? 1 : 0;
    }
    if (departs >= 3) best = std::max(best.value_or(0), matches / (departs + overlooked));
  }
  return best;
}

// A fault that is about a special case can also be shown by the errors keeping to that case.
bool errs_only_in_its_case(Fault fault, const std::deque<Observation>& fresh) {
  return std::ranges::any_of(faults::entry(fault).retests, [&](const faults::Retest& retest) {
    return std::ranges::all_of(fresh, [&](const Observation& seen) {
      Query query = seen.query;
      return !seen.wrong() || retest.apply(query);
    });
  });
}

class Mutants : public testing::TestWithParam<MutableRoutine> {};

TEST_P(Mutants, AreNeverGivenAFaultThatDoesNotPredictThem) {
  const MutableRoutine& routine = GetParam();
  Mutant right(routine);
  ASSERT_TRUE(right.checked(1).findings.empty());

  std::uint64_t mutants = 0;
  std::uint64_t caught = 0;
  for (const auto& [site, ways] : right.mutator.ways_at) {
    for (int way = 0; way < ways; ++way) {
#ifdef SATSCOPE_SANITIZED
      if ((site.first + site.second + static_cast<unsigned>(way)) % 16 != 0)
        continue;  // they are ten times slower
#endif
      SCOPED_TRACE(fmt::format("line {}, column {}, way {}", site.first, site.second, way));
      Mutant mutant(routine);
      mutant.mutator = {site, way};
      const check::Report report = mutant.checked(++mutants);
      Random random(mutants);
      std::deque<Observation> fresh;
      for (int i = 0; i < 200; ++i) {
        const Query query = fresh_query(random, routine);
        fresh.push_back(observe(query, mutant.answer(query)));
      }
      const auto wrong = std::ranges::count_if(fresh, &Observation::wrong);
      EXPECT_TRUE(wrong < 5 || !report.findings.empty());
      caught += report.findings.empty() ? 0U : 1U;

      for (const check::Finding& finding : report.findings) {
        if (!finding.fault) {
          EXPECT_FALSE(finding.pattern.empty());
        } else if (wrong > 0 && !errs_only_in_its_case(*finding.fault, fresh)) {
          EXPECT_GE(best_match(*finding.fault, fresh).value_or(0), 0.95)
              << name_of(*finding.fault) << ": " << finding.fitted;
        }
      }
    }
  }
  EXPECT_GE(caught * 10, mutants * 7);
  RecordProperty("mutants", static_cast<int>(mutants));
}

INSTANTIATE_TEST_SUITE_P(, Mutants, testing::ValuesIn(mutable_routines),
                         [](const auto& named) { return named.param.name; });

}  // namespace
}  // namespace sat::test
