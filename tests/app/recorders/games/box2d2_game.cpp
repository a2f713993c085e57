// A hero runs through a coin, jumps onto a one-way ledge and respawns. A flail swings, and a shot hits a
// thin wall.
//
//   box2d2_game OUT.jsonl MISTAKE SECONDS
#include <locale.h>

#include "recorder.h"

namespace {

b2World world({0, -10});
satscope_recorder* recorder;

b2Fixture* add(const char* name, b2BodyType type, b2Vec2 position, const b2Shape& shape) {
  b2BodyDef definition;
  definition.type = type;
  definition.position = position;
  b2Body* body = world.CreateBody(&definition);
  satscope_set_name(recorder, body, name);
  return body->CreateFixture(&shape, 1);
}

b2PolygonShape box(float half_width, float half_height) {
  b2PolygonShape shape;
  shape.SetAsBox(half_width, half_height);
  return shape;
}

b2CircleShape ball(float radius) {
  b2CircleShape shape;
  shape.m_radius = radius;
  return shape;
}

struct OneWayLedge : b2ContactListener {
  b2Fixture *ledge, *hero;

  void PreSolve(b2Contact* contact, const b2Manifold*) override {
    const bool on_ledge = contact->GetFixtureA() == ledge || contact->GetFixtureB() == ledge;
    if (on_ledge && hero->GetBody()->GetPosition().y < 2.15F) contact->SetEnabled(false);
  }
};

void add_floor() {
  const b2Vec2 points[] = {{30, 0}, {20, 0}, {10, 0}, {5, 0}, {0, 0}, {-5, 0}};
  b2ChainShape chain;
  chain.CreateChain(points, 6, {31, 0}, {-6, 0});
  add("floor", b2_staticBody, {0, 0}, chain);
}

// The links overlap at their joints, and the twins are in a group that never collides.
void add_overlapping_things() {
  b2Body* link = add("hook", b2_staticBody, {4, 9}, box(0.3F, 0.3F))->GetBody();
  for (float x = 4; x < 7; ++x) {
    b2Body* next = add("link", b2_dynamicBody, {x + 0.5F, 9}, box(0.7F, 0.1F))->GetBody();
    b2RevoluteJointDef joint;
    joint.Initialize(link, next, {x, 9});
    world.CreateJoint(&joint);
    link = next;
  }
  b2Filter twins;
  twins.groupIndex = -1;
  add("twin", b2_dynamicBody, {27, 1}, ball(0.5F))->SetFilterData(twins);
  add("twin", b2_dynamicBody, {27.3F, 1}, ball(0.5F))->SetFilterData(twins);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  recorder = satscope_record(argv[1], atoi(argv[3]));
  setlocale(LC_ALL, "");
  world.SetContinuousPhysics(strcmp(argv[2], "tunneling") != 0);

  add_floor();
  add_overlapping_things();
  add("wall", b2_staticBody, {25, 4}, box(0.05F, 4));
  add("shot", b2_dynamicBody, {20, 3}, ball(0.1F))->GetBody()->SetLinearVelocity({90, 0});
  for (float y = 0.55F; y < 3; y += 1.05F) add("crate", b2_dynamicBody, {-3, y}, box(0.5F, 0.5F));
  b2Fixture* coin = add("coin", b2_staticBody, {3, 0.6F}, ball(0.3F));
  coin->SetSensor(true);
  OneWayLedge rule;
  rule.ledge = add("ledge", b2_staticBody, {12, 1.6F}, box(2.5F, 0.1F));
  rule.hero = add("h\xC3\xA9ro \"\xE5\x8B\x87\" \\\n", b2_dynamicBody, {0, 0.6F}, box(0.4F, 0.5F));
  rule.hero->SetFriction(0);
  world.SetContactListener(&rule);
  b2Body* hero = rule.hero->GetBody();
  hero->SetFixedRotation(true);

  for (int frame = 0; frame < 300; ++frame) {
    hero->SetLinearVelocity({4, frame == 140 ? 7 : hero->GetLinearVelocity().y});
    if (frame == 270) hero->SetTransform({0, 0.6F}, 0);
    if (frame == 45) world.DestroyBody(coin->GetBody());
    satscope_box2d2_step(recorder, &world, 1.0F / 60, 8, 3);
  }
  satscope_save(recorder, nullptr);
  satscope_stop(recorder);
}
