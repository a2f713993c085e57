// The camera, the selection, and what the canvas shows.
#include <algorithm>
#include <utility>

#include "render/painters/world_painter.hpp"
#include "ui/frame/workbench_parts.hpp"

namespace sat {
namespace {

constexpr double pick_pixels = 4;
constexpr double legend_pixels = 50;

// Above the legend.
void frame_clear_of_overlays(Workbench& bench, const Aabb& box, double margin) {
  render::Camera& camera = bench.camera;
  const Vec2 viewport = camera.viewport;
  const double covered =
      bench.preferences().legend ? std::min(legend_pixels * bench.palette().text_scale, viewport.y / 4) : 0;
  camera.viewport.y -= covered;
  camera.frame(box, margin);
  camera.viewport = viewport;
  if (!box.empty()) camera.pan({0, -covered / 2});
}

void frame_with_margin(Workbench& bench, const Aabb& box, double margin) {
  frame_clear_of_overlays(bench, box, margin);
  bench.frame_state().framing = {box, margin, bench.camera};
  bench.redraw();
}

}  // namespace

const render::Palette& Workbench::palette() const {
  static const render::Palette dark = render::dark_palette();
  static const render::Palette light = render::light_palette();
  static const render::Palette presentation = render::presentation_palette();
  if (preferences().presentation) return presentation;
  return preferences().light_theme ? light : dark;
}

std::optional<Vec2> Workbench::cursor() const { return parts_->frame.cursor; }

std::optional<BodyId> Workbench::body_at(Vec2 at) const {
  std::vector<BodyId> found = world().query_point(at, camera.units(pick_pixels));
  // A faulty polygon is in no query, yet it must be picked to be mended.
  if (found.empty()) {
    for (const BodyId id : world().self_intersecting_bodies()) {
      const BodyDef body = world().describe(id);
      for (const ShapeDef& shape : body.shapes)
        if (bounds_of(transformed(shape.shape, body.transform())).contains(at)) return id;
    }
    return std::nullopt;
  }
  return *std::min_element(found.begin(), found.end(), [&](BodyId a, BodyId b) {
    return world().state(a).bounds.longest_side() < world().state(b).bounds.longest_side();
  });
}

std::string Workbench::label_of(BodyId id) const {
  if (world().contains(id) && !world().definition(id).name.empty()) return world().definition(id).name;
  return "body " + std::to_string(id.index);
}

void Workbench::set_substitute(std::optional<Substitute> substitute) {
  if (substitute && !substitute->world) substitute.reset();
  if (substitute && direction() != 0) pause();
  if (!substitute && !parts_->substitute) return;
  parts_->substitute = std::move(substitute);
  ++parts_->world_serial;  // also for the same World, which a capture changes in place
  redraw();
}

const std::optional<Substitute>& Workbench::substitute() const { return parts_->substitute; }

void Workbench::set_takeover(std::optional<Takeover> takeover) {
  Parts& parts = *parts_;
  if (takeover && !parts.takeover) {
    pause();
    parts.camera_beneath = camera;
    parts.layers_beneath = layers;
    parts.hint_beneath = std::exchange(hint, {});
  } else if (!takeover && parts.takeover) {
    parts.camera_beneath.viewport = camera.viewport;
    camera = parts.camera_beneath;
    layers = parts.layers_beneath;
    hint = parts.hint_beneath;
  }
  if (takeover.has_value() != parts.takeover.has_value()) redraw();
  parts.takeover = std::move(takeover);
}

const std::optional<Takeover>& Workbench::takeover() const { return parts_->takeover; }

void Workbench::frame(const Aabb& box) { frame_with_margin(*this, box, 0.1); }

void Workbench::frame_all() {
  Aabb box = world().bounds();
  const double meter = world().settings().units_per_meter;
  if (box.empty()) box.include(Vec2{});
  if (box.longest_side() <= 0) box = box.grown(5 * meter);
  // A lone pair needs room around it for its axes.
  frame_with_margin(*this, box, world().body_count() <= 2 ? 0.22 : 0.05);
}

void finish_framing(Workbench& bench) {
  const auto framing = std::exchange(bench.frame_state().framing, std::nullopt);
  if (framing && framing->result.center == bench.camera.center && framing->result.zoom == bench.camera.zoom)
    frame_clear_of_overlays(bench, framing->box, framing->margin);
}

void Workbench::inspect(BodyId a, BodyId b) {
  selection = {a, b};
  pair = BodyPair{a, b};
  redraw();
}

void Workbench::show_tab(std::string_view title) {
  FrameState& state = parts_->frame;
  for (const Tab& tab : state.tabs) {
    if (tab.title != title) continue;
    state.chosen_tabs[static_cast<std::size_t>(tab.area)] = title;
    state.panels_hidden = false;
    if (tab.area == Area::bottom) state.bottom_folded = false;
    redraw();
  }
}

bool Workbench::tab_showing(std::string_view title) const {
  const FrameState& state = parts_->frame;
  if (state.panels_hidden || takeover()) return false;
  std::array<std::string, 3> chosen = state.chosen_tabs;
  for (const Tab& tab : state.tabs) {
    std::string& shown = chosen[static_cast<std::size_t>(tab.area)];
    if (shown.empty()) shown = tab.title;
    if (tab.title == title) return shown == title && !(tab.area == Area::bottom && state.bottom_folded);
  }
  return false;
}

void Workbench::choose_tool(std::string_view name) {
  FrameState& state = parts_->frame;
  for (std::size_t i = 0; i < state.tools.size(); ++i) {
    if (state.tools[i].name != name || i == state.tool) continue;
    const Tool& before = state.tools[std::exchange(state.tool, i)];
    if (before.cancel) before.cancel(*this);
    redraw();
  }
}

void paint_scene(const Workbench& bench, render::DrawList& list, std::vector<render::LegendEntry>* legend) {
  if (!bench.takeover()) {
    render::Layers shown = bench.layers;
    for (const render::Layer layer : all_values<render::Layer>())
      if (bench.substitute() && bench.substitute()->hidden.has(layer)) shown.set(layer, false);
    const BodyPair pair = bench.pair.value_or(BodyPair{});
    render::paint_world(list, bench.world(), shown, {bench.selection, pair.a, pair.b}, legend);
  }
  for (Feature* feature : active_features(bench)) {
    list.set_depth(render::Depth::front);
    feature->paint(bench, list);
    if (legend != nullptr) feature->legend(bench, *legend);
  }
  list.set_depth(render::Depth::front);
}

void Workbench::paint_canvas(render::DrawList& list) const {
  paint_scene(*this, list, nullptr);
  list.finish();
}

}  // namespace sat
