// `pair` on moves, and `check --ask moves`.
#include "scenes/formats/pairs/pair_file.hpp"
#include "tests/app/check/check_run.hpp"

namespace sat::test {
namespace {

using FaultNames = std::vector<std::string>;

CheckRun check_python_mover(const std::string& arguments, const std::string& flags = "") {
  return {"--ask moves --count 1000 " + flags, python_program("movers.py", arguments)};
}

nlohmann::json answer_to_move(const std::string& fields) {
  const std::string ball = R"({"a": {"type": "circle", "center": [0, 1], "radius": 1}, )";
  return nlohmann::json::parse(run_satscope({"pair"}, ball + fields + "}\n").out);
}

TEST(PairMoves, SlideAlongChainsAndPassLedgesFromBelow) {
  const std::string floor = R"("obstacles": [{"type": "chain", "vertices": [[-5, 0], [1, 0], [9, 0]]}])";
  const nlohmann::json slid = answer_to_move(R"("move": [4, -2], "up": [0, 1], )" + floor);
  EXPECT_NEAR(slid["moved"][0].get<double>(), 4, 1e-6);
  EXPECT_NEAR(slid["moved"][1].get<double>(), 0, 1e-6);
  EXPECT_EQ(slid["floor"]["obstacle"], 0);
  EXPECT_TRUE(slid["wall"].is_null());
  const std::string ledge =
      R"("move": [0, 6], "obstacles": [{"type": "segment", "a": [-5, 3], "b": [5, 3], )";
  EXPECT_NEAR(answer_to_move(ledge + R"("one_way": [0, 1]}])")["moved"][1].get<double>(), 6, 1e-6);
  EXPECT_NEAR(answer_to_move(ledge + R"("one_way": [0, -1]}])")["moved"][1].get<double>(), 1, 1e-6);
}

TEST(PairMoves, NameWhatIsWrongWithALine) {
  std::string crowd = R"({"type": "circle", "radius": 0})";
  for (int i = 0; i < 14; ++i) crowd += ',' + crowd;
  const std::vector<std::pair<std::string, std::string>> lines{
      {R"("move": [1, 0])", "obstacles"},
      {R"("move": [1, 0], "obstacles": [], "up": [0, 0])", "not zero"},
      {R"("move": [1, 0], "obstacles": [{"type": "polygon", "vertices": [[0,0],[1,1],[1,0],[0,1]]}])",
       "obstacles[0]: the polygon crosses itself"},
      {R"("move": [1, 0], "obstacles": [)" + crowd + ']', "the limit is 10000"}};
  for (const auto& [fields, cause] : lines)
    EXPECT_NE(answer_to_move(fields).value("error", "").find(cause), std::string::npos) << cause;
}

TEST(CheckMoves, OurOwnMoverPassesOnEveryShape) {
  const CheckRun run("--ask rays,moves --count 1200", {satscope_binary(), "pair"});
  EXPECT_EQ(run.names(), FaultNames{}) << run.outcome.out;
  EXPECT_EQ(run.report["untested"].size(), 0U);
  EXPECT_EQ(run.report["answered"], 1800);
  EXPECT_GT(run.report["families"]["ledges"]["answered"], 40);
}

TEST(CheckMoves, EachFaultOfOurOwnMoverIsNamedWithASmallExample) {
  for (const std::string fault :
       {"move-undone", "wrong-axis", "tunneling", "ghost-seam", "one-way-snap", "one-way-fall",
        "first-hit-only", "sweep-still-axis", "collider-offset", "collider-size", "truncated-coordinates"}) {
    const CheckRun run("--ask moves --shapes box --count 1200",
                       {satscope_binary(), "pair", "--fault", fault});
    FaultNames names = run.names();
    // A mover that does not sweep tunnels too.
    if (names.size() > 1 && names.back() == "tunneling") names.pop_back();
    ASSERT_EQ(names, FaultNames{fault}) << run.outcome.out;
    const nlohmann::json& finding = run.report["findings"][0];
    EXPECT_GT(finding["evidence"]["explained"], 5) << fault;
    const nlohmann::json& example = finding["example"];
    EXPECT_LE(example["obstacles"].size(), 2U) << fault;
    EXPECT_EQ(example["b"], example["obstacles"][0]);
    const Outcome again = run_satscope({"pair", "--fault", fault}, example.dump() + '\n');
    EXPECT_EQ(nlohmann::json::parse(again.out)["moved"], example["got"]["moved"]) << fault;
    EXPECT_NE(example["got"], example["expected"]);
  }
}

TEST(CheckMoves, RightMoversOfManyKindsPass) {
  for (const auto& [mover, note] : {std::pair{"small_steps ledges", "knows only boxes"},
                                    {"small_steps y-first skin", "skin"},
                                    {"pixels ledges", "whole pixels"},
                                    {"fine_undo crashes", "fails on moves with some shapes"},
                                    {"push_out largest-first", "ignores"}}) {
    const CheckRun run = check_python_mover(mover);
    EXPECT_EQ(run.outcome.status, 0) << mover << run.outcome.out;
    EXPECT_TRUE(run.says(note)) << mover << run.outcome.out;
  }
}

TEST(CheckMoves, OtherPeoplesMistakesAreNamed) {
  for (const auto& [mover, names] : {std::pair{"undo y-first", FaultNames{"move-undone", "tunneling"}},
                                     {"both_axes", {"wrong-axis", "tunneling"}},
                                     {"place_by_axes", {"tunneling"}},
                                     {"push_out", {"ghost-seam"}},
                                     {"int_rect", {"truncated-coordinates"}},
                                     {"feet_for_corner", {"collider-offset"}}}) {
    const CheckRun run = check_python_mover(mover);
    EXPECT_EQ(run.names(), names) << mover << run.outcome.out;
  }
}

TEST(CheckMoves, ATypoGetsAPatternAndNoName) {
  const CheckRun run = check_python_mover("no_left_wall");
  ASSERT_EQ(run.names().size(), 1U) << run.outcome.out;
  EXPECT_TRUE(run.report["findings"][0]["fault"].is_null());
  EXPECT_TRUE(run.says("only when it is blocked toward -x")) << run.outcome.out;
}

TEST(CheckMoves, AMoverThatHitsNothingIsNotTakenForASmallOrAFastOne) {
  EXPECT_EQ(check_python_mover("no_walls").names(), FaultNames{"?inside"});
}

TEST(CheckMoves, AFaultCanBeIgnoredOrSaved) {
  const CheckRun ignored = check_python_mover("place_by_axes", "--ignore tunneling");
  EXPECT_EQ(ignored.outcome.status, 0) << ignored.outcome.out;
  EXPECT_TRUE(ignored.says("Ignored: tunneling"));

  const TempDir folder;
  check_python_mover("place_by_axes", "--save " + folder.path("found.jsonl"));
  const PairCase saved = read_pair_file(folder.read("found.jsonl"), "found").at(0);
  EXPECT_EQ(saved.got->moved, saved.move->move);
  EXPECT_EQ(write_pair_case(saved), folder.read("found.jsonl"));
}

}  // namespace
}  // namespace sat::test
