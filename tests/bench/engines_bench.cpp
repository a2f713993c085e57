// Steps the same scenes in satscope and in its peers, in one run, and prints times and quality.
#include <fmt/format.h>

#include <string>

#include "core/dynamics/world.hpp"
#include "core/support/instruction_sets.hpp"
#include "core/support/stopwatch.hpp"
#include "scenes/builtin/builtin_scenes.hpp"
#include "scenes/formats/scene/scene_file.hpp"
#include "scenes/load/load.hpp"
#include "tests/bench/engine.hpp"
#include "tests/bench/quality.hpp"

namespace sat::bench {
namespace {

constexpr const char* usage =
    "usage: bench_engines [--threads N] [--repeats N] [--skip ENGINE] [--out FOLDER] [SCENE STEPS]...\n"
    "With no scene it runs the built-in stress scenes. --out saves each engine's final state.\n";

class OwnEngine : public Engine {
 public:
  OwnEngine(const Scene& scene, int threads) : world_(with_threads(scene.settings, threads), scene.bodies) {}
  void step() override { world_.step(); }
  void read_back(std::vector<BodyDef>& bodies) const override {
    for (const BodyId id : world_.bodies()) bodies[id.index] = world_.describe(id);
  }

 private:
  static Settings with_threads(Settings settings, int threads) {
    settings.threads = threads;
    return settings;
  }

  World world_;
};

std::unique_ptr<Engine> make_own(const Scene& scene, int threads) {
  return std::make_unique<OwnEngine>(scene, threads);
}

struct Contender {
  std::string_view name;
  std::unique_ptr<Engine> (*make)(const Scene&, int threads);
};

struct Race {
  Scene scene;
  int steps;
};

struct Options {
  int threads = 2;
  int repeats = 3;
  std::string out;
  std::vector<Race> races;
  std::vector<Contender> contenders{{"satscope", make_own},
#ifdef SATSCOPE_HAS_BOX2D
                                    {"box2d", make_box2d},
#endif
                                    {"chipmunk", make_chipmunk}};
};

Options read_options(const std::vector<std::string>& words) {
  Options options;
  for (std::size_t i = 0; i < words.size(); i += 2) {
    const std::string& value = words.at(i + 1);
    if (words[i] == "--threads") {
      options.threads = std::stoi(value);
    } else if (words[i] == "--repeats") {
      options.repeats = std::max(1, std::stoi(value));
    } else if (words[i] == "--out") {
      options.out = value;
    } else if (words[i] == "--skip") {
      std::erase_if(options.contenders, [&](const Contender& contender) { return contender.name == value; });
    } else {
      Warnings warnings;
      options.races.push_back({load_scene(words[i], warnings), std::stoi(value)});
    }
  }
  if (!options.races.empty()) return options;
  for (const auto& [name, count, steps] : {std::tuple{"swarm", 100'000, 60},
                                           {"mixed-sizes", 20'000, 300},
                                           {"tile-level", 100'000, 300},
                                           {"tumbler", 5000, 600},
                                           {"pile", 10'000, 300},
                                           {"compound", 3000, 600},
                                           {"islands", 18'000, 200},
                                           {"pyramid", 5050, 300}}) {
    options.races.push_back({make_builtin_scene(name, count), steps});
    options.races.back().scene.name = fmt::format("{}-{}", name, count);
    options.races.back().scene.settings.sleep = false;
  }
  return options;
}

// The mean time of a step, the first included.
double run_once(const Contender& contender, const Race& race, int threads, Scene& end) {
  const std::unique_ptr<Engine> engine = contender.make(race.scene, threads);
  const Stopwatch watch;
  for (int step = 0; step < race.steps; ++step) engine->step();
  const double mean_ms = watch.elapsed_ms() / race.steps;
  engine->read_back(end.bodies);
  return mean_ms;
}

void run_race(const Race& race, const Options& options) {
  // The engines take turns, so that a busy moment on the machine falls on all of them.
  std::vector<std::vector<double>> times(options.contenders.size());
  std::vector<Scene> ends(options.contenders.size(), race.scene);
  for (int repeat = 0; repeat < options.repeats; ++repeat)
    for (std::size_t i = 0; i < times.size(); ++i)
      times[i].push_back(run_once(options.contenders[i], race, options.threads, ends[i]));

  for (std::size_t i = 0; i < times.size(); ++i) {
    std::sort(times[i].begin(), times[i].end());
    const double median = times[i][times[i].size() / 2];
    const Quality quality = quality_of(race.scene, ends[i]);
    fmt::print("{:<20}{:<10}{:>9.3f}{:>7.2f}{:>11.4f}{:>11.4f}{:>10.4f}{:>11.3f}{:>9}\n", race.scene.name,
               options.contenders[i].name, median, median / times[0][times[0].size() / 2], quality.depth_p99,
               quality.speed_rms, quality.spin_rms, quality.drift_max, quality.escaped);
    std::fflush(stdout);
    if (!options.out.empty())
      save_scene(ends[i],
                 fmt::format("{}/{}.{}.json", options.out, race.scene.name, options.contenders[i].name));
  }
}

}  // namespace
}  // namespace sat::bench

int main(int argc, char** argv) try {
  const sat::bench::Options options = sat::bench::read_options({argv + 1, argv + argc});
#ifndef SATSCOPE_HAS_BOX2D
  fmt::print("Box2D 3 was not found, and is left out: see docs/performance.md.\n");
#endif
  fmt::print("{} threads, {}, median of {}\n", options.threads, sat::instruction_set_in_use(),
             options.repeats);
  fmt::print("{:<20}{:<10}{:>9}{:>7}{:>11}{:>11}{:>10}{:>11}{:>9}\n", "scene", "engine", "step ms", "ratio",
             "depth p99", "speed rms", "spin rms", "drift max", "escaped");
  for (const sat::bench::Race& race : options.races) sat::bench::run_race(race, options);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n%s", error.what(), sat::bench::usage);
  return 2;
}
