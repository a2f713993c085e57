// satscope_fuzz --target=NAME [libFuzzer's options and folders]
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "tests/fuzz/targets.hpp"

namespace {

sat::fuzz::Target chosen = nullptr;

}  // namespace

// libFuzzer leaves arguments that start with two dashes to the program.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  for (const auto& [name, target] : sat::fuzz::targets)
    for (int i = 1; i < *count; ++i)
      if ((*arguments)[i] == "--target=" + name) chosen = target;
  if (chosen != nullptr) return 0;
  std::fputs("Choose one of:\n", stderr);
  for (const auto& [name, target] : sat::fuzz::targets) std::fprintf(stderr, "  --target=%s\n", name.c_str());
  std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    chosen({reinterpret_cast<const char*>(data), size});
  } catch (const sat::InputError&) {
    return 0;  // a clear refusal is a right answer
  }
  return 0;
}
