#include "ui/character/move_words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/geometry/vector_text.hpp"

namespace sat::ui::character {
namespace {

std::string_view purpose_of(mover::Leg::Kind kind) {
  using Kind = mover::Leg::Kind;
  switch (kind) {
    case Kind::carry: return "Its platform carries it by";
    case Kind::push: return "A platform pushes it by";
    case Kind::escape: return "It overlaps something, and is put out by";
    case Kind::sweep: return "It sweeps along";
    case Kind::slide: return "What is left goes along the surface:";
    case Kind::step: return "To get up a ledge, it tries";
    case Kind::snap: return "It feels for the floor along";
    case Kind::jump: return "With no sweep, it is moved by";
    case Kind::undo: break;
  }
  return "It overlaps something there, and is put back by";
}

}  // namespace

std::string contact_text(const mover::Request& request, const mover::Result& result) {
  std::string text = result.floor ? "on the floor" : (request.up ? "in the air" : "");
  const auto add = [&](const char* words) { text += (text.empty() ? "" : ", ") + std::string(words); };
  if (result.wall) add("at a wall");
  if (result.ceiling) add("at the ceiling");
  if (result.crushed) add("stuck inside");
  return text.empty() ? "free" : text;
}

std::string_view event_text(MoveEvent event) {
  switch (event) {
    case MoveEvent::overridden: return "The fault changes the move";
    case MoveEvent::crushed: return "Gets stuck inside";
    case MoveEvent::escape: return "Is put out of an overlap";
    case MoveEvent::push: return "Is pushed";
    case MoveEvent::step: return "Steps up";
    case MoveEvent::ceiling: return "Hits the ceiling";
    case MoveEvent::wall: return "Meets a wall";
    case MoveEvent::landing: break;
  }
  return "Lands";
}

std::string offset_text(Vec2 offset, const View& view) {
  return vector_text(offset, 3, 1e-6 * view.world().settings().units_per_meter);
}

std::string surface_text(const mover::Hit& hit, const CharacterState& move, const View& view) {
  const BodyId body = move.obstacles.at(hit.id);
  if (body == BodyId{}) return "a guess, as it was stopped";  // by a mover that never asks what it hit
  std::string name = view.label_of(body);
  if (!move.request.up) return name;
  const double degrees = std::acos(std::clamp(dot(hit.normal, *move.request.up), -1.0, 1.0)) * 180 / pi;
  return degrees > 0.5 && degrees < 89.5 ? fmt::format("{} ({:.0f}°)", name, degrees) : name;
}

std::string leg_text(const mover::Leg& leg, const CharacterState& move, const View& view) {
  std::string text = fmt::format("{} {}.", purpose_of(leg.kind), offset_text(leg.travel, view));
  if (!leg.hit) return text;
  const Vec2 normal = leg.hit->normal;
  const char* kind =
      move.request.is_floor(normal) ? "floor" : (move.request.is_ceiling(normal) ? "ceiling" : "wall");
  const double percent = 100 * leg.hit->time;
  return fmt::format("{} {} it hits {}. The normal is {}: a {}.", text,
                     percent < 0.05 ? "At once" : fmt::format("After {:.3g}% of that", percent),
                     surface_text(*leg.hit, move, view), vector_text(normal, 3, 1e-6), kind);
}

}  // namespace sat::ui::character
