// The picture is read back, and checked against geometry worked out by hand.
#include "render/inspector/sat_painter.hpp"

#include <gtest/gtest.h>

#include "core/faults/catalogue.hpp"
#include "core/support/random.hpp"
#include "render/inspector/answer_painter.hpp"
#include "render/inspector/gjk_painter.hpp"

namespace sat {
namespace {

struct PaintedPair {
  PlacedShape a;
  PlacedShape b;
  Trace trace;
  render::DrawList list;
  render::Figure figure{list};

  PaintedPair(PlacedShape first, PlacedShape second, const PairOptions& options = {})
      : a(std::move(first)), b(std::move(second)), trace(trace_pair(a, b, options)) {
    render::Camera camera{.viewport = {640, 480}};
    camera.frame(render::figure_bounds(trace));
    list.reset(camera, render::dark_palette());
  }

  Segment where(walk::Part part) const {
    for (const render::Hotspot& hotspot : figure.hotspots)
      if (hotspot.spot.part == part) return hotspot.where;
    throw std::runtime_error("that part was not drawn");
  }

  bool says(std::string_view text) const {
    return std::any_of(list.labels().begin(), list.labels().end(),
                       [&](const render::Label& label) { return label.text == text; });
  }
};

PlacedShape box_at(double half_width, double half_height, Vec2 at) {
  return {make_box(half_width, half_height), {at}};
}

TEST(SatPainter, LabelsLieOnNoArrowOrDotAndTheAxisClearsBothShapes) {
  Random random(5);
  for (int trial = 0; trial < 60; ++trial) {
    const auto shape = [&] {
      return PlacedShape{make_regular_polygon(random.integer(3, 7), random.uniform(0.6, 1.5)),
                         {{random.uniform(-1, 1), random.uniform(-1, 1)}, random.uniform(-3, 3)}};
    };
    const PlacedShape a = shape();
    PaintedPair pair(a, shape());
    render::paint_pair_shapes(pair.figure, pair.a, pair.b);
    render::paint_inspection(pair.figure, pair.a, pair.b, pair.trace);
    pair.list.finish();
    for (const render::Mark& mark : pair.list.marks(render::Depth::front)) {
      if (mark.stroke.width < 2 && mark.fill.a < 200) continue;  // a guide, a leader or a ghost
      const std::span<const Vec2f> points = pair.list.points_of(mark);
      for (const render::Label& label : pair.list.labels())
        for (const float along : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F})
          EXPECT_FALSE((Aabb{Vec2(label.corner), Vec2(label.corner + label.extent)}.contains(
              Vec2(points.front() + (points.back() - points.front()) * along))))
              << label.text << " in trial " << trial;
    }
    const Segment axis = pair.where(walk::Part::axis);
    for (const PlacedShape* placed : {&pair.a, &pair.b})
      EXPECT_FALSE(pair_collides({axis, {}}, *placed)) << trial;
  }
}

TEST(SatPainter, DrawsTheShadowsTheOverlapAndTheMtvWhereTheyAre) {
  for (const double far : {0.0, 1e9}) {
    PaintedPair picture(box_at(1, 1, {far, far}), box_at(1, 1, {far + 1.5, far + 0.25}));
    render::paint_inspection(picture.figure, picture.a, picture.b, picture.trace);
    picture.list.finish();
    const auto expect_span = [&](walk::Part part, double low, double high) {
      const Segment bar = picture.where(part);
      EXPECT_NEAR(std::min(bar.a.x, bar.b.x) - far, low, 1e-6);
      EXPECT_NEAR(std::max(bar.a.x, bar.b.x) - far, high, 1e-6);
      EXPECT_LT(bar.a.y - far, -1) << "clear of the shapes";
    };
    expect_span(walk::Part::shadow_a, -1, 1);
    expect_span(walk::Part::shadow_b, 0.5, 2.5);
    expect_span(walk::Part::overlap, 0.5, 1);
    const Segment arrow = picture.where(walk::Part::mtv);
    EXPECT_NEAR(length(arrow.b - arrow.a - Vec2{0.5, 0}), 0, 1e-6);
    EXPECT_TRUE(picture.says("MTV: move B by 0.5"));
    EXPECT_TRUE(picture.says("overlap 0.5"));
  }
}

TEST(SatPainter, TheArrowThatMovesAPointsTheOtherWay) {
  PaintedPair picture(box_at(1, 1, {}), box_at(1, 1, {1.5, 0.25}));
  render::paint_mtv(picture.figure, picture.trace, Side::a);
  picture.list.finish();
  const Segment arrow = picture.where(walk::Part::mtv);
  EXPECT_NEAR(length(arrow.b - arrow.a - Vec2{-0.5, 0}), 0, 1e-9);
  EXPECT_TRUE(picture.says("MTV: move A by 0.5"));
}

TEST(SatPainter, InContainmentTheOverlapIsTheWayOut) {
  PaintedPair picture(box_at(3, 2, {}), box_at(0.5, 0.5, {0, 1}));
  render::paint_axis(picture.figure, picture.trace, *picture.trace.sat.winner);
  const Segment bar = picture.where(walk::Part::overlap);
  EXPECT_NEAR(std::min(bar.a.y, bar.b.y), 0.5, 1e-9);
  EXPECT_NEAR(std::max(bar.a.y, bar.b.y), 2, 1e-9);
}

TEST(SatPainter, ThePointerFindsWhatWasDrawn) {
  PaintedPair picture(box_at(1, 1, {}), box_at(1, 1, {1.5, 0.25}));
  render::mark_edges(picture.figure, picture.trace);
  render::paint_axis(picture.figure, picture.trace, 1);
  const render::Camera& camera = picture.list.camera();
  EXPECT_EQ(render::spot_at(picture.figure.hotspots, {-0.5, 1}, camera), (walk::Spot{walk::Part::edge, 2}));
  EXPECT_EQ(render::spot_at(picture.figure.hotspots, picture.where(walk::Part::shadow_b).b, camera),
            (walk::Spot{walk::Part::shadow_b, 1}));
  EXPECT_FALSE(render::spot_at(picture.figure.hotspots, {-0.5, 0}, camera));
}

TEST(SatPainter, TheWalkStopsAtTheFirstGap) {
  EXPECT_EQ(render::walk_frame_count(trace_pair(box_at(1, 1, {}), box_at(1, 1, {5, 0}))), 3U);
  EXPECT_EQ(render::walk_frame_count(trace_pair(box_at(1, 1, {}), box_at(1, 1, {1, 0}))), 9U);
}

TEST(AnswerPainter, ShowsAWrongVerdictAndANormalWithNoDirection) {
  PaintedPair picture(box_at(1, 1, {}), box_at(1, 1, {3, 0}));
  render::paint_claim(picture.figure, picture.a, picture.b, picture.trace.answer, {true, Vec2{NAN, NAN}, 1});
  picture.list.finish();
  EXPECT_TRUE(picture.says("right: apart"));
  EXPECT_TRUE(picture.says("wrong: colliding"));
  EXPECT_TRUE(picture.says("wrong: the normal has no direction"));
}

TEST(SatPainter, EveryFaultOnAwkwardShapesGivesAFinitePicture) {
  const std::vector<Shape> shapes{Polygon{{{0, 0}, {0, 2}, {0, 2}, {2, 0}}, {}},
                                  Circle{{}, 1},
                                  Circle{{}, 0},
                                  Segment{{}, {1, 0}},
                                  Capsule{{}, {1, 1}, 0.5},
                                  Polygon{{{0, 0}, {3, 0}, {1, 1}, {0, 3}}, {}}};
  Random random(3);
  for (const Fault fault : faults::all())
    for (const Shape& a : shapes) {
      const Shape& b = shapes[static_cast<std::size_t>(random.integer(0, 5))];
      PaintedPair picture({a, {}}, {b, {{random.integer(0, 2), 0}}},
                          {.overrides = faults::pair_overrides(fault)});
      for (std::size_t frame = 0; frame < render::walk_frame_count(picture.trace); ++frame)
        render::paint_walk_frame(picture.figure, picture.a, picture.b, picture.trace, frame);
      render::paint_all_axes(picture.figure, picture.trace);
      render::paint_difference(picture.figure, picture.trace.gjk);
      for (std::size_t i = 0; i < render::iteration_count(picture.trace.gjk); ++i) {
        render::paint_iteration(picture.figure, picture.trace.gjk, i);
        render::paint_support_vertices(picture.figure, picture.trace, i);
      }
      for (const Vec2f point : picture.list.points())
        ASSERT_TRUE(std::isfinite(point.x + point.y)) << name_of(fault);
    }
}

}  // namespace
}  // namespace sat
