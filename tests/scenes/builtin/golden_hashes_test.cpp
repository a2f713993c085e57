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
    Golden{"concave-terrain", 150, 0x790418da5dcf768c},
    Golden{"pyramid", 150, 0xc51869d25ca8801c},
    Golden{"pile", 150, 0x5bae239337118b4c},
    Golden{"compound", 150, 0xd47e923e3bd6683b},
    Golden{"islands", 10, 0x5d063998f0fd84bc},
    Golden{"rain", 150, 0xbc729532d40e0abe},
    Golden{"tumbler", 150, 0x08f9ff0edf488299},
    Golden{"tile-seams", 150, 0x2a89fef89df99024},
    Golden{"bullets", 150, 0x5fef0aebf8617d9d},
    Golden{"far-from-origin", 150, 0xaef8c0246f7e0666},
    Golden{"swarm", 10, 0xed00b6e478910277},
    Golden{"far-from-origin", 150, 0x056851a131d71d58, "unnormalized-axis"},
    Golden{"far-from-origin", 150, 0x923e3a5bbfc08056, "transform-order"},
    Golden{"far-from-origin", 150, 0x76bc48e8b845327d, "center-cell-only"},
    Golden{"far-from-origin", 150, 0xdf51188c0c7837a5, "overcorrection"},
};

void PrintTo(const Golden& golden, std::ostream* out) { *out << golden.scene << ' ' << golden.fault; }

INSTANTIATE_TEST_SUITE_P(Builtin, GoldenHash, testing::ValuesIn(goldens));

}  // namespace
}  // namespace sat
