// The parts from which the built-in scenes are made, and the scenes themselves.
#pragma once

#include <string>

#include "core/support/random.hpp"
#include "scenes/model/scene.hpp"

namespace sat::builtin {

// The reference holds until the next body is added.
BodyDef& add_body(Scene& scene, Shape shape, Vec2 position, std::string name = {});
BodyDef& add_static(Scene& scene, Shape shape, Vec2 position, std::string name = {});

// Static walls just outside the box.
void add_bin(Scene& scene, const Aabb& inside, double thickness);
void add_room(Scene& scene, const Aabb& inside, double thickness);

// No gravity, no friction and lively bounces, for the bodies so far.
void make_weightless(Scene& scene, double restitution);

Vec2 heading(double angle);
Polygon make_star(int points, double outer_radius, double inner_radius);
// Each fits in a circle of that radius about the origin.
Polygon random_convex(Random& random, double radius);
Shape random_debris(Random& random, double radius);

// A polygon with a random heading, speed and spin.
void add_wanderer(Scene& scene, Random& random, Vec2 position, double radius);

// `count` square cells in rows from the bottom up, in a block about `aspect` times as wide as high.
class CellBlock {
 public:
  CellBlock(int count, double aspect, double pitch);

  int columns() const { return columns_; }
  int rows() const { return rows_; }
  Vec2 size() const { return Vec2{columns_, rows_} * pitch_; }
  // From the block's lower left corner.
  Vec2 center_of(int cell) const { return (Vec2{cell % columns_, cell / columns_} + 0.5) * pitch_; }

 private:
  int columns_;
  int rows_;
  double pitch_;
};

// Each fills an empty scene.
using SceneMaker = void(Scene& scene, int count, Random& random);
SceneMaker sat_pair, gallery, concave_terrain, tile_seams, bullets, far_from_origin, platformer;
SceneMaker stack, pyramid, islands, pile, compound, rain, tumbler;
SceneMaker swarm, mixed_sizes, bullet_hell, tile_level, corner_crowd;

}  // namespace sat::builtin
