// The step's kernels, each beside the plain code that it replaces, and the preparing of a frame.
#include <benchmark/benchmark.h>

#include "core/broad/broad_phase.hpp"
#include "core/dynamics/world.hpp"
#include "core/geometry/decomposition/pieces.hpp"
#include "core/geometry/random_shapes.hpp"
#include "core/geometry/ring.hpp"
#include "core/narrow/separation.hpp"
#include "core/narrow/step/manifold.hpp"
#include "render/painters/world_painter.hpp"
#include "scenes/builtin/builtin_scenes.hpp"

namespace sat::bench {
namespace {

void count_items(benchmark::State& state, std::size_t items) {
  state.counters["each"] = {static_cast<double>(items),
                            benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

// Polygons near enough for about half of the neighbouring pairs to collide. They fit the cache.
struct Sample {
  static constexpr std::size_t size = 1024;
  std::vector<Convex> shapes;
  std::vector<Pose> poses;
  std::vector<SmallHull> hulls;

  Sample(int least_vertices, int most_vertices) {
    Random random(1);
    for (std::size_t i = 0; i <= size; ++i) {
      shapes.push_back(make_convex(
          random_convex_polygon(random, random.integer(least_vertices, most_vertices), {}, 1).vertices));
      poses.push_back({random_point(random, {}, 1.5), Rotation::from_angle(random.uniform(-pi, pi))});
      hulls.push_back(pack_hull(shapes.back().view()));
    }
  }
  PosedConvex posed(std::size_t i) const { return {shapes[i].view(), poses[i]}; }
};

void manifold_kernel(benchmark::State& state) {
  const Sample sample(3, 8);
  std::vector<ManifoldJob> jobs;
  for (std::size_t i = 0; i < Sample::size; ++i) {
    const Pose& a = sample.poses[i];
    const Pose& b = sample.poses[i + 1];
    jobs.push_back({Vec2f(b.position - a.position), 0, 0, Vec2f(a.rotation.cos, a.rotation.sin),
                    Vec2f(b.rotation.cos, b.rotation.sin), &sample.hulls[i], &sample.hulls[i + 1], 8});
  }
  std::vector<LocalManifold> results(jobs.size());
  for ([[maybe_unused]] auto turn : state) run_manifolds(jobs, 0.02F, results);
  count_items(state, jobs.size());
}

// Times `test` on pairs of polygons with the benchmark's two arguments as their range of vertices.
template <class Test>
void on_pairs(benchmark::State& state, Test test) {
  const Sample sample(static_cast<int>(state.range(0)), static_cast<int>(state.range(1)));
  for ([[maybe_unused]] auto turn : state)
    for (std::size_t i = 0; i < Sample::size; ++i)
      benchmark::DoNotOptimize(test(sample.posed(i), sample.posed(i + 1)));
  count_items(state, Sample::size);
}

double scalar_sat(const PosedConvex& a, const PosedConvex& b) {
  const double on_a = best_edge(a, b).separation;
  return on_a > 0.02 ? on_a : best_edge(b, a).separation;
}
Manifold sat_manifold(const PosedConvex& a, const PosedConvex& b) { return manifold_by_sat(a, b, 0.02); }
Manifold gjk_manifold(const PosedConvex& a, const PosedConvex& b) { return manifold_by_gjk(a, b, 0.02); }

void bounds_kernel(benchmark::State& state) {
  const Sample sample(3, 8);
  std::vector<BoundsJob> jobs(Sample::size);
  for (std::size_t i = 0; i < jobs.size(); ++i)
    jobs[i] = {&sample.hulls[i], Vec2f(sample.poses[i].rotation.cos, sample.poses[i].rotation.sin)};
  std::vector<TurnedBounds> results(jobs.size());
  for ([[maybe_unused]] auto turn : state) run_bounds(jobs, results);
  count_items(state, jobs.size());
}

World stepped_world(std::string_view name, int count, int steps, int threads) {
  Scene scene = make_builtin_scene(name, count);
  scene.settings.sleep = false;
  scene.settings.threads = threads;
  World world(scene.settings, std::move(scene.bodies));
  for (int i = 0; i < steps; ++i) world.step();
  world.detect();
  return world;
}

void grid_rebuild(benchmark::State& state) {
  std::vector<Aabb> boxes;
  std::vector<std::uint32_t> ids;
  stepped_world("swarm", 100'000, 30, 1).broad_input(PieceSet::awake, boxes, ids);
  const std::unique_ptr<BroadPhase> grid = make_broad_phase({});
  PairList pairs;
  for ([[maybe_unused]] auto turn : state) {
    grid->update(boxes, ids, 1);
    grid->find_pairs(pairs, 1);
  }
  count_items(state, boxes.size());
}

void contact_solver(benchmark::State& state) {
  World world = stepped_world("pyramid", 5050, 60, 1);
  for ([[maybe_unused]] auto turn : state) {
    world.step();
    state.SetIterationTime(world.stats().solve_ms / 1000);
  }
  count_items(state, world.stats().contacts + world.stats().speculative);
}

// A round plate with 1,400 holes: 13,000 vertices in all.
void decomposition(benchmark::State& state) {
  Random random(1);
  Polygon plate = make_regular_polygon(400, 60);
  for (int row = -20; row < 20; ++row)
    for (int column = -17; column < 18; ++column)
      plate.holes.push_back(random_convex_polygon(random, 9, Vec2{column, row} * 2.0, 0.8).vertices);
  const Shape shape = plate;
  for ([[maybe_unused]] auto turn : state) benchmark::DoNotOptimize(decompose(shape));
}

// All that the window does on the CPU for a frame of the whole swarm, short of GL.
void frame_of_100000_bodies(benchmark::State& state) {
  const World world = stepped_world("swarm", 100'000, 30, 0);
  render::Camera camera;
  camera.frame(world.bounds());
  render::DrawList list;
  for ([[maybe_unused]] auto turn : state) {
    list.reset(camera, render::dark_palette());
    render::paint_world(list, world, render::Layers::standard());
    list.finish();
  }
}

BENCHMARK(bounds_kernel);
BENCHMARK(manifold_kernel);
BENCHMARK_CAPTURE(on_pairs, scalar_sat, scalar_sat)->Args({3, 8});
BENCHMARK_CAPTURE(on_pairs, sat_manifold, sat_manifold)->Args({3, 8})->Args({100, 100})->Args({800, 800});
BENCHMARK_CAPTURE(on_pairs, gjk_manifold, gjk_manifold)->Args({3, 8})->Args({100, 100})->Args({800, 800});
BENCHMARK(grid_rebuild)->Unit(benchmark::kMillisecond);
BENCHMARK(contact_solver)->UseManualTime()->Unit(benchmark::kMillisecond);
BENCHMARK(decomposition)->Unit(benchmark::kMillisecond);
BENCHMARK(frame_of_100000_bodies)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace sat::bench
