#include "render/painters/recorded_ray_painter.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

namespace sat::render {
namespace {

std::vector<RecordedCast> a_right_and_a_wrong_cast(double fraction) {
  const Claim truth{.colliding = true, .fraction = 0.25};
  return {{{{0, 0}, {4, 0}}, truth, truth},
          {{{0, 1}, {4, 0}}, {.colliding = true, .fraction = fraction}, truth, true}};
}

std::vector<std::string> labels_of_casts(double fraction, std::optional<std::size_t> inspected) {
  DrawList list;
  paint_recorded_rays(list, a_right_and_a_wrong_cast(fraction), inspected);
  list.finish();
  for (const Vec2f point : list.points()) EXPECT_TRUE(std::isfinite(point.x) && std::isfinite(point.y));
  std::vector<std::string> texts;
  for (const Label& label : list.labels()) texts.push_back(label.text);
  return texts;
}

TEST(RecordedRays, OnlyTheInspectedOneIsLabelled) {
  using testing::UnorderedElementsAre;
  EXPECT_THAT(labels_of_casts(0.75, std::nullopt), testing::IsEmpty());
  EXPECT_THAT(labels_of_casts(0.75, 0), UnorderedElementsAre("engine: hit at 0.25"));
  EXPECT_THAT(labels_of_casts(0.75, 1), UnorderedElementsAre("engine: hit at 0.75", "true: hit at 0.25"));
  EXPECT_THAT(labels_of_casts(std::nan(""), 1),
              UnorderedElementsAre("engine: hit at nan", "true: hit at 0.25"));
}

TEST(RecordedRays, ArePickedAlongTheirLengthAndNotBeyond) {
  const std::vector<RecordedCast> casts = a_right_and_a_wrong_cast(0.75);
  EXPECT_EQ(recorded_ray_at(casts, {3, 1.05}, {}), 1U);
  EXPECT_EQ(recorded_ray_at(casts, {3, 0.5}, {}), std::nullopt);
  EXPECT_EQ(recorded_ray_at(casts, {5, 0}, {}), std::nullopt);
}

}  // namespace
}  // namespace sat::render
