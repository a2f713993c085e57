// A game loop with no graphics: a ball rolls right, jumps a wall, and collects a coin.
#include <cstdio>
#include <satscope.hpp>

using satscope::Collider;
using satscope::ColliderId;
using satscope::Motion;
using satscope::Shape;

constexpr std::uint32_t scenery_layer = 1;
constexpr std::uint32_t player_layer = 2;
constexpr std::uint32_t coin_layer = 4;

int main() {
  satscope::World world;
  world.add({{Shape::box(40, 1)}, {{10, -0.5}}, Motion::fixed});
  world.add({{Shape::box(0.5, 1)}, {{6, 0.5}}, Motion::fixed});

  Collider ball{{Shape::circle(0.5)}, {{0, 2}}};
  ball.layer = player_layer;
  const ColliderId player = world.add(ball);

  Collider pickup{{Shape::circle(0.3)}, {{14, 0.5}}, Motion::fixed};
  pickup.layer = coin_layer;
  pickup.sensor = true;
  const ColliderId coin = world.add(pickup);

  for (int frame = 0; frame < 600; ++frame) {
    bool on_ground = false;
    for (const satscope::Contact& contact : world.detect()) {
      if (contact.a != player && contact.b != player) continue;
      const double upward = contact.b == player ? contact.normal.y : -contact.normal.y;
      if (!contact.sensor && upward > 0.7) on_ground = true;
      if (contact.a == coin || contact.b == coin) world.remove(coin);
    }
    if (!world.contains(coin)) {
      std::printf("Collected the coin at frame %d\n", frame);
      return 0;
    }

    const satscope::Vec2 at = world.pose(player).position;
    satscope::Velocity velocity = world.velocity(player);
    velocity.linear.x = 4;
    if (on_ground && world.cast_ray(at, {at.x + 2, at.y}, scenery_layer)) {
      std::printf("Jumped at x = %.1f\n", at.x);
      velocity.linear.y = 6;
    }
    world.set_velocity(player, velocity);
    world.step();
  }
  std::puts("Missed the coin");
  return 1;
}
