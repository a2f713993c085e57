// Levels for the mover's tests. They are laid out in tiles with y up, and played in any units.
#pragma once

#include <random>

#include "core/geometry/ring.hpp"
#include "core/mover/move_and_slide.hpp"

namespace sat::mover::test {

// The same numbers with every standard library, which its distributions do not promise.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : bits_(seed) {}
  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(bits_() >> 11U) * 0x1p-53;
  }
  int below(int count) { return static_cast<int>(bits_() % static_cast<std::uint64_t>(count)); }
  bool one_in(int count) { return below(count) == 0; }
  double of(std::initializer_list<double> values) {
    return values.begin()[below(static_cast<int>(values.size()))];
  }

 private:
  std::mt19937_64 bits_;
};

struct Units {
  double tile = 1;
  double y_sign = 1;
  Vec2 origin{};  // in tiles
  Rotation turn;  // of every pose. The vertices undo it, so it only adds rounding

  Vec2 to_world(Vec2 v) const { return Vec2{v.x, v.y * y_sign} * tile; }
  Vec2 to_tiles(Vec2 v) const { return Vec2{v.x, v.y * y_sign} / tile; }
};

// A convex core swollen by a radius, in tiles.
struct Figure {
  Ring core;
  double radius = 0;

  Convex in(const Units& units) const {
    Ring ring;
    for (const Vec2 vertex : core) ring.push_back(units.turn.undo(units.to_world(vertex)));
    return make_convex(convex_hull(ring), radius * units.tile);
  }
  Aabb bounds() const {
    Aabb box;
    for (const Vec2 vertex : core) box.include(vertex);
    return box.grown(radius);
  }
};

inline Figure slab(double width, double height) {
  return {{{0, 0}, {width, 0}, {width, height}, {0, height}}};
}
// Walkers stand on their origin.
inline Figure box_walker(double width = 0.75, double height = 0.75) {
  return {make_box(width / 2, height / 2, {0, height / 2}).vertices};
}
inline Figure ball_walker(double radius = 0.375) { return {{{0, radius}}, radius}; }

struct Block {
  Figure figure;
  Vec2 at{};  // in tiles
  bool one_way = false;
  Vec2 motion{};  // in tiles a frame
};

class Level {
 public:
  explicit Level(Figure figure, Vec2 start = {}, const Units& its_units = {})
      : walker(std::move(figure)), units(its_units) {
    place(start);
  }

  void add(const Block& block) {
    blocks.push_back(block);
    pieces_.push_back(block.figure.in(units));
    bounds_.push_back(block.figure.bounds());
  }
  void place(Vec2 at) { position_ = units.to_world(at + units.origin); }
  Vec2 at() const { return units.to_tiles(position_ - units.to_world(units.origin)); }

  // The blocks whose boxes come within a distance of the walker's, with it at `from`.
  std::vector<std::size_t> blocks_near(Vec2 from, double distance) const {
    const Aabb reach = walker.bounds().grown(distance);
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      const Vec2 shift = blocks[i].at - from;
      if (reach.overlaps({bounds_[i].min + shift, bounds_[i].max + shift})) found.push_back(i);
    }
    return found;
  }

  Surroundings surroundings(double distance = 100) const {
    std::vector<Obstacle> obstacles;
    for (const std::size_t i : blocks_near(at(), distance))
      obstacles.push_back({{pieces_[i].view(), {units.to_world(blocks[i].at + units.origin), units.turn}},
                           static_cast<std::uint32_t>(i),
                           blocks[i].one_way ? std::optional(Vec2{0, units.y_sign}) : std::nullopt,
                           units.to_world(blocks[i].motion)});
    const Convex piece = walker.in(units);
    return {{&piece, 1}, {position_, units.turn}, obstacles};
  }

  // One frame: the platforms move, and then the walker. The request and the result are in tiles.
  Result play(Request request) {
    for (Block& block : blocks) block.at += block.motion;
    const Surroundings around = surroundings(2 * length(request.move) + search);
    request.move = units.to_world(request.move);
    if (request.up) request.up->y *= units.y_sign;
    request.snap *= units.tile;
    request.step_height *= units.tile;
    Result result = move_and_slide(around, request);
    position_ += result.moved;
    result.moved = units.to_tiles(result.moved);
    for (Leg& leg : result.legs) {
      leg.from = units.to_tiles(leg.from);
      leg.travel = units.to_tiles(leg.travel);
    }
    return result;
  }

  Figure walker;
  Units units;
  std::vector<Block> blocks;
  double search = 1.5;  // how far beyond its move the walker is told of blocks

 private:
  std::vector<Convex> pieces_;
  std::vector<Aabb> bounds_;
  Vec2 position_{};
};

inline Request under_gravity(Vec2 move, double snap = 0, double step_height = 0) {
  return {.move = move, .up = Vec2{0, 1}, .snap = snap, .step_height = step_height};
}

}  // namespace sat::mover::test
