// The recorders for JavaScript, C and C++, each in its real engine. The games are in games/.
// Box2D 3 is not in Debian 12, so its recorder is not run here.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/support/comma_locale.hpp"
#include "tests/support/process.hpp"

namespace sat::test {
namespace {

struct EngineGame {
  std::string adapter;
  std::string source;                 // in games/
  std::vector<std::string> compiler;  // none for JavaScript
  std::vector<std::string> mistakes;
};

void PrintTo(const EngineGame& game, std::ostream* out) { *out << game.adapter; }

std::string engine_game_path(const std::string& name) {
  return source_path("tests/app/recorders/games/" + name);
}

std::string printed_engine_recorder(const std::string& adapter) {
  const Outcome printed = run_satscope({"adapter", adapter});
  EXPECT_EQ(printed.status, 0) << printed.err;
  return printed.out;
}

// A game, ready to run with the recorder as `satscope adapter` prints it.
class BuiltEngineGame {
 public:
  explicit BuiltEngineGame(const EngineGame& game) {
    const std::string recorder = printed_engine_recorder(game.adapter);
    if (game.compiler.empty()) {
      command_ = {"node", engine_game_path(game.source), folder_.write("recorder.js", recorder)};
      return;
    }
    folder_.write("recorder.h", recorder);
    std::vector<std::string> build = game.compiler;
    build.insert(build.begin() + 1, {engine_game_path(game.source), "-I", folder_.path(), "-o",
                                     folder_.path("game"), "-Wall", "-Wextra", "-Werror", "-pedantic"});
    const Outcome built = run_program(build);
    EXPECT_EQ(built.status, 0) << built.err;
    command_ = in_comma_locale(folder_, {folder_.path("game")});
  }

  Outcome run(const std::string& path, const std::string& mistake, int seconds) const {
    std::vector<std::string> command = command_;
    command.insert(command.end(), {path, mistake, std::to_string(seconds)});
    return run_program(command);
  }

  // Returns the capture's text.
  std::string record(const std::string& mistake, int seconds = 0) const {
    const Outcome played = run(folder_.path("run.jsonl"), mistake, seconds);
    EXPECT_EQ(played.status, 0);
    EXPECT_EQ(played.err, "");
    return folder_.read("run.jsonl");
  }

 private:
  TempDir folder_;
  std::vector<std::string> command_;
};

nlohmann::json engine_findings(const std::string& capture) {
  const Outcome outcome = run_satscope({"diagnose", "-", "--json"}, capture);
  EXPECT_EQ(outcome.err, "");
  return nlohmann::json::parse(outcome.out)["findings"];
}

// A capture played back. Fails on a field that is written unchanged.
struct EngineReplay {
  std::map<int, nlohmann::json> poses;  // of every body, by the frame's number
  std::vector<std::string> removed, teleported;

  explicit EngineReplay(const std::string& capture) {
    std::istringstream lines(capture);
    std::string line;
    std::getline(lines, line);
    EXPECT_EQ(nlohmann::json::parse(line)["poses"], "final");
    while (std::getline(lines, line)) apply(nlohmann::json::parse(line));
  }

  void apply(const nlohmann::json& frame) {
    for (const int id : frame.value("removed", std::vector<int>())) {
      removed.push_back(bodies.at(id).value("name", ""));
      bodies.erase(id);
    }
    for (const nlohmann::json& changes : frame.value("bodies", nlohmann::json::array())) {
      nlohmann::json& body = bodies[changes["id"].get<int>()];
      for (const auto& [key, value] : changes.items()) {
        if (key == "id" || key == "move" || key == "teleported") continue;
        EXPECT_NE(body[key], value) << key << " in frame " << frame["frame"];
        body[key] = value;
      }
      if (changes.contains("teleported")) teleported.push_back(body.value("name", ""));
    }
    nlohmann::json& now = poses[frame["frame"].get<int>()];
    for (const auto& [id, body] : bodies)
      now.push_back(
          {id, body.value("position", nlohmann::json()), body.value("angle", 0.0), body.at("shapes").size()});
  }

  std::map<int, nlohmann::json> bodies;
};

class EngineRecorders : public testing::TestWithParam<EngineGame> {};

TEST_P(EngineRecorders, AHealthyGameHasNoFindingsAndItsLastSecondsAreWhole) {
  if (GetParam().adapter == "chipmunk" && !has_chipmunk) GTEST_SKIP() << "Chipmunk is not installed";
  const BuiltEngineGame game(GetParam());
  const std::string all = game.record("none"), last = game.record("none", 1);
  EXPECT_EQ(engine_findings(all), nlohmann::json::array());
  EXPECT_EQ(engine_findings(last), nlohmann::json::array());

  const EngineReplay whole(all), kept(last);
  EXPECT_EQ(whole.removed, std::vector<std::string>{"coin"});
  EXPECT_EQ(std::ranges::count(whole.teleported, "héro \"勇\" \\\n"), 1);
  ASSERT_GE(kept.poses.size(), 60U);
  EXPECT_LE(kept.poses.size(), 72U);
  EXPECT_EQ(kept.poses.rbegin()->first, whole.poses.rbegin()->first);
  for (const auto& [frame, poses] : kept.poses) ASSERT_EQ(poses, whole.poses.at(frame)) << frame;
}

TEST_P(EngineRecorders, APlantedMistakeIsNamed) {
  if (GetParam().adapter == "chipmunk" && !has_chipmunk) GTEST_SKIP() << "Chipmunk is not installed";
  const BuiltEngineGame game(GetParam());
  for (const std::string& mistake : GetParam().mistakes) {
    const nlohmann::json findings = engine_findings(game.record(mistake));
    ASSERT_EQ(findings.size(), 1U) << mistake << findings;
    EXPECT_EQ(findings[0]["fault"], mistake) << findings;
  }
}

const EngineGame matter_engine_game{"matter", "matter_game.js", {}, {"tunneling", "not-carried"}};
const EngineGame chipmunk_engine_game{
    "chipmunk", "chipmunk_game.c", {"cc", "-std=c99", "-lchipmunk", "-lm"}, {"tunneling", "ghost-seam"}};

INSTANTIATE_TEST_SUITE_P(
    , EngineRecorders,
    testing::Values(EngineGame{"phaser", "phaser_game.js", {}, {"tunneling", "not-carried"}},
                    matter_engine_game, EngineGame{"planck", "planck_game.js", {}, {"tunneling"}},
                    EngineGame{"box2d2", "box2d2_game.cpp", {"c++", "-std=c++11", "-lbox2d"}, {"tunneling"}},
                    chipmunk_engine_game),
    testing::PrintToStringParamName());

TEST(EngineRecorderFiles, TheGameGoesOnWhenTheFileCannotBeWritten) {
  const TempDir folder;
  const std::string path = folder.path("missing/run.jsonl");
  for (const EngineGame& game : {matter_engine_game, chipmunk_engine_game}) {
    if (game.adapter == "chipmunk" && !has_chipmunk) continue;
    const Outcome played = BuiltEngineGame(game).run(path, "none", 0);
    EXPECT_EQ(played.status, 0);
    EXPECT_TRUE(played.err.starts_with("satscope: cannot write " + path)) << played.err;
    EXPECT_EQ(std::ranges::count(played.err, '\n'), 1) << played.err;
  }
}

TEST(EngineRecorderFiles, AKeyDownloadsTheLastSecondsInABrowser) {
  const TempDir folder;
  const Outcome page = run_program({"node", engine_game_path("browser_page.js"),
                                    folder.write("recorder.js", printed_engine_recorder("matter"))});
  ASSERT_TRUE(page.out.starts_with("run.jsonl\n")) << page.err;
  const std::string capture = page.out.substr(page.out.find('\n') + 1);
  EXPECT_EQ(engine_findings(capture), nlohmann::json::array());
  EXPECT_EQ(EngineReplay(capture).bodies.size(), 2U);
  EXPECT_NEAR(EngineReplay(capture).poses.begin()->first, 60, 1);
}

}  // namespace
}  // namespace sat::test
