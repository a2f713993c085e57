#include <gtest/gtest.h>

#include <cmath>

#include "scenes/formats/capture/capture_reader.hpp"
#include "tests/support/comma_locale.hpp"
#include "tests/support/process.hpp"

namespace sat {
namespace {

std::string build_header_user(const test::TempDir& folder, std::vector<std::string> compiler) {
  compiler.insert(
      compiler.end(),
      {"-Wall", "-Wextra", "-pedantic", "-Wconversion", "-Werror", "-I", test::source_path("assets/adapters"),
       test::source_path("tests/scenes/formats/capture/header_user.c"), "-o", folder.path("user")});
  const test::Outcome built = test::run_program(compiler);
  EXPECT_EQ(built.status, 0) << built.err;
  return folder.path("user");
}

void expect_the_written_rays(const RecordedFrame& frame) {
  ASSERT_EQ(frame.rays.size(), 2U);
  EXPECT_EQ(frame.rays[0].from, Vec2(0.5, 1));
  EXPECT_EQ(frame.rays[0].to, Vec2(2, 3));
  EXPECT_EQ(frame.rays[0].hit, 1U);
  EXPECT_EQ(frame.rays[0].fraction, 0.25);
  EXPECT_FALSE(frame.rays[1].hit);
  EXPECT_EQ(frame.rays[1].mask, 6U);
}

void expect_all_that_was_written(const std::string& path, std::optional<RecordedPoses> poses) {
  Warnings warnings;
  capture::Reader reader(LineSource(path), warnings);
  ASSERT_TRUE(reader.next());
  EXPECT_EQ(reader.header().y_axis, YAxis::down);
  EXPECT_EQ(reader.header().traits.margin, 0.25);
  EXPECT_EQ(reader.header().traits.cell_size, 1.5);
  EXPECT_EQ(reader.header().traits.poses, poses);
  const RecordedFrame& frame = reader.frame();
  expect_the_written_rays(frame);
  EXPECT_EQ(frame.dt, 1.0 / 60);
  const RecordedBody& wall = frame.bodies.at(0);
  EXPECT_EQ(wall.position.x, 0.1 + 0.2);
  EXPECT_TRUE(std::signbit(wall.position.y));
  EXPECT_EQ(wall.angle, 123456789.12345678);
  EXPECT_EQ(wall.definition->name, "a \"wall\"\\\n\xC3\xA9");
  EXPECT_EQ(wall.definition->filter, (Filter{2, 0xFFFFFFFF}));
  EXPECT_EQ(wall.definition->shapes.at(0).shape, Shape(Polygon{{{0, 0}, {0.1F, 0}, {0, 1e-7F}}, {}}));
  EXPECT_EQ(wall.definition->shapes.at(1).shape, Shape(Chain{{{0, 0}, {1.0 / 3, 5e-324}}}));
  const RecordedBody& mover = frame.bodies.at(1);
  EXPECT_EQ(mover.definition->shapes.at(3).shape, Shape(Capsule{{0, 0}, {1, 1}, 0.5}));
  EXPECT_EQ(mover.angular_velocity, 3.5);
  EXPECT_TRUE(mover.asleep && mover.teleported && mover.aabb);
  EXPECT_EQ(mover.sprite, (Aabb{{-0.5, -1}, {0.5, 1}}));
  ASSERT_EQ(frame.contacts.size(), 3U);
  EXPECT_EQ(frame.contacts[0].normal, Vec2(-0.6, 0.8));
  EXPECT_EQ(frame.contacts[0].depth, 1e-300);
  EXPECT_EQ(frame.contacts[0].points, (std::vector<Vec2>{{1.25, 2}, {3, 4}}));
  EXPECT_EQ(frame.contacts[0].shape_b, 3U);
  EXPECT_TRUE(std::isnan(frame.contacts[1].normal->x));
  EXPECT_FALSE(frame.contacts[2].normal);
  EXPECT_EQ(frame.ignored.size(), 1U);
  ASSERT_TRUE(reader.next());
  EXPECT_TRUE(frame.claims_contacts && !frame.bodies[0].exists() && frame.rays.empty());
  EXPECT_EQ(warnings, Warnings{});
}

TEST(CaptureHeader, WritesExactNumbersFromCpp) {
  const test::TempDir folder;
  const std::string user = build_header_user(folder, {"c++", "-x", "c++", "-std=c++11"});
  ASSERT_EQ(test::run_program({"env", "LC_ALL=C", user, folder.path("out.jsonl")}).status, 0);
  expect_all_that_was_written(folder.path("out.jsonl"), std::nullopt);
  EXPECT_EQ(test::run_program({"env", "LC_ALL=C", user, folder.path("no/such/folder.jsonl")}).status, 1);
}

TEST(CaptureHeader, WritesExactNumbersFromCWithADecimalComma) {
  const test::TempDir folder;
  const std::string user = build_header_user(folder, {"cc", "-std=c99"});
  const test::Outcome ran =
      test::run_program(test::in_comma_locale(folder, {user, folder.path("out.jsonl"), "final"}));
  ASSERT_EQ(ran.out, "0,5");
  expect_all_that_was_written(folder.path("out.jsonl"), RecordedPoses::at_end);
}

}  // namespace
}  // namespace sat
