#include "core/analysis/monitor/movement_events.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "core/analysis/diagnose/movement/movement_review.hpp"
#include "core/analysis/diagnose/recorded_world.hpp"
#include "core/dynamics/character_state.hpp"

namespace sat::monitor {
namespace {

using diagnose::movement::Episode;

void find_recorded(std::string_view kind, const FrameView& view, EventSink sink) {
  for (const Episode& episode : std::ranges::equal_range(view.episodes, view.frame, {}, &Episode::frame))
    if (name_of(episode.kind) == kind)
      sink({diagnose::recorded_body_id(episode.bodies.a), diagnose::recorded_body_id(episode.bodies.b),
            episode.at, episode.distance});
}

}  // namespace

struct MovementHistory::Review {
  explicit Review(const Settings& settings)
      : geometry({.margin = settings.slop(),
                  .filter = settings.filter,
                  .barriers = settings.detect_only ? Barriers::none : Barriers::fixed,
                  .poses = RecordedPoses::at_end,
                  .y_down = settings.gravity.y > 0}) {}

  RecordedFrame frame;
  std::vector<BodyId> ids;  // by slot
  std::uint64_t last_serial = 0;
  diagnose::FrameGeometry geometry;
  diagnose::movement::MovementReview movement;
  std::set<std::tuple<std::uint64_t, std::uint32_t, diagnose::movement::Kind>> told;
};

MovementHistory::MovementHistory() = default;
MovementHistory::~MovementHistory() = default;

// Shows the world to the review as a recording would. What an edit has moved was teleported.
void MovementHistory::observe(const World& world, bool stepped) {
  Review& review = *review_;
  std::vector<RecordedBody>& bodies = review.frame.bodies;
  for (std::size_t slot = 0; slot < bodies.size(); ++slot)
    if (!world.contains(review.ids[slot])) bodies[slot] = {};
  for (const BodyId id : world.bodies()) {
    bodies.resize(std::max<std::size_t>(bodies.size(), id.index + std::size_t{1}));
    review.ids.resize(bodies.size());
    RecordedBody& body = bodies[id.index];
    const BodyState state = world.state(id);
    if (!body.exists()) body = {.id = {std::to_string(id.index), true}, .serial = ++review.last_serial};
    if (!body.definition || (!stepped && *body.definition != world.definition(id)))
      body.definition = std::make_shared<const BodyDef>(world.definition(id));
    review.ids[id.index] = id;
    body.teleported = (!stepped && state.pose.position != body.position) ||
                      (world.grab() && world.grab()->body == id) || body.teleported;
    body.position = state.pose.position;
    body.angle = state.angle;
    body.lost = !is_finite(body.position);
    body.velocity = state.velocity;
    body.asleep = state.type == BodyType::dynamic && !state.awake;
    const CharacterState* character = world.character_state(id);
    body.move = character != nullptr ? std::optional(character->request.move) : std::nullopt;
  }
  if (!stepped) return;
  review.frame.dt = world.settings().dt;
  review.frame.number = static_cast<std::int64_t>(world.step_count());
  review.geometry.update(review.frame, true);
  review.movement.observe(review.geometry, {world.step_count(), review.frame.number},
                          [](std::uint64_t) { return false; });
  for (RecordedBody& body : bodies) body.teleported = false;
}

void MovementHistory::restart(const FrameView& view, bool follows) {
  fresh_.clear();
  if (view.recorded) return;
  const bool is_new = !follows || !review_;
  if (is_new) review_ = std::make_unique<Review>(view.world.settings());
  observe(view.world, is_new);
}

void MovementHistory::advance(const FrameView& view) {
  fresh_.clear();
  if (view.recorded) return;
  observe(view.world, true);
  for (const diagnose::movement::Symptom& symptom : review_->movement.conclude().symptoms)
    for (const Episode& episode : symptom.cases.starts())
      if (review_->told.emplace(episode.frame, episode.bodies.a, symptom.kind).second)
        fresh_.emplace_back(episode).kind = symptom.kind;
}

void MovementHistory::find(BreakKind kind, const FrameView& view, EventSink sink) const {
  if (view.recorded) return find_recorded(name_of(kind), view, sink);
  for (const Episode& episode : fresh_) {
    const BreakEvent event{review_->ids[episode.bodies.a], review_->ids[episode.bodies.b], episode.at};
    if (name_of(episode.kind) == name_of(kind) && view.world.contains(event.a) &&
        view.world.contains(event.b))
      sink(event);
  }
}

void find_recorded_tunneling(const FrameView& view, EventSink sink) {
  find_recorded(name_of(diagnose::movement::Kind::tunneling), view, sink);
}

}  // namespace sat::monitor
