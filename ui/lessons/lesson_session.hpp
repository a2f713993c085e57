// A lesson being taken: the step, what the learner has done in it, and its clock. No ImGui.
#pragma once

#include <map>
#include <memory>

#include "scenes/course/progress.hpp"
#include "ui/frames/playback_clock.hpp"
#include "ui/inspector/hover_link.hpp"
#include "ui/lessons/lesson_painter.hpp"
#include "ui/parts/feature.hpp"

namespace sat::ui::lessons {

class LessonSession {
 public:
  // `name` is a built-in lesson's, or a path. Begins at the first step that is not done.
  LessonSession(std::string name, course::Lesson lesson, std::map<std::string, std::string>& store);
  ~LessonSession() = default;
  LessonSession(const LessonSession&) = delete;
  LessonSession& operator=(const LessonSession&) = delete;

  course::Language language = course::Language::english;
  bool hint_shown = false;
  bool playing = false;              // the run, or the walk
  std::string_view check_shortfall;  // a literal in English: why a check with no findings is not enough
  inspector::HoverLink hover;

  const std::string& name() const { return name_; }
  const course::Lesson& lesson() const { return lesson_; }
  const course::Progress& progress() const { return progress_; }
  std::size_t index() const { return index_; }
  const course::Step& step() const { return lesson_.steps[index_]; }
  course::StepPlayer& player() { return *player_; }
  const course::StepPlayer& player() const { return *player_; }
  LessonPainter painter() const;
  Aabb view() const;

  void go_to(std::size_t index);
  void start_over() { go_to(index_); }
  // Whether the task is met as things stand. What the step reveals then stays. Looking at the solution
  // reveals it too, but only the learner's own work is remembered.
  bool done() const { return done_; }
  // Why this is not the answer, if the step can tell. Otherwise empty.
  std::string why_wrong() const;
  bool solution_shown() const { return solution_shown_; }
  void show_solution();
  // As if it had never been shown, with the shapes left where they are.
  void forget_solution() { solution_shown_ = revealed_ = done_ = false; }

  // Of the run, or of the walk: whichever the step offers.
  std::optional<course::Knob> clock() const;
  double clock_now() const;
  double clock_end() const;
  void toggle_play();
  void step_clock(int steps);
  // In a step that offers the keys, a press starts the run, and counts until a step has seen it.
  void press_arrow(const mover::Controls& arrow);
  void hold_arrows(const mover::Controls& held) { held_arrows_ = held; }
  // Once a frame: runs the clock, and checks the task.
  void advance(double seconds);

  // Drags the axis's handle, the arrow or the subject.
  bool pointer(const Pointer& pointer, const render::Camera& camera);

  // Turns the subject, in a step that lets it be turned.
  bool twist(const Twist& twist);

 private:
  enum class Held : std::uint8_t { nothing, dial, arrow, subject };

  Held grab(Vec2 at, const render::Camera& camera) const;
  void drag_to(course::Knob x, course::Knob y, Vec2 value);

  std::string name_;
  course::Lesson lesson_;
  course::Progress progress_;
  std::size_t index_ = 0;
  std::optional<course::StepPlayer> player_;
  Aabb view_;  // without the offset
  Vec2 difference_origin_{};
  bool done_ = false;
  bool revealed_ = false;
  bool solution_shown_ = false;
  mover::Controls held_arrows_;
  mover::Controls tapped_arrows_;
  PlaybackClock playback_;
  Held held_ = Held::nothing;
  Vec2 hold_offset_{};
};

}  // namespace sat::ui::lessons
