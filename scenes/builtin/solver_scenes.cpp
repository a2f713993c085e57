// Scenes under gravity, in which the solver does most of the work.
#include <algorithm>

#include "core/geometry/ring.hpp"
#include "scenes/builtin/scene_kit.hpp"

namespace sat::builtin {
namespace {

void fill_with_debris(Scene& scene, Random& random, const CellBlock& cells, int count, Vec2 corner) {
  for (int i = 0; i < count; ++i) {
    const Vec2 position = corner + cells.center_of(i) + Vec2{random.uniform(-0.04, 0.04), 0};
    add_body(scene, random_debris(random, 0.5), position).angle = random.uniform(-pi, pi);
  }
}

// Row on row, about `foot`. The top row may be short.
void add_pyramid(Scene& scene, int base, int count, Vec2 foot) {
  for (int row = 0; count > 0; ++row) {
    const int width = std::min(base - row, count);
    const int skipped = (base - row - width) / 2;
    for (int i = 0; i < width; ++i)
      add_body(scene, make_box(0.5, 0.5), foot + Vec2{skipped + i + (row - base + 1) / 2.0, row + 0.5});
    count -= width;
  }
}

// A dart, a bracket or a dumbbell, within 0.9 of the origin.
std::vector<ShapeDef> random_compound(Random& random) {
  switch (random.integer(0, 2)) {
    case 0:
      return {{Polygon{{{0, 0.75}, {-0.65, -0.6}, {0, -0.15}}, {}}},
              {Polygon{{{0, 0.75}, {0, -0.15}, {0.65, -0.6}}, {}}}};
    case 1: return {{make_box(0.6, 0.24, {0, -0.36})}, {make_box(0.24, 0.36, {-0.36, 0.24})}};
    default: return {{make_box(0.56, 0.12)}, {Circle{{-0.56, 0}, 0.3}}, {Circle{{0.56, 0}, 0.3}}};
  }
}

}  // namespace

void stack(Scene& scene, int count, Random& /*random*/) {
  add_static(scene, make_box(std::max(8, count), 0.5), {0, -0.5}, "ground");
  for (int i = 0; i < count; ++i) add_body(scene, make_box(0.5, 0.5), {0, i + 0.5});
}

void pyramid(Scene& scene, int count, Random& /*random*/) {
  int base = 1;
  while (base * (base + 1) / 2 < count) ++base;
  add_static(scene, make_box(0.75 * base + 2, 0.5), {0, -0.5}, "ground");
  add_pyramid(scene, base, count, {});
}

void islands(Scene& scene, int count, Random& /*random*/) {
  constexpr int base = 8;
  constexpr int each = base * (base + 1) / 2;
  constexpr double pitch = base + 2;
  const CellBlock cells((count + each - 1) / each, 1.6, pitch);
  for (int row = 0; row < cells.rows(); ++row)
    add_static(scene, make_box(cells.size().x / 2, 0.5), {cells.size().x / 2, row * pitch - 0.5}, "shelf");
  for (int i = 0; i * each < count; ++i)
    add_pyramid(scene, base, std::min(each, count - i * each), cells.center_of(i) - Vec2{0, pitch / 2});
}

void pile(Scene& scene, int count, Random& random) {
  // No deeper than 40, so that a great count makes a wide pile and not a crushing one.
  const CellBlock cells(count, std::max(1.8, count / 1600.0), 1.1);
  const Vec2 size = cells.size() + Vec2{1, 3};
  add_bin(scene, {{-size.x / 2, 0}, {size.x / 2, size.y}}, 1);
  fill_with_debris(scene, random, cells, count, {-cells.size().x / 2, 2});
}

void compound(Scene& scene, int count, Random& random) {
  const CellBlock cells(count, std::max(1.8, count / 1600.0), 2);
  const Vec2 size = cells.size() + 2.0;
  add_bin(scene, {{-size.x / 2, 0}, {size.x / 2, size.y}}, 1);
  for (int i = 0; i < count; ++i) {
    const Vec2 position = cells.center_of(i) + Vec2{-cells.size().x / 2, 0.5};
    scene.bodies.push_back(
        {.position = position, .angle = random.uniform(-pi, pi), .shapes = random_compound(random)});
  }
}

void rain(Scene& scene, int count, Random& random) {
  const CellBlock cells(count, std::max(4.0, count / 1600.0), 1.5);
  const Vec2 size = cells.size();
  const double lowest_peg = 0.25 * size.y + 3;
  const double cloud = lowest_peg + 14;
  add_bin(scene, {{-size.x / 2, 0}, {size.x / 2, cloud + size.y}}, 1);
  const int bays = std::max(2, static_cast<int>(size.x / 5));
  for (int row = 0; row < 3; ++row)
    for (int i = 1; i < bays + row % 2; ++i) {
      const Vec2 position{size.x * ((i - 0.5 * (row % 2)) / bays - 0.5), lowest_peg + 4.5 * row};
      add_static(scene, row == 1 ? Shape{Circle{{}, 0.9}} : Shape{make_regular_polygon(3, 1.1, pi / 2)},
                 position);
    }
  for (int i = 0; i < count; ++i) {
    const Vec2 jitter{random.uniform(-0.35, 0.35), random.uniform(-0.35, 0.35)};
    BodyDef& drop =
        add_body(scene, random_debris(random, 0.38), Vec2{-size.x / 2, cloud} + cells.center_of(i) + jitter);
    drop.angle = random.uniform(-pi, pi);
    drop.velocity.y = random.uniform(-4, 0);
    drop.friction = 0.2;
    drop.restitution = 0.3;
  }
}

void tumbler(Scene& scene, int count, Random& random) {
  const CellBlock cells(count, 1, 1.1);
  const double radius = 0.95 * cells.size().x + 2;
  const double wall = std::max(1.0, radius / 20);
  BodyDef& drum = add_body(
      scene,
      Polygon{make_regular_polygon(8, radius + wall).vertices, {make_regular_polygon(8, radius).vertices}},
      {}, "drum");
  drum.type = BodyType::kinematic;
  drum.angular_velocity = std::min(0.5, 8 / radius);
  for (int i = 0; i < 4; ++i) {
    const Polygon paddle = make_box(0.11 * radius, wall / 2, {0.89 * radius, 0});
    drum.shapes.push_back({transformed(paddle, {{}, i * pi / 2})});
  }
  fill_with_debris(scene, random, cells, count, cells.size() * -0.5);
}

}  // namespace sat::builtin
