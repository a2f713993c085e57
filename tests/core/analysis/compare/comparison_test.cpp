#include "core/analysis/compare/comparison.hpp"

#include <gtest/gtest.h>

#include "core/dynamics/world.hpp"

namespace sat {
namespace {

constexpr double no_time_limit = 1e9;

// A row of unit boxes, each overlapping the next, on one long static floor.
compare::BoxRecording row_on_a_floor(std::uint32_t count) {
  compare::BoxList row;
  for (std::uint32_t i = 0; i < count; ++i) {
    row.boxes.push_back({{0.9 * i, 0}, {0.9 * i + 1, 1}});
    row.ids.push_back(i);
  }
  return {{{{{0, -1}, {count, 0}}}, {count}}, {row, row, row}};
}

// Right, except that at its third step it reports one wrong pair in place of a right one.
class SlipsOnce final : public BroadPhase {
 public:
  void update(std::span<const Aabb> boxes, std::span<const std::uint32_t> ids, int threads) override {
    inner_->update(boxes, ids, threads);
  }
  BoxTests find_pairs(PairList& pairs, int threads) override {
    const BoxTests tests = inner_->find_pairs(pairs, threads);
    if (++calls_ == 3) pairs.back() = {0, 5};
    return tests;
  }
  BoxTests query(const Aabb& region, std::vector<std::uint32_t>& hits) const override {
    return inner_->query(region, hits);
  }
  void nodes_in(const Aabb&, std::size_t, std::vector<BroadNode>&) const override {}
  void nodes_of(std::uint32_t, std::vector<BroadNode>&) const override {}
  std::size_t memory_bytes() const override { return 0; }

 private:
  std::unique_ptr<BroadPhase> inner_ = make_broad_phase({});
  int calls_ = 0;
};

// Diamonds whose boxes overlap corner to corner, though the shapes are well apart.
World diamonds_world(Settings settings = {}) {
  settings.gravity = {};
  std::vector<BodyDef> bodies;
  bodies.reserve(20);
  for (int i = 0; i < 20; ++i)
    bodies.push_back({.position = Vec2(1.2 * i), .angle = pi / 4, .shapes = {{make_box(0.5, 0.5)}}});
  return World(settings, bodies);
}

TEST(Trial, CountsWhatEachMethodDid) {
  for (const BroadPhaseKind kind : all_values<BroadPhaseKind>()) {
    const compare::Trial trial = compare::run_trial(row_on_a_floor(1500), {kind}, {no_time_limit}).finish();
    EXPECT_FALSE(trial.cut_short);
    EXPECT_TRUE(trial.agrees);
    EXPECT_EQ(trial.overlaps, 1499U + 1500U);
    EXPECT_EQ(trial.tests.nodes > 0, kind == BroadPhaseKind::tree || kind == BroadPhaseKind::quadtree);
    if (kind == BroadPhaseKind::brute) {
      EXPECT_EQ(trial.tests.candidates, 1500U * 1499U / 2 + 1500U);
    }
  }
}

TEST(Trial, NoticesOneWrongPairInALaterStep) {
  const auto make = [](const BroadPhaseOptions&) { return std::make_unique<SlipsOnce>(); };
  EXPECT_FALSE(compare::run_trial(row_on_a_floor(50), {}, {.time_limit_ms = no_time_limit, .make = make})
                   .finish()
                   .agrees);
}

TEST(Trial, IsCutShortOnASampleWhenTimeIsTooShort) {
  const compare::Trial trial =
      compare::run_trial(row_on_a_floor(20000), {BroadPhaseKind::brute}, {.time_limit_ms = 0}).finish();
  EXPECT_TRUE(trial.cut_short);
  EXPECT_TRUE(trial.agrees);
  EXPECT_LT(trial.boxes_measured, 1200U);
  EXPECT_GT(trial.estimated_step_ms, 100 * trial.step_ms);
}

TEST(Comparison, CoversEveryMethodAndLeavesTheWorldAlone) {
  const World world = diamonds_world();
  const std::uint64_t hash = world.hash();
  std::vector<double> progress;
  const compare::Comparison result = compare::compare_broad_phases(
      world, {.report = [&](const compare::Comparison& so_far) { progress.push_back(so_far.progress); }},
      [] { return false; });
  EXPECT_TRUE(result.complete);
  EXPECT_EQ(world.hash(), hash);
  EXPECT_TRUE(std::ranges::is_sorted(progress));
  EXPECT_NEAR(progress.back(), 1, 1e-9);
  ASSERT_EQ(result.methods.size(), 6U);
  for (const compare::Trial& trial : result.methods) {
    EXPECT_TRUE(trial.agrees);
    EXPECT_EQ(trial.overlaps, 19U);
  }
  EXPECT_LT(result.sweep.front().cell_size, result.auto_grid->cell_size);
  EXPECT_GT(result.sweep.back().tests.candidates, result.sweep.front().tests.candidates);
  for (const compare::Trial& trial : result.sweep)
    EXPECT_LE(result.fastest_cell_size()->step_ms, trial.step_ms);
  ASSERT_EQ(result.shape_tests.size(), 3U);
  EXPECT_EQ(result.shape_tests[0].contacts, 0U);
  EXPECT_EQ(result.shape_tests[1].contacts, 19U);  // boxes
  EXPECT_EQ(result.shape_tests[2].contacts, 0U);   // circles of radius 0.71, and 1.7 apart
}

TEST(Comparison, TheAutomaticCellSizeIsBestUnlessAnotherIsClearlyFaster) {
  compare::Comparison result;
  result.auto_grid = {.cell_size = 2, .step_ms = 1};
  for (const auto& [size, ms, best] :
       {std::tuple{1.0, 1.2, 2.0}, {1.0, 0.95, 2.0}, {2.0, 0.5, 2.0}, {1.0, 0.8, 1.0}}) {
    result.sweep = {{.cell_size = size, .step_ms = ms}, {.cell_size = 8, .step_ms = 3}};
    EXPECT_EQ(result.best_cell_size()->cell_size, best);
    EXPECT_EQ(result.best_cell_size() == &*result.auto_grid, best == 2);
  }
}

TEST(Comparison, MeasuresTheScenesOwnCheapLayersAgainstExactShapes) {
  const compare::Comparison result = compare::comparing(diamonds_world({.box_layers = 1})).finish();
  ASSERT_EQ(result.shape_tests.size(), 2U);
  EXPECT_EQ(result.shape_tests[0].contacts, 0U);
  EXPECT_EQ(result.shape_tests[1].name, "as-set");
  EXPECT_EQ(result.shape_tests[1].contacts, 19U);
}

TEST(Comparison, WakesSleepingBodiesOnItsCopy) {
  World world = diamonds_world();
  for (int step = 0; step < 120; ++step) world.step();
  ASSERT_EQ(world.awake_count(), 0U);
  EXPECT_EQ(compare::record_boxes(world).finish().frames.front().boxes.size(), 20U);
}

TEST(Comparison, CancellingKeepsWhatWasFinished) {
  std::size_t finished = 0;
  const compare::Comparison result = compare::compare_broad_phases(
      diamonds_world(),
      {.report = [&](const compare::Comparison& so_far) { finished = so_far.methods.size(); }},
      [&] { return finished == 2; });
  EXPECT_FALSE(result.complete);
  EXPECT_EQ(result.methods.size(), 2U);
  EXPECT_EQ(result.best_cell_size(), nullptr);
}

}  // namespace
}  // namespace sat
