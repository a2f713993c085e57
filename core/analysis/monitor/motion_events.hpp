// What the moving bodies did from one frame to the next.
#pragma once

#include <map>
#include <vector>

#include "core/analysis/monitor/contact_events.hpp"
#include "core/analysis/motion/jitter.hpp"

namespace sat::monitor {

class MotionHistory {
 public:
  // Takes the frame as the one to compare the next with. If it `follows` the last one seen, with
  // only edits between, what is known of each body's trembling is kept.
  void restart(const FrameView& view, bool follows);
  void advance(const FrameView& view, bool measure_jitter);

  void find_tunneling(const FrameView& view, EventSink sink);
  void find_jitter(EventSink sink) const;
  void find_speed_jumps(const Settings& settings, double limit, EventSink sink) const;
  // The world is `start`, and its static bodies.
  void find_strays(const Aabb& start, const Settings& settings, double margin, EventSink sink) const;

 private:
  struct Mover {
    BodyId id;
    Pose from;
    Pose to;
    Aabb bounds;
    Vec2 center{};
    double travel = 0;  // of the centre, in the last step
    double speed = -1;  // negative while unknown
    double speed_gain = 0;
    double inner_radius = -1;  // no more than half its thickness; negative until needed
    bool free = false;         // neither held nor teleported, so that its motion is the engine's doing
    bool jitters = false;
    bool just_appeared = false;
    bool convex = false;  // known once inner_radius is

    // About the angle that it turned through.
    double turn() const {
      return length(Vec2{to.rotation.cos - from.rotation.cos, to.rotation.sin - from.rotation.sin});
    }
    void measure(const World& world);
  };

  struct Meter {
    motion::JitterMeter jitter;
    double size = 0;  // as first seen: a box that breathes as the body turns would read as trembling
  };

  // A body's shapes as convex pieces, kept while they stay the same.
  struct Solid {
    std::vector<ShapeDef> shapes;
    Vec2 scale{};
    std::vector<std::vector<Convex>> pieces;  // by shape
    std::vector<Convex> all;
  };

  void enlist(const FrameView& view);
  Mover* mover_of(BodyId id);
  const Solid& solid_of(const World& world, BodyId id);
  // Those that the other body should stop.
  std::span<const Convex> pieces_against(const World& world, BodyId id, BodyId other,
                                         std::vector<Convex>& storage);
  std::optional<BreakEvent> crossing(const World& world, const Mover& mover, const Mover& obstacle);

  std::vector<BodyId> moving_;  // every body that is not static
  std::vector<Mover> movers_;   // by BodyId::index
  std::vector<Meter> meters_;   // likewise; empty unless jitter is measured
  Aabb static_bounds_;
  std::map<BodyId, Solid> solids_;
};

}  // namespace sat::monitor
