// The installed header, over the engine. The engine trusts its callers, so arguments are checked here.
#include "core/api/satscope.hpp"

#include <map>
#include <stdexcept>
#include <string>
#include <utility>

#include "core/dynamics/world.hpp"
#include "core/geometry/decomposition/pieces.hpp"
#include "core/mover/move_and_slide.hpp"
#include "core/narrow/pair/pair_test.hpp"

namespace satscope {

struct Shape::Data {
  sat::Shape shape;
  std::optional<sat::Vec2> one_way;
};

struct World::Data {
  sat::World world;
  std::vector<Contact> contacts;
  // For each character, where the colliders near it stood at its last move.
  std::map<ColliderId, std::map<sat::BodyId, sat::Pose>> seen;
};

namespace {

void require(bool condition, const char* what, const char* rule) {
  if (!condition) throw std::invalid_argument(std::string("satscope: ") + what + " " + rule);
}

double checked(double value, const char* what) {
  require(std::abs(value) <= sat::max_coordinate, what, "must be a number within 1e15 of zero");
  return value;
}

double not_negative(double value, const char* what) {
  require(checked(value, what) >= 0, what, "must not be negative");
  return value;
}

double positive(double value, const char* what) {
  require(checked(value, what) > 0, what, "must be above zero");
  return value;
}

sat::Vec2 checked(Vec2 point, const char* what) { return {checked(point.x, what), checked(point.y, what)}; }

sat::Ring checked(const std::vector<Vec2>& vertices) {
  require(!vertices.empty(), "a list of vertices", "must not be empty");
  sat::Ring ring;
  ring.reserve(vertices.size());
  for (const Vec2 vertex : vertices) ring.push_back(checked(vertex, "a vertex"));
  return ring;
}

sat::Transform checked(const Pose& pose) {
  return {checked(pose.position, "a position"), checked(pose.angle, "an angle")};
}

sat::Settings checked(const WorldOptions& options) {
  require(options.threads >= 0, "threads", "must not be negative");
  return {.gravity = checked(options.gravity, "gravity"),
          .dt = positive(options.time_step, "time_step"),
          .units_per_meter = positive(options.units_per_meter, "units_per_meter"),
          .threads = options.threads};
}

sat::Vec2 checked_direction(Vec2 direction, const char* what) {
  const sat::Vec2 unit = sat::unit_or(checked(direction, what), {});
  require(unit != sat::Vec2{}, what, "must not be zero");
  return unit;
}

sat::mover::Request checked(const World::Slide& slide) {
  require(not_negative(slide.slope_limit, "slope_limit") <= sat::max_slope_limit, "slope_limit",
          "must be in radians, and at most 85 degrees");
  return {.move = checked(slide.move, "a move"),
          .up = slide.up ? std::optional(checked_direction(*slide.up, "up")) : std::nullopt,
          // A slope of exactly the limit is a floor, whatever the rounding of its normal.
          .floor_cosine = sat::mover::floor_cosine_of(slide.slope_limit),
          .snap = not_negative(slide.snap, "snap"),
          .step_height = not_negative(slide.step_height, "step_height")};
}

sat::BodyType body_type_of(Motion motion) {
  if (motion == Motion::fixed) return sat::BodyType::fixed;
  return motion == Motion::kinematic ? sat::BodyType::kinematic : sat::BodyType::dynamic;
}

sat::BodyId inward(ColliderId id) {
  const auto bits = static_cast<std::uint64_t>(id);
  return {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32U)};
}

Vec2 outward(sat::Vec2 point) { return {point.x, point.y}; }
ColliderId outward(sat::BodyId id) { return ColliderId{std::uint64_t{id.generation} << 32U | id.index}; }

std::optional<RayHit> outward(const std::optional<sat::RayHit>& hit) {
  if (!hit) return std::nullopt;
  return RayHit{outward(hit->body), outward(hit->point), outward(hit->normal), hit->fraction};
}

template <class T>
auto outward(const std::vector<T>& items) {
  std::vector<decltype(outward(T{}))> converted;
  converted.reserve(items.size());
  for (const T item : items) converted.push_back(outward(item));
  return converted;
}

}  // namespace

Shape::Shape(Data data) : data_(std::make_shared<const Data>(std::move(data))) {}

const Shape::Data& Shape::data() const {
  require(data_ != nullptr, "a shape", "was used after it was moved from");
  return *data_;
}

Shape Shape::polygon(const std::vector<Vec2>& vertices, const std::vector<std::vector<Vec2>>& holes) {
  sat::Polygon outline{checked(vertices), {}};
  for (const std::vector<Vec2>& hole : holes) outline.holes.push_back(checked(hole));
  Data data{std::move(outline)};
  if (const auto crossing = sat::decompose(data.shape).crossing)
    throw std::invalid_argument("satscope: the polygon crosses itself: " + sat::describe(*crossing));
  return Shape(std::move(data));
}

Shape Shape::box(double width, double height, Vec2 center) {
  return Shape(Data{sat::make_box(not_negative(width, "a width") / 2, not_negative(height, "a height") / 2,
                                  checked(center, "a centre"))});
}

Shape Shape::circle(double radius, Vec2 center) {
  return Shape(Data{sat::Circle{checked(center, "a centre"), not_negative(radius, "a radius")}});
}

Shape Shape::capsule(Vec2 a, Vec2 b, double radius) {
  return Shape(
      Data{sat::Capsule{checked(a, "an end"), checked(b, "an end"), not_negative(radius, "a radius")}});
}

Shape Shape::segment(Vec2 a, Vec2 b) {
  return Shape(Data{sat::Segment{checked(a, "an end"), checked(b, "an end")}});
}

Shape Shape::chain(const std::vector<Vec2>& vertices, bool loop) {
  return Shape(Data{sat::Chain{checked(vertices), loop}});
}

Shape Shape::one_way(Vec2 solid_side) const {
  return Shape(Data{data().shape, checked_direction(solid_side, "a solid side")});
}

PairResult test_pair(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b) {
  const sat::PairAnswer answer =
      sat::test_pair({a.data().shape, checked(pose_a)}, {b.data().shape, checked(pose_b)});
  return {answer.colliding, outward(answer.normal), answer.depth, answer.distance, outward(answer.points)};
}

World::World(const WorldOptions& options)
    : data_(std::make_unique<Data>(Data{sat::World(checked(options)), {}})) {}
World::World(const World& other) : data_(std::make_unique<Data>(*other.data_)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

World& World::operator=(const World& other) {
  if (this == &other) return *this;
  if (data_)
    *data_ = *other.data_;  // reuses the memory, for a game that rolls back every frame
  else
    data_ = std::make_unique<Data>(*other.data_);
  return *this;
}

ColliderId World::add(const Collider& collider) {
  const sat::Transform place = checked(collider.pose);
  sat::BodyDef body{.type = body_type_of(collider.motion),
                    .position = place.position,
                    .angle = place.angle,
                    .density = not_negative(collider.density, "density"),
                    .friction = not_negative(collider.friction, "friction"),
                    .restitution = not_negative(collider.restitution, "restitution"),
                    .filter = {collider.layer, collider.mask},
                    .sensor = collider.sensor,
                    .bullet = collider.bullet};
  for (const Shape& shape : collider.shapes)
    body.shapes.push_back({shape.data().shape, sat::ShapeOverrides{.one_way = shape.data().one_way}});
  return outward(data_->world.add(std::move(body)));
}

void World::remove(ColliderId id) {
  data_->world.remove(inward(id));
  data_->seen.erase(id);
}

bool World::contains(ColliderId id) const { return data_->world.contains(inward(id)); }

Pose World::pose(ColliderId id) const {
  const sat::BodyState state = data_->world.state(inward(id));
  return {outward(state.pose.position), state.angle};
}

void World::move(ColliderId id, const Pose& pose) {
  const sat::Transform place = checked(pose);
  data_->world.set_pose(inward(id), place.position, place.angle);
  data_->seen.erase(id);
}

World::SlideResult World::move_and_slide(ColliderId id, const Slide& slide) {
  sat::World& world = data_->world;
  const sat::mover::Request request = checked(slide);
  const sat::BodyState state = world.state(inward(id));
  std::map<sat::BodyId, sat::Pose>& seen = data_->seen[id];
  std::map<sat::BodyId, sat::Pose> seen_now;
  const auto earlier_pose = [&](sat::BodyId other, const sat::Pose& now) {
    seen_now[other] = now;
    const auto then = seen.find(other);
    return then == seen.end() ? now : then->second;
  };
  std::vector<sat::BodyId> bodies;
  const sat::mover::Result result =
      sat::mover::move_and_slide(world.surroundings(inward(id), request, bodies, earlier_pose), request);
  seen = std::move(seen_now);
  if (result.moved != sat::Vec2{})
    world.set_pose(inward(id), state.pose.position + result.moved, state.angle);

  const auto surface = [&](const std::optional<sat::mover::Hit>& hit) {
    return hit ? std::optional(Surface{outward(bodies[hit->id]), outward(hit->normal)}) : std::nullopt;
  };
  return {outward(result.moved), surface(result.floor), surface(result.wall), surface(result.ceiling),
          result.crushed};
}

Velocity World::velocity(ColliderId id) const {
  const sat::BodyState state = data_->world.state(inward(id));
  return {outward(state.velocity), state.angular_velocity};
}

void World::set_velocity(ColliderId id, const Velocity& velocity) {
  data_->world.set_velocity(inward(id), checked(velocity.linear, "a velocity"),
                            checked(velocity.angular, "a velocity"));
}

const std::vector<Contact>& World::detect() {
  data_->contacts.clear();
  data_->world.detect();
  data_->world.visit_contacts([this](const sat::ContactView& contact) {
    if (!contact.colliding) return;
    const bool second =
        contact.point_count > 1 && contact.points[1].separation < contact.points[0].separation;
    data_->contacts.push_back({outward(contact.a), outward(contact.b), outward(contact.normal),
                               std::max(0.0, -contact.separation),
                               outward(contact.points[second ? 1 : 0].position), contact.sensor});
  });
  return data_->contacts;
}

void World::step() { data_->world.step(); }

std::vector<ColliderId> World::query_point(Vec2 point, std::uint32_t mask) const {
  return outward(data_->world.query_point(checked(point, "a point"), 0, mask));
}

std::vector<ColliderId> World::query_box(Vec2 min, Vec2 max, std::uint32_t mask) const {
  const sat::Aabb box{checked(min, "a corner"), checked(max, "a corner")};
  require(!box.empty(), "a box's min", "must not exceed its max");
  return outward(data_->world.query_box(box, mask));
}

std::optional<RayHit> World::cast_ray(Vec2 from, Vec2 to, std::uint32_t mask) const {
  const sat::Vec2 origin = checked(from, "a ray's start");
  return outward(data_->world.cast_ray(origin, checked(to, "a ray's end") - origin, mask));
}

std::optional<RayHit> World::cast_shape(const Shape& shape, const Pose& from, Vec2 to, std::uint32_t mask,
                                        ColliderId ignored) const {
  const sat::Pose start = checked(from).pose();
  const sat::Vec2 travel = checked(to, "a cast's end") - start.position;
  std::optional<sat::RayHit> first;
  for (const sat::Convex& piece : sat::decompose(shape.data().shape).pieces) {
    const auto hit = data_->world.cast_shape(piece.view(), start, travel, mask, inward(ignored));
    if (hit && (!first || hit->fraction < first->fraction)) first = hit;
  }
  return outward(first);
}

}  // namespace satscope
