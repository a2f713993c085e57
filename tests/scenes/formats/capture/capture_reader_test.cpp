#include "scenes/formats/capture/capture_reader.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>

#include "core/analysis/diagnose/recorded_world.hpp"
#include "core/support/random.hpp"
#include "scenes/formats/capture/capture_index.hpp"
#include "scenes/formats/capture/capture_scene.hpp"
#include "tests/support/process.hpp"

namespace sat {
namespace {

const std::string plain_header = "{\"satscope_capture\": 1}\n";
const std::string unit_ball = R"("shapes": [{"type": "circle", "center": [0, 0], "radius": 1}])";
const std::string two_balls =
    fmt::format(R"({{"frame": 0, "bodies": [{{"id": 1, {0}}}, {{"id": 2, {0}}}]}})", unit_ball) + "\n";

std::vector<RecordedFrame> frames_in(const std::string& text, Warnings& warnings) {
  capture::Reader reader(LineSource(text, "run.jsonl"), warnings);
  std::vector<RecordedFrame> frames;
  while (reader.next()) frames.push_back(reader.frame());
  return frames;
}

std::string error_in(const std::string& text) {
  try {
    Warnings warnings;
    frames_in(text, warnings);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

std::string fixture_text() {
  return test::read_whole_file(test::source_path("tests/data/capture-format-1.jsonl"));
}

TEST(CaptureReader, ReadsFormatOne) {
  Warnings warnings;
  const std::vector<RecordedFrame> frames = frames_in(fixture_text(), warnings);
  EXPECT_EQ(warnings, Warnings{});
  ASSERT_EQ(frames.size(), 4U);
  EXPECT_EQ(frames[0].number, 10);
  EXPECT_EQ(frames[0].dt, 0.02);
  EXPECT_TRUE(frames[1].bodies[2].asleep);
  EXPECT_EQ(frames[1].bodies[2].definition->filter, (Filter{2, 3}));

  const RecordedBody& hero = frames[1].bodies[1];
  EXPECT_EQ(hero.id, (RecordedId{"hero", false}));
  EXPECT_EQ(hero.position, Vec2(0, 86));
  EXPECT_EQ(hero.velocity, Vec2(0, 400));
  EXPECT_EQ(hero.aabb, (Aabb{{-8, 70}, {8, 102}}));
  ASSERT_EQ(frames[1].contacts.size(), 1U);
  EXPECT_EQ(frames[1].contacts[0].bodies, (SlotPair{1, 0}));
  EXPECT_EQ(frames[1].contacts[0].normal, Vec2(0, 1));  // turned round

  EXPECT_EQ(frames[2].bodies[2].id, (RecordedId{"4", true}));
  EXPECT_FALSE(frames[2].bodies[2].asleep);
  EXPECT_EQ(frames[2].ignored, (std::vector<SlotPair>{{1, 2}}));
  EXPECT_TRUE(frames[2].bodies[1].teleported && frames[2].claims_contacts);
  EXPECT_FALSE(frames[3].bodies[1].teleported || frames[3].claims_contacts);
}

TEST(CaptureReader, ASpriteLastsAndRaysDoNot) {
  const std::string text =
      R"({"satscope_capture": 1, "poses": "final", "y_axis": "down"})"
      "\n" +
      two_balls +
      R"({"bodies": [{"id": 2, "sprite": [-1, -2, 1, 2]}], "rays": [{"from": [0, 1], "to": [2, 3], "hit": 2,)"
      R"( "fraction": 0.5, "mask": 6}, {"from": [0, 0], "to": [1, 0], "hit": null}]})"
      "\n"
      R"({"removed": [1], "rays": [{"from": [0, 0], "to": [1, 0], "hit": 1}]})";
  Warnings warnings;
  capture::Reader reader(LineSource(text, "run.jsonl"), warnings);
  ASSERT_TRUE(reader.next() && reader.next());
  EXPECT_EQ(reader.header().traits.poses, RecordedPoses::at_end);
  EXPECT_TRUE(reader.header().traits.y_down);
  const std::vector<RecordedRay> rays = reader.frame().rays;
  ASSERT_EQ(rays.size(), 2U);
  EXPECT_EQ(rays[0].to, Vec2(2, 3));
  EXPECT_EQ(rays[0].hit, 1U);
  EXPECT_EQ(rays[0].fraction, 0.5);
  EXPECT_EQ(rays[0].mask, 6U);
  EXPECT_FALSE(rays[1].hit || rays[1].fraction);
  ASSERT_TRUE(reader.next());
  EXPECT_TRUE(reader.frame().rays.empty());
  EXPECT_EQ(reader.frame().bodies[1].sprite, (Aabb{{-1, -2}, {1, 2}}));
  EXPECT_EQ(warnings, Warnings{});
}

TEST(CaptureReader, NamesWhatIsWrongWithARayOrASprite) {
  for (const auto& [line, cause] : std::initializer_list<std::pair<std::string, std::string>>{
           {R"({"rays": [{"from": [0, 0], "to": [1, 0]}]})", "a ray needs \"hit\""},
           {R"({"rays": [{"from": [0, 0], "to": [1, 0], "hit": true}]})",
            "the id of the body that the ray met"},
           {R"({"rays": [{"from": [0, 0], "to": [1, 0], "hit": 9}]})", "no body has the id 9"},
           {R"({"bodies": [{"id": 1, "sprite": [0, 0, -1, 1]}]})", "no min above its max"}}) {
    const std::string error = error_in(fmt::format("{}{}{}\n", plain_header, two_balls, line));
    EXPECT_TRUE(error.starts_with("run.jsonl: line 3")) << error;
    EXPECT_NE(error.find(cause), std::string::npos) << error;
  }
  EXPECT_NE(error_in("{\"satscope_capture\": 1, \"poses\": \"last\"}\n").find("tested"), std::string::npos);
}

TEST(CaptureReader, GivesTheFirstFrameAsASceneInAnyEncoding) {
  const std::string text = fixture_text();
  std::string wide = "\xFF\xFE";
  for (const char c : text) wide += c == '\n' ? std::string("\r\0\n\0", 4) : std::string{c, '\0'};
  for (const std::string& bytes : {text, "\xEF\xBB\xBF" + text, wide}) {
    Warnings warnings;
    EXPECT_TRUE(capture::recognises(bytes));
    const Scene scene = capture::first_frame_of_text(bytes, "run.jsonl", warnings);
    ASSERT_EQ(scene.bodies.size(), 3U);
    EXPECT_EQ(scene.y_axis, YAxis::down);
    EXPECT_EQ(scene.bodies[1].name, "hero");
    EXPECT_EQ(scene.bodies[1].position, Vec2(0, 70));
    EXPECT_EQ(frames_in(bytes, warnings).size(), 4U);
  }
  EXPECT_FALSE(capture::recognises(R"({"satscope": 1, "name": "satscope_capture", "bodies": []})"));
}

TEST(CaptureReader, ACutAnywhereLosesOnlyThatLine) {
  const std::string text = fixture_text();
  for (std::size_t size = text.find('\n') + 1; size < text.size(); size += 7) {
    const std::string cut = text.substr(0, size);
    const bool at_end = text[size] == '\n';
    Warnings warnings;
    EXPECT_EQ(std::ssize(frames_in(cut, warnings)),
              std::count(cut.begin(), cut.end(), '\n') - (at_end ? 0 : 1))
        << size;
    EXPECT_EQ(warnings.size(), at_end || cut.back() == '\n' ? 0U : 1U) << size;
  }
}

TEST(CaptureReader, NamesTheLineAndTheCause) {
  const std::string start = plain_header + two_balls;
  const std::vector<std::array<std::string, 3>> cases{
      {two_balls, "line 1", "header"},
      {"", "run.jsonl", "empty"},
      {"{\"satscope_capture\": 2}\n", "line 1", "newer"},
      {start + "{\"frame\": 1, \"bodies\": [\n{\"frame\": 2}\n", "line 3", ""},
      {start + plain_header, "line 3", "second header"},
      {start + "\n" + R"({"frame": 1, "contacts": [{"a": 1, "b": "2"}]})", "line 4", "different ids"},
      {start + R"({"frame": 1, "contacts": [{"a": 1, "b": 2, "shape_b": 1}]})", "line 3", "no shape 1"},
      {start + R"({"frame": 1, "bodies": [{"id": 1, "position": [NaN, 0]}]})", "line 3", "position"},
      {start + R"({"frame": 1, "bodies": [{"id": 1, "position": [1e16, 0]}]})", "line 3", "position"},
      {start + R"({"frame": 1, "bodies": [{"id": 1, "aabb": [1, 1, 0, 0]}]})", "line 3", "min"},
  };
  for (const auto& [text, place, cause] : cases) {
    const std::string error = error_in(text);
    EXPECT_TRUE(error.find(place) != std::string::npos && error.find(cause) != std::string::npos) << error;
  }
}

TEST(CaptureReader, TakesANanNormalAsEvidenceHoweverItIsSpelt) {
  for (const char* nan : {"NaN", "-nan", "-nan(ind)", "null", "Infinity"}) {
    const std::string spoiled = fmt::format(
        R"({{"frame": 1, "contacts": [{{"a": 1, "b": 2, "normal": [{0}, {0}], "depth": -1e-3}}]}}
           {{"frame": 2, "bodies": [{{"id": 1, "name": "nan", "position": [{0}, 0]}}]}})",
        nan);
    Warnings warnings;
    const auto frames = frames_in(fmt::format("{}{}{}", plain_header, two_balls, spoiled), warnings);
    ASSERT_EQ(frames.size(), 3U) << nan;
    EXPECT_TRUE(std::isnan(frames[1].contacts[0].normal->x));
    EXPECT_EQ(frames[1].contacts[0].depth, -1e-3);
    EXPECT_TRUE(frames[2].bodies[0].lost);
  }
}

TEST(CaptureReader, ABodyMayHitSomethingInTheFrameThatRemovesIt) {
  Warnings warnings;
  const auto frames = frames_in(
      plain_header + two_balls +
          R"({"frame": 1, "bodies": [{"id": 1, "position": [1, 0]}], "removed": [1], "contacts": [{"a": 1, "b": 2}]})",
      warnings);
  EXPECT_FALSE(frames[1].bodies[0].exists());
  EXPECT_EQ(warnings, Warnings{});
}

TEST(CaptureReader, FollowsAFileThatGrowsByAnyAmount) {
  const test::TempDir folder;
  const std::string path = folder.write("live.jsonl", "");
  Warnings warnings;
  capture::Reader reader(LineSource(path), warnings, capture::Reader::Growth::growing);
  std::ofstream game(path);
  std::uint64_t lines = 0;
  for (const char c : fixture_text()) {
    game << c << std::flush;
    lines += c == '\n' ? 1U : 0U;
    ASSERT_EQ(reader.next(), c == '\n' && lines > 1);
  }
  EXPECT_EQ(reader.frame().number, 13);
  EXPECT_EQ(warnings, Warnings{});
}

// Bodies come, move and go at random. Returns where each id stands in each frame.
std::vector<std::map<std::string, double>> write_churn(std::string& text, int frames) {
  Random random(5);
  std::vector<std::map<std::string, double>> history;
  std::map<std::string, double> places;
  for (int frame = 0; frame < frames; ++frame) {
    const std::string id = std::to_string(random.integer(0, 9));
    const bool known = places.contains(id);
    if (known && random.chance(0.3)) {
      places.erase(id);
      text += fmt::format("{{\"frame\": {}, \"removed\": [{}]}}\n", 2 * frame, id);
    } else {
      places[id] = random.uniform(-9, 9);
      text += fmt::format("{{\"frame\": {}, \"bodies\": [{{\"id\": {}, \"position\": [{}, 0]{}}}]}}\n",
                          2 * frame, id, places[id], known ? "" : ", " + unit_ball);
    }
    history.push_back(places);
  }
  return history;
}

TEST(CaptureIndex, SeeksToAnyFrameWithinItsBudget) {
  std::string text = plain_header;
  const auto history = write_churn(text, 1500);
  const test::TempDir folder;
  const std::string path = folder.write("churn.jsonl", text);
  Warnings warnings;
  capture::FrameIndex index({.memory = 100'000, .spacing = 100});
  for (capture::Reader leader(LineSource(path), warnings); leader.next();) {
    index.note(leader);
    ASSERT_LE(index.memory_bytes(), 100'000U);
  }
  ASSERT_EQ(index.frame_count(), history.size());

  capture::Reader reader(LineSource(path), warnings);
  RecordedFrame shown;
  World world;
  Random random(6);
  for (int seek = 0; seek < 60; ++seek) {
    const auto frame = static_cast<std::size_t>(random.integer(0, 1499));
    int slices = 1;
    while (!index.seek(reader, frame, 2000)) ASSERT_LT(++slices, 10);
    EXPECT_EQ(reader.frame().number, static_cast<std::int64_t>(2 * frame));
    EXPECT_EQ(index.number_of(frame), reader.frame().number);
    diagnose::show_frame(world, shown, reader.frame());
    shown = reader.frame();
    std::map<std::string, double> places;
    for (const BodyId id : world.bodies())
      places[shown.bodies[id.index].id.text] = world.state(id).pose.position.x;
    ASSERT_EQ(places, history[frame]) << frame;
  }
  EXPECT_FALSE(index.seek(reader, 1500));
}

}  // namespace
}  // namespace sat
