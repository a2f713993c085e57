#include "scenes/builtin/fault_assets.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "core/analysis/diagnose/diagnosis.hpp"
#include "core/faults/catalogue.hpp"
#include "render/layers.hpp"
#include "scenes/formats/capture/capture_reader.hpp"
#include "scenes/formats/capture/world_recorder.hpp"
#include "scenes/load/load.hpp"
#include "tests/support/oracle.hpp"

namespace sat {
namespace {

diagnose::Diagnosis diagnose_run_of(const Scene& scene, int steps) {
  World world(scene.settings, scene.bodies);
  capture::WorldRecorder recorder;
  std::string text = capture::WorldRecorder::header(world, scene.y_axis);
  for (int i = 0; i < steps; ++i, world.step()) text += recorder.frame(world);
  Warnings warnings;
  capture::Reader reader(LineSource(text, scene.name), warnings);
  reader.next();
  diagnose::Diagnoser diagnoser(reader.header().traits);
  do diagnoser.observe(reader.frame());
  while (reader.next());
  EXPECT_EQ(warnings, Warnings{});
  return diagnoser.conclude();
}

Scene healthy(Scene scene) {
  faults::switch_on(scene.settings, std::nullopt);
  return scene;
}

// How far the world's answer for the first two bodies is from the oracle's.
double error_in_world(const Scene& scene) {
  World world(scene.settings, scene.bodies);
  world.detect();
  const Shape a = transformed(scene.bodies[0].shapes[0].shape, scene.bodies[0].transform());
  const Shape b = transformed(scene.bodies[1].shapes[0].shape, scene.bodies[1].transform());
  const double distance = test::oracle_distance(a, b);
  const double gap = distance > 0 ? distance : test::oracle_gap(a, b);
  for (const ContactView& contact : world.contacts_between(world.bodies()[0], world.bodies()[1])) {
    if (!contact.colliding) continue;
    if (gap > 0 || length(contact.normal) == 0) return std::abs(gap);
    return std::max(std::abs(contact.separation - gap),
                    test::oracle_overlap_along(a, b, contact.normal) + gap);
  }
  return std::max(0.0, -gap);
}

class Witness : public testing::TestWithParam<Fault> {};

TEST_P(Witness, ShowsItsSymptomOnlyWithTheFaultOn) {
  const Fault fault = GetParam();
  Warnings warnings;
  const Scene scene = load_scene("fault:" + std::string(name_of(fault)), warnings);
  ASSERT_EQ(faults::active_in(scene.settings), fault);
  if (faults::acts_on_pair_test(fault)) {
    EXPECT_GT(error_in_world(scene), 0.1);
    EXPECT_LT(error_in_world(healthy(scene)), 1e-4);
  }
  const int steps = faults::acts_on_pair_test(fault) ? 1 : 240;
  for (const diagnose::CaptureFinding& finding : diagnose_run_of(healthy(scene), steps).findings)
    ADD_FAILURE() << finding.message;
  const diagnose::Diagnosis diagnosis = diagnose_run_of(scene, steps);
  ASSERT_FALSE(diagnosis.findings.empty());
  const diagnose::CaptureFinding& first = diagnosis.findings[0];
  // One pair alone may fit several faults equally well.
  const auto named = std::find(first.candidates.begin(), first.candidates.end(), fault);
  EXPECT_TRUE(named != first.candidates.end() &&
              (faults::acts_on_pair_test(fault) || named == first.candidates.begin()))
      << first.message;
}

TEST_P(Witness, HasACauseInTwoSentencesAndAShortFix) {
  const FaultEntry& entry = fault_entry(GetParam());
  EXPECT_EQ(std::count(entry.cause.begin(), entry.cause.end(), '.'), 2) << entry.cause;
  EXPECT_GE(std::count(entry.fix.begin(), entry.fix.end(), '\n'), 2);
  EXPECT_LE(std::count(entry.fix.begin(), entry.fix.end(), '\n'), 5);
  for (const std::string& layer : entry.layers) EXPECT_TRUE(from_name<render::Layer>(layer)) << layer;
}

INSTANTIATE_TEST_SUITE_P(Faults, Witness, testing::ValuesIn(faults::all()), [](const auto& each) {
  std::string name(name_of(each.param));
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
});

TEST(Troubleshooter, LeadsToEveryFault) {
  std::set<Fault> reached;
  for (const Symptom& symptom : symptoms()) {
    for (const Symptom::Suspect& suspect : symptom.suspects) reached.insert(suspect.fault);
    for (const std::string& layer : symptom.layers) EXPECT_TRUE(from_name<render::Layer>(layer)) << layer;
  }
  EXPECT_EQ(symptoms().size(), 10U);
  EXPECT_EQ(reached.size(), faults::all().size());
}

TEST(WorldRecorder, OurOwnEngineDiagnosesClean) {
  for (const char* name : {"stack", "concave-terrain", "tile-seams"}) {
    Warnings warnings;
    const diagnose::Diagnosis diagnosis = diagnose_run_of(load_scene(name, warnings), 90);
    EXPECT_GT(diagnosis.contacts, 0U) << name;
    for (const diagnose::CaptureFinding& finding : diagnosis.findings)
      ADD_FAILURE() << name << ": " << finding.message;
  }
}

}  // namespace
}  // namespace sat
