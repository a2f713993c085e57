#include "ui/inspector/inspector.hpp"

#include <imgui.h>

#include <nlohmann/json.hpp>

#include "core/analysis/walk/notation.hpp"
#include "core/analysis/walk/shadow_figures.hpp"
#include "render/inspector/meeting_painter.hpp"
#include "render/inspector/sat_painter.hpp"
#include "render/painters/world_painter.hpp"
#include "scenes/io/json/output.hpp"
#include "scenes/load/load.hpp"
#include "ui/inspector/inspector_panel.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::inspector {
namespace {

// A study that takes longer than a frame is followed by a rest, so that it has a third of the time at most.
constexpr std::chrono::milliseconds slow_study{20};
constexpr int time_per_slow_study = 3;
constexpr int shown_digits = 7;

// The shapes of the contact that was clicked, if the bodies have several.
const ContactView* clicked_contact(const std::vector<ContactView>& contacts, std::optional<Vec2> near) {
  if (!near || contacts.empty()) return nullptr;
  const auto distance = [&](const ContactView& contact) {
    return length(contact.points[0].position - *near);
  };
  return &*std::min_element(
      contacts.begin(), contacts.end(),
      [&](const ContactView& p, const ContactView& q) { return distance(p) < distance(q); });
}

// The first rows, as they are written.
StateReport table_report(const Trace& trace) {
  constexpr std::size_t most_rows = 16;
  const walk::ShadowFigures figures(trace);
  StateReport rows = StateReport::array();
  for (std::size_t i = 0; i < std::min(trace.sat.axes.size(), most_rows); ++i) {
    const walk::ShadowFigures::Row row = figures.row(trace.sat.axes[i]);
    rows.push_back(
        {row.a_min, row.a_max, row.b_min, row.b_max, row.overlap, walk::axis_name(trace, trace.sat.axes[i])});
  }
  return rows;
}

}  // namespace

void Inspector::contribute(Contributions& to) {
  to.topic = Topic::inspecting;
  to.tabs.push_back({TabId::inspector, [this] { draw_tab(); }});
  const Condition has_pair = [this] { return inspection_.pair().has_value(); };
  const Condition paging = [this] { return pager_.showing(); };
  to.actions.push_back({.label = "Next axis or iteration",
                        .keys = "]",
                        .run = [this] { inspection_.step_by(1); },
                        .enabled = has_pair,
                        .repeats = true});
  to.actions.push_back({.label = "Previous axis or iteration",
                        .keys = "[",
                        .run = [this] { inspection_.step_by(-1); },
                        .enabled = has_pair,
                        .repeats = true});
  to.actions.push_back({.label = "Next pair of a pair file",
                        .keys = "PageDown",
                        .run = [this] { pager_.turn(1); },
                        .enabled = paging});
  to.actions.push_back({.label = "Previous pair of a pair file",
                        .keys = "PageUp",
                        .run = [this] { pager_.turn(-1); },
                        .enabled = paging});
}

void Inspector::scene_opened() {
  pager_.scene_opened();
  studied_.reset();
  inspection_.clear();
  inspection_.view = view_.world().settings().narrow_phase;
}

void Inspector::study(const BodyPair& pair) {
  const World& world = view_.world();
  why_ = why::ask(world, pair.a, pair.b);
  contacts_ = world.contacts_between(pair.a, pair.b);
  if (why_->reason == why::Reason::no_shape) {
    inspection_.clear();
    return;
  }
  const ContactView* clicked = clicked_contact(contacts_, pair.near);
  const auto placed = [&](BodyId id, std::size_t shape) {
    const BodyState state = world.state(id);
    const BodyDef& body = world.definition(id);
    return PlacedShape{body.shapes.at(shape).shape, {state.pose.position, state.angle, body.scale}};
  };
  PairOptions options{.epsilon = world.settings().epsilon};
  // A step that tests old poses has nothing wrong in its test of the present ones.
  if (world.settings().overrides->current_poses) options.overrides = world.settings().overrides->pair_test;
  const std::size_t shape_a = clicked != nullptr ? clicked->shape_a : why_->shape_a;
  const std::size_t shape_b = clicked != nullptr ? clicked->shape_b : why_->shape_b;
  inspection_.inspect(placed(pair.a, shape_a), placed(pair.b, shape_b), options);
  meeting_ =
      why::meeting_of(world.describe(pair.a), shape_a, world.describe(pair.b), shape_b, options.epsilon);
}

void Inspector::follow_pair() {
  const auto& pair = view_.pair;
  const bool wanted = !view_.covered() && (view_.layers.has(render::Layer::inspector) || shell_.embedded ||
                                           shell_.tab_showing(TabId::inspector));
  if (!wanted || !pair || !view_.world().contains(pair->a) || !view_.world().contains(pair->b)) {
    studied_.reset();
    why_.reset();
    inspection_.clear();
    return;
  }
  if (studied_ == pair && studied_serial_ == view_.world_serial()) return;
  // Outlines of thousands of vertices take a while. Leave the window most of its time.
  const auto start = std::chrono::steady_clock::now();
  if (studied_ == pair && start < rest_until_) {
    view_.redraw();
    return;
  }
  // The user's own choice stands until the pair, or what can move in it, is another.
  const Side movable = render::side_to_move(view_.world(), pair->a, pair->b);
  if (std::exchange(movable_, movable) != movable || studied_ != pair) inspection_.moved = movable;
  studied_ = pair;
  studied_serial_ = view_.world_serial();
  study(*pair);
  const auto took = std::chrono::steady_clock::now() - start;
  rest_until_ = took > slow_study ? start + time_per_slow_study * took : start;
}

void Inspector::update() {
  follow_pair();
  pager_.update(inspection_);
  const bool idle = !ImGui::IsAnyMouseDown();
  if (inspection_.hover.settle(idle ? view_.cursor : std::nullopt, view_.camera)) view_.redraw();
}

void Inspector::report(StateReport& state) const {
  if (pager_.showing() && !view_.covered()) state["pair_page"] = pager_.index();
  state["inspector"] = nullptr;
  const auto& pair = inspection_.pair();
  if (!pair) return;
  const PairAnswer& answer = pair->trace.answer;
  state["inspector"] = {
      {"verdict", why_ ? why_->sentence : ""},
      {"colliding", answer.colliding},
      {"depth", answer.depth},
      {"normal", json::point(answer.normal)},
      {"moved", name_of(inspection_.moved)},
      {"table", table_report(pair->trace)},
      {"passed_over", walk::why_winner_is_passed_over(pair->trace)},
      {"mode", name_of(inspection_.mode)},
      {"axis", json::or_null(inspection_.shown_axis())},
      {"free_angle", inspection_.free_angle},
      {"handle", json::point(render::dial_of(pair->trace, view_.camera).handle(inspection_.free_axis()))},
      {"answers", json::list_of(why::statements_of(meeting_, shown_digits),
                                [](const why::Statement& said) { return said.sentence; })}};
}

std::optional<OtherAnswer> Inspector::other_answer() const {
  if (const auto& pair = inspection_.pair())
    for (const Extension* extension : extensions_)
      if (std::optional<OtherAnswer> answer = extension->answer_for(*pair)) return answer;
  return pager_.study() != nullptr ? pager_.study()->theirs() : std::nullopt;
}

bool Inspector::shows_axes() const { return pager_.study() == nullptr || !pager_.study()->is_about_a_hit(); }

// Beside a wrong answer, its green would be taken for the right one's.
bool Inspector::paints_meeting() const {
  const auto& pair = inspection_.pair();
  if (!pair || !view_.shows(render::Layer::inspector) || !shows_axes()) return false;
  const std::optional<OtherAnswer> theirs = other_answer();
  const std::optional<OtherAnswer>& other = theirs ? theirs : pair->with_fault;
  return !other || !other->is_drawn();
}

// A ray stands in the scene as a segment, whose contacts are not its hits.
render::Layers Inspector::hidden_layers() const {
  if (shows_axes()) return {};
  return {render::Layer::contacts, render::Layer::speculative, render::Layer::mtv};
}

void Inspector::paint(render::DrawList& list) {
  follow_pair();
  if (const CaseStudy* study = pager_.study()) study->paint(list);
  // An area goes under the figure of the axes, and a mark over it.
  if (paints_meeting() && meeting_.overlap) render::paint_meeting(list, meeting_);
  if (view_.shows(render::Layer::inspector) && shows_axes())
    inspection_.paint(list, other_answer());
  else
    inspection_.hover.painted({});
  if (paints_meeting() && !meeting_.overlap) render::paint_meeting(list, meeting_);
}

void Inspector::legend(std::vector<render::LegendEntry>& entries) {
  if (view_.shows(render::Layer::inspector) && shows_axes())
    inspection_.legend(view_.palette(), entries, other_answer());
  if (paints_meeting()) render::add_meeting_legend(meeting_, view_.palette(), entries);
  if (const CaseStudy* study = pager_.study()) study->legend(view_.palette(), entries);
}

bool Inspector::pointer(const Pointer& pointer) {
  return view_.shows(render::Layer::inspector) && shows_axes() && inspection_.pointer(pointer, view_.camera);
}

bool Inspector::open_file(const std::string& path) {
  if (path == "-" || kind_of_source(path) != SourceKind::pairs) return false;
  pager_.open(path);
  return true;
}

void Inspector::caption() {
  if (!why_) return note("Drag one body into another, or click a contact.");
  const UseFace bold(Face::bold);
  paragraph(why_->sentence);
}

void Inspector::draw_pair_names() {
  const BodyPair pair = *studied_;
  const std::string a = view_.label_of(pair.a);
  const std::string b = view_.label_of(pair.b);
  if (a != "A" || b != "B") {
    need_characters(a + b);
    paragraph("A: " + a, view_.palette().body_a);
    same_line_if_room("B: " + b);
    paragraph("B: " + b, view_.palette().body_b);
  }
}

void Inspector::draw_meeting() const {
  for (const why::Statement& statement : why::statements_of(meeting_, shown_digits)) {
    paragraph(statement.sentence, view_.palette().good);
    for (const std::string& line : statement.details) note(line);
  }
}

void Inspector::draw_view_buttons() {
  for (const NarrowPhase view : all_values<NarrowPhase>()) {
    const bool sat = view == NarrowPhase::sat;
    if (toggle_button(sat ? "SAT" : "GJK / EPA", inspection_.view == view,
                      sat ? "Every axis, and both shadows on it."
                          : "The Minkowski difference, iteration by iteration."))
      inspection_.view = view;
    ImGui::SameLine(0, scaled(2));
  }
  ImGui::SameLine();
  if (button("Swap A and B", "The answer should only change its sign."))
    view_.inspect(studied_->b, studied_->a);
}

void Inspector::draw_tab() {
  follow_pair();
  for (Extension* extension : extensions_)
    if (extension->draw_in_place_of_pair()) return;
  if (!why_ || !studied_) {
    paragraph("Click one body, then Ctrl+click another; or click a contact point.");
    note("The inspector then says why the two collide or do not, axis by axis.");
    return;
  }
  const render::Palette& palette = view_.palette();
  pager_.draw_details(inspection_, palette);
  if (!shows_axes()) return note("Move either shape to see the axes of the two as they stand.");
  {
    const UseFace bold(Face::bold);
    paragraph(why_->sentence);
  }
  draw_pair_names();
  if (const auto& pair = inspection_.pair()) {
    // Of a point or a ray, this is the question. An area's lines come and go, and would shake the table.
    if (!meeting_.overlap) draw_meeting();
    for (Extension* extension : extensions_) extension->draw_beside(*studied_, *pair);
    ImGui::Separator();
  }
  draw_view_buttons();
  if (const auto& pair = inspection_.pair()) {
    draw_flags(inspection_, palette);
    const AxisMode before = inspection_.mode;
    draw_views(inspection_, view_.camera.y_down, palette);
    // The ring of axes needs more room than the pair.
    const Aabb ring = render::figure_bounds(pair->trace);
    const bool ring_opened = before != AxisMode::all && inspection_.mode == AxisMode::all;
    if (ring_opened && !view_.camera.visible().contains(ring.grown(view_.camera.units(40))))
      view_.frame(ring);
    if (meeting_.overlap && section("Shared area", true)) draw_meeting();
    if (section("Float beside double", true)) draw_float_beside_double(*pair, palette);
    const bool recorded = view_.source().recorded();
    if (section(recorded ? "satscope's own manifold" : "The manifold that the step used", true))
      draw_step_manifolds(contacts_, pair->trace.answer);
  }
  if (section("Evidence", !inspection_.pair()))
    for (const std::string& line : why_->evidence) note(line);
}

}  // namespace sat::ui::inspector
