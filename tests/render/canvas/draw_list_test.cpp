#include "render/draw_list.hpp"

#include <gtest/gtest.h>

#include "core/geometry/ring.hpp"
#include "core/support/random.hpp"
#include "render/text/typeface.hpp"

namespace sat {
namespace {

constexpr render::Color ink = render::Color::rgb(0xFF0000);

Ring pixels_of(const render::DrawList& list, const render::Mark& mark) {
  Ring ring;
  for (const Vec2f point : list.points_of(mark)) ring.emplace_back(point);
  return ring;
}

TEST(Camera, ZoomKeepsThePointUnderTheCursor) {
  for (const bool y_down : {false, true}) {
    render::Camera camera{{1e6, -1e6}, 40, {800, 600}, y_down};
    const Vec2 under = camera.to_world({100, 50});
    EXPECT_EQ(under, Vec2(1e6 - 7.5, -1e6 + (y_down ? -6.25 : 6.25)));
    camera.zoom_at({100, 50}, 37);
    EXPECT_LT(length(camera.to_screen(under) - Vec2{100, 50}), 1e-5);
  }
}

TEST(Camera, FramesFlatBoxesAndPoints) {
  render::Camera camera{.viewport = {800, 600}};
  camera.frame({{0, 5}, {10, 5}}, 0.1);
  EXPECT_EQ(camera.zoom, 64);
  camera.frame({{3, 4}, {3, 4}});
  camera.frame({});
  EXPECT_EQ(camera.center, Vec2(3, 4));
  EXPECT_EQ(camera.zoom, 64);
}

// Whatever the zoom, a pixel is inside the clipped mark exactly when its point is inside the shape.
TEST(DrawList, ClipsHugeShapesWithoutMovingTheirEdges) {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const Vec2 center{1e6, -1e6};
    const Vec2 out = Rotation::from_angle(random.uniform(-pi, pi)).apply({1, 0});
    const render::Camera camera{
        center + out * 5.0, std::pow(10.0, random.uniform(3.1, 8)), {800, 600}, random.chance(0.5)};
    const bool round = trial % 2 == 0;
    render::DrawList list(camera, render::dark_palette());
    if (round) list.circle(center, 5, ink);
    if (!round)
      list.convex(Ring{center, camera.center - left_perp(out), camera.center + left_perp(out)}, ink);
    ASSERT_EQ(list.marks(render::Depth::front).size(), 1);
    const Ring drawn = pixels_of(list, list.marks(render::Depth::front)[0]);
    EXPECT_LT(bounds_of_points(drawn).longest_side(), 900);
    for (int sample = 0; sample < 20; ++sample) {
      const Vec2 pixel =
          Vec2{400, 300} + camera.direction_to_screen(left_perp(out) * random.uniform(-200, 200) +
                                                      out * random.uniform(-5, 5));
      const Vec2 offset = camera.to_world(pixel) - center;
      const double outside = ((round ? length(offset) : dot(offset, out)) - 5) * camera.zoom;
      if (std::abs(outside) < 0.3) continue;
      EXPECT_EQ(locate_point(pixel, drawn) == PointPlace::outside, outside > 0) << trial;
    }
  }
}

TEST(DrawList, LeavesOutWhatIsOffTheScreenOrNotANumber) {
  render::DrawList list;
  const Vec2 nowhere{std::nan(""), 0};
  list.line({100, 100}, {200, 100}, {ink});
  list.circle({100, 0}, 1, ink);
  list.line({0, 0}, nowhere, {ink});
  list.arrow({0, 0}, nowhere, {ink});
  list.circle({0, 0}, nowhere.x, ink);
  list.convex(Ring{{0, 0}, {1, 0}, nowhere}, ink);
  list.label(nowhere, "lost", {ink});
  list.finish();
  EXPECT_TRUE(list.marks(render::Depth::front).empty());
  EXPECT_TRUE(list.labels().empty());
}

TEST(DrawList, ADashedCircleIsHalfInk) {
  render::DrawList list;
  list.circle({0, 0}, 1, {}, {ink, 1, 5});
  double inked = 0;
  for (const render::Mark& mark : list.marks(render::Depth::front))
    inked += length(pixels_of(list, mark)[1] - pixels_of(list, mark)[0]);
  EXPECT_NEAR(inked, pi * 50, 6);
}

TEST(DrawList, LabelsNeverOverlapAndTheImportantOneStays) {
  Random random(2);
  render::DrawList list({.viewport = {400, 300}}, render::presentation_palette());
  const Aabb reserved{{0, 250}, {400, 300}};
  list.reserve(reserved);
  for (int i = 0; i < 300; ++i)
    list.label({random.uniform(-4, 4), random.uniform(-3, 3)}, "label " + std::to_string(i),
               {ink, 12, {1, 1}});
  list.label({0, 0}, "important", {.color = ink, .priority = 1});
  list.finish();
  ASSERT_GT(list.labels().size(), 10);
  EXPECT_EQ(list.labels()[0].text, "important");
  std::vector<Aabb> taken{reserved};
  for (const render::Label& label : list.labels()) {
    const Aabb box{Vec2{label.corner}, Vec2{label.corner + label.extent}};
    EXPECT_GE(label.extent.x, render::text_width(label.text, label.size));
    EXPECT_TRUE(Aabb({{0, 0}, {400, 300}}).contains(box));
    for (const Aabb& other : taken) EXPECT_FALSE(other.overlaps(box));
    taken.push_back(box);
  }
}

TEST(Typeface, DecodesUtf8AndSurvivesWhatIsNot) {
  EXPECT_EQ(render::to_characters("aé轴😀"), U"aé轴😀");
  EXPECT_EQ(render::to_characters("\x80z\xE8\xBD"), U"\uFFFDz\uFFFD");
}

}  // namespace
}  // namespace sat
