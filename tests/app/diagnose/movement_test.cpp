// `satscope diagnose` on how bodies move: in a platformer that shares no code with us, and in short stories.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>
#include <utility>

#include "tests/support/process.hpp"

namespace sat::test::movement {
namespace {

using nlohmann::json;
using testing::HasSubstr;

json report_on(const std::string& path, std::string_view input = "") {
  const Outcome outcome = run_satscope({"diagnose", path, "--json"}, input);
  EXPECT_EQ(outcome.err, "");
  return json::parse(outcome.out);
}

// See toy_platformer.py for the form of a job. Each is played with each of the endings.
void play(const std::vector<std::string>& jobs, const std::vector<std::string>& endings,
          const std::function<void(const std::string&, const json&)>& expect) {
  const TempDir folder;
  std::vector<std::string> all;
  for (const std::string& job : jobs)
    for (const std::string& ending : endings) all.push_back(job + ending);
  std::vector<std::string> command{"python3", "-B", source_path("tests/app/diagnose/toy_platformer.py"),
                                   folder.path()};
  command.insert(command.end(), all.begin(), all.end());
  const Outcome recorded = run_program(command);
  ASSERT_EQ(recorded.status, 0) << recorded.err;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const json findings = report_on(folder.path(fmt::format("{}.jsonl", i)))["findings"];
    SCOPED_TRACE(all[i] + findings.dump());
    expect(all[i], findings);
  }
}

const std::vector<std::string> faulty_games{
    "fault=move-undone",      "fault=wrong-axis",      "fault=velocity-kept",
    "fault=not-carried,lift", "fault=one-way-snap",    "fault=one-way-fall",
    "fault=ghost-seam",       "fault=collider-offset", "fault=collider-size"};

std::string fault_in(const std::string& job) { return job.substr(6, job.find(',') - 6); }

TEST(Movement, RightGamesHaveNoFindings) {
  play({"plain", "y-first", "skin=0.5", "whole", "steps", "undeclared", "respawns", "lift"},
       {",gives=move,seed=1", ",gives=velocity,seed=2", ",gives=poses,seed=4"},
       [](const std::string&, const json& findings) { EXPECT_EQ(findings, json::array()); });
}

TEST(Movement, EachFaultIsNamedFromMovesOrVelocities) {
  play(faulty_games, {",gives=move,seed=4", ",gives=velocity,seed=4,metres"},
       [](const std::string& job, const json& findings) {
         ASSERT_EQ(findings.size(), 1U);
         EXPECT_EQ(findings[0]["fault"], fault_in(job));
         EXPECT_GT(findings[0].value("evidence", json::object()).value("explained", 0), 0);
       });
}

TEST(Movement, PosesAloneNeverGetAWrongName) {
  play(faulty_games, {",gives=poses,seed=1,metres", ",gives=poses,seed=4"},
       [](const std::string& job, const json& findings) {
         for (const json& finding : findings)
           EXPECT_TRUE(finding["fault"].is_null() || finding["fault"] == fault_in(job));
       });
}

json box(double x, double y, double width, double height, const char* type = "static") {
  const json corners{{0, 0}, {width, 0}, {width, height}, {0, height}};
  return {{"type", type}, {"position", {x, y}}, {"shapes", {{{"type", "polygon"}, {"vertices", corners}}}}};
}

json at(double x, double y) { return {{"position", {x, y}}}; }

// A player of 20 by 30 among the scenery, with y up. `player` gives its fields in each frame.
json story(std::vector<json> scenery, int frames, const std::function<json(int)>& player,
           const char* type = "dynamic") {
  std::string text = "{\"satscope_capture\": 1}\n";
  for (std::size_t i = 0; i < scenery.size(); ++i) scenery[i]["id"] = i;
  for (int frame = 0; frame < frames; ++frame) {
    json body = frame == 0 ? box(0, 0, 20, 30, type) : json::object();
    body.update(player(frame));
    body["id"] = "player";
    scenery.push_back(body);
    text += json{{"frame", frame}, {"bodies", std::exchange(scenery, {})}}.dump() + '\n';
  }
  return report_on("-", text);
}

void expect_only(const json& report, const char* kind, const json& fault, const char* words) {
  ASSERT_EQ(report["findings"].size(), 1U) << report;
  EXPECT_EQ(report["findings"][0]["kind"], kind);
  EXPECT_EQ(report["findings"][0]["fault"], fault);
  EXPECT_THAT(report["findings"][0].value("message", ""), HasSubstr(words));
}

void expect_a_note(const json& report, const char* words) {
  EXPECT_EQ(report["findings"], json::array());
  EXPECT_THAT(report["notes"].dump(), HasSubstr(words));
}

const json ground = box(-500, -32, 1000, 32);

TEST(Movement, ABodyInAWallIsStuckUnlessItMayBeALift) {
  const auto inside = [](int) { return at(0, -24); };
  expect_only(story({ground}, 60, inside), "stuck", nullptr, "is 24 inside");
  expect_a_note(story({ground}, 60, inside, "kinematic"), "never seen to be stopped");
}

TEST(Movement, ASkipIsTunnelingOnlyIfItContinuesTheMotion) {
  const json wall = box(100, -100, 4, 200);
  const auto fast = [](int frame) { return at(5 + 50 * frame, 0); };
  expect_only(story({wall}, 5, fast, "kinematic"), "tunneling", "tunneling", "moving 50");
  json sensor = wall;
  sensor["sensor"] = true;
  expect_only(story({sensor}, 5, fast), "tunneling", "tunneling", "without ever overlapping");
  json ledge = wall;
  ledge["one_way"] = {1, 0};
  EXPECT_EQ(story({ledge}, 5, fast)["findings"], json::array());
  expect_only(story({wall}, 9, [](int frame) { return at(frame < 5 ? 75 - frame : 120, 0); }), "pop", nullptr,
              "far side");
  expect_a_note(story({wall}, 20, [](int frame) { return at(400 + 2 * frame - (frame > 9 ? 800 : 0), 0); }),
                "wrap");
}

json bouncing_story(double restitution) {
  double y = 40;
  double speed = 0;
  return story({ground}, 300, [&](int) {
    speed -= 0.5;
    y += speed;
    if (y < 0) {
      y = -y;
      speed = -(speed + 0.5) * restitution;
    }
    json fields = at(0, y);
    fields["velocity"] = {0, speed};
    return fields;
  });
}

TEST(Movement, OnlyBouncesThatGainAreFindings) {
  expect_only(bouncing_story(1.3), "energy", nullptr, "multiplies its speed by about 1.2");
  EXPECT_EQ(bouncing_story(1)["findings"], json::array());
}

TEST(Movement, AVelocityThatIsReversedInEveryOverlapIsNamed) {
  expect_only(story({box(0, -100, 40, 200)}, 30, [](int frame) { return at(frame % 2 == 0 ? 30 : 32, 0); }),
              "stuck", "repeated-bounce", "turns round");
}

TEST(Movement, ABodyThatRattlesBetweenTwoThingsProvesNoRepeatedBounce) {
  const auto rattle = [](int frame) { return at(frame % 2 == 0 ? 30 : 32, 0); };
  const json report = story({box(0, -100, 40, 200), box(51, 0, 20, 30, "dynamic")}, 30, rattle);
  for (const json& finding : report["findings"]) EXPECT_NE(finding["fault"], "repeated-bounce") << finding;
  expect_only(story({box(0, -100, 40, 200), box(70, 0, 20, 30, "dynamic")}, 30, rattle), "stuck",
              "repeated-bounce", "turns round");
}

// The player trembles by 0.2 on the first of a row of crates.
json trembling_story(double least_depth, int crates) {
  std::vector<json> bodies{box(-500, -32, 5000, 32)};
  for (int i = 0; i < crates; ++i) bodies.push_back(box(50 * i, 0, 40, 40, "dynamic"));
  return story(bodies, 90, [=](int frame) { return at(10, 40 - least_depth - 0.2 * (frame / 2 % 2)); });
}

TEST(Movement, JitterIsOvercorrectionOnlyIfTheSwingUndoesTheOverlap) {
  expect_only(trembling_story(0, 1), "jitter", "overcorrection", "1 explained, 0 contradicted");
  expect_only(trembling_story(1, 1), "jitter", nullptr, "deeper than the swing");
}

TEST(Movement, OneTremorInACrowdIsANote) {
  expect_only(trembling_story(0, 20), "jitter", "overcorrection", "trembles by 0.2");
  expect_a_note(trembling_story(0, 40), "only 1 of 41 bodies");
}

TEST(Movement, OneSideCannotTellAnOffsetFromASize) {
  const json report =
      story({ground}, 60, [](int frame) { return at(0, std::max(6.0, 60 - 0.25 * frame * frame)); });
  expect_only(report, "stops-short", nullptr, "opposite side");
  EXPECT_EQ(report["findings"][0]["candidates"], json({"collider-offset", "collider-size"}));
}

TEST(Movement, ALandingWithinTheSkinIsNotShownAmongThoseBeyondIt) {
  const json report = story({ground}, 120, [](int frame) {
    json fields = at(0, std::max(frame < 30 ? -0.9 : -1.7, 8.0 - 2 * (frame % 30)));
    fields["move"] = {0, frame % 30 == 0 ? 9 : -2};
    return fields;
  });
  expect_only(report, "stuck", nullptr, "comes to rest 1.7 inside");
}

TEST(Movement, AnIdleBodyThatCreepsDownASlopeIsNamed) {
  const json slope = json::parse(
      R"({"type": "static", "shapes": [{"type": "polygon", "vertices": [[0, 0], [400, 0], [0, 200]]}]})");
  const auto creeping = [](double rate) {
    return [rate](int frame) {
      json fields = at(100 + rate * frame, 150 - rate * frame / 2);
      fields["move"] = {0, -0.5};
      return fields;
    };
  };
  expect_only(story({slope}, 60, creeping(0.2)), "drift", "slope-drift", "creeps down");
  EXPECT_EQ(story({slope}, 60, creeping(0))["findings"], json::array());
}

TEST(Movement, ClimbingAWallUnaskedIsAPop) {
  const json report = story({ground, box(20, 0, 32, 300)}, 30, [](int frame) {
    json fields = at(0, std::clamp(10 * (frame - 10), 0, 150));
    fields["move"] = {frame <= 25 ? 5 : 0, frame <= 25 ? -0.5 : 0};
    return fields;
  });
  expect_only(report, "pop", nullptr, "always thrown up");
}

TEST(Movement, TheEdgeOfTheScreenIsNoGhostSeam) {
  std::vector<json> tiles;
  tiles.reserve(10);
  for (int i = 0; i < 10; ++i) tiles.push_back(box(32 * i, -32, 32, 32));
  const auto held_at = [](int x) {
    return [x](int frame) {
      json fields = at(std::min(3 * frame, x - 20), 0);
      fields["move"] = {3, -0.5};
      return fields;
    };
  };
  expect_a_note(story(tiles, 120, held_at(256)), "edge of the screen");
  expect_only(story(tiles, 120, held_at(32)), "snag", "ghost-seam", "that its neighbour covers");
}

TEST(Movement, AMoveInTheWrongUnitIsLeftAside) {
  expect_a_note(story({ground, box(200, 0, 32, 99)}, 90,
                      [](int frame) {
                        json fields = at(std::min(3 * frame, 180), std::max(0, 40 - 4 * frame));
                        fields["move"] = {180, 0};
                        return fields;
                      }),
                "left aside");
}

TEST(Movement, TheWalkthroughNamesItsCause) {
  const TempDir folder;
  folder.write("satscope_pygame.py", run_satscope({"adapter", "pygame"}).out);
  const Outcome played =
      run_program({"env", "-C", folder.path(), "SDL_VIDEODRIVER=dummy", "PYTHONPATH=.", "/usr/bin/python3",
                   "-B", source_path("docs/sticky_wall.py"), "--auto"});
  ASSERT_EQ(played.status, 0) << played.err;
  expect_only(report_on(folder.path("run.jsonl")), "snag", "move-undone", "sticks there");
}

TEST(Movement, BreakpointsStopOurOwnCharacterOnlyWithTheFault) {
  for (const auto& [fault, kind] :
       {std::pair{"not-carried", "drift"}, {"slope-drift", "drift"}, {"velocity-kept", "energy"}}) {
    const Outcome run =
        run_satscope({"run", fmt::format("fault:{}", fault), "--steps", "200", "--break", kind, "--json"});
    EXPECT_EQ(json::parse(run.out)["break"]["kind"], kind) << fault;
  }
  const Outcome healthy = run_satscope(
      {"run", "platformer", "--steps", "200", "--break", "drift", "--break", "energy", "--json"});
  EXPECT_EQ(json::parse(healthy.out)["break"], nullptr);
}

}  // namespace
}  // namespace sat::test::movement
