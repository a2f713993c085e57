#include <box2d/box2d.h>

#include <stdexcept>

#include "tests/bench/engine.hpp"

namespace sat::bench {
namespace {

b2Vec2 to_box2d(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }

void add_piece(b2BodyId body, const b2ShapeDef& def, const Convex& piece) {
  std::vector<b2Vec2> points;
  for (const Vec2 vertex : piece.vertices) points.push_back(to_box2d(vertex));
  const auto radius = static_cast<float>(piece.radius);
  if (points.size() == 1) {
    const b2Circle circle{points[0], radius};
    b2CreateCircleShape(body, &def, &circle);
  } else if (points.size() == 2) {
    const b2Capsule capsule{points[0], points[1], radius};
    b2CreateCapsuleShape(body, &def, &capsule);
  } else {
    const b2Hull hull = b2ComputeHull(points.data(), static_cast<int>(points.size()));
    if (hull.count == 0)
      throw std::runtime_error("a polygon is too small for Box2D, or has too many vertices");
    const b2Polygon polygon = b2MakePolygon(&hull, radius);
    b2CreatePolygonShape(body, &def, &polygon);
  }
}

class Box2dEngine : public Engine {
 public:
  Box2dEngine(const Scene& scene, int threads) : dt_(static_cast<float>(scene.settings.dt)) {
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = to_box2d(scene.settings.gravity);
    def.enableSleep = scene.settings.sleep;
    def.workerCount = threads;
    world_ = b2CreateWorld(&def);
    for (const BodyDef& body : scene.bodies) add(body);
  }
  ~Box2dEngine() override { b2DestroyWorld(world_); }

  void step() override { b2World_Step(world_, dt_, 4); }

  void read_back(std::vector<BodyDef>& bodies) const override {
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      const auto position = b2Body_GetPosition(bodies_[i]);
      const b2Rot rotation = b2Body_GetRotation(bodies_[i]);
      const b2Vec2 velocity = b2Body_GetLinearVelocity(bodies_[i]);
      bodies[i].position = {position.x, position.y};
      bodies[i].angle = std::atan2(rotation.s, rotation.c);
      bodies[i].velocity = {velocity.x, velocity.y};
      bodies[i].angular_velocity = b2Body_GetAngularVelocity(bodies_[i]);
    }
  }

 private:
  void add(const BodyDef& body) {
    constexpr std::array types{b2_staticBody, b2_kinematicBody, b2_dynamicBody};
    b2BodyDef def = b2DefaultBodyDef();
    def.type = types.at(static_cast<std::size_t>(body.type));
    def.position = to_box2d(body.position);
    def.rotation = {static_cast<float>(std::cos(body.angle)), static_cast<float>(std::sin(body.angle))};
    def.isBullet = body.bullet;
    bodies_.push_back(b2CreateBody(world_, &def));
    for (const ShapeDef& shape : body.shapes) {
      b2ShapeDef shape_def = b2DefaultShapeDef();
      shape_def.density = static_cast<float>(shape.own->density.value_or(body.density));
      shape_def.material.friction = static_cast<float>(shape.own->friction.value_or(body.friction));
      shape_def.material.restitution = static_cast<float>(shape.own->restitution.value_or(body.restitution));
      shape_def.filter = {body.filter_of(shape).layer, body.filter_of(shape).mask, 0};
      shape_def.isSensor = body.is_sensor(shape);
      for (const Convex& piece : convex_pieces(body, shape)) add_piece(bodies_.back(), shape_def, piece);
    }
    // After the shapes, so that it is the velocity of the centre of mass.
    b2Body_SetLinearVelocity(bodies_.back(), to_box2d(body.velocity));
    b2Body_SetAngularVelocity(bodies_.back(), static_cast<float>(body.angular_velocity));
  }

  float dt_;
  b2WorldId world_{};
  std::vector<b2BodyId> bodies_;
};

}  // namespace

std::unique_ptr<Engine> make_box2d(const Scene& scene, int threads) {
  return std::make_unique<Box2dEngine>(scene, threads);
}

}  // namespace sat::bench
