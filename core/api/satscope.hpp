// satscope's collision engine, for games. C++17 or later; link the CMake target satscope::core.
//
// Angles are radians, from +x toward +y. A normal is a unit vector from A to B: moving B by
// normal * depth separates the two. A number that is not finite or is beyond 1e15, a negative radius
// and a polygon that crosses itself throw std::invalid_argument, and an id that names no collider
// throws std::out_of_range. Either way nothing has changed.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace satscope {

struct Vec2 {
  double x = 0;
  double y = 0;
};

struct Pose {
  Vec2 position;
  double angle = 0;
};

class Shape {
 public:
  // Either winding, convex or concave.
  static Shape polygon(const std::vector<Vec2>& vertices, const std::vector<std::vector<Vec2>>& holes = {});
  static Shape box(double width, double height, Vec2 center = {});
  static Shape circle(double radius, Vec2 center = {});
  static Shape capsule(Vec2 a, Vec2 b, double radius);
  static Shape segment(Vec2 a, Vec2 b);
  // Hollow and two-sided.
  static Shape chain(const std::vector<Vec2>& vertices, bool loop = false);

  // The same shape as a ledge: it stops only what arrives from its solid side, and was clear of it. The
  // direction is in the collider's frame: {0, 1} for a top with y up. test_pair ignores it.
  Shape one_way(Vec2 solid_side) const;

  struct Data;
  const Data& data() const;  // for the engine

 private:
  explicit Shape(Data data);
  std::shared_ptr<const Data> data_;
};

struct PairResult {
  bool colliding = false;  // touching counts
  Vec2 normal;             // along the gap, if they are apart
  double depth = 0;        // for concave shapes, that of the deepest contact
  double distance = 0;
  std::vector<Vec2> points;  // of contact
};

PairResult test_pair(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b);

enum class Motion : std::uint8_t {
  fixed,      // never moves by itself
  kinematic,  // moves at its velocity, and nothing pushes it
  dynamic,    // falls, and is pushed
};

struct Collider {
  std::vector<Shape> shapes;
  Pose pose;
  Motion motion = Motion::dynamic;
  double density = 1;
  double friction = 0.6;
  double restitution = 0;
  // Two colliders meet when each one's layer shares a bit with the other's mask.
  std::uint32_t layer = 1;
  std::uint32_t mask = 0xFFFFFFFF;
  bool sensor = false;  // reports contacts, and pushes nothing
  bool bullet = false;  // does not pass through moving colliders either, however fast it goes
};

// Never names another collider after its own is removed. The default names none.
enum class ColliderId : std::uint64_t {};

struct Velocity {
  Vec2 linear;  // of the centre of mass
  double angular = 0;
};

struct Contact {
  ColliderId a{};
  ColliderId b{};
  Vec2 normal;
  double depth = 0;
  Vec2 point;  // the deepest
  bool sensor = false;
};

struct RayHit {
  ColliderId collider{};
  Vec2 point;
  Vec2 normal;          // out of the collider
  double fraction = 0;  // of the way; 0 if the ray starts inside
};

struct WorldOptions {
  Vec2 gravity{0, -10};  // in your units, a second squared
  double time_step = 1.0 / 60;
  double units_per_meter = 1;  // scales the engine's tolerances: about 50 for a game in pixels
  int threads = 0;             // 0: one a core. It never changes a result.
};

// A copy is a snapshot that goes on to the same bits. Use each world from one thread at a time.
class World {
 public:
  // These are nested, so that they cannot clash with a game's own names.
  struct Slide {
    Vec2 move;  // that the game wants
    // Against gravity. Without it every surface is a wall, as in a game seen from above.
    std::optional<Vec2> up;
    double slope_limit = 0.875;  // the steepest floor: a little over 50 degrees, and at most 85
    double snap = 0;             // it follows a floor that drops by up to this much
    double step_height = 0;      // and climbs a ledge up to this high
  };
  struct Surface {
    ColliderId collider{};
    Vec2 normal;  // out of the collider
  };
  struct SlideResult {
    Vec2 moved;
    std::optional<Surface> floor;    // that it stands on
    std::optional<Surface> wall;     // that it is pressed against
    std::optional<Surface> ceiling;  // likewise
    bool crushed = false;            // it overlaps something, and has no way out
  };

  explicit World(const WorldOptions& options = {});
  World(const World& other);
  World(World&& other) noexcept;
  World& operator=(const World& other);
  World& operator=(World&& other) noexcept;
  ~World();

  ColliderId add(const Collider& collider);
  void remove(ColliderId id);
  bool contains(ColliderId id) const;

  Pose pose(ColliderId id) const;
  void move(ColliderId id, const Pose& pose);  // at once, through anything between
  // Moves a character, which should be kinematic, as far as it can go and along what it meets. Colliders
  // that have moved since its last such move carry and push it.
  SlideResult move_and_slide(ColliderId id, const Slide& slide);
  Velocity velocity(ColliderId id) const;
  void set_velocity(ColliderId id, const Velocity& velocity);

  // What touches or overlaps now; it moves nothing. Two fixed colliders never meet. A pair is listed
  // once for each two convex pieces in contact. The list holds until the next call.
  const std::vector<Contact>& detect();
  // Advances by one time step.
  void step();

  // Each sees the colliders whose layer shares a bit with `mask`.
  std::vector<ColliderId> query_point(Vec2 point, std::uint32_t mask = 0xFFFFFFFF) const;
  std::vector<ColliderId> query_box(Vec2 min, Vec2 max, std::uint32_t mask = 0xFFFFFFFF) const;
  std::optional<RayHit> cast_ray(Vec2 from, Vec2 to, std::uint32_t mask = 0xFFFFFFFF) const;
  // The first touch of a shape that goes straight to a position, without turning.
  std::optional<RayHit> cast_shape(const Shape& shape, const Pose& from, Vec2 to,
                                   std::uint32_t mask = 0xFFFFFFFF, ColliderId ignored = {}) const;

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace satscope
