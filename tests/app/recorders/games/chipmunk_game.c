/* A hero runs through a coin, jumps onto a one-way ledge and respawns. A flail swings, and a shot hits a
 * thin wall.
 *
 *   chipmunk_game OUT.jsonl MISTAKE SECONDS
 */
#include <locale.h>

#include "recorder.h"

enum { FRAMES = 300, LEDGE = 1 };

static cpSpace* space;
static satscope_recorder* recorder;

static cpBody* place(const char* name, cpBody* body, double x, double y) {
  cpBodySetPosition(cpSpaceAddBody(space, body), cpv(x, y));
  satscope_set_name(recorder, body, name);
  return body;
}

static cpShape* add_box(cpBody* body, double width, double height, double radius) {
  cpShape* shape = cpSpaceAddShape(space, cpBoxShapeNew(body, width, height, radius));
  cpShapeSetFriction(shape, 0.7);
  return shape;
}

static cpShape* add_ball(cpBody* body, double radius) {
  return cpSpaceAddShape(space, cpCircleShapeNew(body, radius, cpvzero));
}

static cpBool only_from_above(cpArbiter* arbiter, cpSpace* in, cpDataPointer data) {
  (void)in, (void)data;
  return cpArbiterGetNormal(arbiter).y > 0.5 ? cpTrue : cpArbiterIgnore(arbiter);
}

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const char* mistake = argv[2];
  recorder = satscope_record(argv[1], atoi(argv[3]));
  setlocale(LC_ALL, "");
  space = cpSpaceNew();
  cpSpaceSetGravity(space, cpv(0, -300));
  cpSpaceSetIterations(space, 20);
  cpSpaceSetSleepTimeThreshold(space, 0.5);
  cpSpaceAddWildcardHandler(space, LEDGE)->preSolveFunc = only_from_above;

  if (strcmp(mistake, "ghost-seam") == 0) {
    for (int x = -160; x < 960; x += 32) add_box(place("tile", cpBodyNewStatic(), x, -16), 32, 32, 0);
  } else {
    add_box(place("floor", cpBodyNewStatic(), 400, -50), 1200, 100, 0);
  }
  cpSpaceAddShape(space, cpSegmentShapeNew(cpSpaceGetStaticBody(space), cpv(800, 0), cpv(800, 300), 2));
  cpShapeSetCollisionType(add_box(place("ledge", cpBodyNewStatic(), 380, 50), 160, 8, 0), LEDGE);
  cpShape* coin = add_ball(place("coin", cpBodyNewStatic(), 100, 20), 8);
  cpShapeSetSensor(coin, cpTrue);
  cpBody* hero = place("h\xC3\xA9ro \"\xE5\x8B\x87\" \\\n", cpBodyNew(1, INFINITY), 0.05, 18);
  cpShapeSetFriction(add_box(hero, 24, 32, 0), 0);
  cpBody* shot = place("shot", cpBodyNew(1, 10), 680, 200);
  add_ball(shot, 5);
  cpBodySetVelocity(shot, cpv(strcmp(mistake, "tunneling") == 0 ? 3000 : 150, 0));
  for (int i = 0; i < 3; ++i) add_box(place("crate", cpBodyNew(1, 150), -100, 16 + 31 * i), 24, 24, 3);
  /* The links overlap at their joints, and the twins share a group. */
  cpBody* link = cpSpaceGetStaticBody(space);
  for (int i = 0; i < 3; ++i) {
    cpBody* next = place("link", cpBodyNew(1, 150), 135 + 30 * i, 300);
    add_box(next, 42, 6, 0);
    cpConstraint* joint = cpSpaceAddConstraint(space, cpPivotJointNew(link, next, cpv(120 + 30 * i, 300)));
    cpConstraintSetCollideBodies(joint, cpFalse);
    link = next;
  }
  for (int x = 850; x <= 860; x += 10) {
    cpShape* twin = add_ball(place("twin", cpBodyNew(1, 100), x, 30), 15);
    cpShapeSetFilter(twin, cpShapeFilterNew(1, CP_ALL_CATEGORIES, CP_ALL_CATEGORIES));
  }

  for (int frame = 0; frame < FRAMES; ++frame) {
    cpBodySetVelocity(hero, cpv(120, frame == 140 ? 220 : cpBodyGetVelocity(hero).y));
    if (frame == 270) cpBodySetPosition(hero, cpv(0, 18));
    if (frame == 50) cpSpaceRemoveShape(space, coin);
    satscope_chipmunk_step(recorder, space, 1.0 / 60);
  }
  satscope_save(recorder, NULL);
  satscope_stop(recorder);
  return 0;
}
