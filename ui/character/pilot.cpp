#include "ui/character/pilot.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/dynamics/character_state.hpp"
#include "render/painters/world_painter.hpp"
#include "scenes/io/json/output.hpp"
#include "ui/character/move_words.hpp"
#include "ui/character/shown_character.hpp"

namespace sat::ui::character {
namespace {

struct Arrow {
  const char* key;
  const char* label;
  Vec2 on_screen;
};
constexpr std::array<Arrow, 4> arrows{{{"Left", "Walk left", {-1, 0}},
                                       {"Right", "Walk right", {1, 0}},
                                       {"Up", "Jump, or with no gravity walk up", {0, -1}},
                                       {"Down", "With no gravity, walk down", {0, 1}}}};

constexpr double rest_between_walks = 1;  // in seconds. Each walk is undone as one
constexpr double lost_meters = 8;         // below the level

}  // namespace

void Pilot::contribute(Contributions& to) {
  to.topic = Topic::character;
  for (std::size_t i = 0; i < arrows.size(); ++i)
    to.actions.push_back({.label = arrows[i].label,
                          .keys = arrows[i].key,
                          .run = [this, i] { press(i); },
                          .enabled = [this] { return shown_character(view_).has_value(); }});
}

void Pilot::scene_opened() {
  tapped_ = 0;
  gesture_ = 0;
  painted_ = false;
  home_.reset();
  measured_revision_.reset();
  if (shown_character(view_))
    view_.hint =
        "The arrow keys walk and jump. E goes back to the last landing or bump, and shows that move.";
}

// In the middle of a recording, a key takes over from there.
void Pilot::press(std::size_t arrow) {
  tapped_ |= 1U << arrow;
  send_controls();
  if (simulation_.direction() <= 0) simulation_.play(1);
}

mover::Controls Pilot::wanted_controls() const {
  Vec2 on_screen{};
  for (std::size_t i = 0; i < arrows.size(); ++i)
    if (shell_.key_down(arrows[i].key) || (tapped_ & (1U << i)) != 0) on_screen += arrows[i].on_screen;
  // From the screen to the world is the same flip of y as from the world to the screen.
  const Vec2 held = view_.camera.direction_to_screen(on_screen);
  const Vec2 up = unit_or(-simulation_.world().settings().gravity, {});
  return {unit_or(held - up * dot(held, up), {}), dot(held, up) > 0.5};
}

void Pilot::send_controls() {
  const World& world = simulation_.world();
  const auto rested = static_cast<double>(simulation_.status().frame - sent_at_) * world.settings().dt;
  if (gesture_ == 0 || (world.controls() == mover::Controls{} && rested > rest_between_walks))
    gesture_ = document_.new_gesture();
  const auto frame = std::make_shared<std::uint64_t>();
  document_.edit_aside(
      [frame, controls = wanted_controls(), gesture = gesture_](Timeline& timeline) {
        timeline.apply({{SetControls{controls}}, gesture});
        *frame = timeline.frame();
      },
      [this, frame] { sent_at_ = *frame; });
}

void Pilot::update() {
  const std::optional<BodyId> id = shown_character(view_);
  if (!id) return;
  const World& world = simulation_.world();
  const TimelineStatus status = simulation_.status();
  const Vec2 at = world.state(*id).pose.position;
  if (std::exchange(last_seen_, at) != at && simulation_.direction() != 0 && painted_) follow(at);
  if (simulation_.busy()) return;
  if (measured_revision_ != status.revision) measure_level(*id);
  if (status.frame != sent_at_ || simulation_.direction() == 0) tapped_ = 0;
  // A recording is left to play to its end, and a pause to be looked at.
  if (simulation_.direction() <= 0 || status.frame != status.last_frame) return;
  if (world.controls() != wanted_controls()) send_controls();
  rescue(*id);
}

void Pilot::measure_level(BodyId character) {
  const World& world = simulation_.world();
  measured_revision_ = simulation_.status().revision;
  level_ = {};
  for (const BodyId id : world.bodies())
    if (const BodyState body = world.state(id); body.type == BodyType::fixed) level_.include(body.bounds);
  // An edit may have put it somewhere. One that was made during a fall out of the level does not count.
  const Vec2 at = world.state(character).pose.position;
  if (!home_ || level_.contains(at)) home_ = at;
}

void Pilot::follow(Vec2 at) {
  render::Camera& camera = view_.camera;
  if (camera.visible().contains(level_) && camera.visible().contains(at)) return;
  const Vec2 reach = camera.visible().size() / 4.0;  // so that what lies ahead can be seen
  camera.center = {std::clamp(camera.center.x, at.x - reach.x, at.x + reach.x),
                   std::clamp(camera.center.y, at.y - reach.y, at.y + reach.y)};
}

void Pilot::rescue(BodyId id) {
  const Settings& settings = simulation_.world().settings();
  const BodyState body = simulation_.world().state(id);
  const Vec2 down = unit_or(settings.gravity, {});
  Aabb known = level_;
  known.include(home_.value());
  const Vec2 lowest = known.center() + down * known.size() / 2.0;
  if (dot(body.pose.position - lowest, down) <= lost_meters * settings.units_per_meter) return;
  document_.edit_aside([id, home = *home_, angle = body.angle, gesture = gesture_](Timeline& timeline) {
    timeline.apply({{SetPose{id, home, angle}, SetVelocity{id}}, gesture, "Fetch the character back", true});
  });
}

void Pilot::paint(render::DrawList& list) {
  painted_ = true;
  const std::optional<BodyId> id = shown_character(view_);
  if (!id) return;
  const Aabb bounds = view_.world().state(*id).bounds;
  if (bounds.empty()) return;
  // In one colour whatever it touches, and not in the kinematic green, which is also its twin's.
  if (view_.shows(render::Layer::polygons) && std::ranges::count(view_.selection, *id) == 0) {
    const render::Palette& palette = list.palette();
    const render::Depth depth = list.set_depth(render::Depth::bodies);
    render::paint_body(list, view_.world().describe(*id),
                       render::mix(palette.background, palette.accent, 0.3), {palette.accent, 2});
    list.set_depth(depth);
  }
  const CharacterState* state = view_.world().character_state(*id);
  const Vec2 up = list.camera().direction_to_screen({0, -1});
  list.label(bounds.center() + up * (bounds.size().y / 2),
             state != nullptr ? contact_text(state->request, state->result) : view_.label_of(*id),
             {.color = list.palette().accent, .side = up, .priority = 50, .plate = true});
}

void Pilot::report(StateReport& out) const {
  const std::optional<BodyId> id = shown_character(view_);
  if (!id) return;
  const CharacterState* state = view_.world().character_state(*id);
  out["character"] = {{"at", json::point(view_.world().state(*id).pose.position)},
                      {"state", state != nullptr ? contact_text(state->request, state->result) : ""}};
  if (state != nullptr && state->twin) out["character"]["twin"] = json::point(state->twin->position);
}

}  // namespace sat::ui::character
