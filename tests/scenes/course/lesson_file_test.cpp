#include "scenes/course/lesson_file.hpp"

#include <gtest/gtest.h>

#include <map>

#include "scenes/course/progress.hpp"
#include "scenes/course/readings.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/io/line_breaks.hpp"
#include "scenes/io/text.hpp"
#include "tests/support/process.hpp"

namespace sat {
namespace {

std::string fixture_lesson() {
  return test::read_whole_file(test::source_path("tests/data/lesson-format-1.json"));
}

TEST(LessonFile, AMistakeIsReportedByItsLine) {
  struct Slip {
    std::string right;
    std::string wrong;
    std::string says;
  };
  const std::vector<Slip> slips{
      {R"("satscope_lesson": 1)", R"("satscope_lesson": 2)", "format 2"},
      {R"("scene": "boxes")", R"("scene": "box")", "none named"},
      {R"("winner")", R"("winer")", "winner"},
      {R"(["normals"])", R"(["norms"])", "normals"},
      {R"("controls": ["x"])", R"("controls": ["walk"])", "\"walk\" needs"},
      {R"("controls": ["x"])", R"("controls": ["bug"])", "name its"},
      {R"("depth"]])", R"("deep"]])", "no reading"},
      {R"({"min": 0.5})", R"({"min": 2, "max": 1})", "never be met"},
      {R"({"min": 0.5})", R"({"above": 2})", "above"},
      {R"({"x": 1.25})", R"({"y": 1.25})", "cannot change"},
      {R"({"x": 1.25})", R"({"z": 1.25})", "no control"},
      {R"("solution": {"choice": 2})", R"("solution": {"choice": 3})", "3"},
      {R"("end")", R"("last")", "\"end\""},
      {"[-2, -2, 5, 2]", "[5, -2, -2, 2]", "below its maximum"},
      {"flipped-normal", "flipped", "flipped-normal"},
      {R"("radius": 1)", R"("radius": -1)", "radius"},
      {R"("duration": 60,)", R"("duration": 60, "wrong": [{"when": {"deep": 1}, "why": "No"}],)",
       "no reading"},
      {R"("controls": ["x"])", R"("controls": ["x", "keys"], "keys": [["down", 5]])", "right up"},
      {R"("controls": ["x"])", R"("controls": ["x", "keys"], "keys": [["up", 3000], ["up", 700]])",
       "longer than"},
      {R"("duration": 60,)", R"("duration": 60 60,)", "expected"},
  };
  constexpr Names<1> layers{"normals"};
  for (const Slip& slip : slips) {
    std::string text = fixture_lesson();
    const std::size_t at = text.find(slip.right);
    text.replace(at, slip.right.size(), slip.wrong);
    Warnings warnings;
    try {
      course::read_lesson(text, "mine.json", warnings, layers);
      ADD_FAILURE() << "accepted " << slip.wrong;
    } catch (const InputError& error) {
      const std::string message = error.what();
      EXPECT_TRUE(message.starts_with("mine.json: line " + std::to_string(line_at(text, at)) + ","))
          << message;
      EXPECT_NE(message.find(slip.says), std::string::npos) << message;
    }
  }
}

TEST(LessonFile, AnUnknownKeyGetsAWarning) {
  std::string text = fixture_lesson();
  text.replace(text.find("\"hint\""), 6, "\"hnit\"");
  Warnings warnings;
  course::read_lesson(text, "mine.json", warnings);
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_NE(warnings[0].find("line 15"), std::string::npos) << warnings[0];
}

TEST(LessonFile, AnUnknownNameListsTheLessons) {
  try {
    course::lesson_text("no-such-lesson");
    FAIL();
  } catch (const InputError& error) {
    EXPECT_NE(std::string(error.what()).find("shadows, separating-axis"), std::string::npos);
  }
}

TEST(LessonFile, TheManualNamesEveryReading) {
  const std::string manual = test::read_whole_file(test::source_path("docs/lessons.md"));
  for (const course::Reading& reading : course::all_readings())
    EXPECT_NE(manual.find("`" + std::string(reading.name) + "`"), std::string::npos) << reading.name;
}

TEST(LessonLanguage, FollowsTheLocale) {
  using Environment = std::map<std::string, std::string>;
  const auto language = [](Environment environment) {
    return course::language_of_locale([&](const char* name) { return environment[name]; });
  };
  EXPECT_EQ(language({}), course::Language::english);
  EXPECT_EQ(language({{"LANG", "zh_CN.UTF-8"}}), course::Language::chinese);
  EXPECT_EQ(language({{"LANG", "zh_CN.UTF-8"}, {"LC_ALL", "en_GB.UTF-8"}}), course::Language::english);
  EXPECT_EQ(language({{"LANG", "en_US.UTF-8"}, {"LANGUAGE", "zh_CN:en"}}), course::Language::chinese);
  EXPECT_EQ(language({{"LC_ALL", "C"}, {"LANGUAGE", "zh_CN"}}), course::Language::english);
}

TEST(LessonLanguage, EveryControlIsTranslated) {
  for (const course::Knob knob : all_values<course::Knob>()) {
    const std::string_view label = course::info_of(knob).label;
    if (label.empty() || knob == course::Knob::epsilon) continue;
    EXPECT_NE(course::translated(label, course::Language::chinese), label);
  }
}

TEST(LessonLanguage, WrapsAtSpacesAndBetweenChineseCharacters) {
  using Lines = std::vector<std::string_view>;
  const auto wrap = [](std::string_view text, double width) {
    return wrap_lines(text, width,
                      [](std::string_view character) { return character.size() > 1 ? 2.0 : 1.0; });
  };
  EXPECT_EQ(wrap("one two three", 7), (Lines{"one two", "three"}));
  EXPECT_EQ(wrap("abcdef", 4), (Lines{"abcd", "ef"}));
  EXPECT_EQ(wrap("a\n\n  b", 9), (Lines{"a", "", "  b"}));
  EXPECT_EQ(wrap("by (-0.125, 0)", 9), (Lines{"by", "(-0.125,", "0)"}));
  EXPECT_EQ(wrap("点积就是影子", 8), (Lines{"点积就是", "影子"}));
  EXPECT_EQ(wrap("点积就是，影子", 8), (Lines{"点积就", "是，影子"}));
  EXPECT_EQ(wrap("点积就（MTV）", 8), (Lines{"点积就", "（MTV）"}));
  EXPECT_EQ(wrap("影子", 0), (Lines{"影", "子"}));
}

TEST(LessonProgress, ResumesAtTheFirstStepNotDone) {
  std::map<std::string, std::string> store{{"other", "kept"}};
  course::Progress(store, "mtv").mark_done(0);
  course::Progress(store, "mtv").mark_done(2);
  EXPECT_EQ(course::Progress(store, "mtv").first_undone(3), 1U);
  EXPECT_EQ(course::Progress(store, "sat").first_undone(3), 0U);
  course::Progress::forget_all(store);
  EXPECT_EQ(store.size(), 1U);
}

}  // namespace
}  // namespace sat
