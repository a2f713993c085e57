#include <gtest/gtest.h>

#include "tests/fuzz/targets.hpp"
#include "tests/support/process.hpp"

namespace sat {
namespace {

namespace fs = std::filesystem;

// The fuzzers' seeds, and every input with which they found a bug.
TEST(Fuzz, KeptInputsAreReadOrRefused) {
  for (const auto& [name, target] : fuzz::targets) {
    int accepted = 0;
    for (const fs::directory_entry& input :
         fs::directory_iterator(test::source_path("tests/data/fuzz/" + name))) {
      SCOPED_TRACE(input.path().string());
      try {
        target(test::read_whole_file(input.path().string()));
        ++accepted;
      } catch (const InputError& error) {
        EXPECT_FALSE(input.path().filename().string().starts_with("seed-")) << error.what();
      }
    }
    EXPECT_GT(accepted, 0) << name;
  }
}

}  // namespace
}  // namespace sat
