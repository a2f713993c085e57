#include "ui/lessons/check_task.hpp"

#include <imgui.h>

#include <utility>

#include "assets/assets.hpp"
#include "ui/lessons/lesson_panels.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::lessons {
namespace {

std::vector<std::string> model_solution_command() { return {"python3", "-c", std::string(model_solution())}; }

// A check finds nothing wrong with what it was not told.
std::string_view shortfall_of(const checking::Outcome& outcome) {
  if (!outcome.failure.empty() || !outcome.report.findings.empty()) return {};
  if (outcome.report.total.skipped > 0)
    return "Your program skipped polygons. The adapter, as it comes, knows only circles: put your own test "
           "in it, and answer every pair.";
  if (outcome.report.bare_hits > 0)
    return "The verdicts are right. Now give a normal and a depth for each pair that collides.";
  return {};
}

}  // namespace

std::string_view model_solution() { return asset("solutions/sat.py"); }

void CheckTask::follow(LessonSession* session) {
  const checking::CheckSession& runs = check_.session();
  const bool is_news = std::exchange(outcomes_seen_, runs.outcomes()) != runs.outcomes();
  if (session == nullptr || !session->step().offers(course::Knob::check)) return check_.assign(std::nullopt);
  // Polygons only, or an adapter would pass with the circles that it comes with.
  check_.assign(checking::Assignment{{.shapes = {ShapeClass::polygon}, .concave = false}, session->language});
  if (!is_news || !runs.outcome()) return;
  // A pass is then the learner's own, even after a look at the solution.
  if (runs.outcome()->request.command != model_solution_command()) session->start_over();
  session->check_shortfall = shortfall_of(*runs.outcome());
  session->player().set(course::Knob::check,
                        runs.outcome()->passed() && session->check_shortfall.empty() ? 1 : 0);
  shows_code_ = shows_code_ && runs.outcome()->passed();
}

void CheckTask::show_solution(LessonSession& session) {
  follow(&session);
  session.show_solution();
  if (!session.step().solution.contains(course::Knob::check)) return;
  check_.run_in_place_of_users(model_solution_command());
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
  if (shows_code_) {
    draw_code_panel(session, palette);
  } else {
    check_.draw_tab();
  }
}

}  // namespace sat::ui::lessons
