// Plays the whole course.
#include "scenes/course/course.hpp"

#include <gtest/gtest.h>

#include <set>
#include <sstream>

#include "core/faults/catalogue.hpp"
#include "scenes/course/lesson_file.hpp"
#include "scenes/course/readings.hpp"
#include "scenes/course/step_player.hpp"
#include "tests/support/process.hpp"

namespace sat {
namespace {

course::Lesson course_lesson(const std::string& name) {
  Warnings warnings;
  course::Lesson lesson = course::read_lesson(course::lesson_text(name), name, warnings);
  EXPECT_EQ(warnings, Warnings{});
  return lesson;
}

std::string goal_readings(const course::StepPlayer& player) {
  std::string text;
  for (const course::Requirement& requirement : player.step().goal)
    text += std::string(requirement.reading->name) + " = " + requirement.reading->text(player) + "; ";
  return text;
}

void play_every_step(const course::Lesson& lesson) {
  for (std::size_t i = 0; i < lesson.steps.size(); ++i) {
    SCOPED_TRACE("step " + std::to_string(i + 1));
    course::StepPlayer player(lesson, i);
    EXPECT_FALSE(player.goal_met()) << goal_readings(player);
    // Where there is something to set as well, merely waiting is not enough.
    const bool only_waits =
        std::ranges::count(player.step().keys, mover::Controls{}) > 0 &&
        std::ranges::count(player.step().keys, mover::Controls{}) == std::ssize(player.step().keys);
    if (player.step().offers(course::Knob::steps) && player.step().solution.size() > 1 && !only_waits) {
      for (int step = 1; step <= std::min(player.step().duration, 400); ++step) {
        player.set(course::Knob::steps, step);
        ASSERT_FALSE(player.goal_met()) << "after " << step << " steps: " << goal_readings(player);
      }
    }
    player.solve();
    // Only a real run of `check` meets such a goal: see tests/app/window.
    EXPECT_EQ(player.goal_met(), !player.step().offers(course::Knob::check)) << goal_readings(player);
    player.restart();
    EXPECT_FALSE(player.goal_met());
  }
}

class EveryLesson : public testing::TestWithParam<std::string> {};

TEST_P(EveryLesson, TasksAreUnmetAtTheStartAndMetByTheSolution) {
  play_every_step(course_lesson(GetParam()));
}

TEST_P(EveryLesson, SaysWhyEachWrongChoiceIsWrong) {
  const course::Lesson lesson = course_lesson(GetParam());
  for (std::size_t i = 0; i < lesson.steps.size(); ++i) {
    course::StepPlayer player(lesson, i);
    EXPECT_EQ(player.why_wrong(), nullptr) << "before step " << i + 1 << " has been touched";
    std::set<const course::Text*> reasons;
    for (std::size_t choice = 1; choice <= player.step().choices.size(); ++choice) {
      player.set(course::Knob::choice, static_cast<double>(choice));
      EXPECT_EQ(player.why_wrong() == nullptr, player.goal_met());
      reasons.insert(player.why_wrong());
    }
    EXPECT_EQ(reasons.size(), player.step().choices.size());
  }
}

TEST_P(EveryLesson, IsShortAndInBothLanguages) {
  const course::Lesson lesson = course_lesson(GetParam());
  EXPECT_FALSE(lesson.title.chinese.empty());
  for (const course::Step& step : lesson.steps) {
    std::istringstream words(step.text.english);
    EXPECT_LE(std::distance(std::istream_iterator<std::string>(words), {}), 60) << step.text.english;
    std::vector<course::Text> texts = step.choices;
    texts.insert(texts.end(), {step.text, step.task, step.hint, step.done});
    for (const course::WrongAnswer& wrong : step.wrong) texts.push_back(wrong.why);
    for (const course::Text& text : texts)
      EXPECT_FALSE(text.chinese.empty() || text.english.empty()) << step.task.english;
  }
}

INSTANTIATE_TEST_SUITE_P(Course, EveryLesson, testing::ValuesIn(course::lesson_names()),
                         [](const auto& lesson) {
                           std::string name = lesson.param;
                           std::replace(name.begin(), name.end(), '-', '_');
                           return name;
                         });

TEST(Course, KeepsItsNamesAndOrder) {
  const std::vector<std::string> names{"shadows",
                                       "separating-axis",
                                       "edge-normals",
                                       "sat",
                                       "mtv",
                                       "containment",
                                       "round-shapes",
                                       "transforms",
                                       "epsilon",
                                       "contact-points",
                                       "concave",
                                       "gjk",
                                       "broad-phase",
                                       "tunneling",
                                       "stacks",
                                       "your-own-sat",
                                       "rays",
                                       "swept-boxes",
                                       "moving-a-character",
                                       "platforms"};
  EXPECT_EQ(course::lesson_names(), names);
}

TEST(Course, AFormat1LessonStillPlays) {
  const course::Lesson lesson = course_lesson(test::source_path("tests/data/lesson-format-1.json"));
  ASSERT_EQ(lesson.steps.size(), 4U);
  play_every_step(lesson);
}

double reading_of(const course::StepPlayer& player, std::string_view name) {
  return course::find_reading(name)->value(player);
}

// The numbers that the texts quote.
TEST(Course, SaysWhatIsSo) {
  const course::Lesson containment = course_lesson("containment");
  EXPECT_NEAR(reading_of(course::StepPlayer(containment, 1), "depth"), 1.6, 1e-12);
  EXPECT_NEAR(reading_of(course::StepPlayer(containment, 2), "bug_depth"), 0.8, 1e-12);

  const course::Lesson epsilon = course_lesson("epsilon");
  EXPECT_NEAR(reading_of(course::StepPlayer(epsilon, 0), "gap"), 0.3, 1e-12);
  course::StepPlayer floats(epsilon, 2);
  floats.set(course::Knob::offset, 15.9);
  EXPECT_LT(reading_of(floats, "float_spacing"), 1e-6);
  floats.set(course::Knob::offset, 16);
  EXPECT_GT(reading_of(floats, "float_spacing"), 1e-6);

  const course::Lesson broad = course_lesson("broad-phase");
  course::StepPlayer crowd(broad, 0);
  EXPECT_EQ(reading_of(crowd, "candidates"), 3160);
  const double contacts = reading_of(crowd, "contacts");
  for (const BroadPhaseKind kind : all_values<BroadPhaseKind>()) {
    crowd.set(course::Knob::broad_phase, static_cast<double>(kind));
    EXPECT_EQ(reading_of(crowd, "contacts"), contacts);
    EXPECT_EQ(crowd.goal_met(), kind != BroadPhaseKind::brute) << name_of(kind) << goal_readings(crowd);
  }

  const course::Lesson stacks = course_lesson("stacks");
  const auto liveliest = [&](double bug) {
    course::StepPlayer column(stacks, 1);
    column.set(course::Knob::bug, bug);
    double most = 0;
    for (int step = 200; step < 240; ++step) {
      column.set(course::Knob::steps, step);
      most = std::max(most, reading_of(column, "fastest"));
    }
    return most;
  };
  EXPECT_GT(liveliest(1), 0.05);
  EXPECT_LT(liveliest(0), 0.005);
}

TEST(Course, OnlyTheShortestWayOutPassesAsTheMtv) {
  const course::Lesson lesson = course_lesson("containment");
  course::StepPlayer player(lesson, 1);
  for (const Vec2 wrong : {Vec2{0, 0.8}, Vec2{0, -1.6}, Vec2{2.5, 0}, Vec2{0, 2.5}}) {
    player.set({{course::Knob::arrow_x, wrong.x}, {course::Knob::arrow_y, wrong.y}});
    EXPECT_FALSE(player.goal_met());
  }
  player.set({{course::Knob::arrow_x, 0.1}, {course::Knob::arrow_y, 1.7}});
  EXPECT_TRUE(player.goal_met());
}

TEST(Course, TheSandboxGetsTheShapesAsTheLearnerLeftThem) {
  const course::Lesson lesson = course_lesson("edge-normals");
  course::StepPlayer player(lesson, 1);
  player.set({{course::Knob::x, 1.25}, {course::Knob::y, -0.5}});
  const Scene scene = player.scene();
  ASSERT_EQ(scene.bodies.size(), 2U);
  EXPECT_EQ(scene.bodies[1].position, Vec2(1.25, -0.5));
  EXPECT_EQ(faults::active_in(scene.settings), faults::named("one-polygon-axes"));
  EXPECT_EQ(scene.settings.gravity, Vec2(0, 0));
}

}  // namespace
}  // namespace sat
