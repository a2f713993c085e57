#include "ui/parts/view.hpp"

#include <algorithm>
#include <utility>

#include "ui/parts/preferences.hpp"
#include "ui/parts/transport.hpp"

namespace sat::ui {
namespace {

constexpr double pick_pixels = 4;  // so that a segment or a point can be hit

// Shares of the canvas. A lone pair needs room around it for its axes, and a crowd needs next to none.
constexpr double usual_margin = 0.1;
constexpr double pair_margin = 0.22;             // room for the inspector's axis
constexpr std::size_t most_for_pair_margin = 4;  // bodies: a pasted pair often comes with its neighbours
constexpr double crowd_margin = 0.05;
constexpr double empty_scene_meters = 5;  // each way: room to build in

}  // namespace

const FrameSource& View::source() const { return transport_.source(); }
std::uint64_t View::world_serial() const { return transport_.world_serial(); }
bool View::shows(render::Layer layer) const {
  return layers.has(layer) && !source().hidden_layers().has(layer);
}
void View::redraw() const { redraw_.request(); }

const render::Palette& View::palette() const {
  static const render::Palette dark = render::dark_palette();
  static const render::Palette light = render::light_palette();
  static const render::Palette presentation = render::presentation_palette();
  if (preferences_.presentation) return presentation;
  return preferences_.light_theme ? light : dark;
}

std::optional<BodyId> View::body_at(Vec2 at) const {
  std::vector<BodyId> found = world().query_point(at, camera.units(pick_pixels));
  // A self-intersecting polygon is in no query, yet it must be picked to be mended.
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

std::string View::label_of(BodyId id) const {
  if (world().contains(id) && !world().definition(id).name.empty()) return world().definition(id).name;
  return "body " + std::to_string(id.index);
}

void View::inspect(BodyId a, BodyId b) {
  selection = {a, b};
  pair = BodyPair{a, b};
  redraw();
}

void View::keep_framed(std::function<void(render::Camera&)> aim) {
  aim(camera);
  framing_ = {std::move(aim), camera};
  redraw();
}

void View::frame_with_margin(const Aabb& box, double margin) {
  keep_framed([box, margin](render::Camera& ours) { ours.frame(box, margin); });
}

void View::look_as(const render::Camera& other) {
  keep_framed([other](render::Camera& ours) {
    const Vec2 share = ours.viewport / other.viewport;
    ours.center = other.center;
    ours.zoom = std::clamp(other.zoom * std::min({1.0, share.x, share.y}), render::Camera::min_zoom,
                           render::Camera::max_zoom);
  });
}

void View::frame(const Aabb& box) { frame_with_margin(box, usual_margin); }

void View::frame_all() {
  Aabb box = world().bounds_to_frame();
  if (box.empty()) box.include(Vec2{});
  if (box.longest_side() <= 0) box = box.grown(empty_scene_meters * world().settings().units_per_meter);
  frame_with_margin(box, world().body_count() <= most_for_pair_margin ? pair_margin : crowd_margin);
}

void View::cover() {
  beneath_.push_back({camera, layers, std::exchange(hint, {})});
  redraw();
}

void View::uncover() {
  if (!covered()) return;
  Beneath& last = beneath_.back();
  last.camera.viewport = camera.viewport;
  camera = last.camera;
  layers = last.layers;
  hint = last.hint;
  beneath_.pop_back();
  redraw();
}

void View::start_scene(bool y_down, bool keep_camera) {
  hint.clear();
  selection.clear();
  pair.reset();
  if (world().body_count() == 2) pair = BodyPair{world().bodies()[0], world().bodies()[1]};
  camera.y_down = y_down;
  if (!keep_camera) frame_all();
}

void View::forget_gone_bodies() {
  const World& shown = world();
  std::erase_if(selection, [&](BodyId id) { return !shown.contains(id); });
  if (pair && !(shown.contains(pair->a) && shown.contains(pair->b))) pair.reset();
}

void View::set_viewport(Vec2 size) {
  if (std::exchange(camera.viewport, size) == size || !framing_) return;
  const Framing framing = *std::exchange(framing_, std::nullopt);
  if (framing.result.center == camera.center && framing.result.zoom == camera.zoom) keep_framed(framing.aim);
}

}  // namespace sat::ui
