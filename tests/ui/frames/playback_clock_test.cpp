#include "ui/frames/playback_clock.hpp"

#include <gtest/gtest.h>

namespace sat::ui {
namespace {

TEST(PlaybackClock, CarriesTheRemainderFromTickToTick) {
  PlaybackClock clock(1);
  EXPECT_EQ(clock.tick(0.375, 0.5), 0U);
  EXPECT_EQ(clock.tick(0.375, 0.5), 1U);
  EXPECT_EQ(clock.until_next(0.5), 0.25);
}

TEST(PlaybackClock, MakesUpOnlySoMuchOfAStall) {
  PlaybackClock clock(0.5);
  EXPECT_EQ(clock.tick(100, 0.25, 1), 1U);
  EXPECT_EQ(clock.until_next(0.25), 0);
  EXPECT_EQ(clock.tick(0, 0.25), 2U);
  EXPECT_EQ(clock.tick(0, 0.25), 0U);
}

}  // namespace
}  // namespace sat::ui
