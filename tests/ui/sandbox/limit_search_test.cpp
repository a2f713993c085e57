#include "ui/sandbox/limit_search.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace sat::ui::sandbox {
namespace {

TEST(LimitSearch, FindsTheLimitOfLinearAndQuadraticSteps) {
  for (const double power : {1.0, 1.3, 2.0}) {
    for (const double limit : {5.0, 40.0, 999.0, 123456.0, 5e6}) {
      LimitSearch search(10, 1'000'000);
      int trials = 0;
      for (; search.next() && trials < 100; ++trials)
        search.record({*search.next(), frame_budget_ms * std::pow(*search.next() / limit, power)});
      EXPECT_LE(trials, 12);
      ASSERT_EQ(search.best().has_value(), limit >= 10);
      if (!search.best()) continue;
      EXPECT_LE(search.best()->count, limit);
      EXPECT_GE(search.best()->count * 1.06, std::min(limit, 1e6));
    }
  }
}

}  // namespace
}  // namespace sat::ui::sandbox
