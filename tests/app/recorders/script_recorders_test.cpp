// The recorders for pygame, LÖVE and Godot 3, each in its real engine. The games are in games/.
#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "tests/support/process.hpp"

namespace sat::test {
namespace {

struct ScriptedGame {
  std::string name;
  std::string adapter;
  std::string recorder_file;
  std::string source;   // in games/
  std::string command;  // run in the game's folder, with GAME_OUT and GAME_MODE set
  std::vector<std::string> mistakes;
};

void PrintTo(const ScriptedGame& game, std::ostream* out) { *out << game.name; }

const ScriptedGame scripted_pygame{"Pygame",
                                   "pygame",
                                   "satscope_pygame.py",
                                   "pygame_game.py",
                                   R"(/usr/bin/python3 pygame_game.py "$GAME_OUT" "$GAME_MODE")",
                                   {"wrong-axis", "not-carried"}};

// A copy of a game, with the recorder as `satscope adapter` prints it.
class ScriptedGameFolder {
 public:
  explicit ScriptedGameFolder(const ScriptedGame& game) : command_(game.command) {
    std::filesystem::copy(source_path("tests/app/recorders/games/" + game.source), folder_.path());
    const Outcome printed = run_satscope({"adapter", game.adapter});
    EXPECT_EQ(printed.status, 0) << printed.err;
    folder_.write(game.recorder_file, printed.out);
  }

  // Returns the capture's path.
  std::string play(const std::string& mode) const {
    const std::string path = folder_.path(mode + ".jsonl");
    const Outcome played =
        run_program({"env", "HOME=" + folder_.path(), "GAME_OUT=" + path, "GAME_MODE=" + mode, "timeout",
                     "60", "sh", "-c", "cd \"$0\" && " + command_, folder_.path()});
    EXPECT_EQ(played.status, 0) << played.out << played.err;
    EXPECT_EQ(played.err.find("SCRIPT ERROR"), std::string::npos)
        << played.err;  // Godot carries on after one
    return path;
  }

 private:
  TempDir folder_;
  std::string command_;
};

nlohmann::json scripted_findings(const std::string& path) {
  const Outcome outcome = run_satscope({"diagnose", path, "--json"});
  EXPECT_EQ(outcome.err, "");
  return nlohmann::json::parse(outcome.out)["findings"];
}

// Every body as each frame leaves it, by the frame's number. Fails on a field that is written unchanged.
std::map<int, nlohmann::json> scripted_states(const std::string& path) {
  std::map<int, nlohmann::json> states;
  nlohmann::json bodies = nlohmann::json::object();
  std::istringstream lines(read_whole_file(path));
  std::string line;
  std::getline(lines, line);
  EXPECT_EQ(nlohmann::json::parse(line)["poses"], "final");
  while (std::getline(lines, line)) {
    const nlohmann::json frame = nlohmann::json::parse(line);
    for (const nlohmann::json& id : frame.value("removed", nlohmann::json::array()))
      EXPECT_EQ(bodies.erase(id.dump()), 1U) << line;
    for (const nlohmann::json& changes : frame["bodies"]) {
      nlohmann::json& body = bodies[changes["id"].dump()];
      for (const auto& [key, value] : changes.items()) {
        if (key == "id" || key == "move" || key == "teleported") continue;
        EXPECT_NE(body[key].dump(), value.dump()) << key << " in frame " << frame["frame"];
        body[key] = value;
      }
    }
    states[frame["frame"].get<int>()] = bodies;
  }
  return states;
}

// Ids differ from run to run, so bodies are compared by what stays the same.
std::multiset<std::string> scripted_outlines(const nlohmann::json& bodies) {
  std::multiset<std::string> outlines;
  for (const nlohmann::json& body : bodies)
    outlines.insert(body.at("type").dump() + body.at("position").dump() + body.at("shapes").dump());
  return outlines;
}

class ScriptRecorders : public testing::TestWithParam<ScriptedGame> {};

TEST_P(ScriptRecorders, AHealthyGameHasNoFindingsAndItsLastSecondsAreWhole) {
  const ScriptedGameFolder game(GetParam());
  const std::string whole_path = game.play("healthy");
  const std::string last_path = game.play("last-seconds");
  EXPECT_EQ(scripted_findings(whole_path), nlohmann::json::array());
  EXPECT_EQ(scripted_findings(last_path), nlohmann::json::array());

  const auto whole = scripted_states(whole_path);
  const auto last = scripted_states(last_path);
  ASSERT_NEAR(static_cast<double>(last.size()), 120, 1);
  EXPECT_EQ(last.rbegin()->first, whole.rbegin()->first);
  for (const int frame : {last.begin()->first, last.rbegin()->first})
    EXPECT_EQ(scripted_outlines(last.at(frame)), scripted_outlines(whole.at(frame))) << frame;
  EXPECT_NE(last.begin()->second.dump().find(R"(the\\hero)"), std::string::npos);
  EXPECT_NE(last.begin()->second.dump().find("勇者"), std::string::npos);
}

TEST_P(ScriptRecorders, APlantedMistakeIsNamed) {
  const ScriptedGameFolder game(GetParam());
  for (const std::string& mistake : GetParam().mistakes) {
    const nlohmann::json findings = scripted_findings(game.play(mistake));
    ASSERT_FALSE(findings.empty()) << mistake;
    EXPECT_EQ(findings[0]["fault"], mistake) << findings;
  }
}

INSTANTIATE_TEST_SUITE_P(, ScriptRecorders,
                         testing::Values(scripted_pygame,
                                         ScriptedGame{"LovePhysics",
                                                      "love",
                                                      "satscope_love.lua",
                                                      "love",
                                                      R"(love . physics "$GAME_OUT" "$GAME_MODE")",
                                                      {"tunneling"}},
                                         ScriptedGame{"LoveBoxes",
                                                      "love",
                                                      "satscope_love.lua",
                                                      "love",
                                                      R"(love . boxes "$GAME_OUT" "$GAME_MODE")",
                                                      {"move-undone", "velocity-kept"}},
                                         ScriptedGame{"Godot3",
                                                      "godot3",
                                                      "satscope.gd",
                                                      "godot3",
                                                      "godot3-server --fixed-fps 60",
                                                      {"velocity-kept", "slope-drift"}}));

TEST(PygameRecorder, FollowsRectsThatAreRebuiltOnAScrollingScreen) {
  const ScriptedGameFolder game(scripted_pygame);
  const std::string path = game.play("rebuilt");
  EXPECT_EQ(scripted_findings(path), nlohmann::json::array());
  const auto rebuilt = scripted_states(path);
  const auto& [frame, bodies] = *rebuilt.rbegin();
  const nlohmann::json sprites = scripted_states(game.play("healthy")).at(frame);
  ASSERT_EQ(bodies.size(), sprites.size());
  for (const auto& [id, body] : sprites.items()) EXPECT_EQ(bodies.at(id)["position"], body["position"]) << id;
}

TEST(PygameRecorder, TellsBodiesApartAndSavesOnItsKey) {
  ScriptedGame checks = scripted_pygame;
  checks.source = "pygame_checks.py";
  checks.command = R"(/usr/bin/python3 pygame_checks.py "$GAME_OUT")";
  ScriptedGameFolder(checks).play("checks");
}

}  // namespace
}  // namespace sat::test
