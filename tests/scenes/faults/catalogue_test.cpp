#include "scenes/builtin/fault_assets.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "core/analysis/diagnose/diagnosis.hpp"
#include "core/faults/entries/entry.hpp"
#include "core/faults/replay.hpp"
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

std::vector<std::string> messages_of(const diagnose::Diagnosis& diagnosis) {
  std::vector<std::string> messages;
  messages.reserve(diagnosis.findings.size());
  for (const diagnose::CaptureFinding& finding : diagnosis.findings) messages.push_back(finding.message);
  return messages;
}

void expect_a_wrong_cast(const Scene& scene, const WitnessCast& cast, Fault fault) {
  const Query query = cast.query_at({scene.bodies.at(0).shapes.at(0).shape, scene.bodies[0].transform()});
  const Claim right = faults::answer_cast(query, std::nullopt);
  const Claim wrong = faults::answer_cast(query, fault);
  if (right.colliding != wrong.colliding) return;
  ASSERT_TRUE(right.colliding);
  EXPECT_GT(std::abs(*right.fraction - *wrong.fraction), 0.1);
}

void expect_a_wrong_pair(const Scene& scene) {
  EXPECT_GT(error_in_world(scene), 0.1);
  EXPECT_LT(error_in_world(healthy(scene)), 1e-4);
}

// A witness has too few cases to prove its fault. It must not prove another.
void expect_a_wrong_run(const Scene& scene, Fault fault) {
  constexpr int steps = 240;
  EXPECT_THAT(messages_of(diagnose_run_of(healthy(scene), steps)), testing::IsEmpty());
  const diagnose::Diagnosis diagnosis = diagnose_run_of(scene, steps);
  ASSERT_FALSE(diagnosis.findings.empty());
  const diagnose::CaptureFinding& first = diagnosis.findings[0];
  EXPECT_TRUE(!first.cause.fault || std::ranges::count(first.cause.candidates, fault) == 1) << first.message;
}

class Witness : public testing::TestWithParam<Fault> {};

TEST_P(Witness, ShowsItsSymptomOnlyWithTheFaultOn) {
  const Fault fault = GetParam();
  Warnings warnings;
  const Scene scene = load_scene("fault:" + std::string(name_of(fault)), warnings);
  ASSERT_EQ(faults::active_in(scene.settings), fault);
  const faults::Entry& entry = faults::entry(fault);
  const std::optional<WitnessCast>& cast = fault_entry(fault).cast;
  ASSERT_EQ(cast.has_value(), entry.site == faults::Site::cast);
  ASSERT_EQ(fault_entry(fault).walk.has_value(), faults::acts_on_character(fault));
  if (entry.site == faults::Site::mover) {
    EXPECT_TRUE(scene == walk_scene(fault));  // which walks_test.cpp walks
    return;
  }
  if (cast) return expect_a_wrong_cast(scene, *cast, fault);
  if (entry.site != faults::Site::step && entry.step.current_poses) expect_a_wrong_pair(scene);
  expect_a_wrong_run(scene, fault);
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
  EXPECT_EQ(symptoms().size(), 16U);
  EXPECT_EQ(reached.size(), faults::all().size());
}

TEST(WorldRecorder, OurOwnEngineDiagnosesClean) {
  for (const char* name : {"stack", "concave-terrain", "tile-seams", "platformer"}) {
    Warnings warnings;
    const diagnose::Diagnosis diagnosis =
        diagnose_run_of(load_scene(name, warnings), name == std::string("platformer") ? 260 : 90);
    EXPECT_GT(diagnosis.contacts, 0U) << name;
    for (const diagnose::CaptureFinding& finding : diagnosis.findings)
      ADD_FAILURE() << name << ": " << finding.message;
  }
}

}  // namespace
}  // namespace sat
