#include <gtest/gtest.h>

#include <latch>
#include <mutex>
#include <set>
#include <stdexcept>
#include <thread>
#include <vector>

#include "core/geometry/pose.hpp"
#include "core/support/parallel.hpp"
#include "core/support/random.hpp"
#include "core/support/shared.hpp"

namespace sat::test {
namespace {

TEST(Parallel, EveryTaskRunsOnceInEveryLoop) {
  const AssumedCores many(7);
  for (std::size_t count = 0; count < 300; ++count) {
    std::vector<int> runs(3 * count);
    parallel_for(static_cast<int>(count % 4), count, [&](std::size_t i) {
      parallel_for(0, 3, [&](std::size_t inner) { ++runs[3 * i + inner]; });
    });
    ASSERT_EQ(runs, std::vector<int>(3 * count, 1));
  }
}

// Each task waits for all the others, so the loop ends only if there really are that many workers.
TEST(Parallel, AssumedCoresBringMoreWorkersThanCores) {
  const int crowd = std::min(hardware_threads() + 5, 64);
  const AssumedCores many(crowd);
  for (const int threads : {crowd, 2, 3}) {
    std::latch all_inside(threads);
    std::mutex mutex;
    std::set<std::thread::id> seen;
    parallel_for(threads, static_cast<std::size_t>(threads), [&](std::size_t) {
      all_inside.arrive_and_wait();
      const std::scoped_lock lock(mutex);
      seen.insert(std::this_thread::get_id());
    });
    EXPECT_EQ(std::ssize(seen), threads);
  }
}

TEST(Parallel, AnExceptionReachesTheCaller) {
  const auto fail_at_the_end = [](std::size_t i) {
    if (i == 99) throw std::length_error("too long");
  };
  EXPECT_THROW(parallel_for(2, 100, fail_at_the_end), std::length_error);
  EXPECT_NO_THROW(parallel_for(2, 99, fail_at_the_end));
}

TEST(Shared, ACopyKeepsItsValueWhenTheOtherIsEdited) {
  Shared<std::vector<int>> first;
  first.edit().push_back(1);
  const Shared<std::vector<int>> second = first;
  EXPECT_TRUE(first.shared_with(second));
  first.edit().push_back(2);
  EXPECT_EQ(*first, (std::vector{1, 2}));
  EXPECT_EQ(*second, std::vector{1});
}

TEST(Rotation, AgreesWithTheStandardLibrary) {
  Random random(1);
  for (const double range : {1.0, 10.0, 1e3, 1e6, 1e9, 1e15})
    for (int i = 0; i < 2000; ++i) {
      const double angle = random.uniform(-range, range);
      const double tolerance = range <= 1e6 ? 4e-16 : range * 1e-16;
      ASSERT_NEAR(Rotation::from_angle(angle).cos, std::cos(angle), tolerance) << angle;
      ASSERT_NEAR(Rotation::from_angle(angle).sin, std::sin(angle), tolerance) << angle;
    }
  EXPECT_EQ(Rotation::from_angle(0), Rotation{});
}

}  // namespace
}  // namespace sat::test
