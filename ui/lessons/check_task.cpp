#include "ui/lessons/check_task.hpp"

#include <imgui.h>

#include <utility>

#include "assets/assets.hpp"
#include "ui/lessons/lesson_panels.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::lessons {
namespace {

// A check finds nothing wrong with what it was not told.
std::string_view shortfall_of(const checking::Outcome& outcome) {
  if (!outcome.failure.empty() || !outcome.report.findings.empty()) return {};
  if (outcome.report.skipped > 0)
    return "Your program skipped polygons. The adapter, as it comes, knows only circles: put your own test "
           "in it, and answer every pair.";
  if (outcome.report.bare_hits > 0)
    return "The verdicts are right. Now give a normal and a depth for each pair that collides.";
  return {};
}

}  // namespace

std::string_view CheckTask::model_solution() const {
  return asset(check_.takes_scripts() ? "solutions/sat.js" : "solutions/sat.py");
}

checking::Request CheckTask::model_program() const {
  if (check_.takes_scripts()) return {.script = adapter_around(model_solution())};
  return {{python_command, "-c", std::string(model_solution())}};
}

std::optional<inspector::OtherAnswer> CheckTask::own_answer(const LessonSession& session) const {
  const auto& pair = session.player().pair();
  return pair && session.step().offers(course::Knob::check) ? check_.answer_about(pair->a, pair->b)
                                                            : std::nullopt;
}

void CheckTask::follow(LessonSession* session) {
  const checking::CheckSession& runs = check_.session();
  const bool is_news = std::exchange(outcomes_seen_, runs.outcomes()) != runs.outcomes();
  if (session == nullptr || !session->step().offers(course::Knob::check)) return check_.assign(std::nullopt);
  // Polygons only, or an adapter would pass with the circles that it comes with.
  check_.assign(checking::Assignment{{.shapes = {ShapeClass::polygon}, .concave = false}, session->language});
  if (!is_news || !runs.outcome()) return;
  // A pass is then the learner's own, even after a look at the solution.
  if (runs.outcome()->request.command != model_program().command) session->forget_solution();
  session->check_shortfall = shortfall_of(*runs.outcome());
  session->player().set(course::Knob::check,
                        runs.outcome()->passed() && session->check_shortfall.empty() ? 1 : 0);
  shows_code_ = shows_code_ && runs.outcome()->passed();
}

void CheckTask::show_solution(LessonSession& session) {
  follow(&session);
  session.show_solution();
  if (!session.step().solution.contains(course::Knob::check)) return;
  check_.run_in_place_of_users(model_program());
  shows_code_ = true;
}

void CheckTask::start_over(LessonSession& session) {
  if (session.step().offers(course::Knob::check)) check_.forget_run();
  shows_code_ = false;
  session.start_over();
}

void CheckTask::draw_panel(LessonSession& session, const render::Palette& palette) {
  if (!session.step().offers(course::Knob::check)) return draw_code_panel(session, palette);
  if (toggle_button(course::translated("Check", session.language), !shows_code_)) shows_code_ = false;
  ImGui::SameLine(0, scaled(2));
  if (toggle_button(course::translated("Code", session.language), shows_code_)) shows_code_ = true;
  if (shows_code_ && session.solution_shown()) {
    draw_model_solution(std::string(model_solution()), session.language, palette);
  } else if (shows_code_) {
    draw_code_panel(session, palette);
  } else {
    check_.draw_tab();
  }
}

}  // namespace sat::ui::lessons
