#include <imgui.h>

#include "ui/inspector/axis_table.hpp"
#include "ui/inspector/insets.hpp"
#include "ui/lessons/lesson_panels.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::lessons {
namespace {

render::Color color_of_part(walk::Part part, const render::Palette& palette) {
  switch (part) {
    case walk::Part::shadow_a: return palette.body_a;
    case walk::Part::shadow_b: return palette.body_b;
    case walk::Part::overlap:
    case walk::Part::support: return palette.overlap;
    case walk::Part::mtv: return palette.mtv;
    default: return palette.text;
  }
}

float code_width(const std::string& text) {
  const UseFace mono(Face::mono);
  return ImGui::CalcTextSize(text.c_str()).x;
}

// The value goes at the right, or under the code if they would meet.
void draw_code_line(const walk::CodeLine& line, bool current, inspector::HoverLink& hover,
                    const render::Palette& palette) {
  const UseFace small(Face::small);
  ImDrawList& out = *ImGui::GetWindowDrawList();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  const float pad = scaled(6);
  const float value_width = ImGui::CalcTextSize(line.value.c_str()).x;
  const float row = std::round(ImGui::GetFontSize() + scaled(5));
  const bool below = !line.value.empty() && code_width(line.text) + value_width + 3 * pad > width;
  const ImVec2 end{corner.x + width, corner.y + (below ? 2 * row : row)};
  ImGui::Dummy({width, end.y - corner.y});
  if (line.spot && ImGui::IsItemHovered()) hover.point_at(line.spot);

  const bool lit = line.spot && hover.lit() == line.spot;
  out.AddRectFilled(corner, end, to_packed(palette.background));
  if (current || lit) out.AddRectFilled(corner, end, to_packed(palette.accent.faded(current ? 0.26 : 0.14)));
  if (current) out.AddRectFilled(corner, {corner.x + scaled(3), end.y}, to_packed(palette.accent));
  const float value_y = end.y - (row + ImGui::GetFontSize()) / 2;
  out.AddText({end.x - pad - value_width, value_y}, to_packed(color_of_part(line.spot.part, palette)),
              line.value.c_str());

  const UseFace mono(Face::mono);
  const std::size_t comment = std::min(line.text.find('#'), line.text.size());
  const std::string code = line.text.substr(0, comment);
  const float y = corner.y + (row - ImGui::GetFontSize()) / 2;
  out.AddText({corner.x + pad, y}, to_packed(current ? palette.text : palette.axis), code.c_str());
  out.AddText({corner.x + pad + code_width(code), y}, to_packed(palette.muted.faded(0.85)),
              line.text.c_str() + comment);
}

void draw_walk_buttons(LessonSession& session) {
  const auto say = [&](const char* english) { return course::translated(english, session.language); };
  course::StepPlayer& player = session.player();
  const bool more = session.clock_now() < session.clock_end();
  if (icon_button("Step back", Icon::step_back, say("Step back"), session.clock_now() > 0))
    session.step_clock(-1);
  ImGui::SameLine();
  if (primary_button(say("Step"), {}, more)) session.step_clock(1);
  ImGui::SameLine();
  if (button(say(session.step().listing == walk::Listing::sat ? "Next axis" : "Next round"), {}, more))
    player.set(course::Knob::walk, static_cast<double>(player.walk()->end_of_round(player.walk_frame())));
  ImGui::SameLine();
  if (icon_button("Play", session.playing ? Icon::pause : Icon::play, say(session.playing ? "Pause" : "Run")))
    session.toggle_play();
}

void draw_listing(LessonSession& session, const render::Palette& palette) {
  const course::StepPlayer& player = session.player();
  std::vector<walk::CodeLine> lines = player.code();
  for (walk::CodeLine& line : lines)
    line.value = std::string(course::translated(line.value, session.language));
  const std::size_t current = player.walk() ? player.walk()->frames[player.walk_frame()].line : lines.size();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{0, 0});
  for (std::size_t i = 0; i < lines.size(); ++i)
    draw_code_line(lines[i], i == current, session.hover, palette);
  ImGui::PopStyleVar();
  ImGui::Dummy({0, scaled(2)});
}

void draw_table(LessonSession& session, const render::Palette& palette) {
  const course::StepPlayer& player = session.player();
  inspector::AxisTableView view;
  inspector::AxisTableWords& words = view.words;
  for (const char** word : {&words.axis, &words.shadow_a, &words.shadow_b, &words.overlap, &words.winner,
                            &words.tie, &words.first_gap, &words.widest_gap})
    *word = course::translated(*word, session.language);
  words.tooltips = session.language == course::Language::english;
  const Trace& trace = player.pair()->trace;
  view.current = trace.sat.winner;
  if (session.step().listing == walk::Listing::sat) {
    const walk::WalkFrame& frame = player.walk()->frames[player.walk_frame()];
    if (frame.upto != walk::Part::mtv) view.current = frame.round;
    if (frame.upto == walk::Part::none) view.current.reset();
    if (!player.walk_ended()) view.known = frame.round + (frame.upto == walk::Part::overlap ? 1 : 0);
  }
  inspector::draw_axis_table(trace, view, session.hover, palette);
}

}  // namespace

void draw_model_solution(const std::string& source, course::Language language,
                         const render::Palette& palette) {
  if (button(course::translated("Copy the program", language))) ImGui::SetClipboardText(source.c_str());
  const UseFace mono(Face::mono);
  ImGui::PushStyleColor(ImGuiCol_ChildBg, to_imgui(palette.background));
  ImGui::BeginChild("solution", {0, std::max(ImGui::GetContentRegionAvail().y, scaled(240))}, true,
                    ImGuiWindowFlags_HorizontalScrollbar);
  ImGui::TextUnformatted(source.c_str());
  ImGui::EndChild();
  ImGui::PopStyleColor();
}

bool has_code_panel(const LessonSession& session) {
  const course::Step& step = session.step();
  const LessonPainter in_the_end(session.player(), true, session.language);
  return step.listing || !step.code.empty() || step.offers(course::Knob::check) ||
         in_the_end.shows(course::Exhibit::table) || in_the_end.shows(course::Exhibit::plot);
}

void draw_code_panel(LessonSession& session, const render::Palette& palette) {
  const course::Step& step = session.step();
  if (step.listing || !step.code.empty()) {
    heading(course::translated("Pseudocode", session.language));
    if (session.clock() == course::Knob::walk) draw_walk_buttons(session);
    draw_listing(session, palette);
  }
  course::StepPlayer& player = session.player();
  if (!player.pair()) return;
  if (session.painter().shows(course::Exhibit::table)) draw_table(session, palette);
  if (session.painter().shows(course::Exhibit::plot)) {
    heading(course::translated("Overlap against the axis's angle", session.language));
    double angle = player.knob(course::Knob::axis) * pi / 180;
    if (inspector::draw_overlap_plot(player.pair()->trace, angle, palette, scaled(250)) &&
        step.offers(course::Knob::axis))
      player.set(course::Knob::axis, angle * 180 / pi);
  }
}

}  // namespace sat::ui::lessons
