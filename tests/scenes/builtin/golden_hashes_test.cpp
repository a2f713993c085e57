// The same bits from every compiler and platform. A change that is meant to alter the physics takes new
// values from `satscope run SCENE --steps N --json`, and says so in its commit.
#include <gtest/gtest.h>

#include "core/dynamics/world.hpp"
#include "core/faults/catalogue.hpp"
#include "scenes/builtin/builtin_scenes.hpp"

namespace sat {
namespace {

struct Golden {
  std::string_view scene;
  int steps = 0;
  std::uint64_t hash = 0;
  std::string_view fault;
};

class GoldenHash : public testing::TestWithParam<Golden> {};

TEST_P(GoldenHash, IsReached) {
  const Golden& golden = GetParam();
  Scene scene = make_builtin_scene(golden.scene);
  if (!golden.fault.empty()) faults::switch_on(scene.settings, faults::named(golden.fault));
  World world(scene.settings, std::move(scene.bodies));
  for (int step = 0; step < golden.steps; ++step) world.step();
  EXPECT_EQ(world.hash(), golden.hash) << std::hex << world.hash();
}

// 150 steps pass the first reordering of storage.
constexpr std::array goldens{
    Golden{"gallery", 150, 0x9e1d50716a428d27},
    Golden{"concave-terrain", 150, 0xe37ec2cf596d0160},
    Golden{"pyramid", 150, 0x38602814a8bfb0c9},
    Golden{"pile", 150, 0x06e95d1df7a21351},
    Golden{"tumbler", 150, 0x58e69ed2ba96059b},
    Golden{"tile-seams", 150, 0xbeed2af29bd97cd0},
    Golden{"bullets", 150, 0x8654142d8be17b4d},
    Golden{"far-from-origin", 150, 0xa3dc1a5a3e6e3cdf},
    Golden{"swarm", 10, 0x39d37d84bc3af716},
    Golden{"far-from-origin", 150, 0x7c951dd3c7da2057, "unnormalized-axis"},
    Golden{"far-from-origin", 150, 0xae49a4700ba96e73, "transform-order"},
    Golden{"far-from-origin", 150, 0xc57493db1f8fd0fe, "center-cell-only"},
    Golden{"far-from-origin", 150, 0x4c0d543fc6493c3f, "overcorrection"},
};

void PrintTo(const Golden& golden, std::ostream* out) { *out << golden.scene << ' ' << golden.fault; }

INSTANTIATE_TEST_SUITE_P(Builtin, GoldenHash, testing::ValuesIn(goldens));

}  // namespace
}  // namespace sat
