// The mover on random levels, judged by the oracle. Each repeat (--gtest_repeat) goes on to new seeds.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/core/mover/levels.hpp"
#include "tests/support/oracle.hpp"

namespace sat::mover::test {
namespace {

constexpr double hair = 1e-6;  // in tiles

Units random_units(Dice& dice) {
  const double distance = dice.of({0, 0, 1e3, 1e6});
  return {dice.of({1, 0.3, 16, 32}), dice.of({1, -1}), Vec2{dice.of({1, -1}), dice.of({0, 1, -1})} * distance,
          Rotation::from_angle(dice.of({0, 0, pi / 2, 1}))};
}

Figure random_walker(Dice& dice) {
  // Some fit a gap of one tile exactly.
  const double width = dice.of({0.5, 0.75, 1, dice.between(0.2, 1.3)});
  switch (dice.below(6)) {
    case 0: return ball_walker(width / 2);
    case 1: return {{{0, width / 2}, {0, width / 2 + dice.of({0.5, 1, 0.37})}}, width / 2};
    case 2: return {{{0, 0}, {width / 2, width / 2}, {0, width}, {-width / 2, width / 2}}};
    case 3: {
      Figure polygon{{{0, 0}}};
      for (int corners = 3 + dice.below(4); corners > 0; --corners)
        polygon.core.push_back({dice.between(-width, width) / 2, dice.between(0.05, 1)});
      return polygon;
    }
    default: return box_walker(width, dice.of({0.75, 1, 2, dice.between(0.2, 1.8)}));
  }
}

// Whole pixels, exact diagonals and moves along an axis land exactly on corners and seams.
Vec2 random_move(Dice& dice) {
  const double size = dice.of({0.0625, 0.25, 0.25, 1, 3});
  const Vec2 any{dice.between(-size, size), dice.between(-size, size)};
  switch (dice.below(4)) {
    case 0: return Vec2{std::round(any.x * 16), std::round(any.y * 16)} / 16.0;
    case 1: return Vec2{dice.of({-1, 0, 1}), dice.of({-1, -1, 0, 1})} * size;
    default: return any;
  }
}

Block random_tile(Dice& dice, Vec2 at) {
  switch (dice.below(10)) {
    case 0:
    case 1: {
      Figure slope = slab(1, dice.of({1, 1, 0.5}));
      slope.core.erase(slope.core.begin() + dice.below(4));
      return {slope, at};
    }
    case 2: return {slab(1, 0.25), at + Vec2{0, 0.75}, true};
    case 3: return {{{{0, 1}, {1, 1}}}, at, dice.below(3) > 0};
    case 4: return {dice.one_in(2) ? Figure{{{0.5, 0.5}}, 0.5} : Figure{{{0, 0}, {dice.of({0, 1}), 1}}}, at};
    default: return {slab(1, 1), at};
  }
}

constexpr int room_size = 8;

Level random_room(Dice& dice) {
  Level level(random_walker(dice), {}, random_units(dice));
  for (int x = -1; x <= room_size; ++x) {
    for (int y = -1; y <= room_size; ++y) {
      if (std::min(x, y) < 0 || std::max(x, y) == room_size)
        level.add({slab(1, 1), {x, y}});
      else if (dice.one_in(y == 0 ? 2 : 5))
        level.add(random_tile(dice, {x, y}));
    }
  }
  return level;
}

Polygon placed_core(const Figure& figure, std::initializer_list<Vec2> places) {
  Polygon all;
  for (const Vec2 place : places)
    for (const Vec2 vertex : figure.core) all.vertices.push_back(vertex + place);
  return all;
}

// Between a block and all that the walker covers on its way.
double gap_on_the_way(const Level& level, const Block& block, Vec2 from, Vec2 to) {
  const Polygon swept =
      from == to ? placed_core(level.walker, {from}) : placed_core(level.walker, {from, to});
  return sat::test::oracle_gap(swept, placed_core(block.figure, {block.at})) - level.walker.radius -
         block.figure.radius;
}

template <class Counts>
double deepest_on_the_way(const Level& level, Vec2 from, Vec2 to, Counts counts) {
  double depth = 0;
  for (const std::size_t i : level.blocks_near((from + to) / 2.0, length(to - from) / 2))
    if (counts(level.blocks[i])) depth = std::max(depth, -gap_on_the_way(level, level.blocks[i], from, to));
  return depth;
}

bool is_solid(const Block& block) { return !block.one_way; }
bool is_scenery(const Block& block) { return !block.one_way && block.motion == Vec2{}; }
bool is_any(const Block& /*block*/) { return true; }
double depth_inside(const Level& level) {
  return deepest_on_the_way(level, level.at(), level.at(), is_solid);
}

bool place_clear(Level& level, Dice& dice) {
  for (int tries = 0; tries < 50; ++tries) {
    level.place(Vec2{dice.below(4 * room_size), dice.below(4 * room_size)} / 4.0);
    if (depth_inside(level) < 1e-12) return true;
  }
  return false;
}

// Its foot was over the ledge at both ends of the frame, and has gone from above it to below.
bool fell_through(const Block& ledge, Vec2 start, const Result& result) {
  const Aabb box = ledge.figure.bounds();
  const auto over = [&](Vec2 foot) { return foot.x > box.min.x + hair && foot.x < box.max.x - hair; };
  const Vec2 before = start - (ledge.at - ledge.motion);
  return over(before) && before.y > box.max.y - 1e-9 &&
         (start + result.moved - ledge.at).y < box.max.y - hair &&
         std::ranges::all_of(
             result.legs,
             [&](const Leg& leg) {
               return leg.kind != Leg::Kind::escape && leg.kind != Leg::Kind::push &&
                      over(start + leg.to() - ledge.at);
             });
}

// It lost some of its walk, though nowhere on its way was there more than a floor in front of it.
bool snagged(const Level& level, Vec2 start, const Request& request, const Result& result) {
  const double heading = std::copysign(1, request.move.x);
  if (!request.up || request.move.x == 0 || (request.move.x - result.moved.x) * heading < 2e-3) return false;
  // Just above level, and the steepest floor.
  const auto is_barred = [&](Vec2 at, double slope) {
    return deepest_on_the_way(level, at, at + Vec2{heading, slope} * 1e-4, is_any) > 1e-9;
  };
  return std::ranges::none_of(result.legs, [&](const Leg& leg) {
    return leg.hit && is_barred(start + leg.to(), 1e-3) && is_barred(start + leg.to(), 1.19);
  });
}

// It is inside a platform, and against something else.
bool is_pinned(const Level& level) {
  const auto is_platform = [](const Block& block) { return !block.one_way && block.motion != Vec2{}; };
  const auto touches = [&](std::size_t i) {
    return gap_on_the_way(level, level.blocks[i], level.at(), level.at()) < 0.3;
  };
  return deepest_on_the_way(level, level.at(), level.at(), is_platform) > 0 &&
         std::ranges::count_if(level.blocks_near(level.at(), 0.3), touches) > 1;
}

// Plays a frame, and returns the first rule that it breaks.
std::string broken_rule(Level& level, const Request& request, bool has_platforms, Result& result) {
  const Vec2 start = level.at();
  result = level.play(request);
  if (!result.crushed && depth_inside(level) > hair) return "it ends inside";
  if (result.crushed && !is_pinned(level)) return "nothing crushes it";
  Vec2 end{};
  for (const Leg& leg : result.legs) {
    if (length(leg.from - end) > 1e-12) return "its legs do not join";
    end = leg.to();
    // A way out starts inside a platform, and must still cross no scenery.
    if (deepest_on_the_way(level, start + leg.from, start + end, is_scenery) > hair)
      return "it passes through";
    if (!has_platforms && leg.kind == Leg::Kind::escape && length(leg.travel) > hair) return "it pops";
  }
  if (length(result.moved - end) > 1e-12) return "its legs end elsewhere";
  for (const std::size_t i : level.blocks_near(start, length(result.moved) + 0.5))
    if (level.blocks[i].one_way && !result.crushed && fell_through(level.blocks[i], start, result))
      return "it falls through a ledge";
  if (has_platforms) return "";
  if (snagged(level, start, request, result)) return "it snags";
  if (!request.up && length(result.moved) > length(request.move) + hair) return "it goes too far";
  if (request.snap == 0 && length(result.moved - request.move) > hair &&
      deepest_on_the_way(level, start, start + request.move, is_any) == 0)
    return "a free move is changed";
  return "";
}

std::string story_of(const Level& level, const Request& request, const Result& result) {
  const Vec2 start = level.at() - result.moved;
  std::string text =
      fmt::format("from ({}, {}) by ({}, {}):", start.x, start.y, request.move.x, request.move.y);
  const auto figure_text = [](const Figure& figure, Vec2 at) {
    std::string corners = fmt::format("radius {} about", figure.radius);
    for (const Vec2 vertex : figure.core)
      corners += fmt::format(" ({}, {})", vertex.x + at.x, vertex.y + at.y);
    return corners;
  };
  const auto tell = [&](std::string_view what, const std::optional<Hit>& hit) {
    if (!hit) return;
    const Block& block = level.blocks[hit->id];
    text += fmt::format("\n    {} ({}, {}): {}{}", what, hit->normal.x, hit->normal.y * level.units.y_sign,
                        block.one_way ? "one-way, " : "", figure_text(block.figure, block.at));
  };
  for (const Leg& leg : result.legs) {
    text += fmt::format("\n  {} to ({}, {})", name_of(leg.kind), leg.to().x, leg.to().y);
    tell("hits", leg.hit);
  }
  tell("floor", result.floor);
  tell("wall", result.wall);
  return text + "\n  The walker: " + figure_text(level.walker, {});
}

void roam(std::uint64_t seed, bool has_platforms) {
  Dice dice(seed);
  Level level = random_room(dice);
  for (int count = has_platforms ? 4 : 0; count > 0; --count)
    level.add({slab(dice.of({1, 2, 3}), dice.of({0.25, 0.5, 1})),
               {dice.below(room_size), dice.below(room_size)},
               dice.one_in(3),
               Vec2{dice.of({-1, 0, 1}), dice.of({-1, 0, 1})} * dice.of({0.0625, dice.between(0.01, 0.15)})});
  if (!place_clear(level, dice)) return;
  Request request = dice.one_in(4) ? Request{} : under_gravity({}, dice.of({0, 0.3}), dice.of({0, 0, 0.55}));
  for (int frame = 0; frame < 40; ++frame) {
    if (frame == 0 || dice.one_in(4)) request.move = random_move(dice);
    if (frame == 20)
      for (Block& block : level.blocks) block.motion = -block.motion;
    Result result;
    ASSERT_EQ(broken_rule(level, request, has_platforms, result), "")
        << "seed " << seed << ", frame " << frame << ", " << story_of(level, request, result);
  }
}

TEST(MoverProperty, NeverEndsInsideNorPassesThroughNorSnags) {
  static std::uint64_t seed = 0;
  for (int count = 0; count < 50; ++count) roam(++seed, false);
}

TEST(MoverProperty, PlatformsLeaveItClearOrCrushed) {
  static std::uint64_t seed = 0;
  for (int count = 0; count < 30; ++count) roam(++seed, true);
}

// Columns of tiles whose tops join up, none steeper than 45 degrees. Some stretches are one-way.
Level random_hills(Dice& dice) {
  Level level(random_walker(dice), {2, 4}, random_units(dice));
  double height = 0;
  const int style = dice.below(4);
  for (int x = 0; x < 16; ++x) {
    const double rise = dice.of({0, 0, 0, 1, -1, 0.5, -0.5, dice.between(-1, 1)});
    if (style < 2)
      level.add({{{{0, 0}, {1, rise}}}, {x, height}, style == 0});
    else
      level.add({{{{0, 0}, {1, rise}, {1, -2}, {0, -2}}}, {x, height}});
    if (x == 3) level.place({2, height + 5});
    height += rise;
  }
  level.play(under_gravity({0, -12}));
  return level;
}

void cross_hills(std::uint64_t seed) {
  Dice dice(seed);
  Level level = random_hills(dice);
  const double walk = dice.of({0.25, 0.5, dice.between(0.15, 0.6)});
  const double fall = dice.of({0, walk, 0.01, 2});
  for (int frame = 0; level.at().x < 13; ++frame) {
    const Request request = under_gravity({walk, -fall}, 1.3);
    const Result result = level.play(request);
    ASSERT_TRUE(std::abs(result.moved.x - walk) < hair && result.floor && !result.wall)
        << "seed " << seed << ", frame " << frame << ", " << story_of(level, request, result);
    ASSERT_LT(length(level.play(under_gravity({0, -0.3})).moved), hair) << "it creeps, with seed " << seed;
  }
}

TEST(MoverProperty, KeepsItsPaceOverHillsAndStandsStillOnThem) {
  static std::uint64_t seed = 0;
  for (int count = 0; count < 60; ++count) cross_hills(++seed);
}

// A straight face of tiles at any angle, pressed against all the way along.
void slide_along_tiles(std::uint64_t seed) {
  Dice dice(seed);
  const Rotation turn = dice.one_in(3)
                            ? Rotation::from_angle(dice.between(0, 2 * pi))
                            : std::array<Rotation, 4>{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}}[dice.below(4)];
  Level level(random_walker(dice), turn.apply({3, 3}), random_units(dice));
  Figure tile = slab(1, -1);
  for (Vec2& vertex : tile.core) vertex = turn.apply(vertex);
  for (int i = 0; i < 32; ++i) level.add({tile, turn.apply({i * 7 % 16, -(i / 16)})});
  level.play({turn.apply({0, -6})});
  const double along = dice.of({0.125, 0.25, dice.between(0.01, 0.3)});
  const Request request{turn.apply({along, -dice.of({0, along, 0.001, 2})})};
  for (int frame = 0; frame < 30; ++frame) {
    const Result result = level.play(request);
    ASSERT_LT(length(result.moved - turn.apply({along, 0})), hair)
        << "seed " << seed << ", frame " << frame << ", " << story_of(level, request, result);
  }
}

TEST(MoverProperty, SlidesAcrossSeamsAtAnyAngle) {
  static std::uint64_t seed = 0;
  for (int count = 0; count < 60; ++count) slide_along_tiles(++seed);
}

TEST(MoverProperty, RidesPlatforms) {
  static std::uint64_t seed = 0;
  for (int count = 0; count < 60; ++count) {
    Dice dice(++seed);
    Level level(random_walker(dice), {2, 4}, random_units(dice));
    const bool one_way = dice.one_in(2);
    level.add({one_way && dice.one_in(2) ? Figure{{{0, 0}, {16, 0}}} : slab(16, 0.25), {-6, 0}, one_way});
    level.play(under_gravity({0, -5}));
    for (int frame = 0; frame < 20; ++frame) {
      const Vec2 motion = level.blocks[0].motion = random_move(dice) / 3.0;
      const Request request = under_gravity({dice.of({0, 0.125, -0.1}), -dice.of({0, 0.003})});
      const Result result = level.play(request);
      ASSERT_TRUE(length(result.moved - motion - Vec2{request.move.x, 0}) < hair && result.floor)
          << "seed " << seed << ", frame " << frame << ", " << story_of(level, request, result);
    }
  }
}

TEST(MoverProperty, GetsOutWhenItStartsInside) {
  static std::uint64_t seed = 0;
  for (int count = 0; count < 150; ++count) {
    Dice dice(++seed);
    Level level = random_room(dice);
    level.search = 100;
    level.place(dice.one_in(2) ? Vec2{dice.below(2 * room_size), dice.below(2 * room_size)} / 2.0
                               : Vec2{dice.between(0, room_size), dice.between(-1, room_size)});
    const Result result = level.play(under_gravity({}));
    EXPECT_TRUE(!result.crushed && depth_inside(level) < hair)
        << "seed " << seed << ", " << story_of(level, {}, result);
  }
}

}  // namespace
}  // namespace sat::mover::test
