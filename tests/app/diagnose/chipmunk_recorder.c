/* Records a Chipmunk simulation with satscope_capture.h.
 *
 *   cc chipmunk_recorder.c -I FOLDER_OF_THE_HEADER -lchipmunk -lm -o recorder
 *   ./recorder OUT.jsonl BALL_SPEED
 *
 * Boxes, wedges and balls fall beside a thin wall, and one ball is fired at it.
 */
#include <chipmunk/chipmunk.h>

#include "satscope_capture.h"

enum { MAX_THINGS = 64, FRAMES = 300 };

/* Each body has one shape here, so the shapes are numbered. */
static cpShape* things[MAX_THINGS];
static int thing_count;

static void add(cpSpace* space, cpBody* body, cpShape* shape, double x, double y) {
  cpBodySetPosition(cpSpaceAddBody(space, body), cpv(x, y));
  cpShapeSetFriction(cpSpaceAddShape(space, shape), 0.6);
  cpShapeSetElasticity(shape, 0.4);
  cpShapeSetUserData(shape, &things[thing_count]);
  things[thing_count++] = shape;
}

static long long id_of(const cpShape* shape) { return (cpShape**)cpShapeGetUserData(shape) - things; }

static void add_box(cpSpace* space, cpBody* body, double width, double height, double x, double y) {
  add(space, body, cpBoxShapeNew(body, width, height, 0), x, y);
}

static cpBody* add_ball(cpSpace* space, double radius, double x, double y) {
  cpBody* body = cpBodyNew(1, cpMomentForCircle(1, 0, radius, cpvzero));
  add(space, body, cpCircleShapeNew(body, radius, cpvzero), x, y);
  return body;
}

static cpBool record_contact(cpArbiter* arbiter, cpSpace* space, cpDataPointer capture) {
  const cpContactPointSet set = cpArbiterGetContactPointSet(arbiter);
  CP_ARBITER_GET_SHAPES(arbiter, a, b);
  (void)space;
  for (int i = 0; i < set.count; ++i) {
    satscope_contact(capture, id_of(a), id_of(b), set.normal.x, set.normal.y, -set.points[i].distance);
    satscope_contact_point(capture, set.points[i].pointA.x, set.points[i].pointA.y);
  }
  return cpTrue;
}

static void record_shape(satscope_capture* capture, const cpShape* shape, int is_ball) {
  cpVect corners[4];
  if (is_ball) {
    satscope_circle(capture, 0, 0, cpCircleShapeGetRadius(shape));
    return;
  }
  for (int i = 0; i < cpPolyShapeGetCount(shape); ++i) corners[i] = cpPolyShapeGetVert(shape, i);
  satscope_polygon(capture, (const double*)corners, cpPolyShapeGetCount(shape));
}

int main(int argc, char** argv) {
  const cpVect wedge[3] = {{-20, -10}, {25, -10}, {-5, 20}};
  const double dt = 1.0 / 60;
  satscope_capture capture;
  if (argc != 3 || !satscope_open(&capture, argv[1], NULL)) return 2;

  cpSpace* space = cpSpaceNew();
  cpSpaceSetGravity(space, cpv(0, -300));
  cpSpaceSetIterations(space, 20);
  cpSpaceSetSleepTimeThreshold(space, 0.5);
  cpCollisionHandler* handler = cpSpaceAddDefaultCollisionHandler(space);
  handler->preSolveFunc = record_contact;
  handler->userData = &capture;

  add_box(space, cpBodyNewStatic(), 2000, 100, 0, -50);
  add_box(space, cpBodyNewStatic(), 2, 200, 300, 100);
  for (int i = 0; i < 12; ++i) {
    cpBody* body = cpBodyNew(1, cpMomentForBox(1, 30, 30));
    cpBodySetAngle(body, i < 4 ? 0 : i);
    if (i < 8) {
      add_box(space, body, 30, 30, i < 4 ? -200 : 7 * i - 50, i < 4 ? 16 + 31 * i : 50 * i - 160);
    } else {
      add(space, body, cpPolyShapeNewRaw(body, 3, wedge, 0), 9 * i - 80, 50 * i - 150);
    }
  }
  const int first_ball = thing_count;
  for (int i = 0; i < 4; ++i) add_ball(space, 10 + 2 * i, 13 * i - 30, 460 + 40 * i);
  cpBodySetVelocity(add_ball(space, 5, 233, 150), cpv(strtod(argv[2], NULL), 0));

  for (int frame = 0; frame < FRAMES; ++frame) {
    /* A body that wakes during a step has missed that step's tests. */
    cpBool slept[MAX_THINGS];
    for (int i = 0; i < thing_count; ++i) slept[i] = cpBodyIsSleeping(cpShapeGetBody(things[i]));
    /* Chipmunk moves its bodies first and then tests them, so after a step they stand as tested. */
    cpSpaceStep(space, dt);
    for (int i = 0; i < thing_count; ++i) {
      cpBody* body = cpShapeGetBody(things[i]);
      const cpVect at = cpBodyGetPosition(body);
      const cpVect velocity = cpBodyGetVelocity(body);
      const int is_static = cpBodyGetType(body) == CP_BODY_TYPE_STATIC;
      satscope_body(&capture, i, is_static ? SATSCOPE_STATIC : SATSCOPE_DYNAMIC, at.x, at.y,
                    cpBodyGetAngle(body));
      satscope_velocity(&capture, velocity.x, velocity.y, cpBodyGetAngularVelocity(body));
      satscope_flags(&capture, slept[i] ? SATSCOPE_ASLEEP : 0);
      if (frame == 0) record_shape(&capture, things[i], i >= first_ball);
    }
    satscope_end_frame(&capture, dt);
  }
  return satscope_close(&capture) ? 0 : 1;
}
