#include "core/faults/catalogue.hpp"

#include <gtest/gtest.h>

#include <set>

#include "core/faults/replay.hpp"
#include "core/faults/terms.hpp"
#include "core/geometry/random_shapes.hpp"

namespace sat::faults {
namespace {

TEST(Catalogue, EachFaultIsFoundAgainByItsNameAndByItsOverrides) {
  for (const Fault fault : all()) {
    SCOPED_TRACE(name_of(fault));
    EXPECT_EQ(named(name_of(fault)), fault);
    Settings settings;
    switch_on(settings, fault);
    EXPECT_EQ(active_in(settings), fault);
    EXPECT_EQ(active_in(settings.pair_options()),
              entry(fault).site >= Site::step ? std::nullopt : std::optional(fault));
    switch_on(settings, std::nullopt);
    EXPECT_EQ(settings, Settings{});
  }
  EXPECT_THROW(named("off-by-one"), std::out_of_range);
}

TEST(Catalogue, CheckOrDiagnoseCanRecogniseEachFault) {
  for (const Fault fault : all()) {
    const Entry& known = entry(fault);
    EXPECT_TRUE(!known.variants.empty() || known.suit != nullptr || known.symptom || acts_on_character(fault))
        << known.name;
  }
}

// The Bug Lab and check run one model, so check must be able to name what the Bug Lab does.
TEST(Catalogue, AReplayExplainsWhateverTheFaultDoesToOurOwnTest) {
  Random random(5);
  const auto placed = [&] {
    const Vec2 scale = random.chance(0.5) ? Vec2{1, 1} : Vec2{2, 0.5};
    return PlacedShape{random_convex_polygon(random, random.integer(3, 6), {}, 1),
                       {random_point(random, {1, 2}, 1), random.uniform(0, 6), scale}};
  };
  std::set<Fault> seen;
  for (int i = 0; i < 40; ++i) {
    const PlacedShape a = placed();
    const PlacedShape b = placed();
    for (const Fault fault : all()) {
      if (!acts_on_pair_test(fault)) continue;
      const PairAnswer answer = test_pair(a, b, {.overrides = pair_overrides(fault)});
      const Claim claim = answer.colliding ? Claim{true, answer.normal, answer.depth} : Claim{false};
      if (judge_claim(a, b, claim, {.relative = 0.01}).mistake == Mistake::none) continue;
      const std::vector<Fault> explaining = faults_explaining(a, b, claim);
      EXPECT_EQ(std::count(explaining.begin(), explaining.end(), fault), 1)
          << name_of(fault) << ", pair " << i;
      seen.insert(fault);
    }
  }
  EXPECT_GE(seen.size(), 18U);
}

}  // namespace
}  // namespace sat::faults
