// A line of a pair file, worked out: our answer to its pair, ray, sweep or move, beside the one that it
// gives.
#pragma once

#include "render/inspector/hit_painter.hpp"
#include "scenes/formats/pairs/pair_file.hpp"
#include "ui/inspector/answer_table.hpp"
#include "ui/inspector/inspection.hpp"

namespace sat::ui::inspector {

class CaseStudy {
 public:
  // Throws as test_pair does.
  explicit CaseStudy(PairCase given);

  const PairCase& given() const { return case_; }
  const Aabb& bounds() const { return bounds_; }  // of all that is drawn
  // Whether the question is where something stops. The axes of the shapes at rest are then beside the point.
  bool is_about_a_hit() const {
    return case_.ray || case_.move || (case_.got && case_.form == QueryForm::sweep);
  }
  // Their answer for a pair, which an Inspection draws.
  const std::optional<OtherAnswer>& theirs() const { return theirs_; }

  // The ray, the motion or the move.
  void paint(render::DrawList& list) const;
  void legend(const render::Palette& palette, std::vector<render::LegendEntry>& entries) const;

  // ImGui calls. The first draws a table of the two answers, or ours alone.
  void draw_answers(const render::Palette& palette) const;
  void draw_expectation(const render::Palette& palette) const;

 private:
  void study_ray();
  void study_motion();
  void study_move();
  std::vector<AnswerRow> move_rows(Vec2 other) const;
  std::vector<AnswerRow> hit_rows(const Claim& other) const;
  render::HitAnswers hit_answers() const;

  PairCase case_;
  PairAnswer at_rest_;
  Claim hit_;  // of the ray, the sweep or the move
  bool starts_inside_ = false;
  std::optional<OtherAnswer> theirs_;
  Aabb bounds_;
};

}  // namespace sat::ui::inspector
