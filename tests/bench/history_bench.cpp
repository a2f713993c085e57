// How long the timeline takes to reach a frame of a long recording.
#include <benchmark/benchmark.h>

#include "core/history/timeline.hpp"
#include "core/support/random.hpp"
#include "core/support/stopwatch.hpp"
#include "scenes/builtin/builtin_scenes.hpp"

namespace sat::bench {
namespace {

void seek_in_history(benchmark::State& state, std::string_view name, int bodies, int frames,
                     std::size_t budget_mib) {
  Scene scene = make_builtin_scene(name, bodies);
  scene.settings.sleep = false;
  scene.settings.threads = 1;
  Timeline timeline(World(scene.settings, std::move(scene.bodies)), budget_mib << 20U);
  for (int frame = 0; frame < frames; ++frame) timeline.step();
  state.counters["MiB"] = static_cast<double>(timeline.status().memory_bytes >> 20U);

  const auto travel = [&](const std::string& move) {
    const Stopwatch watch;
    timeline.travel();
    const double ms = watch.elapsed_ms();
    state.counters[move + "_ms"] += ms / static_cast<double>(state.max_iterations);
    state.counters[move + "_worst"] = std::max(state.counters[move + "_worst"].value, ms);
  };
  Random random(1);
  for ([[maybe_unused]] auto turn : state) {
    timeline.seek(static_cast<std::uint64_t>(random.integer(1, frames)));
    travel("seek");
  }
  for (benchmark::IterationCount turn = 0; turn < state.max_iterations; ++turn) {
    timeline.step_back();
    travel("back");
  }
}

BENCHMARK_CAPTURE(seek_in_history, pile, "pile", 1000, 36'000, 512)->Iterations(100);
// As many frames for its budget as an hour at 60 Hz has for the default one.
BENCHMARK_CAPTURE(seek_in_history, pile_thinned, "pile", 1000, 18'000, 42)->Iterations(100);
BENCHMARK_CAPTURE(seek_in_history, swarm, "swarm", 100'000, 240, 512)->Iterations(100);

}  // namespace
}  // namespace sat::bench
