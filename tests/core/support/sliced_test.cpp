#include "core/support/sliced.hpp"

#include <gtest/gtest.h>

#include <memory>
#include <stdexcept>

namespace sat {
namespace {

Sliced<int> count_in_slices(int& counted, int last, [[maybe_unused]] std::shared_ptr<int> held = nullptr) {
  for (; counted < last; ++counted) co_await may_pause;
  if (last < 0) throw std::runtime_error("no such count");
  co_return counted;
}

Sliced<int> count_twice(int& counted, int last, std::shared_ptr<int> held = nullptr) {
  const int first = co_await count_in_slices(counted, last, held);
  const int second = co_await count_in_slices(counted, 2 * last);
  co_return first + second;
}

TEST(Sliced, PausesWithinWhatItCallsAndGoesOnFromThere) {
  int counted = 0;
  Sliced<int> work = count_twice(counted, 3);
  for (int slice = 0; slice < 6; ++slice) {
    EXPECT_FALSE(work.run_for(0));
    EXPECT_EQ(counted, slice);
  }
  EXPECT_TRUE(work.run_for(0));
  EXPECT_EQ(work.finish(), 3 + 6);
}

TEST(Sliced, PassesOnWhatIsThrown) {
  int counted = 0;
  EXPECT_THROW(count_twice(counted, -1).finish(), std::runtime_error);
}

TEST(Sliced, LetsGoOfEverythingWhenItIsDropped) {
  int counted = 0;
  const auto held = std::make_shared<int>();
  {
    Sliced<int> work = count_twice(counted, 3, held);
    work.run_for(0);
    EXPECT_EQ(held.use_count(), 3);
  }
  EXPECT_EQ(held.use_count(), 1);
}

}  // namespace
}  // namespace sat
