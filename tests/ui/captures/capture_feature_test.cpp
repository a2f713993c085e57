#include "ui/captures/capture_feature.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/support/process.hpp"
#include "tests/ui/rig.hpp"

namespace sat::ui::captures {
namespace {

using Captures = OnEachRunner;
INSTANTIATE_TEST_SUITE_P(, Captures, each_runner(), runner_name);

// A ball rolls along, a little inside the floor, and the engine's normal points the wrong way.
std::string rolling_ball(int frames) {
  std::string text = R"({"satscope_capture": 1}
{"frame": 0, "bodies": [{"id": 1, "type": "static", "shapes": [{"type": "polygon", "vertices": [[-99, -2], [99, -2], [99, 0], [-99, 0]]}]}, {"id": 2, "position": [0, 1.5], "shapes": [{"type": "circle", "center": [0, 0], "radius": 1}]}], "contacts": []}
)";
  for (int frame = 1; frame < frames; ++frame)
    text += fmt::format(R"({{"frame": {}, "bodies": [{{"id": 2, "position": [{}, 0.9]}}], )"
                        R"("contacts": [{{"a": 1, "b": 2, "normal": [0, -1], "depth": 0.1}}]}}{})",
                        frame, frame * 0.01, '\n');
  return text;
}

CaptureFeature& open_capture(Rig& rig, const std::string& path) {
  Workbench& bench = rig.bench;
  auto& feature = bench.features.add<CaptureFeature>(bench.transport, bench.view, bench.shell, bench.files,
                                                     bench.notices, *bench.jobs, false);
  bench.files.open(path);
  rig.frame();
  EXPECT_TRUE(rig.frames_until([&] { return !feature.working(); }));
  return feature;
}

TEST_P(Captures, AWatchIsFilledInWithNoPlaying) {
  const test::TempDir folder;
  Rig rig(GetParam());
  open_capture(rig, folder.write("run.jsonl", rolling_ball(300)));
  FrameSource& source = rig.bench.transport.source();
  source.set_plan({.watches = {{rig.body(1), {}}}});
  ASSERT_TRUE(rig.frames_until([&] { return source.report()->watches[0].samples.size() == 300; }));
  EXPECT_EQ(source.status().frame, 0U);
  const auto report = source.report();
  EXPECT_FALSE(report->watches[0].samples[0].touching);
  EXPECT_NEAR(report->watches[0].samples[250].center_a->x, 2.5, 1e-9);
  EXPECT_NEAR(report->watches[0].samples[250].depth, 0.1, 1e-9);
}

TEST_P(Captures, AreIndexedDiagnosedAndPlayedThroughTheTransport) {
  const test::TempDir folder;
  Rig rig(GetParam());
  EXPECT_GE(open_capture(rig, folder.write("run.jsonl", rolling_ball(2000))).problem_count(), 1U);
  FrameSource& source = rig.bench.transport.source();
  ASSERT_TRUE(source.recorded());
  EXPECT_EQ(source.status().last_frame, 1999U);

  const std::uint64_t serial = rig.bench.view.world_serial();
  source.seek(1990);
  ASSERT_TRUE(rig.frames_until([&] { return source.status().frame == 1990; }));
  EXPECT_NE(rig.bench.view.world_serial(), serial);
  rig.bench.transport.press(TransportButton::play);
  ASSERT_TRUE(rig.frames_until([&] { return !rig.bench.transport.playing(); }));
  EXPECT_NEAR(rig.bench.view.world().state(rig.body(1)).pose.position.x, 19.99, 1e-9);
  EXPECT_EQ(rig.bench.simulation.status().frame, 0U);

  rig.bench.document.apply(RemoveBody{rig.body(1)});
  EXPECT_FALSE(rig.bench.document.unsaved());
  rig.bench.files.open("stack");
  rig.frame();
  EXPECT_TRUE(rig.bench.view.source().editable());
}

TEST_P(Captures, KeepTheFramesBeforeADamagedLine) {
  const test::TempDir folder;
  Rig rig(GetParam());
  open_capture(rig, folder.write("run.jsonl", rolling_ball(5) + "{\"frame\": oops}\n{\"frame\": 6}\n"));
  EXPECT_EQ(rig.bench.view.source().status().last_frame, 4U);
  ASSERT_FALSE(rig.bench.notices.all().empty());
  EXPECT_EQ(rig.bench.notices.all().back().severity, Severity::error);
}

}  // namespace
}  // namespace sat::ui::captures
