// A step whose task is a program that passes the check. The Check tab does the work.
#pragma once

#include "ui/checking/check_feature.hpp"
#include "ui/lessons/lesson_session.hpp"

namespace sat::ui::lessons {

class CheckTask {
 public:
  explicit CheckTask(checking::CheckFeature& check) : check_(check) {}

  // Once a frame, with the lesson if there is one: sets the tab's questions, and takes in a run's outcome.
  void follow(LessonSession* session);
  // For a task that the check judges, that means running it on the model answer.
  void show_solution(LessonSession& session);
  void start_over(LessonSession& session);
  // The Check tab or the code, as the learner chooses.
  void draw_panel(LessonSession& session, const render::Palette& palette);

  // What the learner's script says of the step's pair.
  std::optional<inspector::OtherAnswer> own_answer(const LessonSession& session) const;

 private:
  // The course's own answer: in JavaScript in a browser, and otherwise in Python.
  std::string_view model_solution() const;
  checking::Request model_program() const;

  checking::CheckFeature& check_;
  std::size_t outcomes_seen_ = 0;
  bool shows_code_ = false;
};

}  // namespace sat::ui::lessons
