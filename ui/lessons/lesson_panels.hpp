// The panels on either side of a lesson's canvas.
#pragma once

#include "ui/lessons/check_task.hpp"
#include "ui/lessons/lesson_session.hpp"

namespace sat::ui::lessons {

// The text, the task, the controls, the hint and the solution.
void draw_step_panel(LessonSession& session, CheckTask& check, const render::Palette& palette,
                     bool folds_text);

// The pseudocode with its values, the table of axes, and the plot.
bool has_code_panel(const LessonSession& session);
void draw_code_panel(LessonSession& session, const render::Palette& palette);

// With wider leading than a panel's, since there is more to read.
void lesson_paragraph(std::string_view text, render::Color color, float right_margin = 0);

void draw_model_solution(const std::string& source, course::Language language,
                         const render::Palette& palette);

}  // namespace sat::ui::lessons
