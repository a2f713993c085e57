
// Box2D 2.4, from C++.
//
//   satscope_recorder* recorder = satscope_record("run.jsonl", 0);
//   satscope_box2d2_step(recorder, &world, dt, 8, 3);   // in place of world.Step
//
// A game that steps in its own way calls satscope_box2d2_before_step and _after_step round it.
// No listener is set or replaced. A contact filter is also asked about shapes that are near each other.
#ifndef SATSCOPE_BOX2D2_H
#define SATSCOPE_BOX2D2_H

#include <box2d/box2d.h>

static inline satscope_handle_ satscope_b2_handle_(const b2Fixture* fixture, int child) {
  return {reinterpret_cast<uintptr_t>(fixture->GetBody()), reinterpret_cast<uintptr_t>(fixture), child};
}

static inline satscope_state_ satscope_b2_state_(uint64_t key) {
  const b2Body* body = reinterpret_cast<const b2Body*>(static_cast<uintptr_t>(key));
  const b2BodyType type = body->GetType();
  const b2Vec2 at = body->GetPosition(), velocity = body->GetLinearVelocity();
  return {type == b2_staticBody      ? SATSCOPE_STATIC_
          : type == b2_kinematicBody ? SATSCOPE_KINEMATIC_
                                     : SATSCOPE_DYNAMIC_,
          at.x,
          at.y,
          body->GetAngle(),
          velocity.x,
          velocity.y,
          body->GetAngularVelocity(),
          type != b2_staticBody && !body->IsAwake(),
          body->IsBullet(),
          nullptr};
}

static inline void satscope_b2_add_edge_(satscope_recorder* r, satscope_piece_ piece,
                                         const b2EdgeShape& edge) {
  piece.one_sided = edge.m_oneSided && !piece.sensor;
  satscope_add_piece_(r, piece, SATSCOPE_SEGMENT_, 0);
  satscope_add_point_(r, edge.m_vertex1.x, edge.m_vertex1.y);
  satscope_add_point_(r, edge.m_vertex2.x, edge.m_vertex2.y);
}

// A polygon's radius is its skin. It is left out of the shape, and given as the capture's margin.
static inline void satscope_b2_add_fixture_(satscope_recorder* r, const b2Fixture* fixture) {
  const b2Filter& filter = fixture->GetFilterData();
  const b2Shape* shape = fixture->GetShape();
  satscope_piece_ piece = satscope_new_piece_(satscope_b2_handle_(fixture, 0));
  piece.friction = fixture->GetFriction();
  piece.restitution = fixture->GetRestitution();
  piece.category = filter.categoryBits;
  piece.mask = filter.maskBits == 0xFFFF ? UINT32_MAX : filter.maskBits;
  piece.has_shared_group = filter.groupIndex > 0;
  piece.sensor = fixture->IsSensor();
  if (shape->GetType() == b2Shape::e_circle) {
    const b2Vec2 centre = static_cast<const b2CircleShape*>(shape)->m_p;
    satscope_add_piece_(r, piece, SATSCOPE_CIRCLE_, shape->m_radius);
    satscope_add_point_(r, centre.x, centre.y);
  } else if (shape->GetType() == b2Shape::e_polygon) {
    const b2PolygonShape* polygon = static_cast<const b2PolygonShape*>(shape);
    satscope_add_piece_(r, piece, SATSCOPE_POLYGON_, 0);
    for (int i = 0; i < polygon->m_count; ++i)
      satscope_add_point_(r, polygon->m_vertices[i].x, polygon->m_vertices[i].y);
  } else if (shape->GetType() == b2Shape::e_edge) {
    satscope_b2_add_edge_(r, piece, *static_cast<const b2EdgeShape*>(shape));
  } else {
    for (b2EdgeShape edge; piece.handle.child < shape->GetChildCount(); ++piece.handle.child) {
      static_cast<const b2ChainShape*>(shape)->GetChildEdge(&edge, piece.handle.child);
      satscope_b2_add_edge_(r, piece, edge);
    }
  }
}

static inline float satscope_b2_skin_(const b2Fixture* fixture) {
  return fixture->GetType() == b2Shape::e_circle ? 0 : fixture->GetShape()->m_radius;
}

static inline void satscope_b2_add_contact_(satscope_recorder* r, const b2Contact* contact) {
  const b2Fixture *a = contact->GetFixtureA(), *b = contact->GetFixtureB();
  satscope_touch_ touch = satscope_new_touch_(satscope_b2_handle_(a, contact->GetChildIndexA()),
                                              satscope_b2_handle_(b, contact->GetChildIndexB()));
  b2WorldManifold manifold;
  contact->GetWorldManifold(&manifold);
  for (int i = 0; i < contact->GetManifold()->pointCount; ++i) {
    touch.normal_x = manifold.normal.x;
    touch.normal_y = manifold.normal.y;
    satscope_touch_at_(&touch, manifold.points[i].x, manifold.points[i].y,
                       -manifold.separations[i] - satscope_b2_skin_(a) - satscope_b2_skin_(b));
  }
  satscope_add_touch_(r, &touch);
}

static inline satscope_meeting_ satscope_b2_meets_(satscope_recorder*, const satscope_piece_* a,
                                                   const satscope_piece_* b) {
  b2Fixture* first = reinterpret_cast<b2Fixture*>(static_cast<uintptr_t>(a->handle.shape));
  b2Fixture* second = reinterpret_cast<b2Fixture*>(static_cast<uintptr_t>(b->handle.shape));
  // A dynamic body has few contacts and joints to look through; the ground may have thousands.
  b2Body *body = first->GetBody(), *other = second->GetBody();
  if (body->GetType() != b2_dynamicBody) b2Swap(body, other);
  if (body->GetType() != b2_dynamicBody) return SATSCOPE_SKIPS_;
  if (a->kind == SATSCOPE_SEGMENT_ && b->kind == SATSCOPE_SEGMENT_) return SATSCOPE_SKIPS_;
  for (const b2JointEdge* edge = body->GetJointList(); edge; edge = edge->next)
    if (edge->other == other && !edge->joint->GetCollideConnected()) return SATSCOPE_SKIPS_;
  // Switched off in PreSolve, as for a one-way platform.
  for (const b2ContactEdge* edge = body->GetContactList(); edge; edge = edge->next)
    if (edge->other == other && !edge->contact->IsEnabled()) return SATSCOPE_SKIPS_;
  b2ContactFilter* filter = body->GetWorld()->GetContactManager().m_contactFilter;
  return !filter || filter->ShouldCollide(first, second) ? SATSCOPE_TESTS_ : SATSCOPE_SKIPS_;
}

// ---- For the game ----

static inline void satscope_box2d2_before_step(satscope_recorder* r, const b2World* world) {
  if (!satscope_is_on_(r)) return;
  for (const b2Body* body = world->GetBodyList(); body; body = body->GetNext()) {
    const uint64_t key = reinterpret_cast<uintptr_t>(body);
    satscope_note_start_(r, key, satscope_b2_state_(key));
  }
}

static inline void satscope_box2d2_after_step(satscope_recorder* r, const b2World* world, float dt) {
  if (!satscope_begin_frame_(r, dt, 2 * b2_polygonRadius, "static", 1)) return;
  for (const b2Body* body = world->GetBodyList(); body; body = body->GetNext()) {
    if (!body->IsEnabled()) continue;
    for (const b2Fixture* fixture = body->GetFixtureList(); fixture; fixture = fixture->GetNext())
      satscope_b2_add_fixture_(r, fixture);
  }
  satscope_add_bodies_(r, satscope_b2_state_);
  for (const b2Contact* contact = world->GetContactList(); contact; contact = contact->GetNext())
    if (contact->IsTouching() && contact->IsEnabled()) satscope_b2_add_contact_(r, contact);
  satscope_finish_frame_(r, satscope_b2_meets_);
}

static inline void satscope_box2d2_step(satscope_recorder* r, b2World* world, float dt,
                                        int velocity_iterations, int position_iterations) {
  satscope_box2d2_before_step(r, world);
  world->Step(dt, velocity_iterations, position_iterations);
  satscope_box2d2_after_step(r, world, dt);
}

#endif
