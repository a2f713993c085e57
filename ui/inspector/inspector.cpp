#include "ui/inspector/inspector.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include "render/inspector/sat_painter.hpp"
#include "scenes/formats/scene/write.hpp"
#include "scenes/load/load.hpp"
#include "ui/inspector/inspector_panel.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat {
namespace {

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

bool inspector_section(const char* title, bool open_at_first) {
  ImGui::Separator();
  const UseFace bold(Face::bold);
  const bool is_open =
      ImGui::TreeNodeEx(title, ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_SpanAvailWidth |
                                   (open_at_first ? ImGuiTreeNodeFlags_DefaultOpen : 0));
  name_item(title);
  return is_open;
}

bool shows_inspector_layer(const Workbench& bench) {
  return bench.layers.has(render::Layer::inspector) &&
         !(bench.substitute() && bench.substitute()->hidden.has(render::Layer::inspector));
}

}  // namespace

void Inspector::contribute(Workbench& /*bench*/, Contributions& to) {
  to.tabs.push_back({"Inspector", Area::right, 10, [this](Workbench& bench) { draw_tab(bench); }});
  const Condition has_pair = [this](const Workbench&) { return inspection_.pair().has_value(); };
  const Condition paging = [this](const Workbench&) { return pager_.showing(); };
  to.actions.push_back({.label = "Next axis or iteration",
                        .keys = "]",
                        .run = [this](Workbench&) { inspection_.step_by(1); },
                        .enabled = has_pair,
                        .repeats = true});
  to.actions.push_back({.label = "Previous axis or iteration",
                        .keys = "[",
                        .run = [this](Workbench&) { inspection_.step_by(-1); },
                        .enabled = has_pair,
                        .repeats = true});
  to.actions.push_back({.label = "Next pair of a pair file",
                        .keys = "PageDown",
                        .run = [this](Workbench& bench) { pager_.turn(bench, 1); },
                        .enabled = paging});
  to.actions.push_back({.label = "Previous pair of a pair file",
                        .keys = "PageUp",
                        .run = [this](Workbench& bench) { pager_.turn(bench, -1); },
                        .enabled = paging});
}

void Inspector::scene_opened(Workbench& bench) {
  pager_.scene_opened();
  studied_.reset();
  inspection_.clear();
  inspection_.view = bench.settings().narrow_phase;
}

void Inspector::study(const Workbench& bench, const BodyPair& pair) {
  const World& world = bench.world();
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
  options.overrides = world.settings().overrides->pair_test;
  inspection_.inspect(placed(pair.a, clicked != nullptr ? clicked->shape_a : why_->shape_a),
                      placed(pair.b, clicked != nullptr ? clicked->shape_b : why_->shape_b), options);
}

void Inspector::follow_pair(const Workbench& bench) {
  const auto& pair = bench.pair;
  const bool wanted =
      !bench.takeover() && (bench.layers.has(render::Layer::inspector) || bench.tab_showing("Inspector"));
  if (!wanted || !pair || !bench.world().contains(pair->a) || !bench.world().contains(pair->b)) {
    studied_.reset();
    why_.reset();
    inspection_.clear();
    return;
  }
  if (studied_ == pair && studied_serial_ == bench.world_serial()) return;
  // Outlines of thousands of vertices take a while. Leave the window most of its time.
  const auto start = std::chrono::steady_clock::now();
  if (studied_ == pair && start < rest_until_) {
    bench.redraw();
    return;
  }
  studied_ = pair;
  studied_serial_ = bench.world_serial();
  study(bench, *pair);
  const auto took = std::chrono::steady_clock::now() - start;
  rest_until_ = took > std::chrono::milliseconds(20) ? start + 3 * took : start;
}

void Inspector::update(Workbench& bench) {
  follow_pair(bench);
  pager_.update(inspection_);
  const bool idle = !ImGui::IsAnyMouseDown();
  if (inspection_.hover.settle(idle ? bench.cursor() : std::nullopt, bench.camera)) bench.redraw();
  if (bench.reporting()) report(bench);
}

void Inspector::report(const Workbench& bench) const {
  const auto& pair = inspection_.pair();
  if (!pair) {
    bench.report("inspector", "null");
    return;
  }
  const PairAnswer& answer = pair->trace.answer;
  const auto axis = inspection_.shown_axis();
  bench.report(
      "inspector",
      fmt::format(
          R"({{"colliding": {}, "depth": {}, "normal": {}, "mode": "{}", "axis": {}, "free_angle": {}, "handle": {}}})",
          answer.colliding, json_number(answer.depth), json_point(answer.normal), name_of(inspection_.mode),
          axis ? std::to_string(*axis) : "null", json_number(inspection_.free_angle),
          json_point(render::dial_of(pair->trace, bench.camera).handle(inspection_.free_axis()))));
}

void Inspector::paint(const Workbench& bench, render::DrawList& list) {
  follow_pair(bench);
  pager_.paint_motion(list);
  if (shows_inspector_layer(bench))
    inspection_.paint(list, pager_.their_answer());
  else
    inspection_.hover.painted({});
}

void Inspector::legend(const Workbench& bench, std::vector<render::LegendEntry>& entries) {
  if (shows_inspector_layer(bench)) inspection_.legend(bench.palette(), entries, pager_.their_answer());
  if (pager_.shows_motion())
    entries.push_back({render::LegendEntry::Symbol::line, bench.palette().sweep, "Pose at first contact"});
}

bool Inspector::pointer(Workbench& bench, const Pointer& pointer) {
  return shows_inspector_layer(bench) && inspection_.pointer(pointer, bench.camera);
}

bool Inspector::open_file(Workbench& bench, const std::string& path) {
  if (path == "-" || kind_of_source(path) != SourceKind::pairs) return false;
  pager_.open(bench, path);
  return true;
}

void Inspector::draw_pair_names(Workbench& bench) {
  const BodyPair pair = *studied_;
  const std::string a = bench.label_of(pair.a);
  const std::string b = bench.label_of(pair.b);
  if (a != "A" || b != "B") {
    need_characters(a + b);
    paragraph("A: " + a, bench.palette().body_a);
    same_line_if_room("B: " + b);
    paragraph("B: " + b, bench.palette().body_b);
  }
  for (const NarrowPhase view : all_values<NarrowPhase>()) {
    const bool sat = view == NarrowPhase::sat;
    if (toggle_button(sat ? "SAT" : "GJK / EPA", inspection_.view == view,
                      sat ? "Every axis, and both shadows on it."
                          : "The Minkowski difference, iteration by iteration."))
      inspection_.view = view;
    ImGui::SameLine(0, scaled(2));
  }
  ImGui::SameLine();
  if (button("Swap A and B", "The answer should only change its sign.")) bench.inspect(pair.b, pair.a);
}

void Inspector::draw_tab(Workbench& bench) {
  follow_pair(bench);
  if (!why_ || !studied_) {
    paragraph("Click one body, then Ctrl+click another; or click a contact point.");
    note("The inspector then says why the two collide or do not, axis by axis.");
    return;
  }
  const render::Palette& palette = bench.palette();
  pager_.draw_details(inspection_, palette);
  {
    const UseFace bold(Face::bold);
    paragraph(why_->sentence);
  }
  draw_pair_names(bench);
  if (const auto& pair = inspection_.pair()) {
    draw_inspector_flags(inspection_, palette);
    const AxisMode before = inspection_.mode;
    draw_inspector_views(inspection_, bench.camera.y_down, palette);
    // The ring of axes needs more room than the pair.
    const Aabb ring = render::figure_bounds(pair->trace);
    const bool ring_opened = before != AxisMode::all && inspection_.mode == AxisMode::all;
    if (ring_opened && !bench.camera.visible().contains(ring.grown(bench.camera.units(40))))
      bench.frame(ring);
    if (inspector_section("Float beside double", true)) draw_float_beside_double(*pair, palette);
    const bool recorded = bench.substitute() && bench.substitute()->playback != nullptr;
    if (inspector_section(recorded ? "satscope's own manifold" : "The manifold that the step used", true))
      draw_step_manifolds(contacts_);
  }
  if (inspector_section("Evidence", !inspection_.pair()))
    for (const std::string& line : why_->evidence) note(line);
}

}  // namespace sat
