#include "render/painters/world_painter.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "core/dynamics/world.hpp"

namespace sat {
namespace {

BodyDef block_at(Vec2 position, BodyType type = BodyType::dynamic, std::string name = "") {
  return {.name = std::move(name), .type = type, .position = position, .shapes = {{make_box(1, 1)}}};
}

struct Painted {
  render::DrawList list;
  std::vector<render::LegendEntry> legend;

  Painted(World world, const render::Layers& layers, const render::Camera& camera = {})
      : list(camera, render::dark_palette()) {
    world.detect();
    render::paint_world(list, world, layers, {}, &legend);
    list.finish();
  }

  bool explains(const std::string& start) const {
    return std::any_of(legend.begin(), legend.end(),
                       [&](const render::LegendEntry& entry) { return entry.text.starts_with(start); });
  }
  Vec2 point(const render::Mark& mark, std::size_t index) const {
    return list.camera().to_world(Vec2{list.points_of(mark)[index]});
  }
};

TEST(WorldPainter, EachLayerDrawsByItselfAndIsInTheLegend) {
  BodyDef moving = block_at({1.5, 0.5});
  moving.velocity = {3, 0};
  const World world({}, {block_at({0, 0}), moving});
  EXPECT_TRUE(Painted(world, {}).list.points().empty());
  for (const render::Layer layer : {render::Layer::polygons, render::Layer::vertices, render::Layer::normals,
                                    render::Layer::origins, render::Layer::velocities, render::Layer::aabbs,
                                    render::Layer::candidates, render::Layer::contacts, render::Layer::mtv}) {
    const Painted painted(world, {layer});
    EXPECT_FALSE(painted.list.points().empty()) << name_of(layer);
    EXPECT_FALSE(painted.legend.empty()) << name_of(layer);
  }
  EXPECT_TRUE(Painted(world, {render::Layer::polygons, render::Layer::colliding}).explains("Colliding"));
  EXPECT_FALSE(Painted(world, {render::Layer::polygons}).explains("Colliding"));
}

TEST(WorldPainter, TheMtvNamesTheBodyThatItMovesAndSeparatesThePair) {
  const BodyDef wall = block_at({0, 0}, BodyType::fixed, "wall");
  const BodyDef crate = block_at({1.4, 0.2}, BodyType::dynamic, "crate");
  for (const World& world : {World({}, {wall, crate}), World({}, {crate, wall})}) {
    const Painted painted(world, {render::Layer::mtv});
    const std::vector<render::Mark>& marks = painted.list.marks(render::Depth::front);
    ASSERT_EQ(marks.size(), 2);
    EXPECT_LT(length(painted.point(marks[1], 0) - painted.point(marks[0], 0) - Vec2{0.6, 0}), 1e-4);
    ASSERT_EQ(painted.list.labels().size(), 1);
    EXPECT_EQ(painted.list.labels()[0].text, "moves crate");
  }
}

TEST(WorldPainter, NormalsPointOutwardWhateverTheWinding) {
  for (const Vec2 scale : {Vec2{1, 1}, Vec2{-1, 2}}) {
    BodyDef body = block_at({0, 0});
    body.scale = scale;
    const Painted painted(World({}, {body}), {render::Layer::normals, render::Layer::vertices});
    int normals = 0;
    for (const render::Mark& mark : painted.list.marks(render::Depth::front)) {
      if (mark.stroke.color != render::dark_palette().normal) continue;
      EXPECT_GT(length(painted.point(mark, 1)), length(painted.point(mark, 0)));
      ++normals;
    }
    EXPECT_EQ(normals, 4);
    EXPECT_EQ(painted.list.labels().back().text, scale.x > 0 ? "CCW" : "CW");
  }
}

TEST(WorldPainter, SpeculativeContactsAreRingsAndNotContactPoints) {
  const Painted painted(World({}, {block_at({0, 0}), block_at({2.01, 0})}),
                        {render::Layer::contacts, render::Layer::speculative});
  EXPECT_TRUE(painted.explains("Speculative"));
  EXPECT_FALSE(painted.explains("Contact point"));
  EXPECT_EQ(painted.list.marks(render::Depth::front).at(0).fill.a, 0);
}

TEST(WorldPainter, TheBandIsHalfOfEpsilon) {
  const BodyDef ball{.shapes = {{Circle{{}, 1}}}};
  EXPECT_EQ(Painted(World({.epsilon = 0.5}, {ball}), {render::Layer::epsilon})
                .list.marks(render::Depth::behind)
                .at(0)
                .radius,
            1.25 * 50);
  EXPECT_TRUE(Painted(World({}, {ball}), {render::Layer::epsilon}).list.points().empty());
}

TEST(WorldPainter, ShowsPiecesAndFaults) {
  const BodyDef ell{.shapes = {{Polygon{{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}}}}};
  EXPECT_TRUE(
      Painted(World({}, {ell}), {render::Layer::polygons, render::Layer::pieces}).explains("Convex pieces"));
  EXPECT_FALSE(Painted(World({}, {ell}), {render::Layer::polygons}).explains("Convex pieces"));
  const BodyDef bow_tie{.shapes = {{Polygon{{{0, 0}, {2, 2}, {2, 0}, {0, 2}}}}}};
  const Painted faulty(World({}, {bow_tie}), {render::Layer::polygons});
  EXPECT_TRUE(faulty.explains("Faulty"));
  EXPECT_TRUE(std::ranges::any_of(faulty.list.marks(render::Depth::front), [&](const render::Mark& mark) {
    return mark.radius > 0 && length(faulty.point(mark, 0) - Vec2{1, 1}) < 1e-4;
  }));
}

TEST(WorldPainter, ShowsThePoseAtImpact) {
  World world({.gravity = {0, 0}},
              {block_at({4, 0}, BodyType::fixed), {.velocity = {360, 0}, .shapes = {{Circle{{}, 0.25}}}}});
  world.step();
  const Painted painted(world, {render::Layer::sweeps});
  ASSERT_TRUE(painted.explains("Pose at impact"));
  EXPECT_NEAR(painted.point(painted.list.marks(render::Depth::front).back(), 0).x, 2.75, 0.03);
}

TEST(WorldPainter, ALargeWallBringsNoContactDotsOntoSpecks) {
  const BodyDef wall{.type = BodyType::fixed, .position = {0, 200}, .shapes = {{make_box(100, 10)}}};
  const Painted painted(World({}, {wall, block_at({0, 0}), block_at({1, 0})}),
                        {render::Layer::polygons, render::Layer::contacts}, {.zoom = 1});
  EXPECT_TRUE(painted.list.marks(render::Depth::front).empty());
  EXPECT_TRUE(painted.explains("Zoom in"));
}

TEST(WorldPainter, CullsAndTurnsTinyBodiesToSpecks) {
  const World world({}, {block_at({1e9, 1e9}), block_at({1e9 + 100, 1e9}), block_at({0, 0})});
  const Painted near(world, {render::Layer::polygons}, {.center = {1e9, 1e9}});
  ASSERT_EQ(near.list.marks(render::Depth::bodies).size(), 1);
  for (const Vec2f corner : near.list.points()) EXPECT_EQ(std::abs(corner.x - 640), 50);
  const Painted far(world, {render::Layer::polygons}, {.center = {1e9, 1e9}, .zoom = 1});
  EXPECT_TRUE(far.list.marks(render::Depth::bodies).empty());
  EXPECT_EQ(far.list.specks().size(), 2);
}

TEST(WorldPainter, TheSolidSideOfAOneWayShapeHasTheOnlyHeavyLine) {
  BodyDef ledge = block_at({0, 0}, BodyType::fixed);
  ledge.one_way = Vec2{0, 1};
  ledge.angle = pi / 2;
  const Painted painted(World({}, {ledge}), {render::Layer::polygons});
  EXPECT_TRUE(painted.explains("One-way"));
  std::vector<render::Mark> heavy = painted.list.marks(render::Depth::bodies);
  std::erase_if(heavy, [](const render::Mark& mark) { return mark.stroke.width < 2; });
  ASSERT_EQ(heavy.size(), 1);
  for (const std::size_t end : {0, 1}) EXPECT_NEAR(painted.point(heavy[0], end).x, -1, 1e-4);
}

TEST(WorldPainter, ALargeBodyShowsItsBoxAmongSpecks) {
  std::vector<BodyDef> bodies{
      {.type = BodyType::fixed, .position = {0, -200}, .shapes = {{Circle{{}, 100}}}}};
  bodies.reserve(501);
  for (int i = 0; i < 500; ++i) bodies.push_back(block_at({3.0 * i - 750, 0}));
  const Painted painted(World({}, bodies), {render::Layer::polygons, render::Layer::aabbs}, {.zoom = 0.8});
  EXPECT_EQ(painted.list.specks().size(), 500U);
  EXPECT_EQ(painted.list.marks(render::Depth::front).size(), 1U);
  EXPECT_TRUE(painted.explains("AABB"));
}

}  // namespace
}  // namespace sat
