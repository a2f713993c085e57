#include "core/analysis/compare/comparison.hpp"

#include <fmt/format.h>

#include <array>

#include "core/dynamics/world.hpp"
#include "core/support/median.hpp"
#include "core/support/stopwatch.hpp"

namespace sat::compare {
namespace {

// Of the automatic cell size. Closest near 1, where the best one usually lies.
constexpr std::array<double, 11> sweep_factors{0.25, 0.375, 0.5, 0.75, 1, 1.5, 2, 3, 4, 8, 16};

const Trial* fastest_of(const std::vector<Trial>& trials) {
  const Trial* best = nullptr;
  for (const Trial& trial : trials)
    if (!trial.cut_short && (best == nullptr || trial.step_ms < best->step_ms)) best = &trial;
  return best;
}

std::vector<BroadPhaseOptions> methods_to_try(const BroadPhaseOptions& chosen) {
  std::vector<BroadPhaseOptions> methods;
  for (const GridUpdate update : all_values<GridUpdate>())
    methods.push_back({BroadPhaseKind::grid, chosen.cell_size, update});
  for (const BroadPhaseKind kind : all_values<BroadPhaseKind>())
    if (kind != BroadPhaseKind::grid) methods.push_back({kind});
  return methods;
}

// A replay has only the boxes. The counts are taken from the engine, so that they are those of a step.
Sliced<Trial> counted_trial(const World& world, const BoxRecording& recording,
                            const BroadPhaseOptions& method, const TrialRules& rules) {
  Trial trial = co_await run_trial(recording, method, rules);
  if (trial.cut_short) co_return trial;
  co_await may_pause;
  World copy = world;
  Settings settings = copy.settings();
  settings.broad_phase = method;
  settings.sleep = false;
  copy.set_settings(settings);
  copy.detect();
  trial.tests.candidates = copy.stats().candidates;
  trial.pairs = copy.stats().box_overlaps;
  co_return trial;
}

// The scene's own choice of layers, or else what testing them all cheaply would save. A wall's
// bounding circle would cover the room, so layers that hold static bodies are spared that.
std::vector<ShapeTestTrial> shape_tests_to_try(const World& world) {
  const Settings& settings = world.settings();
  if ((settings.box_layers | settings.circle_layers) != 0)
    return {{"exact"}, {"as-set", settings.box_layers, settings.circle_layers}};
  std::uint32_t fixed = 0;
  std::uint32_t moving = 0;
  for (const BodyId id : world.bodies()) {
    const BodyDef& body = world.definition(id);
    for (const ShapeDef& shape : body.shapes)
      (body.type == BodyType::fixed ? fixed : moving) |= body.filter_of(shape).layer;
  }
  std::vector<ShapeTestTrial> trials{{"exact"}, {"boxes", World::any_layer, 0}};
  if ((moving & ~fixed) != 0) trials.push_back({"circles", 0, moving & ~fixed});
  return trials;
}

Sliced<> time_shape_test(ShapeTestTrial& trial, World world, const Options& options) {
  Settings settings = world.settings();
  settings.broad_phase = {};
  settings.sleep = false;
  settings.threads = 1;
  // With no response, every trial passes through the same poses.
  settings.detect_only = true;
  settings.gravity = {};
  settings.box_layers = trial.box_layers;
  settings.circle_layers = trial.circle_layers;
  world.set_settings(settings);
  world.detect();
  trial.contacts = world.stats().contacts;
  world.step();  // it reuses that detection, and warms the arrays
  std::vector<double> narrow;
  std::vector<double> detection;
  const Stopwatch watch;
  // Fifteen steps give a steady median, and a scene too slow for that gets a fifth of the time limit.
  do {
    co_await may_pause;
    world.step();
    narrow.push_back(world.stats().narrow_ms);
    detection.push_back(world.stats().broad_ms + world.stats().narrow_ms);
  } while (narrow.size() < 15 && watch.elapsed_ms() < options.time_limit_ms / 5);
  trial.narrow_ms = median(narrow);
  trial.detection_ms = median(detection);
}

}  // namespace

const Trial* Comparison::fastest_method() const { return fastest_of(methods); }
const Trial* Comparison::fastest_cell_size() const { return fastest_of(sweep); }

const Trial* Comparison::best_cell_size() const {
  constexpr double clear_gain = 0.9;  // two timings of one grid differ by up to a tenth
  const Trial* const fastest = fastest_cell_size();
  if (!auto_grid || auto_grid->cut_short) return fastest;
  const bool beaten = fastest != nullptr && fastest->cell_size != auto_grid->cell_size &&
                      fastest->step_ms < clear_gain * auto_grid->step_ms;
  return beaten ? fastest : &*auto_grid;
}

double Comparison::saving_of(const ShapeTestTrial& trial) const {
  const double exact = shape_tests.front().narrow_ms;
  return exact > 0 ? 1 - trial.narrow_ms / exact : 0;
}

Sliced<Comparison> comparing(const World& world, Options options) {
  const BroadPhaseOptions& chosen = world.settings().broad_phase;
  const std::vector<BroadPhaseOptions> methods = methods_to_try(chosen);
  const std::vector<ShapeTestTrial> shape_tests = shape_tests_to_try(world);
  Comparison result;
  const auto advance = [&, tasks = 2 + methods.size() + sweep_factors.size() + shape_tests.size()] {
    result.progress = std::min(1.0, result.progress + 1 / static_cast<double>(tasks));
    options.report(result);
  };

  const BoxRecording recording = co_await record_boxes(world);
  result.moving_boxes = recording.frames.front().boxes.size();
  result.static_boxes = recording.fixed.boxes.size();
  advance();

  TrialRules rules{options.time_limit_ms, options.clock};
  for (const BroadPhaseOptions& method : methods) {
    const Trial trial = co_await counted_trial(world, recording, method, rules);
    result.methods.push_back(trial);
    // The others answer to the rebuilt grid, and it answers to brute force.
    if (method.kind == BroadPhaseKind::brute && !trial.agrees) result.methods.front().agrees = false;
    advance();
  }

  if (result.moving_boxes > 0) {
    rules.time_limit_ms /= 2;
    BroadPhaseOptions grid{BroadPhaseKind::grid, std::nullopt, chosen.grid_update};
    const Trial automatic = co_await counted_trial(world, recording, grid, rules);
    result.auto_grid = automatic;
    advance();
    for (const double factor : sweep_factors) {
      grid.cell_size = automatic.cell_size * factor;
      const Trial trial = co_await counted_trial(world, recording, grid, rules);
      result.sweep.push_back(trial);
      advance();
    }
    for (ShapeTestTrial trial : shape_tests) {
      co_await time_shape_test(trial, world, options);
      result.shape_tests.push_back(trial);
      advance();
    }
  }
  result.progress = 1;
  result.complete = true;
  co_return result;
}

Comparison compare_broad_phases(const World& world, const Options& options, FunctionRef<bool()> cancelled) {
  Comparison so_far;
  Options noting = options;
  noting.report = [&](const Comparison& latest) { options.report(so_far = latest); };
  Sliced<Comparison> work = comparing(world, noting);
  while (!work.run_for(0))
    if (cancelled()) return so_far;
  return work.finish();
}

std::string title_of(const BroadPhaseOptions& options) {
  constexpr Names<5> titles{"grid, rebuilt", "quadtree", "AABB tree", "sweep and prune", "brute force"};
  if (options.kind == BroadPhaseKind::grid && options.grid_update == GridUpdate::incremental)
    return "grid, incremental";
  return std::string(titles[static_cast<std::size_t>(options.kind)]);
}

std::string title_of(const Trial& trial) {
  if (trial.options.kind != BroadPhaseKind::grid) return title_of(trial.options);
  return fmt::format("{} ({}{:.3g})", title_of(trial.options), trial.options.cell_size ? "cell " : "auto ",
                     trial.cell_size);
}

std::string title_of(const ShapeTestTrial& trial) {
  if (trial.name == "exact") return "exact shapes";
  if (trial.name == "as-set") return "layers as set";
  return trial.name == "boxes" ? "all by boxes" : "movers by circles";
}

std::string duration_text(double milliseconds) {
  if (milliseconds < 0.9995) return fmt::format("{:.3g} µs", milliseconds * 1000);
  if (milliseconds < 999.5) return fmt::format("{:.3g} ms", milliseconds);
  if (milliseconds < 120'000) return fmt::format("{:.3g} s", milliseconds / 1000);
  return fmt::format("{:.0f} min", milliseconds / 60'000);
}

std::string saving_text(double saving) {
  if (saving < -0.05) return fmt::format("{:.1f}x slower", 1 - saving);
  return fmt::format("{:.0f}%", 100 * std::max(0.0, saving));
}

std::string memory_text(std::size_t bytes) {
  auto amount = static_cast<double>(bytes);
  for (const char* unit : {"B", "KiB", "MiB"}) {
    if (amount < 999.5) return fmt::format("{:.3g} {}", amount, unit);
    amount /= 1024;
  }
  return fmt::format("{:.3g} GiB", amount);
}

}  // namespace sat::compare
