#include "core/mover/move_and_slide.hpp"

#include <algorithm>

namespace sat::mover {
namespace {

// Each slide rounds one corner. A move that needs more ends early, clear of everything.
constexpr int most_slides = 16;

// What is this near counts as touched.
double feel_of(const Surroundings& around) { return 4 * around.tolerance(); }

Vec2 level_part(Vec2 move, Vec2 up) { return move - up * dot(move, up); }

// What becomes of a move that meets a surface.
Vec2 along_surface(Vec2 move, Vec2 normal, const Request& request) {
  const Vec2 tangent = left_perp(normal);
  const Vec2 projected = tangent * dot(move, tangent);
  if (!request.up) return projected;
  const Vec2 up = *request.up;
  // A floor takes all of the fall, so nothing creeps downhill, and the walk keeps its level speed.
  if (request.is_floor(normal)) return tangent * (dot(move, left_perp(up)) / dot(normal, up));
  // Walking into a steep slope must not climb it, nor slow a fall down it.
  const double rise = dot(move, up);
  if (dot(normal, up) <= 0) return projected;
  const Vec2 unaided = tangent * dot(up * rise, tangent);
  const double highest = rise > 0 ? rise : dot(unaided, up);
  return dot(projected, up) > highest ? tangent * (highest / dot(tangent, up)) : projected;
}

// Of the ways along the surfaces that it touches, the open one that is nearest to the move. Each is tried by
// a cast, so an edge buried in a seam may suggest a way but can never close one.
std::optional<Vec2> best_slide(const Surroundings& around, const Request& request, Vec2 at, Vec2 move,
                               Vec2 hit) {
  const auto is_open = [&](Vec2 way) {
    const auto blocked = around.cast(at, way);
    return !blocked || blocked->time * length(way) > around.tolerance();
  };
  // Only the last slide led here, and it has run past the end of its surface.
  if (dot(move, hit) >= 0 && is_open(move)) return move;
  std::vector<Vec2> normals{hit};
  for (const Barrier& barrier : around.barriers()) {
    const std::size_t known = normals.size();
    barrier.add_touching_normals(at, normals);
    const auto passed = [&](Vec2 normal) {
      return dot(move, normal) >= 0 || !around.stops(barrier, at, normal);
    };
    normals.erase(std::remove_if(normals.begin() + static_cast<std::ptrdiff_t>(known), normals.end(), passed),
                  normals.end());
  }
  std::optional<Vec2> best;
  std::pair least{true, HUGE_VAL};
  for (const Vec2 normal : normals) {
    const Vec2 way = along_surface(move, normal, request);
    // Exactly on the corner of a ledge, it lands.
    const std::pair cost{!request.is_floor(normal), length(way - move)};
    if (length(way) <= 1e-12 * length(move) || cost >= least || !is_open(way)) continue;
    best = way;
    least = cost;
  }
  return best;
}

void slide_as(Leg::Kind kind, const Surroundings& around, const Request& request, Result& result) {
  // It is always the asked move that is turned, and never the last slide, so a corner cannot send it back.
  Vec2 left = request.move;
  std::optional<Hit> hit = result.sweep(around, kind, left);
  for (int slides = 0; hit && slides < most_slides; ++slides) {
    left *= 1 - hit->time;
    const std::optional<Vec2> way = best_slide(around, request, result.moved, left, hit->normal);
    if (!way) return;
    hit = result.sweep(around, Leg::Kind::slide, *way);
  }
}

// Where a corner meets a corner, a hit has two normals. Gives it the floor's, if one is.
std::optional<Hit> as_floor(const Surroundings& around, const Request& request, Vec2 at, Hit hit) {
  const Barrier& barrier = around.barriers()[hit.barrier];
  std::vector<Vec2> normals{hit.normal};
  barrier.add_touching_normals(at, normals);
  const auto floor = std::ranges::find_if(
      normals, [&](Vec2 normal) { return request.is_floor(normal) && around.stops(barrier, at, normal); });
  if (floor == normals.end()) return std::nullopt;
  hit.normal = *floor;
  return hit;
}

std::optional<Hit> floor_below(const Surroundings& around, const Request& request, Vec2 at, double depth) {
  if (!request.up) return std::nullopt;
  const Vec2 down = -*request.up * depth;
  const auto hit = around.cast(at, down);
  if (!hit || request.is_floor(hit->normal)) return hit;
  // A pointed foot on a seam stands, but a seam in a steep slope is no foothold.
  const Vec2 landing = at + down * hit->time;
  if (best_slide(around, request, landing, -*request.up * length(around.mover_size()), hit->normal))
    return std::nullopt;
  return as_floor(around, request, landing, *hit);
}

// Tries the same walk from higher up, and keeps it if that gets further and comes down on a floor.
void step_up(const Surroundings& around, const Request& request, Vec2 up, const Result& before,
             Result& result) {
  const Vec2 walk = level_part(request.move, up);
  const double needed = dot(result.moved, walk) + feel_of(around) * length(walk);
  if (dot(before.moved + walk, walk) <= needed) return;
  Result stepped = before;
  stepped.sweep(around, Leg::Kind::step, up * request.step_height);
  const double risen = dot(stepped.moved - before.moved, up);
  slide_as(Leg::Kind::step, around, {walk, up, request.floor_cosine}, stepped);
  const auto landing = floor_below(around, request, stepped.moved, risen);
  if (!landing || dot(stepped.moved, walk) <= needed) return;
  stepped.go({Leg::Kind::step, stepped.moved, -up * risen, landing});
  result = std::move(stepped);
}

void snap_down(const Surroundings& around, const Request& request, Vec2 up, Result& result) {
  const auto floor = floor_below(around, request, result.moved, request.snap);
  if (floor && floor->time * request.snap > around.tolerance())
    result.go({Leg::Kind::snap, result.moved, -up * request.snap, floor});
}

}  // namespace

void follow_platforms(const Surroundings& around, const Request& request, Result& result) {
  const Barrier* ridden = nullptr;
  for (const Barrier& barrier : around.barriers()) {
    // A platform that turns was not quite where its motion says.
    const double feel = feel_of(around) + 0.05 * length(barrier.motion);
    const Vec2 then = result.moved + barrier.motion;
    if (!request.up || !barrier.bounds().grown(feel).contains(then)) continue;
    const auto below = barrier.entry(then + *request.up * feel, -*request.up * (2 * feel));
    if (!below || !request.is_floor(below->normal) || barrier.gap_at(then).distance < -feel) continue;
    if (barrier.one_way && dot(below->normal, *barrier.one_way) <= 0) continue;
    // With a foot on each of two, it goes with the one that rises more, or else with the slower.
    const auto rank = [&](const Barrier& b) {
      return std::pair(dot(b.motion, *request.up), -length(b.motion));
    };
    if (ridden == nullptr || rank(barrier) > rank(*ridden)) ridden = &barrier;
  }
  if (ridden == nullptr || ridden->motion == Vec2{}) return;
  const Surroundings others = around.without([&](const Barrier& b) { return b.id == ridden->id; });
  slide_as(Leg::Kind::carry, others, {ridden->motion}, result);
}

void yield_to_platforms(const Surroundings& around, Result& result) {
  for (const Barrier& barrier : around.barriers()) {
    if (barrier.motion == Vec2{}) continue;
    // Seen from the platform, the mover has come from `motion` to where it is now.
    const Vec2 travel = result.moved - barrier.motion;
    const auto entry = barrier.entry(barrier.motion, travel);
    const auto normal =
        entry ? around.stopping_normal(barrier, barrier.motion, travel, *entry) : std::nullopt;
    if (!normal) continue;
    const double depth = -dot(travel, *normal) * (1 - entry->time);
    if (depth <= 0) continue;
    const Surroundings others = around.without([&](const Barrier& b) { return b.id == barrier.id; });
    slide_as(Leg::Kind::push, others, {*normal * depth}, result);
  }
}

void escape(const Surroundings& around, Result& result) {
  if (!around.inside(result.moved)) return;
  // A platform that pins it to a wall must not squeeze it through, nor throw it a long way.
  const bool pinned = std::ranges::any_of(around.barriers(), [&](const Barrier& barrier) {
    return barrier.motion != Vec2{} && !barrier.one_way && barrier.holds(result.moved);
  });
  std::optional<Vec2> way = around.way_out(result.moved, false);
  if (!way && !pinned) way = around.way_out(result.moved, true);
  if (way && !(pinned && length(*way) > length(around.mover_size()) / 2))
    result.go({Leg::Kind::escape, result.moved, *way});
}

void slide(const Surroundings& around, const Request& request, Result& result) {
  slide_as(Leg::Kind::sweep, around, request, result);
}

void feel_around(const Surroundings& around, const Request& request, Result& result) {
  const double feel = feel_of(around);
  const auto pressed = [&](Vec2 way) { return around.cast(result.moved, unit_or(way, {}) * feel); };
  result.crushed = around.inside(result.moved);
  if (!request.up) {
    result.wall = pressed(request.move);
    return;
  }
  const Vec2 up = *request.up;
  result.floor = floor_below(around, request, result.moved, feel);
  const auto above = dot(request.move, up) > 0 ? pressed(up) : std::nullopt;
  if (above && request.is_ceiling(above->normal)) result.ceiling = above;
  // Up a slope, the wall is met along the floor.
  const Vec2 walk = result.floor ? along_surface(request.move, result.floor->normal, request)
                                 : level_part(request.move, up);
  for (const auto& side : {pressed(walk), result.floor ? std::nullopt : pressed(request.move)})
    if (side && !result.wall && !request.is_ceiling(side->normal) &&
        !as_floor(around, request, result.moved, *side))
      result.wall = side;
}

Result move_and_slide(const Surroundings& around, const Request& request) {
  Result result;
  follow_platforms(around, request, result);
  yield_to_platforms(around, result);
  escape(around, result);
  const Result before = result;
  slide(around, request, result);
  if (request.up && dot(request.move, *request.up) <= 0 &&
      floor_below(around, request, before.moved, feel_of(around))) {
    if (request.step_height > 0) step_up(around, request, *request.up, before, result);
    if (request.snap > 0) snap_down(around, request, *request.up, result);
  }
  escape(around, result);  // one that was pinned may have walked to where there is room
  feel_around(around, request, result);
  return result;
}

}  // namespace sat::mover
