// Draws a step of a lesson on the canvas. No ImGui.
#pragma once

#include "render/inspector/sat_painter.hpp"
#include "scenes/course/step_player.hpp"
#include "ui/inspector/inspection.hpp"

namespace sat::ui::lessons {

class LessonPainter {
 public:
  // `done` adds what the step reveals.
  LessonPainter(const course::StepPlayer& player, bool done, course::Language language)
      : player_(player), done_(done), language_(language) {}

  bool shows(course::Exhibit exhibit) const;
  // Returns where the figure's parts went.
  std::vector<render::Hotspot> paint(render::DrawList& list, const walk::Spot& lit) const;
  // None unless the learner can turn the axis.
  std::optional<render::Dial> dial(const render::Camera& camera) const;
  // Where the learner's arrow starts.
  Vec2 arrow_tail() const;
  // What to frame. Ask while the step is as it starts.
  Aabb view() const;
  // Where the Minkowski difference's origin goes, below the pair. Likewise.
  Vec2 difference_origin() const;
  void set_difference_origin(Vec2 origin) { origin_ = origin; }

  // What the learner's program says of the pair.
  void set_own_answer(std::optional<inspector::OtherAnswer> answer) { own_answer_ = answer; }

 private:
  std::string say(std::string_view english) const {
    return std::string(course::translated(english, language_));
  }
  void paint_scene(render::DrawList& list) const;
  void paint_axes(render::Figure& figure, const course::LessonPair& pair) const;
  void paint_walk(render::Figure& figure, const course::LessonPair& pair) const;
  void paint_answers(render::Figure& figure, const course::LessonPair& pair) const;
  void paint_outlines(render::Figure& figure, const course::LessonPair& pair) const;
  void paint_arrow(render::Figure& figure, const course::LessonPair& pair) const;
  void paint_cast(render::Figure& figure, const course::LessonPair& pair,
                  const course::LessonCast& cast) const;
  void paint_verdict(render::Figure& figure, const course::LessonPair& pair) const;
  void paint_trail(render::DrawList& list) const;

  const course::StepPlayer& player_;
  bool done_;
  course::Language language_;
  Vec2 origin_{};
  std::optional<inspector::OtherAnswer> own_answer_;
};

}  // namespace sat::ui::lessons
