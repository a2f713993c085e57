#include "ui/checking/check_feature.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "render/inspector/answer_painter.hpp"
#include "render/painters/world_layers.hpp"
#include "scenes/io/json/output.hpp"
#include "ui/checking/finding_panels.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::checking {

void CheckFeature::contribute(Contributions& to) {
  to.topic = Topic::previews;
  const auto badge = [this] {
    const std::size_t count = session_.outcome() ? session_.outcome()->report.findings.size() : 0;
    return count == 0 ? "" : std::to_string(count);
  };
  to.tabs.push_back({TabId::check, [this] { draw_tab(); }, badge});
  const Condition showing = [this] { return showing_example(); };
  to.actions = {
      {Menu::help, "Check your own code", "", [this] { shell_.show_tab(TabId::check); },
       [this] { return !showing_example(); }},
      {Menu::none, "Leave a finding's example", "Escape", [this] { close_example(); }, showing},
      {Menu::none, "Frame a finding's example", "Home", [this] { view_.frame(example_->study.bounds()); },
       showing},
      {Menu::none, "Next finding", "PageDown", [this] { turn(1); }, showing},
      {Menu::none, "Previous finding", "PageUp", [this] { turn(-1); }, showing},
  };
}

void CheckFeature::assign(const std::optional<Assignment>& assignment) {
  if (form_.assignment.has_value() != assignment.has_value()) {
    forget_run();
    users_request_.reset();
  }
  form_.assignment = assignment;
}

void CheckFeature::forget_run() {
  session_.reset();
  live_.stop();
}

std::optional<inspector::OtherAnswer> CheckFeature::answer_about(const PlacedShape& a,
                                                                 const PlacedShape& b) const {
  std::optional<inspector::OtherAnswer> answer = live_.about(a, b);
  if (live_.update()) view_.redraw();
  return answer;
}

void CheckFeature::run() {
  users_request_ = form_.request();
  if (takes_scripts()) live_.start(start_script_(*users_request_), *users_request_);
  session_.watch(form_.files_to_watch(*users_request_));
  session_.start(*users_request_);
}

// It repeats the last run, and not the form, which may hold a command that is half typed.
void CheckFeature::apply_ignored() {
  if (!users_request_) return;
  users_request_->options.ignored = form_.request().options.ignored;
  session_.start(*users_request_);
}

void CheckFeature::run_in_place_of_users(Request program) {
  users_request_.reset();
  forget_run();
  program.options = form_.request().options;
  session_.start(std::move(program));
}

void CheckFeature::update() {
  if (session_.update()) {
    // A first build may have made the file that the command names.
    if (users_request_ && session_.watched().empty()) session_.watch(form_.files_to_watch(*users_request_));
    view_.redraw();
  }
  if (live_.update()) view_.redraw();
  live_.begin_frame();
  if (next_frame_) std::exchange(next_frame_, {})();
  if (!shell_.taken_over_by(this)) example_.reset();
  if (example_ && example_->outcome != session_.outcome()) follow_outcome();
}

// The user is mending the finding on show, so it stays for as long as it is found. A build that failed says
// nothing of it.
void CheckFeature::follow_outcome() {
  const std::shared_ptr<const Outcome>& outcome = session_.outcome();
  if (outcome && !outcome->failure.empty()) return;
  if (!outcome || outcome->examples.empty()) return close_example();
  const std::string title = title_of(*example_->outcome, example_->index);
  std::size_t index = outcome->examples.size() - 1;
  while (index > 0 && title_of(*outcome, index) != title) --index;
  show_example(index);
}

void CheckFeature::show_example(std::size_t index) {
  const std::shared_ptr<const Outcome> outcome = session_.outcome();
  if (!outcome || index >= outcome->examples.size()) return;
  example_ = Example{outcome, index, inspector::CaseStudy(outcome->examples[index])};
  const PairCase& pair = example_->study.given();
  inspection_.inspect({pair.a, {}}, {pair.b, {}}, {});
  if (!shell_.taken_over_by(this)) {
    const double width = shell_.takeover() ? shell_.takeover()->right_width : preferences_.right_width;
    shell_.lay_over(
        {.owner = this,
         .left =
             [this] { draw_finding(*example_->outcome, example_->index, example_->study, view_.palette()); },
         .right =
             [this] {
               // In the place of the tabs, so that the list does not move under the pointer.
               if (!form_.assignment) ImGui::AlignTextToFramePadding();
               heading(form_.say("Check"));
               draw_tab();
             },
         .right_width = width});
    view_.camera.y_down = false;
  }
  view_.frame(example_->study.bounds());
}

void CheckFeature::turn(int direction) {
  const std::size_t count = example_->outcome->examples.size();
  show_example((example_->index + (direction > 0 ? 1 : count - 1)) % count);
}

void CheckFeature::close_example() {
  if (shell_.taken_over_by(this)) shell_.lift();
  example_.reset();
}

void CheckFeature::paint(render::DrawList& list) {
  if (!showing_example()) return;
  const inspector::CaseStudy& study = example_->study;
  const PairCase& pair = study.given();
  render::paint_rulers(list);
  render::Figure figure{list};
  if (!pair.ray) render::paint_pair_shape(figure, {pair.a, {}}, Side::a);
  render::paint_pair_shape(figure, {pair.b, {}}, Side::b);
  study.paint(list);
  if (!study.is_about_a_hit()) inspection_.paint(list, study.theirs());
}

void CheckFeature::legend(std::vector<render::LegendEntry>& entries) {
  if (!showing_example()) return;
  const inspector::CaseStudy& study = example_->study;
  if (!study.is_about_a_hit()) inspection_.legend(view_.palette(), entries, study.theirs());
  study.legend(view_.palette(), entries);
}

void CheckFeature::banner() {
  if (primary_button(form_.say(form_.assignment ? "Back to the lesson" : "Back to my scene"), "Esc"))
    next_frame_ = [this] { close_example(); };
  const char* open = form_.say("Open as a scene");
  same_line_if_room(open);
  if (button(open,
             "Move the shapes, and go through the axes in the inspector. It asks first about unsaved work."))
    inspector_.open_pairs(example_->outcome->examples, example_->index);
  const std::optional<Fault> fault = example_->outcome->report.findings[example_->index].fault;
  if (fault && !form_.assignment) {
    same_line_if_room("Ignore this fault");
    if (button("Ignore this fault", "Runs the check again, with this fault's findings as notes")) {
      form_.set_ignored(*fault, true);
      apply_ignored();
    }
  }
  if (next_frame_) view_.redraw();
}

void CheckFeature::draw_run_row(const CheckForm::Input& input) {
  const Request request = form_.request();
  const bool ready = !request.command.empty();
  if (input.entered && ready) run();
  if (session_.running()) {
    if (button(form_.say("Cancel"), "Ends the program")) session_.cancel();
    ImGui::SameLine();
    const std::optional<double> share = session_.progress();
    const std::string label =
        share ? fmt::format("{} {:.0f}%", form_.say("Checking…"), 100 * *share) : form_.say("Building…");
    need_characters(label);
    ImGui::ProgressBar(static_cast<float>(share.value_or(0)), {-1, 0}, label.c_str());
    return;
  }
  if (primary_button(form_.say("Run check"), "Asks your program thousands of questions", ready)) run();
  const char* copy = form_.say("Copy for a terminal");
  same_line_if_room(copy);
  if (button(copy, ready ? as_command_line(request) : "The same check, for your project's tests", ready))
    ImGui::SetClipboardText(as_command_line(request).c_str());
}

void CheckFeature::draw_watched() const {
  std::string names;
  for (const std::string& file : session_.watched())
    names += fmt::format("{}{}{}", names.empty() ? "" : ", ", file, path_exists(file) ? "" : " (not found)");
  const UseFace small(Face::small);
  if (!names.empty()) note(fmt::format("{} {}", form_.say("Watching"), names));
}

void CheckFeature::draw_live_answer() {
  if (!live_.running()) return;
  if (icon_button("Stop showing its answer", Icon::close, form_.say("Stop showing its answer"))) live_.stop();
  ImGui::SameLine();
  const render::Palette& palette = view_.palette();
  if (!live_.trouble().empty()) {
    paragraph(live_.trouble(), palette.warning);
  } else if (!live_.answer()) {
    note("Drag two shapes together, and your program's answer shows beside the right one.");
  } else if (live_.answer()->mistake == Mistake::none) {
    paragraph("Your program is right about the pair on the canvas.", palette.good);
  } else {
    paragraph(fmt::format("On the canvas, {}.", inspector::mistake_in_words(live_.answer()->mistake)),
              palette.error);
  }
}

void CheckFeature::draw_tab() {
  const CheckForm::Input input = form_.draw();
  if (input.watch_changed && users_request_) session_.watch(form_.files_to_watch(*users_request_));
  if (input.ignored_changed) apply_ignored();
  ImGui::Separator();
  draw_run_row(input);
  draw_watched();
  draw_live_answer();
  const std::shared_ptr<const Outcome> outcome = session_.outcome();
  if (!outcome) {
    if (!session_.running() && !form_.assignment)
      note(takes_scripts() ? "This tests your own collision code, and names its mistakes. It runs in this "
                             "page, when you ask. "
                             "The desktop program takes any language."
                           : "This tests your own collision code, in any language, and names its mistakes. "
                             "Save an adapter, "
                             "call your code from it, and run the check.");
    return;
  }
  // Dimmed while it is out of date.
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, session_.is_up_to_date() ? 1 : 0.5F);
  const bool is_shown = showing_example() && example_->outcome == outcome;
  const std::optional<std::size_t> clicked =
      draw_outcome(*outcome, is_shown ? std::optional(example_->index) : std::nullopt, view_.palette());
  ImGui::PopStyleVar();
  if (!clicked) return;
  next_frame_ = [this, index = *clicked] { show_example(index); };
  view_.redraw();
}

void CheckFeature::report(StateReport& state) const {
  StateReport& out = state["check"];
  out = {{"running", session_.running()},
         {"runs", session_.outcomes()},
         {"command", form_.request().command},
         {"watched", session_.watched()},
         {"example", json::or_null(showing_example() ? std::optional(example_->index) : std::nullopt)}};
  if (live_.running()) out["live"] = {{"trouble", live_.trouble()}};
  if (const auto& answer = live_.answer())
    out["live"].update(
        {{"mistake", name_of(answer->mistake)}, {"depth", json::or_null(answer->claim.depth)}});
  const std::shared_ptr<const Outcome>& outcome = session_.outcome();
  if (!outcome) return;
  out["passed"] = outcome->passed();
  out["failure"] = outcome->failure;
  out["notes"] = outcome->report.notes;
  out["findings"] = StateReport::array();
  for (std::size_t i = 0; i < outcome->examples.size(); ++i) out["findings"].push_back(title_of(*outcome, i));
}

}  // namespace sat::ui::checking
