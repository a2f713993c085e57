#include "core/analysis/monitor/motion_events.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/analysis/motion/tunneling.hpp"
#include "core/geometry/pieces.hpp"
#include "core/geometry/ring.hpp"
#include "core/support/overloaded.hpp"

namespace sat {
namespace {

constexpr std::size_t max_kept_solids = 4096;

// A convex polygon holds a disc of radius area / perimeter. The middle of any other may lie outside it.
double inner_radius_of(const Polygon& polygon) {
  const Ring& ring = polygon.vertices;
  double perimeter = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) perimeter += length(ring[(i + 1) % ring.size()] - ring[i]);
  return perimeter > 0 && polygon.holes.empty() ? std::abs(signed_area(ring)) / perimeter : 0;
}

double inner_radius_of(const BodyDef& body) {
  const Overloaded measure{[](const Polygon& polygon) { return inner_radius_of(polygon); },
                           [](const Circle& circle) { return circle.radius; },
                           [](const Capsule& capsule) { return capsule.radius; },
                           [](const auto&) { return 0.0; }};
  double least = std::numeric_limits<double>::max();
  for (const ShapeDef& def : body.shapes) least = std::min(least, std::visit(measure, def.shape));
  return least * std::min(std::abs(body.scale.x), std::abs(body.scale.y));
}

bool should_stop(const BodyDef& a, const ShapeDef& shape_a, const BodyDef& b, const ShapeDef& shape_b,
                 FilterRule rule) {
  return !a.is_sensor(shape_a) && !b.is_sensor(shape_b) &&
         filters_meet(a.filter_of(shape_a), b.filter_of(shape_b), rule);
}

// The shapes of `body` that some shape of `other` should stop.
std::vector<std::size_t> stopped_shapes(const BodyDef& body, const BodyDef& other, FilterRule rule) {
  std::vector<std::size_t> shapes;
  for (std::size_t i = 0; i < body.shapes.size(); ++i)
    if (std::any_of(other.shapes.begin(), other.shapes.end(), [&](const ShapeDef& shape) {
          return should_stop(body, body.shapes[i], other, shape, rule);
        }))
      shapes.push_back(i);
  return shapes;
}

}  // namespace

const MotionHistory::Mover* MotionHistory::mover_of(BodyId id) const {
  return id.index < movers_.size() && movers_[id.index].id == id ? &movers_[id.index] : nullptr;
}

void MotionHistory::enlist(const FrameView& view) {
  moving_.clear();
  static_bounds_ = {};
  for (const BodyId id : view.world.bodies()) {
    const BodyState state = view.world.state(id);
    if (id.index >= movers_.size()) movers_.resize(id.index + std::size_t{1});
    Mover& mover = movers_[id.index];
    if (state.type == BodyType::fixed) {
      static_bounds_.include(state.bounds);
      mover = {};
      continue;
    }
    moving_.push_back(id);
    if (mover.id == id) continue;
    mover = {.id = id, .to = state.pose, .center = state.center_of_mass, .just_appeared = true};
    if (id.index < meters_.size()) meters_[id.index] = {};
  }
}

void MotionHistory::restart(const FrameView& view, bool follows) {
  if (!follows) {
    movers_.clear();
    meters_.clear();
  }
  enlist(view);
  for (const BodyId id : moving_) {
    const BodyState state = view.world.state(id);
    Mover& mover = movers_[id.index];
    if (mover.to != state.pose && id.index < meters_.size()) meters_[id.index] = {};
    mover = {.id = id, .to = state.pose, .center = state.center_of_mass};
    if (!view.recorded) mover.speed = length(state.velocity);
  }
}

void MotionHistory::advance(const FrameView& view, bool measure_jitter) {
  if (view.recorded) enlist(view);  // its bodies come and go with no edit to announce it
  meters_.resize(measure_jitter ? movers_.size() : 0);
  const World& world = view.world;
  const BodyId held = world.grab() ? world.grab()->body : BodyId{};
  const double dt = world.settings().dt;
  for (const BodyId id : moving_) {
    const BodyState state = world.state(id);
    Mover& mover = movers_[id.index];
    const bool is_new = std::exchange(mover.just_appeared, false);
    mover.from = std::exchange(mover.to, state.pose);
    mover.bounds = state.bounds;
    mover.travel = length(state.center_of_mass - std::exchange(mover.center, state.center_of_mass));
    const bool teleported =
        std::find(view.teleported.begin(), view.teleported.end(), id) != view.teleported.end();
    mover.free = id != held && !teleported;
    if (teleported) mover.from = mover.to;

    const double speed = view.recorded ? mover.travel / dt : length(state.velocity);
    mover.speed_gain = mover.speed < 0 ? 0 : speed - mover.speed;
    mover.speed = teleported || is_new ? -1 : speed;

    if (!measure_jitter) continue;
    if (!mover.free) meters_[id.index] = {};
    mover.jitters = meters_[id.index].observe(state.center_of_mass, state.angle, state.bounds.longest_side());
  }
}

const MotionHistory::Solid& MotionHistory::solid_of(const World& world, BodyId id) {
  const BodyDef& body = world.definition(id);
  Solid& solid = solids_[id];
  if (solid.scale == body.scale && solid.shapes == body.shapes) return solid;
  solid = {body.shapes, body.scale, {}, {}};
  for (const ShapeDef& def : body.shapes) {
    const auto& pieces =
        solid.pieces.emplace_back(decompose(transformed(def.shape, {{}, 0, body.scale})).pieces);
    solid.all.insert(solid.all.end(), pieces.begin(), pieces.end());
  }
  return solid;
}

std::optional<BreakEvent> MotionHistory::crossing(const World& world, const Mover& mover, BodyId other) {
  const BodyDef& body = world.definition(mover.id);
  const BodyDef& obstacle = world.definition(other);
  if (body.type != BodyType::dynamic && obstacle.type != BodyType::dynamic) return std::nullopt;

  const auto pieces_of = [&](BodyId id, const BodyDef& own, const BodyDef& against,
                             std::vector<Convex>& some) {
    const std::vector<std::size_t> shapes = stopped_shapes(own, against, world.settings().filter);
    if (shapes.empty()) return std::span<const Convex>{};
    const Solid& solid = solid_of(world, id);
    if (shapes.size() == own.shapes.size()) return std::span<const Convex>(solid.all);
    for (const std::size_t i : shapes)
      some.insert(some.end(), solid.pieces[i].begin(), solid.pieces[i].end());
    return std::span<const Convex>(some);
  };
  std::vector<Convex> some_of_mover;
  std::vector<Convex> some_of_obstacle;
  const BodyPassage first{pieces_of(mover.id, body, obstacle, some_of_mover), mover.from, mover.to};
  if (first.pieces.empty()) return std::nullopt;
  const Mover* moving = mover_of(other);
  const Pose to = world.state(other).pose;
  const BodyPassage second{pieces_of(other, obstacle, body, some_of_obstacle), moving ? moving->from : to,
                           to};
  if (second.pieces.empty()) return std::nullopt;

  if (const auto at = passed_through(first, second)) return BreakEvent{mover.id, other, *at, mover.travel};
  // A fast wall can also jump over a small body.
  if (moving == nullptr) return std::nullopt;
  if (const auto at = passed_through(second, first)) return BreakEvent{other, mover.id, *at, mover.travel};
  return std::nullopt;
}

// A body that moves by less than half its own thickness cannot cross anything that is not itself fast,
// and that rules out nearly all of a scene at once.
void MotionHistory::find_tunneling(const FrameView& view, EventSink sink) {
  if (solids_.size() > max_kept_solids) solids_.clear();
  const World& world = view.world;
  for (const BodyId id : moving_) {
    Mover& mover = movers_[id.index];
    if (mover.from == mover.to || !std::isfinite(mover.travel) || mover.bounds.empty()) continue;
    if (mover.inner_radius < 0) mover.inner_radius = inner_radius_of(world.definition(id));
    const Vec2 turn = Vec2{mover.to.rotation.cos - mover.from.rotation.cos,
                           mover.to.rotation.sin - mover.from.rotation.sin};
    const double reach = mover.travel + length(turn) * mover.bounds.longest_side() / 2;
    if (reach <= mover.inner_radius) continue;
    for (const BodyId other : world.query_box(mover.bounds.grown(2 * reach))) {
      const auto event = other == id ? std::nullopt : crossing(world, mover, other);
      if (event) sink(*event);
    }
  }
}

void MotionHistory::find_jitter(EventSink sink) const {
  for (const BodyId id : moving_) {
    const Mover& mover = movers_[id.index];
    if (mover.jitters) sink({id, {}, mover.center, meters_[id.index].swing()});
  }
}

void MotionHistory::find_speed_jumps(const Settings& settings, double limit, EventSink sink) const {
  const double by_gravity = length(settings.gravity) * settings.dt;
  for (const BodyId id : moving_) {
    const Mover& mover = movers_[id.index];
    if (mover.free && mover.speed_gain > limit + by_gravity) sink({id, {}, mover.center, mover.speed_gain});
  }
}

void MotionHistory::find_strays(const Aabb& start, const Settings& settings, double margin,
                                EventSink sink) const {
  Aabb world = start;
  world.include(static_bounds_);
  for (const BodyId id : moving_) {
    const Mover& mover = movers_[id.index];
    if (!std::isfinite(mover.center.x + mover.center.y)) {
      sink({id, {}, world.empty() ? Vec2{} : world.center(), std::numeric_limits<double>::infinity()});
      continue;
    }
    if (!mover.free || world.empty() || mover.bounds.empty()) continue;
    // What is thrown against gravity comes back.
    double beyond = 0;
    for (const int axis : {0, 1}) {
      if (settings.gravity[axis] >= 0) beyond = std::max(beyond, mover.bounds.min[axis] - world.max[axis]);
      if (settings.gravity[axis] <= 0) beyond = std::max(beyond, world.min[axis] - mover.bounds.max[axis]);
    }
    if (beyond > margin) sink({id, {}, mover.center, beyond});
  }
}

}  // namespace sat
