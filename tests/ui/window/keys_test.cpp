#include "ui/window/keys.hpp"

#include <gtest/gtest.h>

namespace sat::ui {
namespace {

TEST(Keys, MatchWithTheirModifiersAndNoOthers) {
  EXPECT_TRUE(matches_keys("Ctrl+Shift+Z|Ctrl+Y", {.name = "y", .ctrl = true}));
  EXPECT_TRUE(matches_keys("Shift+,", {.name = ",", .shift = true}));
  EXPECT_FALSE(matches_keys("Ctrl+Shift+Z|Ctrl+Y", {.name = "z", .ctrl = true}));
  EXPECT_FALSE(matches_keys("O|.", {.name = "o", .ctrl = true}));
}

}  // namespace
}  // namespace sat::ui
