#include "core/mover/character.hpp"

#include "core/mover/move_and_slide.hpp"

namespace sat::mover {

Request Character::begin_step(const Controls& controls, double dt) {
  Request request = limits;
  request.up.reset();
  if (gravity == Vec2{}) {
    velocity = controls.walk * walk_speed;
  } else {
    const Vec2 up = -gravity / length(gravity);
    const double rise = controls.jump && on_floor ? jump_speed : dot(velocity + gravity * dt, up);
    velocity = left_perp(up) * (dot(controls.walk, left_perp(up)) * walk_speed) + up * rise;
    request.up = up;
  }
  request.move = velocity * dt;
  return request;
}

Result Character::finish_step(const Surroundings& around, const Request& request,
                              const CharacterOverrides& overrides) {
  Result result = overrides.mover ? overrides.mover(around, request) : move_and_slide(around, request);
  on_floor = result.floor.has_value();
  if (!request.up) return result;
  const Vec2 up = *request.up;
  const double rise = dot(velocity, up);
  switch (overrides.response) {
    case Response::stop: {
      // Wedged between two steep slopes it has no floor, and must still stop falling and be able to jump.
      on_floor = on_floor || (rise < 0 && result.wall && result.moved == Vec2{});
      if (rise < 0 ? on_floor : result.ceiling.has_value()) velocity -= up * rise;
      break;
    }
    case Response::keep: break;
    case Response::reverse:
      // Some speed is lost, as in most games, so the next step is too short to clear the overlap.
      if (result.crushed) velocity -= up * (1.6 * rise);
      break;
  }
  return result;
}

}  // namespace sat::mover
