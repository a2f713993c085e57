#include <fmt/format.h>
#include <imgui.h>

#include "core/broad/broad_phase_kind.hpp"
#include "scenes/io/line_breaks.hpp"
#include "ui/lessons/lesson_panels.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::lessons {
namespace {

// Text on a tinted patch, with a bar down its left side.
void draw_card(std::string_view title, std::string_view text, render::Color color,
               const render::Palette& palette) {
  ImDrawList& out = *ImGui::GetWindowDrawList();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  out.ChannelsSplit(2);
  out.ChannelsSetCurrent(1);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + scaled(7));
  ImGui::Indent(scaled(12));
  {
    const UseFace bold(Face::bold);
    lesson_paragraph(title, color, scaled(8));
  }
  lesson_paragraph(text, palette.text, scaled(8));
  ImGui::Unindent(scaled(12));
  const float bottom = ImGui::GetCursorScreenPos().y;
  out.ChannelsSetCurrent(0);
  out.AddRectFilled(corner, {corner.x + width, bottom}, to_packed(color.faded(0.11)), scaled(4));
  out.AddRectFilled(corner, {corner.x + scaled(3), bottom}, to_packed(color), scaled(2));
  out.ChannelsMerge();
  ImGui::Dummy({0, scaled(1)});
}

class StepPanel {
 public:
  StepPanel(LessonSession& session, const render::Palette& palette)
      : session_(session), player_(session.player()), palette_(palette) {}

  void draw(CheckTask& check, bool folds_text) {
    const course::Step& step = session_.step();
    {
      const UseFace face(Face::heading);
      lesson_paragraph(session_.lesson().title.in(session_.language), palette_.text);
    }
    if (!folds_text || section(say("Explanation"), false))
      lesson_paragraph(step.text.in(session_.language), palette_.text);
    ImGui::Spacing();
    draw_card(say("Your task"), step.task.in(session_.language), palette_.accent, palette_);
    for (const course::Knob knob : step.controls) draw_control(knob);
    ImGui::Spacing();
    draw_help_buttons(check);
    if (session_.done())
      draw_card(say(session_.solution_shown() ? "Solution" : "Well done"), step.done.in(session_.language),
                palette_.good, palette_);
    if (const std::string why = session_.why_wrong(); !why.empty())
      draw_card(say("Not quite"), why, palette_.error, palette_);
    if (session_.hint_shown && !session_.done())
      draw_card(say("Hint"), step.hint.in(session_.language), palette_.warning, palette_);
  }

 private:
  const char* say(const char* english) const { return course::translated(english, session_.language); }

  void draw_control(course::Knob knob) {
    using Kind = course::KnobInfo::Kind;
    const course::KnobInfo& info = course::info_of(knob);
    if (knob == course::Knob::choice) draw_choices();
    if (knob == course::Knob::steps) draw_run();
    if (info.label.empty()) return;
    const std::string words(course::translated(info.label, session_.language));
    const char* label = words.c_str();
    double value = player_.knob(knob);
    const double usual = player_.knob_at_start(knob);
    bool changed = false;
    if (info.kind == Kind::toggle) {
      bool on = value != 0;
      changed = check_row(label, on, usual != 0, {});
      value = on ? 1 : 0;
    } else if (info.kind == Kind::broad_phase) {
      auto index = static_cast<std::size_t>(value);
      changed = choice_row(label, index, static_cast<std::size_t>(usual), names_of(BroadPhaseKind{}), {});
      value = static_cast<double>(index);
    } else if (info.kind == Kind::count) {
      int count = static_cast<int>(value);
      changed = slider_row(label, count, static_cast<int>(usual), {info.low, info.high, false, "%d"}, {});
      value = count;
    } else {
      const char* format = knob == course::Knob::axis || knob == course::Knob::angle ? "%.1f°"
                           : knob == course::Knob::offset                            ? "%.1f"
                                                                                     : "%.3g";
      changed =
          slider_row(label, value, usual, {info.low, info.high, info.kind == Kind::logarithmic, format}, {});
    }
    if (changed) player_.set(knob, value);
  }

  void draw_choices() {
    const std::vector<course::Text>& choices = session_.step().choices;
    const auto chosen = static_cast<std::size_t>(player_.knob(course::Knob::choice));
    for (std::size_t number = 1; number <= choices.size(); ++number) {
      bool clicked = ImGui::RadioButton(fmt::format("##choice {}", number).c_str(), chosen == number);
      name_item(fmt::format("choice {}", number));
      ImGui::SameLine();
      ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ImGui::GetStyle().FramePadding.y);
      const render::Color marked = player_.goal_met() ? palette_.good : palette_.error;
      lesson_paragraph(choices[number - 1].in(session_.language), chosen == number ? marked : palette_.text);
      clicked = clicked || ImGui::IsItemClicked();
      if (clicked) player_.set(course::Knob::choice, static_cast<double>(number));
    }
  }

  void draw_run() {
    if (primary_button(say(session_.playing ? "Pause" : "Run"))) session_.toggle_play();
    ImGui::SameLine();
    if (session_.step().offers(course::Knob::keys)) {
      ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ImGui::GetStyle().FramePadding.y);
      return lesson_paragraph(say("← and → walk, and ↑ jumps."), palette_.muted);
    }
    ImGui::SetNextItemWidth(-1);
    int step = static_cast<int>(player_.knob(course::Knob::steps));
    if (ImGui::SliderInt("##steps", &step, 0, session_.step().duration, say("step %d"),
                         ImGuiSliderFlags_AlwaysClamp)) {
      session_.playing = false;
      player_.set(course::Knob::steps, step);
    }
  }

  void draw_help_buttons(CheckTask& check) {
    if (button(say("Hint"), {}, !session_.step().hint.empty() && !session_.done()))
      session_.hint_shown = !session_.hint_shown;
    same_line_if_room(say("Show solution"));
    if (button(say("Show solution"))) check.show_solution(session_);
    same_line_if_room(say("Start over"));
    if (button(say("Start over"))) check.start_over(session_);
  }

  LessonSession& session_;
  course::StepPlayer& player_;
  const render::Palette& palette_;
};

}  // namespace

void lesson_paragraph(std::string_view text, render::Color color, float right_margin) {
  if (text.empty()) return;
  const auto width_of = [](std::string_view part) -> double { return text_width(part); };
  const std::vector<std::string_view> lines =
      wrap_lines(text, ImGui::GetContentRegionAvail().x - right_margin, width_of);
  const float leading = std::round(ImGui::GetFontSize() * 1.2F);
  ImVec2 at = ImGui::GetCursorScreenPos();
  double widest = 0;
  for (const std::string_view line : lines) {
    ImGui::GetWindowDrawList()->AddText(at, to_packed(color), line.data(), line.data() + line.size());
    widest = std::max(widest, width_of(line));
    at.y += leading;
  }
  ImGui::Dummy(
      {static_cast<float>(widest), leading * static_cast<float>(lines.size() - 1) + ImGui::GetFontSize()});
}

void draw_step_panel(LessonSession& session, CheckTask& check, const render::Palette& palette,
                     bool folds_text) {
  StepPanel(session, palette).draw(check, folds_text);
}

}  // namespace sat::ui::lessons
