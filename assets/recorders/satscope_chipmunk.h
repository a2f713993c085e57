
/* Chipmunk 7.
 *
 *   satscope_recorder* recorder = satscope_record("run.jsonl", 0);
 *   satscope_chipmunk_step(recorder, space, dt);   // in place of cpSpaceStep
 *
 * A game that steps in its own way calls satscope_chipmunk_before_step and _after_step round it.
 * No collision handler is set or replaced.
 */
#ifndef SATSCOPE_CHIPMUNK_H
#define SATSCOPE_CHIPMUNK_H

#include <chipmunk/chipmunk.h>

static inline satscope_handle_ satscope_cp_handle_(const cpShape* shape) {
  const satscope_handle_ handle = {(uintptr_t)cpShapeGetBody(shape), (uintptr_t)shape, 0};
  return handle;
}

static inline cpBody* satscope_cp_body_(uint64_t key) { return (cpBody*)(uintptr_t)key; }

static inline satscope_state_ satscope_cp_state_(uint64_t key) {
  cpBody* body = satscope_cp_body_(key);
  const cpBodyType type = cpBodyGetType(body);
  const cpVect at = cpBodyGetPosition(body), velocity = cpBodyGetVelocity(body);
  const satscope_state_ state = {type == CP_BODY_TYPE_STATIC      ? SATSCOPE_STATIC_
                                 : type == CP_BODY_TYPE_KINEMATIC ? SATSCOPE_KINEMATIC_
                                                                  : SATSCOPE_DYNAMIC_,
                                 at.x,
                                 at.y,
                                 cpBodyGetAngle(body),
                                 velocity.x,
                                 velocity.y,
                                 cpBodyGetAngularVelocity(body),
                                 cpBodyIsSleeping(body),
                                 0,
                                 NULL};
  return state;
}

/* ---- Shapes. The public API tells a shape's kind in one way only: by which function draws it. ---- */

typedef struct {
  satscope_recorder* recorder;
  cpShape* shape;
} satscope_cp_drawing_;

static inline cpSpaceDebugColor satscope_cp_next_shape_(cpShape* shape, cpDataPointer data) {
  const cpSpaceDebugColor unused = {0, 0, 0, 0};
  ((satscope_cp_drawing_*)data)->shape = shape;
  return unused;
}

static inline const cpShape* satscope_cp_add_piece_(cpDataPointer data, satscope_outline_kind_ kind,
                                                    cpFloat radius) {
  const satscope_cp_drawing_* drawing = (const satscope_cp_drawing_*)data;
  const cpShapeFilter filter = cpShapeGetFilter(drawing->shape);
  satscope_piece_ piece = satscope_new_piece_(satscope_cp_handle_(drawing->shape));
  piece.friction = cpShapeGetFriction(drawing->shape);
  piece.restitution = cpShapeGetElasticity(drawing->shape);
  piece.category = filter.categories;
  piece.mask = filter.mask;
  piece.sensor = cpShapeGetSensor(drawing->shape);
  satscope_add_piece_(drawing->recorder, piece, kind, radius);
  return drawing->shape;
}

static inline void satscope_cp_add_point_(cpDataPointer data, cpVect point) {
  satscope_add_point_(((satscope_cp_drawing_*)data)->recorder, point.x, point.y);
}

static inline void satscope_cp_circle_(cpVect centre, cpFloat angle, cpFloat radius, cpSpaceDebugColor line,
                                       cpSpaceDebugColor fill, cpDataPointer data) {
  (void)centre, (void)angle, (void)line, (void)fill;
  satscope_cp_add_point_(data,
                         cpCircleShapeGetOffset(satscope_cp_add_piece_(data, SATSCOPE_CIRCLE_, radius)));
}

static inline void satscope_cp_segment_(cpVect a, cpVect b, cpFloat radius, cpSpaceDebugColor line,
                                        cpSpaceDebugColor fill, cpDataPointer data) {
  const cpShape* shape = satscope_cp_add_piece_(data, SATSCOPE_SEGMENT_, radius);
  (void)a, (void)b, (void)line, (void)fill;
  satscope_cp_add_point_(data, cpSegmentShapeGetA(shape));
  satscope_cp_add_point_(data, cpSegmentShapeGetB(shape));
}

static inline void satscope_cp_polygon_(int count, const cpVect* vertices, cpFloat radius,
                                        cpSpaceDebugColor line, cpSpaceDebugColor fill, cpDataPointer data) {
  const cpShape* shape =
      satscope_cp_add_piece_(data, count > 1 ? SATSCOPE_POLYGON_ : SATSCOPE_CIRCLE_, radius);
  (void)vertices, (void)line, (void)fill;
  for (int i = 0; i < count; ++i) satscope_cp_add_point_(data, cpPolyShapeGetVert(shape, i));
}

/* ---- Contacts ---- */

static inline void satscope_cp_arbiter_(cpBody* body, cpArbiter* arbiter, void* recorder) {
  CP_ARBITER_GET_SHAPES(arbiter, a, b);
  const cpContactPointSet set = cpArbiterGetContactPointSet(arbiter);
  satscope_touch_ touch = satscope_new_touch_(satscope_cp_handle_(a), satscope_cp_handle_(b));
  (void)body;
  if (touch.a.body > touch.b.body || set.count == 0) return; /* both bodies list it */
  touch.normal_x = set.normal.x;
  touch.normal_y = set.normal.y;
  for (int i = 0; i < set.count; ++i)
    satscope_touch_at_(&touch, set.points[i].pointA.x, set.points[i].pointA.y, -set.points[i].distance);
  satscope_add_touch_((satscope_recorder*)recorder, &touch);
}

/* Clears `*other` if the joint holds that body and switches collision off. */
static inline void satscope_cp_joint_(cpBody* body, cpConstraint* joint, void* data) {
  cpBody** other = (cpBody**)data;
  const cpBody* end =
      cpConstraintGetBodyA(joint) == body ? cpConstraintGetBodyB(joint) : cpConstraintGetBodyA(joint);
  if (end == *other && !cpConstraintGetCollideBodies(joint)) *other = NULL;
}

static inline satscope_meeting_ satscope_cp_meets_(satscope_recorder* r, const satscope_piece_* a,
                                                   const satscope_piece_* b) {
  const cpShape *first = (const cpShape*)(uintptr_t)a->handle.shape,
                *second = (const cpShape*)(uintptr_t)b->handle.shape;
  const cpGroup group = cpShapeGetFilter(first).group;
  cpBody* other = satscope_cp_body_(b->handle.body);
  cpBodyEachConstraint(satscope_cp_body_(a->handle.body), satscope_cp_joint_, &other);
  if (!other || (group != CP_NO_GROUP && group == cpShapeGetFilter(second).group)) return SATSCOPE_SKIPS_;

  const int overlap = cpShapesCollide(first, second).count > 0;
  if (a->sensor || b->sensor) {
    /* Only a handler is told of a sensor, so this is Chipmunk's own test run again on the same poses. */
    const satscope_touch_ touch = satscope_new_touch_(a->handle, b->handle);
    if (overlap) satscope_add_touch_(r, &touch);
    return SATSCOPE_TESTS_;
  }
  if (satscope_owner_(r, a)->state.type != SATSCOPE_DYNAMIC_ &&
      satscope_owner_(r, b)->state.type != SATSCOPE_DYNAMIC_)
    return SATSCOPE_SKIPS_;
  /* An overlap with no arbiter is one that a handler refused, as for a one-way platform. */
  return overlap ? SATSCOPE_MAY_REFUSE_ : SATSCOPE_TESTS_;
}

static inline void satscope_cp_note_start_(cpBody* body, void* recorder) {
  satscope_note_start_((satscope_recorder*)recorder, (uintptr_t)body, satscope_cp_state_((uintptr_t)body));
}

/* ---- For the game ---- */

static inline void satscope_chipmunk_before_step(satscope_recorder* r, cpSpace* space) {
  if (satscope_is_on_(r)) cpSpaceEachBody(space, satscope_cp_note_start_, r);
}

static inline void satscope_chipmunk_after_step(satscope_recorder* r, cpSpace* space, cpFloat dt) {
  if (!satscope_begin_frame_(r, dt, cpSpaceGetCollisionSlop(space), "all", !CP_USE_DOUBLES)) return;
  satscope_cp_drawing_ drawing = {r, NULL};
  cpSpaceDebugDrawOptions options;
  memset(&options, 0, sizeof options);
  options.flags = CP_SPACE_DEBUG_DRAW_SHAPES;
  options.colorForShape = satscope_cp_next_shape_;
  options.drawCircle = satscope_cp_circle_;
  options.drawFatSegment = satscope_cp_segment_;
  options.drawPolygon = satscope_cp_polygon_;
  options.data = &drawing;
  cpSpaceDebugDraw(space, &options);

  satscope_add_bodies_(r, satscope_cp_state_);
  for (size_t i = 0; i < SATSCOPE_COUNT_(satscope_tracked_, r->now.bodies); ++i)
    cpBodyEachArbiter(satscope_cp_body_(SATSCOPE_ITEMS_(satscope_tracked_, r->now.bodies)[i].key),
                      satscope_cp_arbiter_, r);
  satscope_finish_frame_(r, satscope_cp_meets_);
}

static inline void satscope_chipmunk_step(satscope_recorder* r, cpSpace* space, cpFloat dt) {
  satscope_chipmunk_before_step(r, space);
  cpSpaceStep(space, dt);
  satscope_chipmunk_after_step(r, space, dt);
}

#endif
