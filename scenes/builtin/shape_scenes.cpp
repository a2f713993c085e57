// Scenes that each show one matter of geometry.
#include <fmt/format.h>

#include "core/geometry/ring.hpp"
#include "scenes/builtin/scene_kit.hpp"

namespace sat::builtin {
namespace {

constexpr double terrain_half_width = 30;

// Rolling hills between two cliffs, with caves in the rock below.
Polygon make_terrain(Random& random) {
  constexpr double w = terrain_half_width;
  const Vec2 phase{random.uniform(0, 2 * pi), random.uniform(0, 2 * pi)};
  Polygon ground{{{-w - 2, 14}, {-w - 2, -13}, {w + 2, -13}, {w + 2, 14}, {w + 1, 14}}, {}};
  for (int i = 40; i >= 0; --i) {
    const double x = w * (i / 20.0 - 1);
    const double hills = 2 * heading(0.3 * x + phase.x).y + 0.7 * heading(0.8 * x + phase.y).y;
    ground.vertices.emplace_back(x, hills + 4 * x * x / (w * w));
  }
  ground.vertices.emplace_back(-w - 1, 14);
  for (const double x : {-21.0, 0.0, 21.0}) {
    Ring& cave = ground.holes.emplace_back();
    for (int i = 0; i < 9; ++i)
      cave.push_back(Vec2{x, -8} + heading(2 * pi * i / 9) * Vec2{6, 3} * random.uniform(0.75, 1));
  }
  return ground;
}

void add_slider(Scene& scene, const Pose& floor, double angle, std::string name) {
  BodyDef& box = add_body(scene, make_box(0.5, 0.5), floor.apply({1, 0.5}), std::move(name));
  box.angle = angle;
  box.velocity = floor.rotation.apply({5, 0});
}

}  // namespace

void sat_pair(Scene& scene, int /*count*/, Random& /*random*/) {
  scene.settings.gravity = {};
  scene.settings.detect_only = true;
  // The deciding axis is nearly level, so that both shadows fit under the pair on a wide canvas.
  add_body(scene, Polygon{{{-1.5, -0.75}, {0, -1.5}, {1.75, -1}, {1.25, 1.25}, {-0.75, 1.5}}, {}}, {-1.25, 0},
           "pentagon");
  add_body(scene, Polygon{{{-1.75, -0.25}, {0.5, -1.25}, {1.5, 0.25}, {0.25, 1.25}}, {}}, {1, 0.5}, "kite");
}

void gallery(Scene& scene, int /*count*/, Random& /*random*/) {
  scene.settings.gravity = {};
  const CellBlock cells(20, 1.25, 3);
  int next = 0;
  const auto show = [&](const char* name, Shape shape) -> BodyDef& {
    return add_body(scene, std::move(shape), cells.center_of(next++) * Vec2{1.15, -1} + Vec2{-8.625, 6},
                    name);
  };
  show("triangle", make_regular_polygon(3, 1.2, pi / 2));
  show("box", make_box(1.1, 0.8));
  show("hexagon", make_regular_polygon(6, 1.1));
  show("200 vertices", make_regular_polygon(200, 1.1));
  show("clockwise, with collinear vertices",
       Polygon{{{-1.1, -0.8}, {-0.6, 0.8}, {0.6, 0.8}, {1.1, -0.8}, {0.4, -0.8}, {-0.4, -0.8}}, {}});

  show("circle", Circle{{}, 1});
  show("capsule", Capsule{{-0.6, -0.3}, {0.6, 0.3}, 0.55});
  show("segment", Segment{{-1, -0.8}, {1, 0.8}});
  show("chain", Chain{{{-1.2, -0.7}, {-0.6, 0.7}, {0, -0.7}, {0.6, 0.7}, {1.2, -0.7}}, false});
  show("closed chain", Chain{make_regular_polygon(7, 1.1, pi / 2).vertices, true});

  show("star", make_star(5, 1.25, 0.55));
  const Polygon letter{{{-0.8, -1}, {0.9, -1}, {0.9, -0.3}, {-0.1, -0.3}, {-0.1, 1}, {-0.8, 1}}, {}};
  show("concave", letter);
  show("mirrored", letter).scale = {-1, 1};
  show("frame", Polygon{make_box(1.1, 1).vertices, {make_box(0.6, 0.5).vertices}});
  show("holes that touch",
       Polygon{make_box(1.2, 1).vertices,
               {make_regular_polygon(3, 0.6, 0, {-0.6, 0}).vertices, {{0, 0}, {0.9, -0.52}, {0.9, 0.52}}}});

  show("circle under uneven scale", Circle{{}, 1}).scale = {1.3, 0.7};
  BodyDef& dumbbell = show("three shapes", make_box(0.5, 0.15));
  for (const double x : {-0.85, 0.85}) dumbbell.shapes.push_back({Circle{{x, 0}, 0.45}});
  show("static", make_box(1, 1)).type = BodyType::fixed;
  BodyDef& paddle = show("kinematic", make_box(1.2, 0.25));
  paddle.type = BodyType::kinematic;
  paddle.angular_velocity = 1;
  BodyDef& sensor = show("sensor", Circle{{}, 1.1});
  sensor.type = BodyType::fixed;
  sensor.sensor = true;
}

void concave_terrain(Scene& scene, int count, Random& random) {
  add_static(scene, make_terrain(random), {}, "terrain");
  add_static(scene, Chain{{{-7, 11}, {-5, 9.2}, {-2, 8.3}, {2, 8.3}, {5, 9.2}, {7, 11}}, false}, {},
             "hammock");
  const Polygon cup{{{-0.6, -0.5},
                     {0.6, -0.5},
                     {0.6, 0.5},
                     {0.3, 0.5},
                     {0.3, -0.2},
                     {-0.3, -0.2},
                     {-0.3, 0.5},
                     {-0.6, 0.5}},
                    {}};
  constexpr int columns = 30;
  for (int i = 0; i < count; ++i) {
    Shape shape = random_debris(random, 0.7);
    if (i % 7 == 0) shape = make_star(5, 0.85, 0.4);
    if (i % 7 == 3) shape = cup;
    const Vec2 cell{i % columns, i / columns};
    add_body(scene, std::move(shape), cell * 1.8 + Vec2{-26.1, 13}).angle = random.uniform(-pi, pi);
  }
}

void tile_seams(Scene& scene, int count, Random& /*random*/) {
  const double left = -count / 2.0;
  const auto add_tile = [&](const Pose& floor, double angle, double x, double half_width) {
    add_static(scene, make_box(half_width, 0.5), floor.apply({x, -0.5})).angle = angle;
  };
  const auto floor_at = [left](double y, double angle) {
    return Pose{{left, y}, Rotation::from_angle(angle)};
  };
  const double tilt = -1.0 / count;
  add_slider(scene, floor_at(18, 0), 0, "on separate tiles");
  add_slider(scene, floor_at(12, 0), 0, "on overlapping tiles");
  add_slider(scene, floor_at(6.5, tilt), tilt, "on a tilted floor");
  add_slider(scene, floor_at(0, 0), 0, "on a chain");
  Chain chain{{{0, 0}}, false};
  for (int i = 0; i < count; ++i) {
    add_tile(floor_at(18, 0), 0, i + 0.5, 0.5);
    add_tile(floor_at(12, 0), 0, i + 0.5, i == 0 || i + 1 == count ? 0.5 : 0.625);
    add_tile(floor_at(6.5, tilt), tilt, i + 0.5, 0.5);
    chain.vertices.emplace_back(i + 1, 0);
  }
  add_static(scene, std::move(chain), {left, 0}, "chain");
  for (BodyDef& body : scene.bodies) body.friction = 0;
  // The bumpers send the boxes back, so that they cross the seams both ways.
  for (const double x : {left - 0.45, 0.45 - left}) {
    BodyDef& bumper = add_static(scene, make_box(0.5, 10.5), {x, 9.5}, "bumper");
    bumper.friction = 0;
    bumper.restitution = 1;
  }
}

void bullets(Scene& scene, int count, Random& random) {
  const CellBlock cells(count, 1.6, 2);
  add_room(scene, {{}, cells.size()}, 0.04);
  for (int i = 0; i < count; ++i) {
    BodyDef& body = add_body(scene, make_box(0.4, 0.04), cells.center_of(i));
    body.angle = random.uniform(-pi, pi);
    body.velocity = heading(random.uniform(-pi, pi)) * 300.0;
    body.angular_velocity = random.uniform(-30, 30);
    body.filter = {2, 1};  // they meet only the walls
  }
  make_weightless(scene, 0.8);
}

void far_from_origin(Scene& scene, int count, Random& random) {
  add_bin(scene, {{-12, 0}, {12, 8}}, 1);
  for (int i = 0; i < 10; ++i)
    add_body(scene, make_box(0.5, 0.5), {-8, i + 0.5}, fmt::format("box {}", i + 1));
  constexpr int columns = 11;
  for (int i = 0; i < count; ++i) {
    const Vec2 cell{i % columns, i / columns};
    add_body(scene, random_debris(random, 0.5), cell * 1.1 + Vec2{0, 3}).angle = random.uniform(-pi, pi);
  }
  for (BodyDef& body : scene.bodies) body.position += 1e6;
}

}  // namespace sat::builtin
