#include <set>

#include "core/evidence/observation.hpp"
#include "core/faults/catalogue.hpp"
#include "core/faults/entries/entry.hpp"
#include "scenes/formats/pairs/pair_file.hpp"
#include "tests/app/check/check_run.hpp"
#include "tests/support/oracle.hpp"

namespace sat::test {
namespace {

class OwnFault : public testing::TestWithParam<Fault> {};

TEST_P(OwnFault, IsNamedAloneWithASmallTrueExample) {
  const std::string name(name_of(GetParam()));
  const TempDir folder;
  const bool rounding = GetParam() == faults::named("float-precision");
  const CheckRun run("--count 440 --save " + folder.path("found.jsonl") + (rounding ? " --range 1e7" : ""),
                     {satscope_binary(), "pair", "--fault", name});
  EXPECT_EQ(run.outcome.status, 1);
  ASSERT_EQ(run.names(), std::vector{name}) << run.outcome.out;

  const PairCase example = read_pair_file(folder.read("found.jsonl"), "found").at(0);
  EXPECT_EQ(example.fault, GetParam());
  EXPECT_EQ(example.expect->colliding, oracle_distance(example.a, example.b) == 0);
  const PlacedShape a{example.a, {}};
  const PlacedShape b{example.b, {}};
  const PairAnswer again = test_pair(a, b, {.overrides = faults::pair_overrides(GetParam())});
  EXPECT_EQ(example.got->colliding, again.colliding);
  EXPECT_NE(judge_claim(a, b, *example.got).mistake, Mistake::none);
  const auto& shown = run.report["findings"][0]["example"];
  EXPECT_LT(shown["a"].dump().size() + shown["b"].dump().size(), rounding ? 220U : 160U) << shown;
}

std::vector<Fault> faults_of_the_pair_test() {
  std::vector<Fault> found;
  for (const Fault fault : faults::all())
    if (faults::entry(fault).site == faults::Site::pair_test) found.push_back(fault);
  return found;
}

INSTANTIATE_TEST_SUITE_P(, OwnFault, testing::ValuesIn(faults_of_the_pair_test()), [](const auto& named) {
  std::string name(name_of(named.param));
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
});

TEST(RightProgram, GetsNoFindings) {
  const CheckRun exact("--count 1000 --chains --holes --range 1e7",
                       {satscope_binary(), "pair", "--narrow-phase", "gjk"});
  EXPECT_EQ(exact.outcome.status, 0) << exact.outcome.out;
  EXPECT_EQ(exact.report["notes"].dump(),
            R"([{"message":"Exactly touching counts as a hit, consistently."}])");
  EXPECT_EQ(exact.report["answered"], 1000);

  const CheckRun single("--count 1000 --seed 5", python_program("tutorial_sat.py", "float32 strict"));
  EXPECT_EQ(single.outcome.status, 0) << single.outcome.out;
  EXPECT_TRUE(single.says("float-precision beyond --range"));
}

TEST(RightProgram, GetsNoFindingsForRaysAndSweeps) {
  const CheckRun run("--ask rays,sweeps --count 500", {satscope_binary(), "pair"});
  EXPECT_EQ(run.outcome.status, 0) << run.outcome.out;
  EXPECT_EQ(run.report["answered"], 1000);
  EXPECT_TRUE(run.says("A ray that starts inside a shape hits at 0."));
}

TEST(CastFaults, AreNamedAloneWithAnExampleThatOpens) {
  for (const Fault fault : faults::all()) {
    if (faults::entry(fault).site != faults::Site::cast) continue;
    const std::string name(name_of(fault));
    const TempDir folder;
    const CheckRun run(std::string(name.starts_with("ray") ? "--ask rays" : "--ask sweeps") +
                           " --count 500 --save " + folder.path("found.jsonl"),
                       {satscope_binary(), "pair", "--fault", name});
    ASSERT_EQ(run.names(), std::vector{name}) << run.outcome.out;
    EXPECT_EQ(run.report["findings"][0]["evidence"]["contradicted"], 0);
    const PairCase example = read_pair_file(folder.read("found.jsonl"), "found").at(0);
    EXPECT_TRUE(observe(query_of(example), *example.got).wrong()) << name;
  }
}

TEST(Ignoring, TurnsOneFaultsFindingsIntoNotes) {
  const std::vector<std::string> program = python_program("tutorial_sat.py", "common-part by-centers");
  const CheckRun one("--count 660 --ignore containment-overlap", program);
  EXPECT_EQ(one.names(), words_of("center-direction"));
  EXPECT_TRUE(one.says("Ignored: containment-overlap"));
  EXPECT_EQ(
      CheckRun("--count 660 --ignore containment-overlap --ignore center-direction", program).outcome.status,
      0);
  const CheckRun unknown("--ignore off-by-one", program);
  EXPECT_EQ(unknown.outcome.status, 2);
  EXPECT_NE(unknown.outcome.err.find("\"off-by-one\" is not one of"), std::string::npos)
      << unknown.outcome.err;
}

TEST(CircleProgram, IsSaidToCutItsCentresAndNotItsCorners) {
  std::string adapter = run_satscope({"adapter", "python"}).out;
  adapter.insert(adapter.find("    dx, dy = "),
                 R"(    a, b = ({**s, "center": [int(x) for x in s["center"]]} for s in (a, b)))"
                 "\n");
  const TempDir folder;
  const CheckRun run("--count 600", {"python3", "-S", folder.write("circles.py", adapter)});
  EXPECT_EQ(run.names(), words_of("truncated-coordinates"));
  EXPECT_TRUE(run.says("its centre cut to whole numbers")) << run.outcome.out;
}

TEST(BoxProgram, GetsMostOfTheQuestionsAndIsToldWhatWasNeverTested) {
  const CheckRun run("--count 1000", python_program("box_game.py", ""));
  EXPECT_EQ(run.outcome.status, 0) << run.outcome.out;
  EXPECT_GT(run.report["answered"], 750);
  EXPECT_EQ(run.report["tested"].dump(), R"(["box against box"])");
  EXPECT_TRUE(run.says("Never tested") && run.says("pairs with a polygon") &&
              run.says("does not count as a hit"));
  EXPECT_EQ(CheckRun("--count 300 --shapes box", python_program("box_game.py", "")).report["skipped"], 0);
}

TEST(BoxProgram, HasItsSlipsNamedOrDescribed) {
  const auto run = [](const char* slip) {
    return CheckRun("--count 600 --shapes box", python_program("box_game.py", slip));
  };
  EXPECT_EQ(run("int").names(), words_of("truncated-coordinates"));
  EXPECT_EQ(run("full-extents").names(), words_of("collider-size"));
  EXPECT_EQ(run("corner").names(), words_of("collider-offset"));
  const CheckRun typo = run("w-for-h");
  ASSERT_EQ(typo.report["findings"].size(), 1U);
  EXPECT_EQ(typo.report["findings"][0]["fault"], nullptr);
  EXPECT_TRUE(typo.says("B is tested with its width for its height")) << typo.outcome.out;
  const CheckRun lopsided = run("one-inclusive");
  EXPECT_EQ(lopsided.outcome.status, 0);
  EXPECT_TRUE(lopsided.says("it is a hit when B is on A's +x side, and none on its")) << lopsided.outcome.out;
}

TEST(CircleProgram, HasItsSlipsNamed) {
  struct Slip {
    const char* name;
    const char* flags;
    const char* faults;
    const char* words;
  };
  for (const Slip& slip : std::vector<Slip>{
           {"far-offset", "--shapes circle", "collider-offset", "(-3, -2) away from where it is"},
           {"offset-in-push", "--shapes circle", "collider-offset", "for the normal and the depth only"},
           {"one-radius", "--shapes circle", "circle-depth", "with equal centres, the depth is A's radius"},
           {"x-for-y", "--shapes circle", "?missed", "B is placed with its x for its y"},
           {"either-order", "--shapes box,circle", "flipped-normal circle-inside",
            "But only when A is a circle and B a box."},
           {"zero-at-corner", "--shapes box,circle", "?missed", "exactly on a corner"},
           {"endless", "--ask rays --shapes circle", "ray-parallel ray-unbounded", "behind the start"},
           {"from-origin", "--ask rays --shapes box", "ray-not-nearest", "nearest to the origin"}}) {
    const CheckRun run(std::string("--count 1500 ") + slip.flags,
                       python_program("circle_game.py", slip.name));
    EXPECT_EQ(run.names(), words_of(slip.faults)) << slip.name;
    EXPECT_TRUE(run.says(slip.words) && !run.says("--normal b_to_a")) << run.outcome.out;
  }
  const CheckRun right("--count 600 --ask pairs,rays --shapes box,circle",
                       python_program("circle_game.py", ""));
  EXPECT_EQ(right.outcome.status, 0) << right.outcome.out;
}

TEST(RightProgram, IsToldIfARayAlongASegmentMissesIt) {
  const std::string flags = "--count 300 --ask rays --shapes segment";
  const CheckRun usual(flags, python_program("circle_game.py", ""));
  EXPECT_EQ(usual.outcome.status, 0) << usual.outcome.out;
  EXPECT_TRUE(usual.says("runs along a segment"));
  EXPECT_FALSE(CheckRun(flags, {satscope_binary(), "pair"}).says("runs along a segment"));
}

TEST(RightProgram, MayDeclareItsConventions) {
  EXPECT_EQ(CheckRun("--count 200 --convex-only --normal b_to_a",
                     python_program("tutorial_sat.py", "takes-concave backwards"))
                .outcome.status,
            0);
  EXPECT_EQ(
      CheckRun("--count 200 --margin 0.06", python_program("tutorial_sat.py", "fat-epsilon")).outcome.status,
      0);
}

struct TutorialBug {
  const char* bugs;
  const char* faults;
  const char* flags = "";
};

void PrintTo(const TutorialBug& bug, std::ostream* out) { *out << bug.bugs; }

class TutorialBugs : public testing::TestWithParam<TutorialBug> {};

TEST_P(TutorialBugs, AreNamedFirst) {
  const CheckRun run(std::string("--count 660 ") + GetParam().flags,
                     python_program("tutorial_sat.py", GetParam().bugs));
  const std::vector<std::string> expected = words_of(GetParam().faults);
  std::vector<std::string> found = run.names();
  found.resize(expected.size());
  EXPECT_EQ(std::set(found.begin(), found.end()), std::set(expected.begin(), expected.end()))
      << run.outcome.out;
}

INSTANTIATE_TEST_SUITE_P(, TutorialBugs,
                         testing::ValuesIn(std::vector<TutorialBug>{
                             {"only-b verdict-only polygons-only", "one-polygon-axes"},
                             {"edge-direction never-turns polygons-only", "edge-as-axis unoriented-normal"},
                             {"open-loop right-perp float32", "missing-closing-edge"},
                             {"min-value verdict-only", "projection-from-zero"},
                             {"from-zero polygons-only", "projection-from-zero"},
                             {"from-zero verdict-only", "projection-from-zero"},
                             {"max-for-min polygons-only", "swapped-interval"},
                             {"raw-axes polygons-only", "unnormalized-axis"},
                             {"common-part by-centers", "containment-overlap center-direction"},
                             {"by-minima merges-axes by-centers zero-axis polygons-only",
                              "containment-overlap center-direction zero-length-edge"},
                             {"second-pass polygons-only", "unoriented-normal"},
                             {"backwards by-centers polygons-only", "flipped-normal center-direction"},
                             {"one-sided takes-concave", "winding"},
                             {"zero-axis", "zero-length-edge"},
                             {"divides-by-zero polygons-only", "zero-length-edge"},
                             {"no-circle-axis no-segment-axis nan-center",
                              "missing-circle-axis missing-segment-axis coincident-centers"},
                             {"takes-concave polygons-only", "concave-as-convex"},
                             {"needs-depth polygons-only", "epsilon-too-large"},
                             {"float32 polygons-only", "float-precision", "--range 1e7"},
                         }));

// Against boxes alone, bounding-shape gives the same answers.
TEST(TwoFaultsThatFitOneRoutine, GiveWayToTheOneThatFitsAll) {
  const CheckRun run("--convex-only --shapes box,polygon,circle",
                     python_program("tutorial_sat.py", "no-circle-axis verdict-only"));
  EXPECT_EQ(run.names(), words_of("missing-circle-axis")) << run.outcome.out;
}

TEST(UnknownBugs, IncludeAComparisonThatLeavesOutEquality) {
  const CheckRun run("--count 660", python_program("tutorial_sat.py", "no-equal-case polygons-only"));
  EXPECT_EQ(run.names(), words_of("?missed"));
  EXPECT_TRUE(run.says("only when on some axis, their shadows start or end at exactly the same place"))
      << run.outcome.out;
}

TEST(UnknownBugs, AreUnexplained) {
  for (const char* way : {"halves-depth", "lies", "always-hits"}) {
    const CheckRun run("--count 440", python_program("unruly.py", way));
    EXPECT_EQ(run.outcome.status, 1);
    EXPECT_TRUE(run.says("unexplained"));
    for (const std::string& name : run.names()) EXPECT_EQ(name[0], '?') << way << ": " << name;
  }
}

// Every shadow then holds 0, so it always says yes, as a program with many another mistake does.
TEST(UnknownBugs, IncludeAFaultThatNothingTellsFromOthers) {
  const CheckRun run("--count 440",
                     python_program("tutorial_sat.py", "from-zero verdict-only polygons-only"));
  ASSERT_EQ(run.names(), words_of("?phantom"));
  EXPECT_NE(run.report["findings"][0]["candidates"].dump().find("projection-from-zero"), std::string::npos)
      << run.outcome.out;
}

TEST(BoundingBoxes, AreNamedWhenTheyStandInForEveryShape) {
  EXPECT_EQ(CheckRun("--count 440", python_program("unruly.py", "boxes-only")).names(),
            words_of("bounding-shape"));
}

TEST(NpmLibraries, HaveTheirKnownBugsNamed) {
  for (const std::string package : {"sat", "matter-js"})
    ASSERT_TRUE(std::filesystem::exists(check_program_path("node_modules/" + package)))
        << "The npm package " << package << " is missing; scripts/test installs it.";
  EXPECT_EQ(CheckRun("--convex-only", {"node", check_program_path("sat_js.js")}).names(),
            words_of("missing-segment-axis coincident-centers"));
  EXPECT_EQ(CheckRun("--convex-only --normal b_to_a", {"node", check_program_path("matter_js.js")}).names(),
            words_of("zero-length-edge center-direction"));
}

}  // namespace
}  // namespace sat::test
