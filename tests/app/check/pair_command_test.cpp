#include "core/faults/catalogue.hpp"
#include "scenes/formats/pairs/protocol.hpp"
#include "scenes/io/input_error.hpp"
#include "tests/app/check/check_run.hpp"
#include "tests/support/oracle.hpp"

namespace sat::test {
namespace {

std::vector<nlohmann::json> json_lines_of(const std::string& text) {
  std::vector<nlohmann::json> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(nlohmann::json::parse(line));
  return lines;
}

constexpr std::string_view two_circles =
    R"("a": {"type": "circle", "center": [0, 0], "radius": 1}, "b": {"type": "circle", "center": [3, 0], "radius": 1})";

std::string circles_query(const std::string& more) {
  return "{" + std::string(two_circles) + ", " + more + "}\n";
}

void expect_reported_answer(const nlohmann::json& query, const PairCase& pair, const nlohmann::json& answer) {
  SCOPED_TRACE(answer.dump());
  EXPECT_EQ(answer["id"], query["id"]);
  for (const auto& [key, expected] : query["expect"].items()) {
    if (key == "error") {
      EXPECT_NE(answer["error"].get<std::string>().find("edge 1 crosses edge 3"), std::string::npos);
    } else if (expected.is_number()) {
      EXPECT_NEAR(answer.at(key).get<double>(), expected.get<double>(), 1e-9);
    } else {
      EXPECT_EQ(answer.at(key), expected);
    }
  }
  if (!pair.expect->depth) return;
  const Vec2 normal{answer["normal"][0].get<double>(), answer["normal"][1].get<double>()};
  EXPECT_NEAR(oracle_overlap_along(pair.a, pair.b, normal), *pair.expect->depth - *pair.expect->distance,
              1e-9);
}

TEST(PairCommand, GivesAWedgedBoxItsWayOutOfBothWalls) {
  const Outcome outcome = run_satscope(
      {"pair"}, R"({"a": {"type": "polygon", "vertices": [[0, 0], [4, 0], [4, 1], [1, 1], [1, 4], [0, 4]]},)"
                R"( "b": {"type": "polygon", "vertices": [[0.75, 0.5], [2, 0.5], [2, 2], [0.75, 2]]}})"
                "\n" +
                    circles_query(R"("id": 2)"));
  const std::vector<nlohmann::json> answers = json_lines_of(outcome.out);
  ASSERT_EQ(answers.size(), 2U);
  EXPECT_EQ(answers[0]["depth"], 0.5);
  EXPECT_EQ(answers[0]["way_out"], nlohmann::json({0.25, 0.5}));
  EXPECT_FALSE(answers[1].contains("way_out"));
}

TEST(PairCommand, AnswersThePairsFromBugReports) {
  const std::string text = read_whole_file(source_path("tests/data/pairs.jsonl"));
  const std::vector<nlohmann::json> queries = json_lines_of(text);
  const std::vector<PairCase> pairs = read_pair_file(text, "pairs.jsonl");
  for (const char* method : {"sat", "gjk"}) {
    const Outcome outcome = run_satscope({"pair", "--narrow-phase", method}, text);
    EXPECT_EQ(outcome.status, 2);  // one polygon crosses itself
    const std::vector<nlohmann::json> answers = json_lines_of(outcome.out);
    ASSERT_EQ(answers.size(), queries.size());
    for (std::size_t i = 0; i < answers.size(); ++i) expect_reported_answer(queries[i], pairs[i], answers[i]);
  }
}

TEST(PairCommand, ABadLineGetsAnErrorAndTheRestGoOn) {
  const Outcome outcome =
      run_satscope({"pair"}, "\xEF\xBB\xBF" + circles_query(R"("id": 1)") + "\r\nnot json\n" +
                                 R"({"id": "r", "a": {"type": "circle", "radius": -1}, "b": {}})" + '\n' +
                                 circles_query(R"("id": 4, "motion": {"a": {"translation": [1e99, 0]}})") +
                                 circles_query(R"("id": [5], "colour": 1)"));
  EXPECT_EQ(outcome.status, 2);
  const std::vector<nlohmann::json> answers = json_lines_of(outcome.out);
  ASSERT_EQ(answers.size(), 5U);
  EXPECT_EQ(answers[0]["distance"], 1);
  EXPECT_TRUE(answers[1]["id"].is_null());
  EXPECT_NE(answers[1]["error"].get<std::string>().find("line 3"), std::string::npos);
  EXPECT_EQ(answers[2]["id"], "r");
  EXPECT_NE(answers[2]["error"].get<std::string>().find("a.radius"), std::string::npos);
  EXPECT_TRUE(answers[3].contains("error"));
  EXPECT_EQ(answers[4]["id"], nlohmann::json::array({5}));
  EXPECT_NE(outcome.err.find("colour"), std::string::npos);
}

TEST(PairCommand, MotionTurnsAboutThePivot) {
  const auto toi = [](const std::string& motion) {
    return json_lines_of(run_satscope({"pair"}, circles_query(R"("motion": )" + motion)).out).at(0).at("toi");
  };
  EXPECT_TRUE(toi("{}").is_null());
  EXPECT_NEAR(toi(R"({"a": {"translation": [1, 0]}, "b": {"translation": [-3, 0]}})").get<double>(), 0.25,
              1e-9);
  // B's centre circles (2, 0), and is 2 from the origin where 5 + 4 cos(angle) = 4.
  EXPECT_NEAR(toi(R"({"b": {"rotation": 100, "pivot": [2, 0]}})").get<double>(), std::acos(-0.25) / 100,
              1e-9);
}

TEST(PairCommand, SaysWhetherASweepIsBlocked) {
  const auto blocked = [](const std::string& translation) {
    const std::string query = circles_query(R"("motion": {"a": {"translation": )" + translation + "}}");
    return json_lines_of(run_satscope({"pair"}, query).out).at(0).at("blocked");
  };
  EXPECT_EQ(blocked("[-1, 0]"), false);
  EXPECT_EQ(blocked("[1, 0]"), false);
  EXPECT_EQ(blocked("[1.01, 0]"), true);
}

std::string query_at_a_ball(const std::string& more) {
  return R"({"id": 8, "b": {"type": "circle", "center": [5, 0], "radius": 1}, )" + more + "}\n";
}

TEST(PairCommand, AnswersRays) {
  const Outcome outcome =
      run_satscope({"pair"}, query_at_a_ball(R"("ray": {"from": [0, 0], "to": [10, 0]})") +
                                 query_at_a_ball(R"("ray": {"from": [0, 0], "to": [2, 0]})") +
                                 query_at_a_ball(R"("ray": {"from": [5, 0], "direction": [0, 0.5]})"));
  EXPECT_EQ(outcome.err, "");
  EXPECT_EQ(
      json_lines_of(outcome.out),
      json_lines_of(
          R"({"id": 8, "hit": true, "fraction": 0.4, "point": [4, 0], "normal": [-1, 0], "inside": false, "exit": 0.6}
         {"id": 8, "hit": false}
         {"id": 8, "hit": true, "fraction": 0, "point": [5, 0], "normal": [0, -1], "inside": true, "exit": 2})"));
}

TEST(PairCommand, MakesTheMistakesOfRaysAndSweeps) {
  const std::string short_ray = query_at_a_ball(R"("ray": {"from": [0, 0], "to": [2, 0]})");
  const std::string beside =
      query_line({{make_box(1, 1), {}}, {make_box(1, 1, {6, 3}), {}}, QueryForm::sweep, {8, 0}}, 9);
  const Outcome unbounded = run_satscope({"pair", "--fault", "ray-unbounded"}, short_ray + beside);
  EXPECT_EQ(unbounded.err, "");
  EXPECT_EQ(json_lines_of(unbounded.out).at(0).at("fraction"), 2);
  EXPECT_TRUE(json_lines_of(unbounded.out).at(1).at("toi").is_null());
  const Outcome still = run_satscope({"pair", "--fault", "sweep-still-axis"}, short_ray + beside);
  EXPECT_EQ(json_lines_of(still.out).at(0).at("hit"), false);
  EXPECT_EQ(json_lines_of(still.out).at(1).at("toi"), 0.5);
}

TEST(PairCommand, NamesWhatIsWrongWithARayOrAMove) {
  for (const auto& [fields, cause] :
       {std::pair{R"("ray": {"from": [0, 0]})", "a ray needs"},
        {R"("ray": {"from": [0, 0], "to": [1, 0], "direction": [1, 0]})", "not both"},
        {R"("ray": {"from": [0, 0], "direction": [0, 0]})", "not zero"},
        {R"("ray": {"from": [0, 0], "to": [1, 0]}, "motion": {})", "alone"},
        {R"("move": [1, 0], "motion": {})", "a move has"}}) {
    const Outcome outcome = run_satscope({"pair"}, query_at_a_ball(fields));
    EXPECT_EQ(outcome.status, 2);
    EXPECT_NE(json_lines_of(outcome.out).at(0).at("error").get<std::string>().find(cause), std::string::npos)
        << outcome.out;
  }
}

TEST(PairFile, ReadsBackWhatItWrites) {
  PairCase pair{"one", "a \"note\"", make_box(1, 0.1), Capsule{{0, 1}, {2, 3}, 0.5}};
  pair.motion = {{{1, 2}, 3, Vec2{4, 5}}, {}};
  pair.expect = {.colliding = false, .distance = 0.25};
  pair.expect->toi.emplace();
  pair.got = {true, Vec2{std::nan(""), 0}, 2};
  pair.fault = faults::named("winding");
  const std::string line = write_pair_case(pair);
  EXPECT_TRUE(looks_like_pair_file(line));
  const PairCase read = read_pair_file('\n' + line, "file").at(0);
  EXPECT_EQ(write_pair_case(read), line);
  EXPECT_EQ(read.motion->a, pair.motion->a);
  EXPECT_TRUE(std::isnan(read.got->normal->x));
  EXPECT_THROW(read_pair_file(line + "{}", "file"), InputError);
  EXPECT_FALSE(looks_like_pair_file(R"({"satscope": 1, "bodies": []})"));
  EXPECT_FALSE(looks_like_pair_file(R"({"a": {"x": 1, "y": 2}, "b": {"x": 3, "y": 4}})"));
}

}  // namespace
}  // namespace sat::test
