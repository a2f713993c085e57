#include "core/analysis/monitor/motion_events.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/analysis/motion/tunneling.hpp"
#include "core/geometry/decomposition/pieces.hpp"
#include "core/geometry/ring.hpp"
#include "core/geometry/shape_parts.hpp"
#include "core/support/match.hpp"

namespace sat::monitor {
namespace {

// Bounds the memory of the cache of bodies' pieces.
constexpr std::size_t max_kept_solids = 4096;
// In inner radii. To go from clear on one side to clear on the other takes nearly two.
constexpr double least_crossing_travel = 1.5;
// A body in a heap that is still landing is knocked to and fro for a second or so, and is healthy.
constexpr int least_jitter_frames = 120;

// A convex polygon holds a disc of radius area / perimeter. The middle of any other may lie outside it.
double inner_radius_of(const Polygon& polygon) {
  const Ring& ring = polygon.vertices;
  double perimeter = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) perimeter += length(ring[(i + 1) % ring.size()] - ring[i]);
  return perimeter > 0 && polygon.holes.empty() ? std::abs(signed_area(ring)) / perimeter : 0;
}

double inner_radius_of(const BodyDef& body) {
  const auto measure = [](const Shape& shape) {
    return match(
        shape, [](const Polygon& polygon) { return inner_radius_of(polygon); },
        [](const Circle& circle) { return circle.radius; },
        [](const Capsule& capsule) { return capsule.radius; }, [](AnyOf<Segment, Chain>) { return 0.0; });
  };
  double least = std::numeric_limits<double>::max();
  for (const ShapeDef& def : body.shapes) least = std::min(least, measure(def.shape));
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

MotionHistory::Mover* MotionHistory::mover_of(BodyId id) {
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
    Meter& meter = meters_[id.index];
    if (meter.size == 0) meter.size = state.bounds.longest_side();
    mover.jitters = meter.jitter.observe(state.center_of_mass, state.angle, meter.size) &&
                    meter.jitter.frames() >= least_jitter_frames;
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

std::span<const Convex> MotionHistory::pieces_against(const World& world, BodyId id, BodyId other,
                                                      std::vector<Convex>& storage) {
  const BodyDef& body = world.definition(id);
  const std::vector<std::size_t> shapes =
      stopped_shapes(body, world.definition(other), world.settings().filter);
  if (shapes.empty()) return {};
  const Solid& solid = solid_of(world, id);
  if (shapes.size() == body.shapes.size()) return solid.all;
  for (const std::size_t i : shapes)
    storage.insert(storage.end(), solid.pieces[i].begin(), solid.pieces[i].end());
  return storage;
}

std::optional<BreakEvent> MotionHistory::crossing(const World& world, const Mover& mover,
                                                  const Mover& obstacle) {
  // Where the mover's centre began, if the obstacle had stood all along where it stands now.
  const Vec2 began = mover.from.apply(mover.to.undo(mover.center));
  const Vec2 start = obstacle.to.apply(obstacle.from.undo(began));
  // A body of one convex shape has its middle at its centre, and must go most of its own width.
  const double leeway = mover.convex ? 0 : mover.bounds.longest_side();
  Aabb path{start, start};
  path.include(mover.center);
  const double travel = length(mover.center - start);
  if (!path.grown(leeway + travel * obstacle.turn()).overlaps(obstacle.bounds)) return std::nullopt;
  if (travel + leeway * (mover.turn() + obstacle.turn()) <= least_crossing_travel * mover.inner_radius)
    return std::nullopt;
  if (world.definition(mover.id).type != BodyType::dynamic &&
      world.definition(obstacle.id).type != BodyType::dynamic)
    return std::nullopt;

  // A one-way obstacle lets through all that does not come from its solid side.
  const BodyDef& wall = world.definition(obstacle.id);
  if (std::ranges::all_of(wall.shapes, [&](const ShapeDef& shape) {
        const std::optional<Vec2> side = wall.one_way_of(shape);
        return side && dot(obstacle.to.rotation.apply(*side), mover.center - start) >= 0;
      }))
    return std::nullopt;

  std::vector<Convex> some_of_mover;
  std::vector<Convex> some_of_obstacle;
  const std::optional<Vec2> at = motion::passed_through(
      {pieces_against(world, mover.id, obstacle.id, some_of_mover), mover.from, mover.to},
      {pieces_against(world, obstacle.id, mover.id, some_of_obstacle), obstacle.from, obstacle.to});
  return at ? std::optional(BreakEvent{mover.id, obstacle.id, *at, travel, Segment{began, mover.center}})
            : std::nullopt;
}

void MotionHistory::Mover::measure(const World& world) {
  if (inner_radius >= 0) return;
  const BodyDef& body = world.definition(id);
  inner_radius = inner_radius_of(body);
  const Polygon* polygon = body.shapes.size() == 1 ? filled_outline(body.shapes[0].shape) : nullptr;
  convex = body.shapes.size() == 1 && inner_radius > 0 &&
           (polygon == nullptr || as_convex_ring(polygon->vertices));
}

// A body that moves by well under its own thickness cannot cross anything that is not itself fast,
// and that rules out nearly all of a scene at once.
void MotionHistory::find_tunneling(const FrameView& view, EventSink sink) {
  if (solids_.size() > max_kept_solids) solids_.clear();
  const World& world = view.world;
  for (const BodyId id : moving_) {
    Mover& mover = movers_[id.index];
    if (mover.from == mover.to || !std::isfinite(mover.travel) || mover.bounds.empty()) continue;
    mover.measure(world);
    const double reach = mover.travel + mover.turn() * mover.bounds.longest_side() / 2;
    if (reach <= least_crossing_travel * mover.inner_radius) continue;
    for (const BodyId other : world.query_box(mover.bounds.grown(2 * reach))) {
      if (other == id) continue;
      std::optional<BreakEvent> event;
      if (Mover* moving = mover_of(other)) {
        moving->measure(world);
        event = crossing(world, mover, *moving);
        if (!event) event = crossing(world, *moving, mover);  // a fast wall can jump over a small body
      } else {
        const BodyState state = world.state(other);
        event = crossing(world, mover, {other, state.pose, state.pose, state.bounds});
      }
      if (event) sink(*event);
    }
  }
}

void MotionHistory::find_jitter(EventSink sink) const {
  for (const BodyId id : moving_) {
    const Mover& mover = movers_[id.index];
    if (mover.jitters) sink({id, {}, mover.center, meters_[id.index].jitter.swing()});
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

}  // namespace sat::monitor
