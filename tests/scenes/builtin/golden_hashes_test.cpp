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
    Golden{"concave-terrain", 150, 0xd55573a93c27083e},
    Golden{"pyramid", 150, 0xbab932d65ae01578},
    Golden{"pile", 150, 0xec2a7ba1bb5b31bc},
    Golden{"compound", 150, 0xc5eed71cbedfd704},
    Golden{"islands", 10, 0x8ca3ae43e1354ee7},
    Golden{"rain", 150, 0x4dbbef8bcb994299},
    Golden{"tumbler", 150, 0x647edc51db60a0f6},
    Golden{"tile-seams", 150, 0x8b26052d65e9ea63},
    Golden{"bullets", 150, 0x5fef0aebf8617d9d},
    Golden{"far-from-origin", 150, 0x30acda2d5dd9b335},
    Golden{"swarm", 10, 0x5358d6033ffa399f},
    Golden{"far-from-origin", 150, 0x8141e0771770c955, "unnormalized-axis"},
    Golden{"far-from-origin", 150, 0x2e064d7056a632f5, "transform-order"},
    Golden{"far-from-origin", 150, 0x70b66256f514c1da, "center-cell-only"},
    Golden{"far-from-origin", 150, 0xbf05166a3c06a274, "overcorrection"},
};

void PrintTo(const Golden& golden, std::ostream* out) { *out << golden.scene << ' ' << golden.fault; }

INSTANTIATE_TEST_SUITE_P(Builtin, GoldenHash, testing::ValuesIn(goldens));

}  // namespace
}  // namespace sat
