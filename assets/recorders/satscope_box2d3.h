
/* Box2D 3.1.
 *
 *   satscope_recorder* recorder = satscope_record("run.jsonl", 0);
 *   satscope_box2d3_step(recorder, world, dt, 4);   // in place of b2World_Step
 *
 * A game that steps in its own way calls satscope_box2d3_before_step and _after_step round it.
 * No callback is set or replaced. A body's name is the one that Box2D holds for it.
 */
#ifndef SATSCOPE_BOX2D3_H
#define SATSCOPE_BOX2D3_H

#include <box2d/box2d.h>

static inline satscope_handle_ satscope_b3_handle_(b2ShapeId shape) {
  const satscope_handle_ handle = {b2StoreBodyId(b2Shape_GetBody(shape)), b2StoreShapeId(shape), 0};
  return handle;
}

static inline satscope_state_ satscope_b3_state_(uint64_t key) {
  const b2BodyId body = b2LoadBodyId(key);
  const b2BodyType type = b2Body_GetType(body);
  const b2Vec2 velocity = b2Body_GetLinearVelocity(body);
  /* b2Rot_GetAngle is only an approximation, which would move the far end of a long shape. */
  const b2Rot turn = b2Body_GetRotation(body);
  const satscope_state_ state = {type == b2_staticBody      ? SATSCOPE_STATIC_
                                 : type == b2_kinematicBody ? SATSCOPE_KINEMATIC_
                                                            : SATSCOPE_DYNAMIC_,
                                 b2Body_GetPosition(body).x,
                                 b2Body_GetPosition(body).y,
                                 atan2(turn.s, turn.c),
                                 velocity.x,
                                 velocity.y,
                                 b2Body_GetAngularVelocity(body),
                                 type != b2_staticBody && !b2Body_IsAwake(body),
                                 b2Body_IsBullet(body),
                                 b2Body_GetName(body)};
  return state;
}

/* Box2D has no list of its bodies, so this asks for all that overlaps everywhere. That leaves out the shapes
 * with no category or no mask, which collide with nothing. */
static inline void satscope_b3_each_shape_(satscope_recorder* r, b2WorldId world, b2OverlapResultFcn* visit) {
  const b2AABB everywhere = {{-1e15F, -1e15F}, {1e15F, 1e15F}};
  b2QueryFilter filter = b2DefaultQueryFilter();
  filter.categoryBits = filter.maskBits = UINT64_MAX;
  b2World_OverlapAABB(world, everywhere, filter, visit, r);
}

static inline void satscope_b3_add_outline_(satscope_recorder* r, satscope_piece_ piece, const b2Vec2* points,
                                            int count, float radius) {
  satscope_add_piece_(r, piece,
                      count == 1   ? SATSCOPE_CIRCLE_
                      : count == 2 ? SATSCOPE_SEGMENT_
                                   : SATSCOPE_POLYGON_,
                      radius);
  for (int i = 0; i < count; ++i) satscope_add_point_(r, points[i].x, points[i].y);
}

static inline bool satscope_b3_add_shape_(b2ShapeId shape, void* recorder) {
  satscope_recorder* r = (satscope_recorder*)recorder;
  const b2Filter filter = b2Shape_GetFilter(shape);
  const b2ShapeType type = b2Shape_GetType(shape);
  satscope_piece_ piece = satscope_new_piece_(satscope_b3_handle_(shape));
  piece.friction = b2Shape_GetFriction(shape);
  piece.restitution = b2Shape_GetRestitution(shape);
  piece.category = filter.categoryBits;
  piece.mask = filter.maskBits;
  piece.has_shared_group = filter.groupIndex > 0;
  piece.sensor = b2Shape_IsSensor(shape);
  piece.one_sided = type == b2_chainSegmentShape;
  if (type == b2_circleShape) {
    const b2Circle circle = b2Shape_GetCircle(shape);
    satscope_b3_add_outline_(r, piece, &circle.center, 1, circle.radius);
  } else if (type == b2_capsuleShape) {
    const b2Capsule capsule = b2Shape_GetCapsule(shape);
    const b2Vec2 ends[2] = {capsule.center1, capsule.center2};
    satscope_b3_add_outline_(r, piece, ends, 2, capsule.radius);
  } else if (type == b2_polygonShape) {
    const b2Polygon polygon = b2Shape_GetPolygon(shape);
    satscope_b3_add_outline_(r, piece, polygon.vertices, polygon.count, polygon.radius);
  } else {
    const b2Segment segment =
        piece.one_sided ? b2Shape_GetChainSegment(shape).segment : b2Shape_GetSegment(shape);
    const b2Vec2 ends[2] = {segment.point1, segment.point2};
    satscope_b3_add_outline_(r, piece, ends, 2, 0);
  }
  return true;
}

/* Room for one of Box2D's lists, until the next call. */
static inline void* satscope_b3_room_(satscope_recorder* r, int count, size_t size) {
  r->line.size = 0;
  return satscope_grow_(r, &r->line, (size_t)count * size);
}

static inline void satscope_b3_add_contacts_(satscope_recorder* r, uint64_t key) {
  const int capacity = b2Body_GetContactCapacity(b2LoadBodyId(key));
  b2ContactData* contacts = (b2ContactData*)satscope_b3_room_(r, capacity, sizeof *contacts);
  const int count = contacts ? b2Body_GetContactData(b2LoadBodyId(key), contacts, capacity) : 0;
  for (int i = 0; i < count; ++i) {
    const b2Manifold* manifold = &contacts[i].manifold;
    satscope_touch_ touch = satscope_new_touch_(satscope_b3_handle_(contacts[i].shapeIdA),
                                                satscope_b3_handle_(contacts[i].shapeIdB));
    if (touch.a.body != key) continue; /* both bodies list it */
    touch.normal_x = manifold->normal.x;
    touch.normal_y = manifold->normal.y;
    for (int k = 0; k < manifold->pointCount; ++k) {
      const b2ManifoldPoint* point = &manifold->points[k];
      satscope_touch_at_(&touch, point->point.x, point->point.y, -point->separation);
    }
    satscope_add_touch_(r, &touch);
  }
}

static inline void satscope_b3_add_visitors_(satscope_recorder* r, satscope_handle_ sensor) {
  const int capacity = b2Shape_GetSensorCapacity(b2LoadShapeId(sensor.shape));
  b2ShapeId* visitors = (b2ShapeId*)satscope_b3_room_(r, capacity, sizeof *visitors);
  const int count = visitors ? b2Shape_GetSensorOverlaps(b2LoadShapeId(sensor.shape), visitors, capacity) : 0;
  for (int i = 0; i < count; ++i) {
    if (!b2Shape_IsValid(visitors[i])) continue;
    const satscope_touch_ touch = satscope_new_touch_(sensor, satscope_b3_handle_(visitors[i]));
    satscope_add_touch_(r, &touch);
  }
}

static inline int satscope_b3_are_joined_(satscope_recorder* r, uint64_t a, uint64_t b) {
  const int capacity = b2Body_GetJointCount(b2LoadBodyId(a));
  b2JointId* joints = (b2JointId*)satscope_b3_room_(r, capacity, sizeof *joints);
  const int count = joints ? b2Body_GetJoints(b2LoadBodyId(a), joints, capacity) : 0;
  for (int i = 0; i < count; ++i) {
    const int holds =
        b2StoreBodyId(b2Joint_GetBodyA(joints[i])) == b || b2StoreBodyId(b2Joint_GetBodyB(joints[i])) == b;
    if (holds && !b2Joint_GetCollideConnected(joints[i])) return 1;
  }
  return 0;
}

static inline satscope_meeting_ satscope_b3_meets_(satscope_recorder* r, const satscope_piece_* a,
                                                   const satscope_piece_* b) {
  const b2ShapeId first = b2LoadShapeId(a->handle.shape), second = b2LoadShapeId(b->handle.shape);
  const int group = b2Shape_GetFilter(first).groupIndex;
  const int share_group = group != 0 && group == b2Shape_GetFilter(second).groupIndex;
  if (share_group ? group < 0 : !(a->category & b->mask) || !(b->category & a->mask)) return SATSCOPE_SKIPS_;
  if (a->sensor || b->sensor) {
    const int is_sensed = b2Shape_AreSensorEventsEnabled(first) && b2Shape_AreSensorEventsEnabled(second);
    return !is_sensed ? SATSCOPE_SKIPS_ : a->sensor && b->sensor ? SATSCOPE_MAY_REFUSE_ : SATSCOPE_TESTS_;
  }
  const int are_edges =
      a->kind == SATSCOPE_SEGMENT_ && b->kind == SATSCOPE_SEGMENT_ && a->radius + b->radius == 0;
  if (satscope_owner_(r, a)->state.type != SATSCOPE_DYNAMIC_ &&
      satscope_owner_(r, b)->state.type != SATSCOPE_DYNAMIC_)
    return SATSCOPE_SKIPS_;
  if (are_edges || satscope_b3_are_joined_(r, a->handle.body, b->handle.body)) return SATSCOPE_SKIPS_;
  return b2Shape_ArePreSolveEventsEnabled(first) || b2Shape_ArePreSolveEventsEnabled(second)
             ? SATSCOPE_MAY_REFUSE_
             : SATSCOPE_TESTS_;
}

static inline bool satscope_b3_note_start_(b2ShapeId shape, void* recorder) {
  const uint64_t key = satscope_b3_handle_(shape).body;
  satscope_note_start_((satscope_recorder*)recorder, key, satscope_b3_state_(key));
  return true;
}

/* ---- For the game ---- */

static inline void satscope_box2d3_before_step(satscope_recorder* r, b2WorldId world) {
  if (satscope_is_on_(r)) satscope_b3_each_shape_(r, world, satscope_b3_note_start_);
}

static inline void satscope_box2d3_after_step(satscope_recorder* r, b2WorldId world, float dt) {
  /* Box2D counts shapes as touching within this many metres. */
  const double speculative_distance = 0.02;
  if (!satscope_begin_frame_(r, dt, speculative_distance * b2GetLengthUnitsPerMeter(), "static", 1)) return;
  satscope_b3_each_shape_(r, world, satscope_b3_add_shape_);
  satscope_add_bodies_(r, satscope_b3_state_);
  for (size_t i = 0; i < SATSCOPE_COUNT_(satscope_tracked_, r->now.bodies); ++i)
    satscope_b3_add_contacts_(r, SATSCOPE_ITEMS_(satscope_tracked_, r->now.bodies)[i].key);
  for (size_t i = 0; i < SATSCOPE_COUNT_(satscope_piece_, r->now.pieces); ++i) {
    const satscope_piece_* piece = SATSCOPE_ITEMS_(satscope_piece_, r->now.pieces) + i;
    if (piece->sensor) satscope_b3_add_visitors_(r, piece->handle);
  }
  satscope_finish_frame_(r, satscope_b3_meets_);
}

static inline void satscope_box2d3_step(satscope_recorder* r, b2WorldId world, float dt, int substeps) {
  satscope_box2d3_before_step(r, world);
  b2World_Step(world, dt, substeps);
  satscope_box2d3_after_step(r, world, dt);
}

#endif
