#include "core/faults/entries/mover_spellings.hpp"

#include <algorithm>

#include "core/faults/entries/simple_movers.hpp"
#include "core/mover/move_and_slide.hpp"

namespace sat::faults {
namespace spelling {
namespace {

using mover::Barrier;
using mover::Hit;
using mover::Leg;
using mover::Mover;
using mover::Request;
using mover::Result;
using mover::Surroundings;

// Makes a mover of what it does between the platforms and the feeling of floors.
template <class Body>
Mover mover_of(Body body) {
  return [body](const Surroundings& around, const Request& request) {
    Result result = after_platforms(around, request);
    const Vec2 start = result.moved;
    body(around, request.move, result);
    feel_by_loss(around, request, start, result);
    return result;
  };
}

// When the two boxes count as overlapping on an axis.
enum class Shadows : std::uint8_t { overlap, touch, always_if_still };
// What becomes of the move after a hit.
enum class Rest : std::uint8_t { slides, dropped, slides_untested, slides_in_full };

struct Sweeping {
  Shadows shadows = Shadows::overlap;
  Rest rest = Rest::slides;
  bool takes_first = false;  // in the list, and not the nearest
  int tie_axis = 0;          // that gives the normal at a corner
};

// The swept box of the tutorials: the latest entry on either axis, if it comes before the earliest exit.
std::optional<Hit> slab_hit(const Aabb& box, Vec2 from, Vec2 travel, const Sweeping& how, double tolerance) {
  Hit hit{-HUGE_VAL};
  double leaves = HUGE_VAL;
  for (const int axis : {how.tie_axis, 1 - how.tie_axis}) {
    const double low = box.min[axis] - from[axis];
    const double high = box.max[axis] - from[axis];
    if (travel[axis] == 0) {
      if (how.shadows == Shadows::touch && (low > tolerance || high < -tolerance)) return std::nullopt;
      continue;
    }
    const double enters = std::min(low / travel[axis], high / travel[axis]);
    leaves = std::min(leaves, std::max(low / travel[axis], high / travel[axis]));
    if (enters <= hit.time) continue;
    hit = {enters};
    hit.normal[axis] = travel[axis] > 0 ? -1 : 1;
  }
  if (hit.time * length(travel) < -tolerance || hit.time > std::min(leaves, 1.0)) return std::nullopt;
  hit.time = std::max(hit.time, 0.0);
  return hit;
}

std::optional<Hit> chosen_hit(const Surroundings& around, Vec2 from, Vec2 travel, const Sweeping& how) {
  if (how.shadows == Shadows::overlap && !how.takes_first) return around.cast(from, travel);
  std::optional<Hit> chosen;
  for (const Barrier& barrier : around.barriers()) {
    std::optional<Hit> hit;
    if (how.shadows != Shadows::overlap) {
      hit = slab_hit(barrier.bounds(), from, travel, how, around.tolerance());
    } else if (const auto entry = barrier.entry(from, travel); entry && !barrier.holds(from)) {
      hit = Hit{entry->time, entry->normal};
    }
    if (!hit || !around.stops(barrier, from, hit->normal) || (chosen && hit->time >= chosen->time)) continue;
    chosen = Hit{hit->time, hit->normal, barrier.id,
                 static_cast<std::size_t>(&barrier - around.barriers().data())};
    if (how.takes_first) break;
  }
  return chosen;
}

Mover swept(Sweeping how) {
  return mover_of([how](const Surroundings& around, Vec2 left, Result& result) {
    constexpr int most_sweeps = 4;
    for (int sweep = 0; sweep < most_sweeps && left != Vec2{}; ++sweep) {
      const bool is_tested = sweep == 0 || how.rest != Rest::slides_untested;
      const auto hit = is_tested ? chosen_hit(around, result.moved, left, how) : std::nullopt;
      result.go({sweep == 0 ? Leg::Kind::sweep : Leg::Kind::slide, result.moved, left, hit});
      if (!hit || how.rest == Rest::dropped) return;
      if (how.rest != Rest::slides_in_full) left *= 1 - hit->time;
      left -= hit->normal * dot(left, hit->normal);
    }
  });
}

Mover swept_by_axes(Axis first, Sweeping how) {
  return mover_of([=](const Surroundings& around, Vec2 move, Result& result) {
    for (const Axis axis : {first, other_than(first)})
      if (const Vec2 part = part_on(axis, move); part != Vec2{})
        result.go({Leg::Kind::sweep, result.moved, part, chosen_hit(around, result.moved, part, how)});
  });
}

// Flush against the barrier's box, on the side from which `part` came.
void place_against(const Barrier& barrier, Vec2 part, Result& result) {
  const int axis = part.x != 0 ? 0 : 1;
  if (part[axis] == 0) return;
  Vec2 way{};
  way[axis] = (part[axis] > 0 ? barrier.bounds().min : barrier.bounds().max)[axis] - result.moved[axis];
  result.go({Leg::Kind::escape, result.moved, way});
}

// Which obstacles put it back, after a step along one axis.
enum class Placing : std::uint8_t { each, first, last, each_touched };

Mover placed_by_axes(Axis first, Placing placing) {
  return mover_of([=](const Surroundings& around, Vec2 move, Result& result) {
    for (const Axis axis : {first, other_than(first)}) {
      const Vec2 from = result.moved;
      const Vec2 part = part_on(axis, move);
      result.go({Leg::Kind::jump, from, part});
      for (const Barrier& barrier : around.barriers()) {
        const Vec2 at = placing == Placing::last ? from + part : result.moved;
        if (placing == Placing::each_touched ? !barrier.bounds().contains(at)
                                             : !overlaps_at(around, barrier, from, at))
          continue;
        place_against(barrier, part, result);
        if (placing == Placing::first) break;
      }
    }
  });
}

void place_on_both_axes(const Surroundings& around, Vec2 move, Result& result) {
  const Vec2 from = result.moved;
  result.go({Leg::Kind::jump, from, move});
  for (const Barrier& barrier : around.barriers())
    if (overlaps_at(around, barrier, from, result.moved))
      for (const Axis axis : {Axis::x, Axis::y}) place_against(barrier, part_on(axis, move), result);
}

// Each axis goes back past all that it overlaps.
Mover placed_after_both(Axis first) {
  return mover_of([first](const Surroundings& around, Vec2 move, Result& result) {
    const Vec2 from = result.moved;
    result.go({Leg::Kind::jump, from, move});
    for (const Axis axis : {first, other_than(first)}) {
      const Vec2 tested = result.moved;
      const Vec2 part = part_on(axis, move);
      for (const Barrier& barrier : around.barriers()) {
        const Vec2 face = part.x + part.y > 0 ? barrier.bounds().min : barrier.bounds().max;
        if (overlaps_at(around, barrier, from, tested) && dot(face - result.moved, part) < 0)
          place_against(barrier, part, result);
      }
    }
  });
}

void push_out_of_first(const Surroundings& around, Vec2 move, Result& result) {
  const Vec2 from = result.moved;
  result.go({Leg::Kind::jump, from, move});
  for (const Barrier& barrier : around.barriers()) {
    if (!overlaps_at(around, barrier, from, result.moved)) continue;
    const mover::Gap gap = barrier.gap_at(result.moved);
    result.go({Leg::Kind::escape, result.moved, gap.normal * -gap.distance});
    return;
  }
}

// Neither axis hears of the other's move, so a corner that lies on the diagonal is missed.
Mover tested_from_the_start(bool undoes) {
  return mover_of([undoes](const Surroundings& around, Vec2 move, Result& result) {
    const Vec2 from = result.moved;
    for (const Axis axis : {Axis::x, Axis::y}) {
      const Vec2 part = part_on(axis, move);
      const auto hit = around.cast(from, part);
      if (!undoes || !around.inside(from + part))
        result.go({Leg::Kind::jump, result.moved, part * (hit && !undoes ? hit->time : 1.0)});
    }
  });
}

// A depth below a ledge's top, as shares of the ledge's thickness and the body's height, plus pixels.
struct Band {
  double ledge = 0;
  double body = 0;
  double pixels = 0;

  bool holds(const Surroundings& around, const Barrier& barrier, Vec2 at) const {
    const double height = around.mover_size().y;
    return barrier.exit_distance(at, *barrier.one_way) <=
           ledge * (barrier.bounds().size().y - height) + body * height + pixels + around.tolerance();
  }
};

// `least_fall` is the slowest fall at which it is caught.
Mover snapping_within(Band band, Axis first, double least_fall) {
  return [=](const Surroundings& around, const Request& request) {
    Result result = mover::move_and_slide(around, request);
    for (const Barrier& barrier : around.barriers()) {
      const Vec2 at = first == Axis::x ? result.moved : part_on(Axis::y, result.moved);
      if (barrier.one_way && -dot(request.move, *barrier.one_way) >= least_fall && barrier.holds(at) &&
          band.holds(around, barrier, at))
        result.go({Leg::Kind::escape, result.moved,
                   *barrier.one_way * barrier.exit_distance(at, *barrier.one_way)});
    }
    return result;
  };
}

Mover catching_within(Band band) {
  return [band](const Surroundings& around, const Request& request) {
    const auto is_missed = [&](const Barrier& b) {
      return b.one_way && !band.holds(around, b, request.move);
    };
    return mover::move_and_slide(around.without(is_missed), request);
  };
}

std::vector<MoverVariant> snapping_movers() {
  std::vector<MoverVariant> movers;
  for (const Band band : {Band{1, 1}, Band{1, 0}, Band{0.5, 0}, Band{0, 0.5}, Band{0.5, 0.5}, Band{0, 1}})
    for (const Axis first : {Axis::x, Axis::y}) {
      for (const double least_fall : {0.0, 1e-9})
        movers.push_back({snapping_within(band, first, least_fall),
                          "an overlap puts it on top unless it is rising, wherever it came from"});
      movers.push_back(
          {snapping_within(band, first, -HUGE_VAL), "an overlap puts it on top, wherever it came from"});
    }
  return movers;
}

std::vector<MoverVariant> falling_movers() {
  constexpr std::string_view words = "it is caught only if it ends near the top, so a fast fall goes through";
  std::vector<MoverVariant> movers;
  for (const Band band : {Band{1, 0}, Band{0.5, 0}, Band{0, 0.5}, Band{0, 0.25}})
    movers.push_back({catching_within(band), words});
  // Half a pixel less is the same bound with `<`.
  for (int halves = 1; halves < 20; ++halves)
    movers.push_back({catching_within({.pixels = halves / 2.0 + (halves % 2 == 1 ? 0.49 : 0)}), words});
  return movers;
}

}  // namespace
}  // namespace spelling

std::vector<MoverVariant> movers_that_end_early() {
  using namespace spelling;
  constexpr std::string_view swept_words = "the first obstacle in the list stops it, and not the nearest";
  constexpr std::string_view placed_words = "only the first obstacle that it overlaps puts it back";
  return {{swept({.takes_first = true}), swept_words},
          {swept_by_axes(Axis::x, {.takes_first = true}), swept_words},
          {swept_by_axes(Axis::y, {.takes_first = true}), swept_words},
          {placed_by_axes(Axis::x, Placing::first), placed_words},
          {placed_by_axes(Axis::y, Placing::first), placed_words},
          {mover_of(push_out_of_first), placed_words}};
}

std::vector<MoverVariant> movers_that_skip_still_axes() {
  using namespace spelling;
  return {{swept({Shadows::always_if_still}), ""},
          {swept({.shadows = Shadows::always_if_still, .tie_axis = 1}), ""},
          {swept({Shadows::always_if_still, Rest::slides_untested}), ""},
          {swept({Shadows::always_if_still, Rest::dropped}), ""}};
}

std::vector<MoverVariant> rarer_movers(std::string_view fault) {
  using namespace spelling;
  constexpr std::string_view touched =
      "a tile that it only touches stops it, such as the next one of a floor";
  if (fault == "ghost-seam")
    return {{swept({Shadows::touch}), touched},
            {swept({.shadows = Shadows::touch, .tie_axis = 1}), touched},
            {swept_by_axes(Axis::x, {Shadows::touch}), touched},
            {swept_by_axes(Axis::y, {Shadows::touch}), touched}};
  if (fault == "tunneling")
    return {{placed_by_axes(Axis::x, Placing::each), "only the end of the move on each axis is tested"},
            {placed_by_axes(Axis::y, Placing::each), "only the end of the move on each axis is tested"},
            {move_and_push_out, "only the end of the move is tested"}};
  if (fault == "wrong-axis")
    return {{mover_of(place_on_both_axes), "both axes move, and then an overlap puts it back on both"},
            {placed_after_both(Axis::y),
             "both axes move and then y is resolved, so a wall is taken for a floor or a ceiling"},
            {placed_after_both(Axis::x),
             "both axes move and then x is resolved, so a floor is taken for a wall"}};
  if (fault == "move-undone")
    return {{tested_from_the_start(true), "a blocked move is dropped on that axis, so it stops short"},
            {swept({.rest = Rest::dropped}),
             "at a contact the rest of the move is dropped on both axes, so it cannot slide"}};
  if (fault == "one-way-snap") return snapping_movers();
  if (fault == "one-way-fall") return falling_movers();
  return {};
}

std::vector<MoverVariant> mover_slips() {
  using namespace spelling;
  std::vector<MoverVariant> slips{

      {swept({.rest = Rest::slides_untested}), "the slide after a hit is not tested for a second hit"},
      {swept({.rest = Rest::slides_in_full}), "it slides by the whole move, and not by what is left of it"},
      {tested_from_the_start(false),
       "both axes are tested from the start, so a corner between them is missed"}};
  for (const Axis first : {Axis::x, Axis::y}) {
    slips.push_back({placed_by_axes(first, Placing::last),
                     "the last obstacle that it overlaps puts it back, and not the nearest"});
    slips.push_back({placed_by_axes(first, Placing::each_touched),
                     "touching counts as overlapping, so a surface that it rests on puts it back"});
  }
  return slips;
}

}  // namespace sat::faults
