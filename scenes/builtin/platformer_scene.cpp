// A level with a place for each mistake that a mover can make. assets/faults names those places by their
// coordinates, and tests/scenes/faults/walks_test.cpp walks them.
#include <utility>

#include "scenes/builtin/scene_kit.hpp"

namespace sat::builtin {
namespace {

BodyDef& add_block(Scene& scene, Vec2 low, Vec2 high, std::string name = {}) {
  const Vec2 half = (high - low) / 2.0;
  return add_static(scene, make_box(half.x, half.y), low + half, std::move(name));
}

void add_tiles(Scene& scene, Vec2 corner, int columns, int rows) {
  for (int row = 0; row < rows; ++row)
    for (int column = 0; column < columns; ++column)
      add_block(scene, corner + Vec2{column, row}, corner + Vec2{column + 1, row + 1});
}

BodyDef& add_ledge(Scene& scene, double left, double right, double top, std::string name) {
  BodyDef& ledge = add_block(scene, {left, top - 0.25}, {right, top}, std::move(name));
  ledge.one_way = Vec2{0, 1};
  return ledge;
}

void send_to_and_fro(BodyDef& platform, Vec2 travel, double speed) {
  platform.type = BodyType::kinematic;
  platform.velocity = travel * (speed / length(travel));
  platform.drive = Drive{.patrol = Patrol{platform.position, platform.position + travel}};
}

}  // namespace

void platformer(Scene& scene, int /*count*/, Random& /*random*/) {
  scene.settings.gravity = {0, -40};  // as games have it: at 10 a jump floats
  BodyDef& player = add_body(scene, make_box(0.3, 0.4), {7.25, 0.4}, "player");
  player.type = BodyType::kinematic;
  player.drive = Drive{CharacterDef{}};

  add_tiles(scene, {0, -1}, 32, 1);
  add_block(scene, {-1, -1}, {0, 17});
  add_block(scene, {32, -1}, {33, 7});

  // The last step of the fall from the board ends just past the middle of the thin floor.
  add_block(scene, {0, 1.8}, {3, 1.85}, "thin floor");
  add_block(scene, {1.5, 15}, {3.5, 15.5}, "long fall");
  // One-way, so that it cannot crush whoever waits under it.
  send_to_and_fro(add_ledge(scene, 3.5, 5.5, 0.25, "lift"), {0, 15.25}, 4);

  add_ledge(scene, 6.5, 9, 2.75, "too high");
  add_block(scene, {10, 0}, {11, 0.25}, "step");
  add_static(scene, Polygon{{{0, 0}, {4, 0}, {4, 2}}}, {12, 0}, "slope");
  add_tiles(scene, {16, 0}, 1, 2);
  add_static(scene, Polygon{{{0, 0}, {1, 0}, {0, 2}}}, {17, 0}, "too steep");

  add_ledge(scene, 19, 21.5, 1.75, "one-way");
  add_ledge(scene, 19, 21.5, 3.5, "one-way too");
  add_tiles(scene, {23, 0}, 1, 3);
  // It stops short of both walls, for the same reason as the lift.
  send_to_and_fro(add_block(scene, {25, 1.25}, {27, 1.75}, "platform"), {4, 0}, 2);
}

}  // namespace sat::builtin
