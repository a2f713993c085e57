#include <chipmunk/chipmunk.h>

#include "tests/bench/engine.hpp"

namespace sat::bench {
namespace {

cpVect to_chipmunk(Vec2 v) { return {v.x, v.y}; }

cpShape* make_piece(cpBody* body, const Convex& piece) {
  std::vector<cpVect> points(piece.vertices.size());
  std::transform(piece.vertices.begin(), piece.vertices.end(), points.begin(), to_chipmunk);
  if (points.size() == 1) return cpCircleShapeNew(body, piece.radius, points[0]);
  if (points.size() == 2) return cpSegmentShapeNew(body, points[0], points[1], piece.radius);
  return cpPolyShapeNewRaw(body, static_cast<int>(points.size()), points.data(), piece.radius);
}

class ChipmunkEngine : public Engine {
 public:
  explicit ChipmunkEngine(const Scene& scene) : dt_(scene.settings.dt) {
    cpSpaceSetGravity(space_.get(), to_chipmunk(scene.settings.gravity));
    // Its default slop is meant for pixels.
    cpSpaceSetCollisionSlop(space_.get(), scene.settings.slop());
    for (const BodyDef& body : scene.bodies) add(body);
  }

  void step() override { cpSpaceStep(space_.get(), dt_); }

  void read_back(std::vector<BodyDef>& bodies) const override {
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      const cpBody* body = bodies_[i].get();
      bodies[i].position = {cpBodyGetPosition(body).x, cpBodyGetPosition(body).y};
      bodies[i].angle = cpBodyGetAngle(body);
      bodies[i].velocity = {cpBodyGetVelocity(body).x, cpBodyGetVelocity(body).y};
      bodies[i].angular_velocity = cpBodyGetAngularVelocity(body);
    }
  }

 private:
  template <class T>
  using Owned = std::unique_ptr<T, void (*)(T*)>;

  void add(const BodyDef& def) {
    constexpr std::array types{CP_BODY_TYPE_STATIC, CP_BODY_TYPE_KINEMATIC, CP_BODY_TYPE_DYNAMIC};
    cpBody* body = bodies_.emplace_back(cpBodyNew(0, 0), cpBodyFree).get();
    cpBodySetType(body, types.at(static_cast<std::size_t>(def.type)));
    cpBodySetPosition(body, to_chipmunk(def.position));
    cpBodySetAngle(body, def.angle);
    cpSpaceAddBody(space_.get(), body);
    for (const ShapeDef& shape : def.shapes)
      for (const Convex& piece : convex_pieces(def, shape)) {
        cpShape* added = shapes_.emplace_back(make_piece(body, piece), cpShapeFree).get();
        // Chipmunk multiplies the two shapes' values.
        cpShapeSetFriction(added, std::sqrt(shape.own->friction.value_or(def.friction)));
        cpShapeSetElasticity(added, std::sqrt(shape.own->restitution.value_or(def.restitution)));
        cpShapeSetFilter(added, {CP_NO_GROUP, def.filter_of(shape).layer, def.filter_of(shape).mask});
        cpShapeSetSensor(added, def.is_sensor(shape) ? cpTrue : cpFalse);
        cpSpaceAddShape(space_.get(), added);
        if (def.type == BodyType::dynamic) cpShapeSetDensity(added, shape.own->density.value_or(def.density));
      }
    cpBodySetVelocity(body, to_chipmunk(def.velocity));
    cpBodySetAngularVelocity(body, def.angular_velocity);
  }

  double dt_;
  std::vector<Owned<cpBody>> bodies_;
  std::vector<Owned<cpShape>> shapes_;
  Owned<cpSpace> space_{cpSpaceNew(), cpSpaceFree};  // freed first, while its bodies still live
};

}  // namespace

std::unique_ptr<Engine> make_chipmunk(const Scene& scene, int /*threads*/) {
  return std::make_unique<ChipmunkEngine>(scene);
}

}  // namespace sat::bench
