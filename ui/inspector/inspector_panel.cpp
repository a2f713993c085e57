#include "ui/inspector/inspector_panel.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <array>

#include "core/analysis/walk/notation.hpp"
#include "core/faults/catalogue.hpp"
#include "render/inspector/answer_painter.hpp"
#include "render/inspector/gjk_painter.hpp"
#include "ui/inspector/answer_table.hpp"
#include "ui/inspector/axis_table.hpp"
#include "ui/inspector/insets.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::inspector {
namespace {

void draw_step_buttons(Inspection& inspection, const char* back, const char* forward) {
  if (icon_button(back, Icon::step_back, fmt::format("{}  ( [ )", back))) inspection.step_by(-1);
  ImGui::SameLine(0, scaled(2));
  if (icon_button(forward, Icon::step, fmt::format("{}  ( ] )", forward))) inspection.step_by(1);
}

void draw_sat_view(Inspection& inspection, const render::Palette& palette) {
  constexpr std::array<std::string_view, 4> help{
      "Show the axis that decides: the least overlap, or the widest gap.", "Go through the axes one by one.",
      "Show every axis round the pair.", "Swing an axis of your own by its handle on the canvas."};
  const Trace& trace = inspection.pair()->trace;
  for (const AxisMode mode : all_values<AxisMode>()) {
    if (toggle_button(std::string(name_of(mode)).c_str(), inspection.mode == mode,
                      help[static_cast<std::size_t>(mode)]))
      inspection.set_mode(mode);
    ImGui::SameLine(0, scaled(2));
  }
  ImGui::SameLine();
  draw_step_buttons(inspection, "Previous axis", "Next axis");

  if (inspection.mode == AxisMode::free) {
    draw_overlap_plot(trace, inspection.free_angle, palette, scaled(120));
    tooltip("The overlap at every angle. Dots mark the edges' normals. Drag to swing the axis.");
  }
  AxisTableView table;
  if (inspection.mode != AxisMode::free)
    table.current = inspection.mode == AxisMode::step ? inspection.step : walk::answering_axis(trace);
  if (const auto row = draw_axis_table(trace, table, inspection.hover, palette)) {
    inspection.mode = AxisMode::step;
    inspection.step = *row;
  }
  if (const std::string why = walk::why_winner_is_passed_over(trace); !why.empty()) note(why);
}

std::string iteration_in_words(const GjkTrace& trace, std::size_t iteration) {
  if (iteration >= trace.gjk.size()) {
    const EpaIteration& step = trace.epa[iteration - trace.gjk.size()];
    return fmt::format("The polytope has {} vertices, and its nearest edge is {} from the origin. {}",
                       step.polytope.size(), walk::short_number(step.distance),
                       &step == &trace.epa.back() ? "No point lies beyond it: that is the way out."
                                                  : "The support point splits it.");
  }
  const GjkIteration& step = trace.gjk[iteration];
  if (!step.support) return "The simplex holds the origin, so the shapes overlap.";
  constexpr std::array kinds{"point", "point", "line", "triangle"};
  return fmt::format("The simplex is a {}, {} from the origin. {}",
                     kinds[std::min<std::size_t>(step.simplex.size(), 3)],
                     walk::short_number(length(step.closest)),
                     iteration + 1 == trace.gjk.size() ? "The support point is no nearer, so GJK stops."
                                                       : "The support point joins it.");
}

void draw_gjk_view(Inspection& inspection, bool y_down, const render::Palette& palette) {
  const GjkTrace& trace = inspection.pair()->trace.gjk;
  if (render::iteration_count(trace) == 0) return;
  draw_step_buttons(inspection, "Previous iteration", "Next iteration");
  const std::size_t iteration = inspection.shown_iteration();
  const bool epa = iteration >= trace.gjk.size();
  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  paragraph(fmt::format("{} iteration {} of {}", epa ? "EPA" : "GJK",
                        iteration + 1 - (epa ? trace.gjk.size() : 0),
                        epa ? trace.epa.size() : trace.gjk.size()));
  draw_difference_inset(trace, iteration, y_down, inspection.hover, palette, scaled(210));
  paragraph(iteration_in_words(trace, iteration));
  if (trace.radius > 0)
    note(fmt::format("Both work on the cores (dashed), then allow for the radii, {} together.",
                     walk::short_number(trace.radius)));
}

void draw_way_out(const Trace& trace, Side moved) {
  if (!has_way_out(trace.answer, trace.options) || trace.answer.depth == 0) return;
  if (!trace.way_out) return note("The outlines are too intricate to search for the shortest way out.");
  if (!render::way_out_differs(trace)) return note("That is also the shortest way out.");
  const bool longer = length(*trace.way_out) > trace.answer.depth + trace.epsilon;
  paragraph(fmt::format("{}The shortest way out moves {} by {}, a length of {}.",
                        longer ? "They would still overlap. " : "", name_of(moved),
                        walk::short_vector(*trace.way_out * (moved == Side::b ? 1.0 : -1.0)),
                        walk::short_number(length(*trace.way_out))));
  tooltip("Concave shapes can be hooked or wedged, so that ending one contact leaves another.");
}

void draw_mtv_section(Inspection& inspection, const render::Palette& palette) {
  const PairAnswer& answer = inspection.pair()->trace.answer;
  const Vec2 move = answer.normal * (inspection.moved == Side::b ? answer.depth : -answer.depth);
  const bool lit = inspection.hover.lit().part == walk::Part::mtv;
  std::string text =
      fmt::format("Move {} by {} to part them.", name_of(inspection.moved), walk::short_vector(move));
  if (answer.concave)
    text = fmt::format("Move {} by {} to end the deepest contact.", name_of(inspection.moved),
                       walk::short_vector(move));
  if (answer.depth == 0)
    text = fmt::format("Touching, with the normal {}.", walk::short_vector(answer.normal));
  if (!answer.colliding)
    text = fmt::format("{} apart, along {}.", walk::short_number(answer.distance),
                       walk::short_vector(answer.normal));
  paragraph(text, lit ? palette.accent : palette.text);
  if (ImGui::IsItemHovered()) inspection.hover.point_at({walk::Part::mtv, {}});
  tooltip(fmt::format("Normal, from A to B: ({}, {})\nDepth: {}\nDistance: {}", answer.normal.x,
                      answer.normal.y, answer.depth, answer.distance));
  draw_way_out(inspection.pair()->trace, inspection.moved);

  for (const Side side : {Side::a, Side::b}) {
    if (toggle_button(side == Side::a ? "Move A" : "Move B", inspection.moved == side,
                      "Which body the MTV arrow moves."))
      inspection.moved = side;
    ImGui::SameLine(0, scaled(2));
  }
  ImGui::SameLine();
  if (toggle_button("Ghost", inspection.ghost, "Outline the body where the shortest way out would put it."))
    inspection.ghost = !inspection.ghost;
  same_line_if_room("Clipping");
  if (toggle_button("Clipping", inspection.clipping,
                    "Show the reference and incident edges that give the contact points."))
    inspection.clipping = !inspection.clipping;
}

}  // namespace

void draw_flags(const Inspection& inspection, const render::Palette& palette) {
  const Inspected& pair = *inspection.pair();
  if (pair.with_fault) {
    const Mistake mistake = pair.with_fault->mistake;
    paragraph(fmt::format("The test below has the fault {}. Here {}.",
                          name_of(*faults::active_in(pair.trace.options)), mistake_in_words(mistake)),
              mistake == Mistake::none ? palette.warning : palette.error);
  }
  if (pair.single_mistake != Mistake::none)
    paragraph(fmt::format("32-bit float disagrees: {}.", mistake_in_words(pair.single_mistake)),
              palette.warning);
  if (pair.trace.answer.concave)
    note(fmt::format("Convex pieces: {} in A, {} in B. Below is the {} pair of them, outlined on the canvas.",
                     pair.trace.pieces_a.size(), pair.trace.pieces_b.size(),
                     pair.trace.answer.colliding ? "deepest" : "nearest"));
}

void draw_views(Inspection& inspection, bool y_down, const render::Palette& palette) {
  if (inspection.view == NarrowPhase::sat)
    draw_sat_view(inspection, palette);
  else
    draw_gjk_view(inspection, y_down, palette);
  draw_mtv_section(inspection, palette);
}

void draw_float_beside_double(const Inspected& pair, const render::Palette& palette) {
  draw_answer_table({"double", render::claim_from(pair.right), pair.right.distance},
                    {"float", render::claim_from(pair.single), pair.single.distance}, pair.single_mistake,
                    palette);
}

void draw_step_manifolds(std::span<const ContactView> contacts, const PairAnswer& answer) {
  constexpr std::size_t most = 8;  // a concave pair may have hundreds
  if (contacts.empty()) note("The step has no contact for this pair.");
  const UseFace small(Face::small);
  if (answer.concave && !contacts.empty())
    note(
        "The step has a contact for each two pieces that meet, each as deep as its own pieces overlap along "
        "its own normal. So these need not be the depth above.");
  for (const ContactView& contact : contacts.first(std::min(contacts.size(), most))) {
    paragraph(fmt::format("{}{}{}{}, normal {}", contact.colliding ? "Contact" : "Speculative contact",
                          contact.sensor ? ", sensor" : "", contact.asleep ? ", asleep" : "",
                          contact.seam ? ", at a seam" : "", walk::short_vector(contact.normal)));
    for (const ContactPointView& point : std::span(contact.points).first(contact.point_count)) {
      note(fmt::format("  at ({:.7g}, {:.7g}): separation {}, impulse {}", point.position.x, point.position.y,
                       walk::short_number(point.separation), walk::short_number(point.normal_impulse)));
      tooltip(fmt::format("Separation, unrounded: {}\nImpulse along the normal: {}\nFriction impulse: {}",
                          point.separation, point.normal_impulse, point.tangent_impulse));
    }
  }
  if (contacts.size() > most) note(fmt::format("And {} more.", contacts.size() - most));
}

}  // namespace sat::ui::inspector
