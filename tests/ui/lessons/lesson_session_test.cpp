#include "ui/lessons/lesson_session.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "render/layers.hpp"
#include "scenes/course/course.hpp"
#include "scenes/course/lesson_file.hpp"
#include "ui/jobs/runners.hpp"

namespace sat::ui::lessons {
namespace {

struct Learner {
  std::map<std::string, std::string> store;
  LessonSession session;

  static course::Lesson load(const std::string& name) {
    Warnings warnings;
    return course::read_lesson(course::lesson_text(name), name, warnings, names_of(render::Layer{}));
  }
  explicit Learner(const std::string& name) : session(name, load(name), store) {}

  // The canvas between the two panels of a 1280x720 window.
  render::Camera camera() const {
    render::Camera camera{.viewport = {580, 640}};
    camera.frame(session.view(), 0.07);
    return camera;
  }

  void drag(Vec2 from, Vec2 to) {
    for (const auto& [phase, at] : {std::pair{Pointer::Phase::press, from},
                                    {Pointer::Phase::drag, to},
                                    {Pointer::Phase::release, to}}) {
      session.pointer({phase, at, from}, camera());
      session.advance(0);
    }
  }
};

// Whatever is solved by dragging can be solved with the pointer, within the view.
TEST(LessonSession, DraggingOnTheCanvasMeetsTheTasks) {
  int dragged = 0;
  for (const std::string& name : course::lesson_names()) {
    Learner learner(name);
    LessonSession& session = learner.session;
    for (std::size_t i = 0; i < session.lesson().steps.size(); ++i) {
      SCOPED_TRACE(name + ", step " + std::to_string(i + 1));
      session.go_to(i);
      course::StepPlayer solved(session.lesson(), i);
      solved.solve();
      const course::KnobValues& solution = session.step().solution;
      Vec2 from = session.painter().arrow_tail();
      Vec2 to = solved.world().state(solved.subject()).center_of_mass + solved.arrow();
      if (solution.contains(course::Knob::axis)) {
        const render::Dial dial = *session.painter().dial(learner.camera());
        from = dial.handle(session.player().axis());
        to = dial.handle(solved.axis());
      } else if (!solution.contains(course::Knob::y) && !solution.contains(course::Knob::arrow_y)) {
        continue;
      }
      EXPECT_TRUE(learner.camera().visible().contains(from) && learner.camera().visible().contains(to));
      session.advance(0);
      EXPECT_FALSE(session.progress().done(i));
      learner.drag(from, to);
      EXPECT_TRUE(session.progress().done(i));
      ++dragged;
    }
  }
  EXPECT_GE(dragged, 20);
}

TEST(LessonSession, PraiseLastsOnlyWhileItIsTrueAndProgressStays) {
  Learner learner("edge-normals");
  learner.session.go_to(1);
  learner.drag({3.7, 3.1}, {2.3, 2.1});
  ASSERT_TRUE(learner.session.done());
  learner.drag({2.3, 2.1}, {1.2, 1});
  EXPECT_FALSE(learner.session.done());
  EXPECT_NE(learner.session.why_wrong().find("really do touch"), std::string::npos);
  EXPECT_TRUE(learner.session.progress().done(1));
}

TEST(LessonSession, ATapOfAnArrowIsNotLostBetweenSteps) {
  Learner learner("moving-a-character");
  learner.session.press_arrow({{1, 0}});
  learner.session.advance(0);
  learner.session.advance(0.02);
  learner.session.advance(0.05);
  EXPECT_NEAR(learner.session.player().trail().back().position.x, 3.1, 1e-9);
}

TEST(LessonSession, ASolutionThatWasShownIsNotRemembered) {
  Learner learner("separating-axis");
  learner.session.show_solution();
  learner.session.advance(0);
  EXPECT_TRUE(learner.session.done());
  EXPECT_TRUE(learner.store.empty());
}

TEST(LessonSession, ResumesWhereTheLearnerStopped) {
  Learner learner("sat");
  learner.session.toggle_play();
  for (int frame = 0; frame < 1000 && learner.session.playing; ++frame) learner.session.advance(0.1);
  EXPECT_TRUE(learner.session.done());
  EXPECT_EQ(LessonSession("sat", Learner::load("sat"), learner.store).index(), 1U);
}

TEST(LessonPainter, TheMtvIsHiddenUntilItIsDrawn) {
  Learner learner("mtv");
  const auto shows_mtv = [&] {
    render::DrawList list(learner.camera(), render::dark_palette());
    const std::vector<render::Hotspot> parts = learner.session.painter().paint(list, {});
    return std::any_of(parts.begin(), parts.end(),
                       [](const render::Hotspot& part) { return part.spot.part == walk::Part::mtv; });
  };
  EXPECT_FALSE(shows_mtv());
  learner.session.show_solution();
  learner.session.advance(0);
  EXPECT_TRUE(shows_mtv());
}

}  // namespace
}  // namespace sat::ui::lessons
