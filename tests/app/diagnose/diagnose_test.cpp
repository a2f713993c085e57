// `satscope diagnose` on recordings that our engine did not make.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <fstream>
#include <map>
#include <nlohmann/json.hpp>

#include "core/faults/catalogue.hpp"
#include "tests/support/process.hpp"

namespace sat::test {
namespace {

using Report = nlohmann::json;

Report diagnosis_of(const std::string& path, std::string_view input = "") {
  const Outcome outcome = run_satscope({"diagnose", path, "--json"}, input);
  EXPECT_EQ(outcome.err, "");
  Report report = Report::parse(outcome.out);
  EXPECT_EQ(outcome.status, report["findings"].empty() ? 0 : 1);
  return report;
}

// See toy_engine.py for the form of a job.
std::vector<Report> diagnoses_of_toy(const std::vector<std::string>& jobs) {
  const TempDir folder;
  std::vector<std::string> command{"python3", "-B", source_path("tests/app/diagnose/toy_engine.py"),
                                   folder.path()};
  command.insert(command.end(), jobs.begin(), jobs.end());
  const Outcome recorded = run_program(command);
  EXPECT_EQ(recorded.status, 0) << recorded.err;
  std::vector<Report> reports;
  reports.reserve(jobs.size());
  for (std::size_t i = 0; i < jobs.size(); ++i)
    reports.push_back(diagnosis_of(folder.path(fmt::format("{}.jsonl", i))));
  return reports;
}

void expect_each_fault_named(const std::vector<std::string>& jobs) {
  const std::vector<Report> reports = diagnoses_of_toy(jobs);
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const std::string rest = jobs[i].substr(jobs[i].find("fault=") + 6);
    const Report& findings = reports[i]["findings"];
    SCOPED_TRACE(jobs[i] + findings.dump());
    EXPECT_EQ(findings.size(), 1U);
    if (findings.empty()) continue;
    EXPECT_EQ(findings[0]["fault"], rest.substr(0, rest.find(',')));
    EXPECT_GT(findings[0].value("evidence", Report::object()).value("explained", 0), 0);
  }
}

std::vector<std::string> drifts_with_pair_faults(const std::string& options) {
  std::vector<std::string> jobs;
  const std::map<std::string_view, const char*> setups{{"float-precision", "drift,far=1e7"},
                                                       {"missing-segment-axis", "sticks,brute"},
                                                       {"center-direction", "arena,wedges,frames=150"},
                                                       {"stale-pose", "drift,poses=tested"},
                                                       {"collider-offset", "arena"},
                                                       {"outline-only", "arena"},
                                                       {"circle-inside", "arena"}};
  for (const Fault fault : faults::all()) {
    const auto setup = setups.find(name_of(fault));
    if (faults::acts_on_pair_test(fault))
      jobs.push_back(fmt::format("{},fault={}{}", setup != setups.end() ? setup->second : "drift",
                                 name_of(fault), options));
  }
  return jobs;
}

TEST(Diagnose, NamesEachFaultOfThePairTest) { expect_each_fault_named(drifts_with_pair_faults("")); }

TEST(Diagnose, NamesOtherVariantsInPixelsAndFloats) {
  expect_each_fault_named(drifts_with_pair_faults(",variant=1,seed=7,pixels,single,omit=aabb+velocity"));
}

TEST(Diagnose, NamesFaultsFromVerdictsAlone) {
  std::vector<std::string> jobs;
  for (const char* fault :
       {"one-polygon-axes", "missing-closing-edge", "winding", "unrotated-normals", "transform-order"})
    jobs.push_back(fmt::format("drift,fault={},seed=4,frames=60,omit=normal+depth+aabb+cell_size", fault));
  expect_each_fault_named(jobs);
}

TEST(Diagnose, NamesTheBroadPhasesFaultsWithOrWithoutItsBoxesAndCells) {
  expect_each_fault_named({"drift,fault=stale-aabb", "drift,fault=stale-aabb,omit=aabb",
                           "arena,fault=stale-aabb,variant=1,frames=200,omit=aabb",
                           "drift,fault=stale-aabb,variant=2,omit=aabb", "drift,fault=center-cell-only",
                           "drift,fault=center-cell-only,pixels,omit=cell_size",
                           "pile,fault=center-cell-only,variant=1"});
}

TEST(Diagnose, NamesFaultsOfMotion) {
  expect_each_fault_named(
      {"shots,fault=tunneling", "shots,fault=tunneling,pixels,omit=velocity+dt+contacts",
       "tiles,fault=ghost-seam", "tiles,fault=ghost-seam,pixels,omit=normal+depth+velocity",
       "stack,fault=overcorrection", "stack,fault=overcorrection,variant=1,pixels,omit=velocity",
       "stack,fault=overcorrection,variant=2"});
}

TEST(Diagnose, NamesFaultsOfRaysAndOfTheLoopOverObstacles) {
  expect_each_fault_named({"sight,fault=ray-unbounded", "sight,fault=ray-parallel",
                           "sight,fault=ray-not-nearest", "sight,fault=ray-not-nearest,omit=fraction",
                           "arena,fault=first-hit-only"});
}

TEST(Diagnose, NamesAFaultWhenThePosesAreRecordedAfterTheStep) {
  expect_each_fault_named(
      {"drift,fault=one-polygon-axes,late,omit=aabb", "drift,fault=circle-depth,late,omit=aabb,poses=final"});
}

TEST(Diagnose, NamesStalePosesOnlyIfTheHeaderVouchesForThem) {
  const Report report = diagnoses_of_toy({"drift,fault=stale-pose,omit=aabb"})[0];
  EXPECT_EQ(report["findings"], Report::array());
  EXPECT_NE(report["notes"].dump().find("the frame before"), std::string::npos) << report["notes"];
}

TEST(Diagnose, NamesStalePosesOfBodiesThatArePushedOutInEveryFrame) {
  expect_each_fault_named({"drift,fault=stale-pose,poses=tested,shoves,frames=40,omit=aabb"});
}

TEST(Diagnose, NamesAFaultThatOnlyOneLayerHas) {
  const Report findings =
      diagnoses_of_toy({"arena,enemies,fault=collider-offset,omit=normal+depth+aabb"})[0]["findings"];
  ASSERT_EQ(findings.size(), 1U) << findings;
  EXPECT_EQ(findings[0]["fault"], "collider-offset");
  EXPECT_TRUE(
      findings[0].value("fitted", "").starts_with("each body on layer 2 is tested half its size away"))
      << findings;
}

TEST(Diagnose, TellsOfALoopThatSkipsTheNextBody) {
  const Report findings = diagnoses_of_toy({"arena,skips_next"})[0]["findings"];
  ASSERT_EQ(findings.size(), 1U) << findings;
  EXPECT_EQ(findings[0]["fault"], nullptr);
  EXPECT_NE(findings[0].value("pattern", "").find("next to each other in the list"), std::string::npos)
      << findings;
}

TEST(Diagnose, NamesTwoFaultsOfOneEngine) {
  const Report findings = diagnoses_of_toy({"drift,fault=flipped-normal+one-polygon-axes"})[0]["findings"];
  ASSERT_EQ(findings.size(), 2U);
  EXPECT_EQ(findings[0]["fault"], "flipped-normal");
  EXPECT_EQ(findings[1]["fault"], "one-polygon-axes");
}

TEST(Diagnose, FindsNothingInHealthyRecordings) {
  std::vector<std::string> jobs{"level,omit=velocity+shapes_met",
                                "drift,decimals=4",
                                "sight",
                                "arena",
                                "sticks,brute",
                                "pile,late,omit=aabb",
                                "stack,late,poses=final,omit=aabb",
                                "drift,single,far=3000"};
  for (const std::string scene : {"drift", "pile", "stack", "tiles", "shots", "level"}) {
    jobs.push_back(scene);
    jobs.push_back(scene + ",variant=1,pixels,single,speculative,b_to_a,named");
  }
  const std::vector<Report> reports = diagnoses_of_toy(jobs);
  for (std::size_t i = 0; i < jobs.size(); ++i) EXPECT_EQ(reports[i]["findings"], Report::array()) << jobs[i];
  EXPECT_EQ(diagnosis_of(source_path("tests/data/capture-format-1.jsonl"))["findings"], Report::array());
}

TEST(Diagnose, BlamesOurOwnPilesOnlyWithTheFault) {
  const TempDir folder;
  const auto findings_in = [&](std::vector<std::string> run) {
    run.insert(run.end(), {"--capture", folder.path("run.jsonl")});
    EXPECT_EQ(run_satscope(run).status, 0);
    return diagnosis_of(folder.path("run.jsonl"))["findings"];
  };
  EXPECT_EQ(findings_in({"run", "rain", "--steps", "450"}), Report::array());
  EXPECT_EQ(findings_in({"run", "pile", "--steps", "150"}), Report::array());
  const Report findings = findings_in({"run", "pyramid", "--steps", "200", "--fault", "overcorrection"});
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0]["fault"], "overcorrection");
}

TEST(Diagnose, TellsOfASensorThatIsNeverListed) {
  const Report findings = diagnoses_of_toy({"level,omit=sensors"})[0]["findings"];
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0]["fault"], nullptr);
  EXPECT_NE(findings[0].value("pattern", "").find("sensor"), std::string::npos) << findings;
}

// Box2D, matter-js and small games. Those about movement must at least get no unrelated fault.
TEST(Diagnose, GivesTheRecordedCasesTheirOwnFaultsAndNoOthers) {
  std::ifstream list(source_path("tests/data/captures/expected.jsonl"));
  int cases = 0;
  for (std::string line; std::getline(list, line); ++cases) {
    const Report expected = Report::parse(line);
    const Outcome unpacked =
        run_program({"xz", "-dc", source_path("tests/data/captures/" + expected.value("path", ""))});
    const Report findings =
        Report::parse(run_satscope({"diagnose", "-", "--json"}, unpacked.out).out)["findings"];
    SCOPED_TRACE(line + findings.dump());
    const Report fault = expected.value("fault", Report());
    for (const Report& finding : findings)
      EXPECT_TRUE(finding["fault"].is_null() || finding["fault"] == fault);
    if (expected.contains("movement")) continue;
    const char* key = expected.contains("kind") ? "kind" : "fault";
    const bool is_clean = expected.value(key, Report()).is_null();
    ASSERT_EQ(findings.size(), is_clean ? 0U : 1U);
    EXPECT_TRUE(is_clean || findings[0][key] == expected[key]);
    if (fault == "collider-offset") {
      EXPECT_EQ(findings[0]["fitted"],
                R"(body "p" is tested 8 right and 8 down of where it is: half its size)");
    }
  }
  EXPECT_EQ(cases, 18);
}

TEST(Diagnose, FindsChipmunkCleanUntilAFastBallTunnels) {
  if (!has_chipmunk) GTEST_SKIP() << "Chipmunk is not installed";
  const TempDir folder;
  folder.write("satscope_capture.h", run_satscope({"adapter", "capture"}).out);
  const Outcome built = run_program({"cc", "-std=c99", "-I", folder.path(),
                                     source_path("tests/app/diagnose/chipmunk_recorder.c"), "-lchipmunk",
                                     "-lm", "-o", folder.path("recorder")});
  ASSERT_EQ(built.status, 0) << built.err;
  const auto with_speed = [&](const std::string& speed) {
    EXPECT_EQ(run_program({folder.path("recorder"), folder.path("run.jsonl"), speed}).status, 0);
    return diagnosis_of(folder.path("run.jsonl"));
  };
  const Report healthy = with_speed("100");
  EXPECT_GT(healthy["contacts"], 1000);
  EXPECT_EQ(healthy["findings"], Report::array());
  const Report findings = with_speed("3000")["findings"];
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0]["fault"], "tunneling");
  EXPECT_EQ(findings[0]["frame"], 1);
  EXPECT_EQ(findings[0]["b"], 1);  // the wall
}

// Two unit boxes, 1 and "two". In frame 7 the second stands at `x`, and `rest` ends the line.
std::string capture_of_boxes(double x, const std::string& rest, const std::string& fields = "") {
  const char* box = R"("shapes": [{"type": "polygon", "vertices": [[0, 0], [1, 0], [1, 1], [0, 1]]}])";
  return fmt::format(R"({{"satscope_capture": 1}}
{{"frame": 6, "bodies": [{{"id": 1, "type": "static", {0}}}, {{"id": "two", "position": [1.5, 0], {0}}}], "contacts": []}}
{{"frame": 7, "bodies": [{{"id": "two", "position": [{1}, 0]{2}}}]{3}}}
)",
                     box, x, fields, rest);
}

std::string with_contact(const std::string& fields) {
  return R"(, "contacts": [{"a": 1, "b": "two")" + fields + "}]";
}

TEST(Diagnose, GivesEachKindWithItsFrameAndBodies) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"missed", capture_of_boxes(0.8, R"(, "contacts": [])")},
      {"phantom", capture_of_boxes(1.4, with_contact(""))},
      {"wrong-normal", capture_of_boxes(0.8, with_contact(R"(, "normal": [0.6, 0.8], "depth": 0.2)"))},
      {"wrong-depth", capture_of_boxes(0.8, with_contact(R"(, "normal": [1, 0], "depth": 0.27)"))}};
  for (const auto& [kind, capture] : cases) {
    const Report findings = diagnosis_of("-", capture)["findings"];
    ASSERT_EQ(findings.size(), 1U) << kind;
    EXPECT_EQ(findings[0]["kind"], kind);
    EXPECT_EQ(findings[0]["frame"], 7);
    EXPECT_EQ(findings[0]["a"], 1);
    EXPECT_EQ(findings[0]["b"], "two");
    EXPECT_EQ(findings[0]["fault"], nullptr) << "one case proves nothing";
    EXPECT_NE(findings[0]["pattern"], "");
  }
}

TEST(Diagnose, TellsOfAColliderThatDoesNotFitItsSprite) {
  const auto findings_with = [](const std::string& sprite) {
    return diagnosis_of("-", capture_of_boxes(2, "", ", \"sprite\": " + sprite))["findings"];
  };
  EXPECT_EQ(findings_with("[0, 0, 1, 1]"), Report::array());
  EXPECT_EQ(findings_with("[-0.25, -0.25, 1.25, 1]"), Report::array());
  const Report centred = findings_with("[-0.5, -0.5, 0.5, 0.5]");
  ASSERT_EQ(centred.size(), 1U);
  EXPECT_EQ(centred[0]["kind"], "sprite-mismatch");
  EXPECT_NE(centred[0].value("pattern", "").find("0.5 right and 0.5 up"), std::string::npos) << centred;
}

TEST(Diagnose, AsksOnlyForWhatIsOwed) {
  const std::string none = R"(, "contacts": [])";
  for (const std::string& capture :
       {capture_of_boxes(0.8, ""), capture_of_boxes(0.8, none + R"(, "ignored": [["two", 1]])"),
        capture_of_boxes(0.8, none, R"(, "asleep": true)"), capture_of_boxes(0.8, none, R"(, "mask": 2)"),
        capture_of_boxes(1, none), capture_of_boxes(1, with_contact("")),
        capture_of_boxes(1.3, with_contact(R"(, "normal": [1, 0], "depth": -0.3)")),
        capture_of_boxes(-2, none, R"(, "teleported": true)")})
    EXPECT_EQ(diagnosis_of("-", capture)["findings"], Report::array()) << capture;
  EXPECT_EQ(diagnosis_of("-", capture_of_boxes(-2, none))["findings"][0]["kind"], "tunneling");
  EXPECT_EQ(run_satscope({"diagnose", "-", "--margin", "0.3"}, capture_of_boxes(0.8, none)).status, 0);
}

TEST(Diagnose, PrintsTheFixAndRefusesBadInput) {
  const Outcome found = run_satscope({"diagnose", "-"}, capture_of_boxes(-2, ""));
  EXPECT_NE(found.out.find("time_of_impact"), std::string::npos) << found.out;
  const Outcome refused = run_satscope({"diagnose", "-"}, capture_of_boxes(2, "") + "oops\n");
  EXPECT_EQ(refused.status, 2);
  EXPECT_EQ(refused.out, "");
  EXPECT_NE(refused.err.find("line 4"), std::string::npos) << refused.err;
}

}  // namespace
}  // namespace sat::test
