// Draws a step of a lesson on the canvas. No ImGui.
#pragma once

#include "render/inspector/sat_painter.hpp"
#include "scenes/course/step_player.hpp"

namespace sat::ui::lessons {

class LessonPainter {
 public:
  // `done` adds what the step reveals.
  LessonPainter(const StepPlayer& player, bool done, Language language)
      : player_(player), done_(done), language_(language) {}

  bool shows(Exhibit exhibit) const;
  // Returns where the figure's parts went.
  std::vector<Hotspot> paint(DrawList& list, const Spot& lit) const;
  // None unless the learner can turn the axis.
  std::optional<Dial> dial(const Camera& camera) const;
  // Where the learner's arrow starts.
  Vec2 arrow_tail() const;
  // What to frame. Ask while the step is as it starts.
  Aabb view() const;
  // Where the Minkowski difference's origin goes, below the pair. Likewise.
  Vec2 difference_origin() const;
  void set_difference_origin(Vec2 origin) { origin_ = origin; }

 private:
  std::string say(std::string_view english) const { return std::string(translated(english, language_)); }
  void paint_scene(DrawList& list) const;
  void paint_axes(Figure& figure, const LessonPair& pair) const;
  void paint_walk(Figure& figure, const LessonPair& pair) const;
  void paint_answers(Figure& figure, const LessonPair& pair) const;
  void paint_outlines(Figure& figure, const LessonPair& pair) const;
  void paint_arrow(Figure& figure, const LessonPair& pair) const;
  void paint_verdict(Figure& figure, const LessonPair& pair) const;
  void paint_trail(DrawList& list) const;

  const StepPlayer& player_;
  bool done_;
  Language language_;
  Vec2 origin_{};
};

}  // namespace sat::ui::lessons
