#include "ui/importing/probe.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/dynamics/world.hpp"
#include "render/draw_list.hpp"
#include "scenes/io/json/output.hpp"
#include "scenes/io/text.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::importing {
namespace {

constexpr double probe_meters = 0.75;         // fits through a gap of one tile
constexpr double sizes_a_second = 8;          // six metres a second, which is a platformer's run
constexpr double longest_move_seconds = 0.1;  // so that it does not leap after a slow frame
constexpr const char* probe_hint =
    "Arrow keys walk the probe. While paused it floats; while playing it falls too.";

struct Arrow {
  const char* key;
  Vec2 on_screen;
};
constexpr std::array<Arrow, 4> arrows{
    {{"Left", {-1, 0}}, {"Right", {1, 0}}, {"Up", {0, -1}}, {"Down", {0, 1}}}};

// Out of the deepest solid contact.
Vec2 way_out(const World& world, BodyId id) {
  Vec2 push{};
  double deepest = 1e-3 * world.settings().slop();  // any less is what rounding left of the last push
  world.visit_contacts([&](const ContactView& contact) {
    if (contact.sensor || (contact.a != id && contact.b != id) || -contact.separation <= deepest) return;
    deepest = -contact.separation;
    push = contact.normal * (contact.a == id ? -deepest : deepest);
  });
  return push;
}

// A tenth of the view from its edges, so that what lies ahead can be seen.
void keep_in_view(render::Camera& camera, Vec2 point) {
  const Vec2 reach = camera.visible().size() * 0.4;
  camera.center = {std::clamp(camera.center.x, point.x - reach.x, point.x + reach.x),
                   std::clamp(camera.center.y, point.y - reach.y, point.y + reach.y)};
}

}  // namespace

void walk_body(Timeline& timeline, BodyId id, Vec2 move, std::uint64_t gesture) {
  constexpr int most_pushes = 4;  // a corner takes two, and a wedge never ends
  if (!timeline.world().contains(id) || timeline.world().state(id).bounds.empty()) return;
  const auto shift = [&](Vec2 by) {
    const Vec2 position = timeline.world().state(id).pose.position + by;
    timeline.apply({{SetPose{id, position, 0}, SetVelocity{id}}, gesture, "Walk the probe"});
  };
  // Strides well under half its size cannot carry its middle through a thin wall. Each costs a detection.
  constexpr double stride_in_sizes = 0.2;
  constexpr double most_strides = 64;
  const Vec2 size = timeline.world().state(id).bounds.size();
  const int strides = static_cast<int>(
      std::clamp(std::ceil(length(move) / (stride_in_sizes * std::min(size.x, size.y))), 1.0, most_strides));
  for (int stride = 0; stride < strides; ++stride) {
    shift(move / static_cast<double>(strides));
    for (int i = 0; i < most_pushes; ++i) {
      const Vec2 push = way_out(timeline.world(), id);
      if (push == Vec2{}) break;
      shift(push);
    }
  }
}

bool Probe::present() const {
  return view_.source().editable() && !view_.covered() && simulation_.world().contains(id_);
}

void Probe::contribute(Contributions& to) {
  const Condition is_present = [this] { return present(); };
  to.tools.push_back({.id = ToolId::probe,
                      .keys = "B",
                      .hint = "Click to drop a probe body, and walk it about with the arrow keys.",
                      .pointer =
                          [this](const Pointer& pointer) {
                            if (pointer.phase == Pointer::Phase::press && view_.source().editable())
                              drop(pointer.at);
                          },
                      .options =
                          [this] {
                            note(probe_hint);
                            if (button("Remove the probe", "Takes it out of the scene", present())) remove();
                          }});
  for (const Arrow& arrow : arrows)
    to.actions.push_back({.label = "Walk the probe " + lower_case(arrow.key),
                          .keys = arrow.key,
                          .run =
                              [this, arrow] {
                                tapped_ += arrow.on_screen;
                                view_.redraw();
                              },
                          .enabled = is_present});
}

void Probe::scene_opened() {
  const bool reloaded = !document_.scene().files.empty() && document_.scene().source == source_;
  const std::optional<Vec2> position = std::exchange(position_, std::nullopt);
  id_ = {};
  walking_ = false;
  source_ = document_.scene().source;
  if (reloaded && position) drop(*position);
  const bool level = !document_.scene().files.empty() && document_.scene().save_path.empty() &&
                     document_.scene().y_axis == YAxis::down;
  if (level && !position)
    view_.hint =
        "Press B and click to drop a probe, then walk it with the arrow keys. The Problems tab checks the "
        "level.";
}

void Probe::drop(Vec2 at) {
  size_ = probe_meters * document_.settings().units_per_meter;
  BodyDef body{"probe", BodyType::dynamic, at};
  body.friction = 0;
  body.filter = {World::any_layer, World::any_layer};
  body.shapes.push_back({make_box(size_ / 2, size_ / 2)});
  const auto added = std::make_shared<BodyId>();
  document_.edit_aside(
      [body, added, old = id_, gesture = document_.new_gesture()](Timeline& timeline) {
        *added = timeline.apply({{RemoveBody{old}, AddBody{body}}, gesture, "Drop the probe"}).at(0);
        walk_body(timeline, *added, {}, gesture);
      },
      [this, added, serial = document_.scene().serial] {
        if (document_.scene().serial == serial) id_ = *added;
      });
}

void Probe::remove() {
  document_.edit_aside(
      [id = id_](Timeline& timeline) { timeline.apply({{RemoveBody{id}}, 0, "Remove the probe"}); });
}

void Probe::walk(Vec2 move) {
  walking_ = true;
  document_.edit_aside(
      [id = id_, move, gesture = gesture_](Timeline& timeline) { walk_body(timeline, id, move, gesture); },
      [this] {
        walking_ = false;
        if (present()) keep_in_view(view_.camera, view_.world().state(id_).pose.position);
      });
}

void Probe::update() {
  if (!present()) {
    if (!view_.covered() && !simulation_.busy()) position_.reset();
    return;
  }
  position_ = view_.world().state(id_).pose.position;

  Vec2 held{};
  for (const Arrow& arrow : arrows)
    if (shell_.key_down(arrow.key)) held += arrow.on_screen;
  const auto now = std::chrono::steady_clock::now();
  if (held == Vec2{} && tapped_ == Vec2{}) {
    gesture_ = 0;
    return;
  }
  view_.redraw();
  if (walking_) return;
  const double seconds =
      gesture_ == 0 ? 1.0 / 60
                    : std::min(std::chrono::duration<double>(now - last_move_).count(), longest_move_seconds);
  if (gesture_ == 0) gesture_ = document_.new_gesture();
  last_move_ = now;
  const Vec2 direction = unit_or(held == Vec2{} ? tapped_ : held, Vec2{});
  tapped_ = {};
  // From the screen to the world is the same flip of y as from the world to the screen.
  walk(view_.camera.direction_to_screen(direction) * (sizes_a_second * size_ * seconds));
}

void Probe::report(StateReport& state) const {
  if (present() && position_) state["probe"] = json::point(*position_);
}

void Probe::paint(render::DrawList& list) {
  if (!present()) return;
  const Aabb bounds = view_.world().state(id_).bounds;
  if (bounds.empty()) return;
  const Vec2 up = list.camera().direction_to_screen({0, -1});
  list.label(bounds.center() + up * (bounds.size().y / 2), "probe",
             {.color = list.palette().accent, .side = up, .plate = true});
}

}  // namespace sat::ui::importing
