#include "core/history/monitored_run.hpp"

#include <gtest/gtest.h>

#include "core/faults/catalogue.hpp"
#include "core/support/random.hpp"
#include "tests/support/bodies.hpp"

namespace sat {
namespace {

World leaning_column(const Settings& settings = {}) {
  std::vector<BodyDef> bodies{test::floor_body()};
  bodies.reserve(6);
  for (int i = 0; i < 5; ++i) bodies.push_back(test::box_body({0.05 * i, 0.45 + 0.95 * i}));
  return World(settings, bodies);
}

void sample_all_of(MonitoredRun& run) {
  run.monitor().set_plan({.watches = {{run.timeline().world().bodies()[2], {}}}});
  run.monitor().measure_quality(true);
}

void fill_every_gap(MonitoredRun& run) {
  for (int slices = 0; run.has_gaps(); ++slices) {
    ASSERT_LT(slices, 100'000);
    run.fill_in(0);
  }
}

TEST(FillingIn, GivesTheSamplesThatWatchingFromTheStartWould) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    Random random(seed);
    MonitoredRun early{Timeline(leaning_column())};
    MonitoredRun late{Timeline(leaning_column())};
    sample_all_of(early);
    const int begins = random.integer(1, 199);
    for (int frame = 0; frame < 200; ++frame) {
      if (frame == begins) sample_all_of(late);
      const BodyId body = early.timeline().world().bodies()[static_cast<std::size_t>(random.integer(1, 5))];
      const bool edits = random.chance(0.05);
      const SetPose edit{body, {random.uniform(-2, 2), 6}, 0};
      for (MonitoredRun* run : {&early, &late}) {
        if (edits) run->timeline().apply({{edit}});
        run->step();
      }
      if (frame > begins && random.chance(0.3)) late.fill_in(0);
    }
    fill_every_gap(late);
    const auto expected = early.report();
    const auto filled = late.report();
    ASSERT_EQ(filled->quality.size(), 201U);
    ASSERT_EQ(filled->watches[0].samples.size(), 201U);
    for (std::size_t i = 0; i <= 200; ++i) {
      const auto figures = [i](const monitor::Report& report) {
        const monitor::QualitySample& quality = report.quality[i];
        const monitor::WatchSample& watch = report.watches[0].samples[i];
        return std::tuple(quality.deepest, quality.energy, quality.jitter, quality.awake, watch.depth,
                          watch.impulse, watch.center_a->y);
      };
      ASSERT_EQ(figures(*filled), figures(*expected)) << "frame " << i << " of seed " << seed;
    }
  }
}

TEST(FillingIn, KeepsToTheFramesAboutThePresentInALongRun) {
  MonitoredRun run{
      Timeline(World({}, {test::floor_body(), test::ball_body({0, 1}), test::ball_body({3, 1})}))};
  sample_all_of(run);
  for (const auto& [frame, first] : {std::pair{9000U, 5401U}, {100U, 0U}, {4000U, 2201U}}) {
    run.timeline().seek(frame);
    run.timeline().travel();
    fill_every_gap(run);
    EXPECT_EQ(run.report()->quality.front().frame, first);
    EXPECT_EQ(run.report()->quality.size(), monitor::Monitor::max_samples);
  }
}

TEST(Quality, AFreeFallKeepsItsEnergyAndDoesNotJitter) {
  MonitoredRun run{Timeline(World({}, {test::box_body({0, 10}, {1, 0.5})}))};
  run.monitor().measure_quality(true);
  for (int frame = 0; frame < 50; ++frame) run.step();
  for (const monitor::QualitySample& sample : run.report()->quality) {
    EXPECT_NEAR(sample.energy, 2 * 10 * 10, 1e-3);
    EXPECT_EQ(std::tuple(sample.deepest, sample.jitter, sample.awake), std::tuple(0.0, 0.0, 1U));
  }
}

TEST(Quality, OvercorrectionJittersFarMoreThanASoftContact) {
  const auto late_jitter = [](std::optional<Fault> fault) {
    Settings settings{.substeps = 2, .sleep = false};
    faults::switch_on(settings, fault);
    MonitoredRun run{Timeline(leaning_column(settings))};
    run.monitor().measure_quality(true);
    for (int frame = 0; frame < 300; ++frame) run.step();
    const auto report = run.report();
    EXPECT_NEAR(report->quality[0].deepest, 0.05, 1e-5);
    double sum = 0;
    for (const monitor::QualitySample& sample : std::span(report->quality).last(60)) sum += sample.jitter;
    return sum;
  };
  EXPECT_GT(late_jitter(faults::named("overcorrection")), 10 * late_jitter(std::nullopt));
}

}  // namespace
}  // namespace sat
