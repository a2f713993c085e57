#include <gtest/gtest.h>

#include "core/faults/catalogue.hpp"
#include "tests/core/dynamics/worlds.hpp"

namespace sat::test {
namespace {

BodyDef tile_at(Vec2 center, double half_width = 0.5, double half_height = 0.5) {
  return body_at(center, make_box(half_width, half_height), BodyType::fixed);
}

// Floors whose top is y = 0, from x = -2 to past 50.
std::vector<std::pair<std::string, std::vector<BodyDef>>> seamed_floors() {
  std::vector<BodyDef> plain;
  std::vector<BodyDef> overlapping;
  std::vector<BodyDef> bricks;
  std::vector<BodyDef> uneven;
  std::vector<BodyDef> segments;
  Chain chain;
  Polygon comb;
  for (int i = -2; i < 54; ++i) {
    const double x = i;
    plain.push_back(tile_at({x, -0.5}));
    overlapping.push_back(tile_at({x, -0.5}, 0.8));
    bricks.push_back(tile_at({x, i % 2 == 0 ? -0.05 : -1}, 0.5, i % 2 == 0 ? 0.05 : 1));
    if (i % 2 == 0) bricks.push_back(tile_at({x, -0.6}));
    uneven.push_back(tile_at({x, -0.5 - 0.002 * (i & 1)}, 0.499));
    segments.push_back(body_at({x, 0}, Segment{{0, 0}, {1, 0}}, BodyType::fixed));
    chain.vertices.emplace_back(x, 0);
    comb.vertices.emplace_back(x, -1 - (i & 1));
  }
  comb.vertices.emplace_back(53, 0);
  comb.vertices.emplace_back(-2, 0);
  return {{"plain", plain},
          {"overlapping", overlapping},
          {"T-junctions", bricks},
          {"uneven within the slop", uneven},
          {"segments", segments},
          {"chain", {body_at({}, chain, BodyType::fixed)}},
          {"concave", {body_at({}, comb, BodyType::fixed)}}};
}

// Slides a frictionless shape along the floor, all turned by `angle`. Returns its final speed and travel.
std::pair<double, double> slide(std::vector<BodyDef> bodies, const Shape& shape, double speed, double angle,
                                Settings settings = {}) {
  const Rotation turn = Rotation::from_angle(angle);
  // A shape with no thickness rests half a slop up.
  bodies.push_back(body_at({0, std::max(-bounds_of(shape).min.y, settings.slop() / 2)}, shape));
  bodies.back().velocity = turn.apply({speed, 0});
  for (BodyDef& body : bodies) {
    body.position = turn.apply(body.position);
    body.angle = angle;
    body.friction = 0;
  }
  settings.gravity = turn.apply(settings.gravity);
  World world(settings, bodies);
  take_steps(world, static_cast<int>(50 * 60 / speed));
  const BodyState end = world.state(id_at(bodies.size() - 1));
  return {turn.undo(end.velocity).x, turn.undo(end.pose.position).x};
}

TEST(Seams, NothingSnagsOnAnyFloor) {
  const std::vector<Shape> sliders{make_box(0.5, 0.5), make_box(0.1, 0.1), Circle{{}, 0.4},
                                   Capsule{{-0.3, 0}, {0.3, 0}, 0.2}};
  for (const auto& [name, floor] : seamed_floors())
    for (const Shape& shape : sliders)
      for (const auto& [speed, angle] : {std::pair{5.0, 0.0}, {5.0, 0.7}, {50.0, -2.0}}) {
        SCOPED_TRACE(name + ", shape " + std::to_string(&shape - sliders.data()) + ", angle " +
                     std::to_string(angle));
        const auto [end_speed, travel] = slide(floor, shape, speed, angle);
        EXPECT_NEAR(end_speed, speed, speed / 100);
        EXPECT_NEAR(travel, 50, 0.5);
      }
}

TEST(Seams, ACompoundSledSlidesOverALooseTiledDeck) {
  BodyDef deck{.density = 1000, .friction = 0};
  for (int i = -1; i < 12; ++i) deck.shapes.push_back({make_box(0.5, 0.25, {i, -0.25})});
  const BodyDef sled{.velocity = {5, 0},
                     .friction = 0,
                     .shapes = {{make_box(0.5, 0.1, {0, 0.1})}, {make_box(0.1, 0.1, {0, 0.3})}}};
  World world({}, {floor_at({0, -0.5}), deck, sled});
  take_steps(world, 120);
  EXPECT_NEAR(world.state(id_at(2)).velocity.x, 5, 0.05);
}

TEST(Seams, AFastSheetThinnerThanTheSlopSlidesToo) {
  for (const double half_thickness : {0.0, 0.003})
    EXPECT_NEAR(slide(seamed_floors()[0].second, make_box(0.3, half_thickness), 50, 0.7).second, 50, 0.5)
        << half_thickness;
}

TEST(Seams, GjkSlidesToo) {
  EXPECT_NEAR(
      slide(seamed_floors()[0].second, make_box(0.5, 0.5), 5, 0.3, {.narrow_phase = NarrowPhase::gjk}).first,
      5, 0.05);
}

TEST(Seams, TheGhostSeamFaultSnags) {
  EXPECT_LT(slide(seamed_floors()[0].second, make_box(0.5, 0.5), 5, 0,
                  {.overrides = faults::step_overrides(faults::named("ghost-seam"))})
                .first,
            4);
}

TEST(Seams, ARealStepStillStopsACrate) {
  std::vector<BodyDef> floor = seamed_floors()[0].second;
  floor.push_back(tile_at({10, -0.4}));
  EXPECT_LT(slide(floor, make_box(1, 0.2), 2, 0).second, 8.6);
}

TEST(Seams, ATileThatDoesNotMeetTheMoverBuriesNothing) {
  std::vector<BodyDef> bodies{tile_at({0, 0}), tile_at({1, 0}), body_at({0.45, 0}, make_box(0.1, 0.1))};
  bodies[0].filter.mask = 0;
  World world(weightless(), bodies);
  world.detect();
  EXPECT_EQ(world.contacts_between(id_at(1), id_at(2)).at(0).normal, (Vec2{-1, 0}));
}

TEST(Seams, DeletingATileExposesItsNeighboursEdge) {
  World world(weightless(), {tile_at({0, 0}), tile_at({1, 0}), crate_at({0.01, 0.95})});
  world.detect();
  EXPECT_TRUE(world.ignores_buried_edge(id_at(2), id_at(1)));
  for (const ContactView& contact : world.contacts_between(id_at(1), id_at(2)))
    EXPECT_EQ(contact.normal, (Vec2{0, 1}));
  world.remove(id_at(0));
  world.detect();
  EXPECT_FALSE(world.ignores_buried_edge(id_at(2), id_at(1)));
  EXPECT_EQ(world.contacts_between(id_at(1), id_at(2)).at(0).normal, (Vec2{-1, 0}));
}

TEST(Seams, AnEmbeddedBodyGetsOut) {
  Random random(3);
  for (int trial = 0; trial < 100; ++trial) {
    std::vector<BodyDef> bodies;
    for (int x = -3; x <= 3; ++x)
      for (int y = -3; y <= 3; ++y) bodies.push_back(tile_at({x, y}));
    const Vec2 start = trial < 3 ? Vec2{0.5 * trial, 0.5} : random_point(random, {}, 3);
    bodies.push_back(
        body_at(start, random_convex_polygon(random, 3 + trial % 5, {}, random.uniform(0.1, 0.9))));
    World world(weightless(), bodies);
    take_steps(world, 240);
    const Vec2 end = world.state(id_at(49)).center_of_mass;
    EXPECT_GT(std::max(std::abs(end.x), std::abs(end.y)), 3.5) << "trial " << trial;
    world.visit_contacts(
        [&](const ContactView& contact) { EXPECT_GT(contact.separation, -0.01) << "trial " << trial; });
  }
}

TEST(Seams, AHeapStaysInsideAnyKindOfBowl) {
  const Ring inside{{-4, 9}, {-4, 1}, {-2, 0}, {-1, 0.4}, {0, -1}, {1, 0}, {4, 0}, {4, 9}};
  Ring solid = inside;
  solid.insert(solid.end(), {{4.3, 9}, {4.3, -1.3}, {-4.3, -1.3}, {-4.3, 9}});
  for (const Shape& bowl : {Shape{Chain{inside}}, Shape{Polygon{solid, {}}}}) {
    Random random(5);
    std::vector<BodyDef> bodies{body_at({}, bowl, BodyType::fixed)};
    for (int i = 0; i < 42; ++i)
      bodies.push_back(body_at(
          {i % 7 - 3, 2 + (i - i % 7) / 7},
          i % 4 == 0 ? random_star(random, 4, {}, 0.5) : random_convex_polygon(random, 3 + i % 3, {}, 0.5)));
    World world({}, bodies);
    take_steps(world, 400);
    for (std::size_t i = 1; i < bodies.size(); ++i) {
      const BodyState end = world.state(id_at(i));
      EXPECT_TRUE((Aabb{{-4, -1}, {4, 5}}.contains(end.center_of_mass))) << i;
      EXPECT_LT(length(end.velocity), 0.1) << i;
    }
    // Contacts are springs, and the lightest bodies bear the heap's whole weight where they wedge.
    world.visit_contacts([&](const ContactView& contact) { EXPECT_GT(contact.separation, -0.05); });
  }
}

}  // namespace
}  // namespace sat::test
