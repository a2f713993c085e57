// Writes a built-in scene of a chosen size, for the benchmarks that are not in C++.
#include <cstdio>
#include <stdexcept>

#include "scenes/builtin/builtin_scenes.hpp"
#include "scenes/formats/scene/scene_file.hpp"

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("usage: write_scene NAME COUNT");
  sat::save_scene(sat::make_builtin_scene(argv[1], std::stoi(argv[2])), "-");
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
