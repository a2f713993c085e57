#include "ui/importing/probe.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "core/dynamics/world.hpp"
#include "render/draw_list.hpp"
#include "scenes/io/text.hpp"
#include "ui/frame/workbench.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat {
namespace {

constexpr double probe_meters = 0.75;  // fits through a gap of one tile
constexpr double sizes_a_second = 8;
constexpr const char* probe_hint =
    "Arrow keys walk the probe. While paused it floats; while playing it falls too.";

struct Arrow {
  const char* key;
  Vec2 on_screen;
};
constexpr std::array<Arrow, 4> probe_arrows{
    {{"Left", {-1, 0}}, {"Right", {1, 0}}, {"Up", {0, -1}}, {"Down", {0, 1}}}};

// Out of the deepest solid contact.
Vec2 way_out(const World& world, BodyId id) {
  Vec2 push{};
  double deepest = 1e-3 * world.settings().slop();
  world.visit_contacts([&](const ContactView& contact) {
    if (contact.sensor || (contact.a != id && contact.b != id) || -contact.separation <= deepest) return;
    deepest = -contact.separation;
    push = contact.normal * (contact.a == id ? -deepest : deepest);
  });
  return push;
}

void keep_in_view(render::Camera& camera, Vec2 point) {
  const Vec2 reach = camera.visible().size() * 0.4;
  camera.center = {std::clamp(camera.center.x, point.x - reach.x, point.x + reach.x),
                   std::clamp(camera.center.y, point.y - reach.y, point.y + reach.y)};
}

}  // namespace

void walk_body(Timeline& timeline, BodyId id, Vec2 move, std::uint64_t gesture) {
  constexpr int most_pushes = 4;
  if (!timeline.world().contains(id) || timeline.world().state(id).bounds.empty()) return;
  const auto shift = [&](Vec2 by) {
    const Vec2 position = timeline.world().state(id).pose.position + by;
    timeline.apply({{SetPose{id, position, 0}, SetVelocity{id}}, gesture, "Walk the probe"});
  };
  // Strides of under half its size cannot carry its middle through a thin wall.
  const Vec2 size = timeline.world().state(id).bounds.size();
  const int strides =
      static_cast<int>(std::clamp(std::ceil(length(move) / (0.2 * std::min(size.x, size.y))), 1.0, 64.0));
  for (int stride = 0; stride < strides; ++stride) {
    shift(move / static_cast<double>(strides));
    for (int i = 0; i < most_pushes; ++i) {
      const Vec2 push = way_out(timeline.world(), id);
      if (push == Vec2{}) break;
      shift(push);
    }
  }
}

bool Probe::present(const Workbench& bench) const {
  return !bench.substitute() && !bench.takeover() && bench.live_world().contains(id_);
}

void Probe::contribute(Workbench& /*bench*/, Contributions& to) {
  const Condition is_present = [this](const Workbench& bench) { return present(bench); };
  to.tools.push_back({.name = "Probe",
                      .keys = "B",
                      .hint = "Click to drop a probe body, and walk it about with the arrow keys.",
                      .pointer =
                          [this](Workbench& bench, const Pointer& pointer) {
                            if (pointer.phase == Pointer::Phase::press && !bench.substitute())
                              drop(bench, pointer.at);
                          },
                      .options =
                          [this](Workbench& bench) {
                            note(probe_hint);
                            if (button("Remove the probe", "Takes it out of the scene", present(bench)))
                              remove(bench);
                          }});
  for (const Arrow& arrow : probe_arrows)
    to.actions.push_back({.label = "Walk the probe " + lower_case(arrow.key),
                          .keys = arrow.key,
                          .run =
                              [this, arrow](Workbench& bench) {
                                tapped_ += arrow.on_screen;
                                bench.redraw();
                              },
                          .enabled = is_present});
}

void Probe::scene_opened(Workbench& bench) {
  const bool reloaded = !bench.scene().files.empty() && bench.scene().source == source_;
  const std::optional<Vec2> position = std::exchange(position_, std::nullopt);
  id_ = {};
  walking_ = false;
  source_ = bench.scene().source;
  if (reloaded && position) drop(bench, *position);
  const bool level =
      !bench.scene().files.empty() && bench.scene().save_path.empty() && bench.scene().y_axis == YAxis::down;
  if (level && !position)
    bench.hint =
        "Press B and click to drop a probe, then walk it with the arrow keys. The Problems tab checks the "
        "level.";
}

void Probe::drop(Workbench& bench, Vec2 at) {
  size_ = probe_meters * bench.settings().units_per_meter;
  BodyDef body{"probe", BodyType::dynamic, at};
  body.friction = 0;
  body.filter = {World::any_layer, World::any_layer};
  body.shapes.push_back({make_box(size_ / 2, size_ / 2)});
  const auto added = std::make_shared<BodyId>();
  bench.on_timeline_aside(
      [body, added, old = id_, gesture = bench.new_gesture()](Timeline& timeline) {
        *added = timeline.apply({{RemoveBody{old}, AddBody{body}}, gesture, "Drop the probe"}).at(0);
        walk_body(timeline, *added, {}, gesture);
      },
      [this, added, serial = bench.scene().serial](Workbench& shown) {
        if (shown.scene().serial == serial) id_ = *added;
      });
}

void Probe::remove(Workbench& bench) {
  bench.on_timeline_aside(
      [id = id_](Timeline& timeline) { timeline.apply({{RemoveBody{id}}, 0, "Remove the probe"}); });
}

void Probe::walk(Workbench& bench, Vec2 move) {
  walking_ = true;
  bench.on_timeline_aside(
      [id = id_, move, gesture = gesture_](Timeline& timeline) { walk_body(timeline, id, move, gesture); },
      [this](Workbench& shown) {
        walking_ = false;
        if (present(shown)) keep_in_view(shown.camera, shown.world().state(id_).pose.position);
      });
}

void Probe::update(Workbench& bench) {
  if (!present(bench)) {
    if (!bench.takeover() && !bench.busy()) position_.reset();
    return;
  }
  position_ = bench.world().state(id_).pose.position;
  if (bench.reporting()) bench.report("probe", fmt::format("[{}, {}]", position_->x, position_->y));

  Vec2 held{};
  for (const Arrow& arrow : probe_arrows)
    if (bench.key_down(arrow.key)) held += arrow.on_screen;
  const auto now = std::chrono::steady_clock::now();
  if (held == Vec2{} && tapped_ == Vec2{}) {
    gesture_ = 0;
    return;
  }
  bench.redraw();
  if (walking_) return;
  const double seconds =
      gesture_ == 0 ? 1.0 / 60 : std::min(std::chrono::duration<double>(now - last_move_).count(), 0.1);
  if (gesture_ == 0) gesture_ = bench.new_gesture();
  last_move_ = now;
  const Vec2 direction = unit_or(held == Vec2{} ? tapped_ : held, Vec2{});
  tapped_ = {};
  // Flipping y is its own inverse.
  walk(bench, bench.camera.direction_to_screen(direction) * (sizes_a_second * size_ * seconds));
}

void Probe::paint(const Workbench& bench, render::DrawList& list) {
  if (!present(bench)) return;
  const Aabb bounds = bench.world().state(id_).bounds;
  if (bounds.empty()) return;
  const Vec2 up = list.camera().direction_to_screen({0, -1});
  list.label(bounds.center() + up * (bounds.size().y / 2), "probe",
             {.color = list.palette().accent, .side = up, .plate = true});
}

}  // namespace sat
