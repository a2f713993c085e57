// The same bits from every compiler and platform. A change that is meant to alter the physics takes new
// values from `satscope run SCENE --steps N --json`, and says so in its commit.
#include <gtest/gtest.h>

#include <sstream>

#include "core/dynamics/world.hpp"
#include "core/faults/catalogue.hpp"
#include "scenes/builtin/builtin_scenes.hpp"
#include "tests/support/process.hpp"

namespace sat {
namespace {

struct Golden {
  std::string scene;
  int steps = 0;
  std::uint64_t hash = 0;
  std::string fault;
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

// Each line is a scene, its steps, the hash and perhaps a fault. 150 steps pass the first reordering of
// storage. tests/platforms reads them too.
std::vector<Golden> goldens() {
  std::vector<Golden> all;
  std::istringstream lines(
      test::read_whole_file(test::source_path("tests/scenes/builtin/golden_hashes.txt")));
  for (std::string line; std::getline(lines, line);) {
    Golden& golden = all.emplace_back();
    std::istringstream(line) >> golden.scene >> golden.steps >> std::hex >> golden.hash >> golden.fault;
  }
  return all;
}

void PrintTo(const Golden& golden, std::ostream* out) { *out << golden.scene << ' ' << golden.fault; }

INSTANTIATE_TEST_SUITE_P(Builtin, GoldenHash, testing::ValuesIn(goldens()));

}  // namespace
}  // namespace sat
