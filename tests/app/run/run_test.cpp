#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "tests/support/process.hpp"

namespace sat::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

constexpr std::string_view two_balls = R"({"satscope": 1, "bodies": [
  {"name": "ground", "type": "static", "shapes": [{"type": "segment", "a": [-9, 0], "b": [9, 0]}]},
  {"name": "resting", "position": [0.1, 1], "shapes": [{"type": "circle", "center": [0, 0], "radius": 1}]},
  {"name": "falling", "position": [50, 0], "shapes": [{"type": "circle", "center": [0, 0], "radius": 1}]}]})";

json run_json(std::vector<std::string> arguments, std::string_view input = "") {
  arguments.insert(arguments.begin(), {"run", "--json"});
  const Outcome outcome = run_satscope(arguments, input);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return json::parse(outcome.out);
}

TEST(Run, ReportsCountsAndSavesTheEnd) {
  const TempDir dir;
  const json report = run_json({"-", "--steps", "60", "--out", dir.path("end.json")}, two_balls);
  EXPECT_EQ(report["bodies"], 3);
  EXPECT_EQ(report["steps"], 60);
  EXPECT_EQ(report["candidates"], 0);  // the one on the ground is asleep
  EXPECT_EQ(report["pairs"], 1);
  EXPECT_EQ(report["contacts"], 1);
  EXPECT_EQ(report["awake"], 1);
  double parts = 0;
  for (const char* key : {"broad_ms", "narrow_ms", "solve_ms", "continuous_ms"})
    parts += report[key].get<double>();
  EXPECT_NEAR(report["step_ms"].get<double>(), parts, 1e-5);

  const json bodies = json::parse(dir.read("end.json"))["bodies"];
  EXPECT_EQ(bodies[2]["name"], "falling");
  EXPECT_NEAR(bodies[2]["velocity"][1].get<double>(), -10, 1e-9);
  EXPECT_EQ(run_json({dir.path("end.json"), "--steps", "0"})["hash"], report["hash"]);
}

TEST(Run, FlagsOverrideTheFile) {
  EXPECT_EQ(run_json({"-", "--steps", "60", "--no-sleep"}, two_balls)["awake"], 2);
  EXPECT_EQ(run_json({"-", "--steps", "0", "--epsilon", "100"}, two_balls)["contacts"], 3);
}

TEST(Run, OneHashWhateverTheBroadPhaseCellSizeAndThreads) {
  const json usual = run_json({"concave-terrain", "--steps", "40"});
  for (const auto& [flag, value] : {std::pair{"--broad-phase", "quadtree"},
                                    {"--broad-phase", "tree"},
                                    {"--broad-phase", "sap"},
                                    {"--broad-phase", "brute"},
                                    {"--cell-size", "0.01"},
                                    {"--threads", "1"}}) {
    const json other = run_json({"concave-terrain", "--steps", "40", flag, value});
    for (const char* key : {"hash", "pairs", "contacts"})
      EXPECT_EQ(other[key], usual[key]) << flag << ' ' << value;
  }
  EXPECT_NE(run_json({"concave-terrain", "--steps", "40", "--substeps", "2"})["hash"], usual["hash"]);
}

TEST(Run, BadUsageNamesTheFlagAndWritesNothing) {
  const TempDir dir;
  for (const auto& [flag, value] : {std::pair{"--cell-size", "0"},
                                    {"--cell-size", "nan"},
                                    {"--epsilon", "-1"},
                                    {"--substeps", "0"},
                                    {"--broad-phase", "octree"},
                                    {"--fault", "gremlins"},
                                    {"--threads", "two"}}) {
    const Outcome outcome =
        run_satscope({"run", "stack", "--steps", "1", "--out", dir.path("end.json"), flag, value});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(flag));
    EXPECT_FALSE(std::filesystem::exists(dir.path("end.json")));
  }
  EXPECT_THAT(run_satscope({"--no-ccd", "run", "stack", "--steps", "1"}).err,
              HasSubstr("put the subcommand"));
}

TEST(Run, NamesTheFileAndTheLimitWhenAllBodiesAreInOnePlace) {
  const json ball = json::parse(two_balls)["bodies"][1];
  const json scene{{"satscope", 1}, {"bodies", std::vector(20000, ball)}};
  const Outcome outcome = run_satscope({"run", "-", "--steps", "1"}, scene.dump());
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, testing::ContainsRegex("standard input: .* limit of 8000000"));
}

}  // namespace
}  // namespace sat::test
