#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/scenes/import/imported.hpp"
#include "tests/scenes/refusal.hpp"
#include "tests/support/process.hpp"

namespace sat {
namespace {

using test::Imported;
using test::polygon_text;

TEST(Godot, MergesInstancesAndNestsTransforms) {
  const Imported level(test::source_path("tests/data/levels/godot/level.tscn"));
  EXPECT_EQ(level.loaded.scene.settings.filter, FilterRule::either);
  EXPECT_EQ(level.loaded.scene.settings.gravity, Vec2(0, 500));
  ASSERT_EQ(level.loaded.scene.bodies.size(), 3U);
  EXPECT_EQ(level.body(0).name, "Props/Cart");
  EXPECT_EQ(level.body(0).type, BodyType::dynamic);
  EXPECT_TRUE((level.body(0).filter == Filter{4, 3}));
  EXPECT_EQ(level.body(0).velocity, Vec2(7, 0));
  EXPECT_EQ(level.text(0), test::shape_text(make_box(40, 10, {1020, 40})));
  EXPECT_EQ(level.text(0, 1), test::shape_text(Circle{{1040, 50}, 8}));

  EXPECT_EQ(level.body(1).type, BodyType::fixed);
  EXPECT_EQ(level.body(1).shapes.size(), 1U);
  EXPECT_EQ(level.text(1), test::shape_text(Capsule{{1000, -40}, {1000, 40}, 10}));

  EXPECT_TRUE(level.body(2).sensor);
  EXPECT_TRUE((level.body(2).filter == Filter{1, 1}));
  EXPECT_EQ(level.text(2), test::shape_text(Chain{{{0, 0}, {10, 0}, {0, 10}}, true}));
  EXPECT_EQ(level.warnings.size(), 1U);
  EXPECT_TRUE(level.warns("disabled"));
}

std::string godot_shape(int format, const std::string& type, const std::string& resource,
                        const std::string& node = "") {
  return fmt::format(
      "[gd_scene format={}]\n[sub_resource type=\"{}Shape2D\" id=1]\n{}\n[node name=\"A\" "
      "type=\"StaticBody2D\"]\n"
      "[node name=\"S\" type=\"CollisionShape2D\" parent=\".\"]\nshape = SubResource( 1 )\n{}\n",
      format, type, resource, node);
}

TEST(Godot, KnowsEachVersionsShapesAndDefaults) {
  const test::TempDir folder;
  const std::vector<std::pair<std::string, Shape>> cases{
      {godot_shape(2, "Rectangle", ""), make_box(10, 10)},
      {godot_shape(2, "Rectangle", "extents = Vector2( 3, 4 )"), make_box(3, 4)},
      {godot_shape(4, "Rectangle", "size = Vector2(3, 4)"), make_box(1.5, 2)},
      {godot_shape(3, "Circle", ""), Circle{{}, 10}},
      {godot_shape(2, "Capsule", ""), Capsule{{0, -10}, {0, 10}, 10}},
      {godot_shape(3, "Capsule", ""), Capsule{{0, -5}, {0, 5}, 10}},
      {godot_shape(3, "Segment", ""), Segment{{}, {0, 10}}},
      {godot_shape(3, "Segment", "", "transform = Transform2D(1, 0, 2, 3, 4, 5)"), Segment{{4, 5}, {24, 35}}},
      {godot_shape(3, "ConvexPolygon", "points = PackedVector2Array(0, 0, 1, 0, 0, 1)"),
       Polygon{{{0, 0}, {1, 0}, {0, 1}}, {}}},
      {godot_shape(3, "ConcavePolygon", "segments = PackedVector2Array(0, 0, 1, 0, 1, 0, 2, 2)"),
       Chain{{{0, 0}, {1, 0}, {2, 2}}}},
  };
  for (const auto& [text, shape] : cases)
    EXPECT_EQ(Imported(folder.write("a.tscn", text)).text(0), test::shape_text(shape)) << text;

  const Imported floor(
      folder.write("a.tscn", godot_shape(3, "WorldBoundary", "distance = -5.0", "one_way_collision = true")));
  EXPECT_EQ(bounds_of(floor.shape(0)).min.y, 5);
  EXPECT_TRUE(floor.warns("half-plane") && !floor.warns("one-way"));
  EXPECT_EQ(floor.body(0).shapes[0].own->one_way, Vec2(0, -1));

  const Imported skewed(folder.write("a.tscn", godot_shape(3, "Segment", "", "skew = 0.5\nrotation = 0.25")));
  EXPECT_NEAR(length(std::get<Segment>(skewed.shape(0)).b - Vec2(-std::sin(0.75), std::cos(0.75)) * 10.0), 0,
              1e-12);
}

std::string godot_instances(const std::string& path, int count) {
  std::string text = fmt::format(
      "[gd_scene format=3]\n[ext_resource path=\"{}\" id=\"1\"]\n[node name=\"R\" type=\"Node2D\"]\n", path);
  for (int i = 0; i < count; ++i)
    text += fmt::format("[node name=\"N{}\" parent=\".\" instance=ExtResource(\"1\")]\n", i);
  return text;
}

TEST(Godot, InheritsFromScenesAndNamesThoseThatAreMissing) {
  const test::TempDir folder;
  folder.write("base.tscn", godot_shape(3, "Circle", ""));
  const Imported heir(folder.write("sub/heir.tscn",
                                   "[gd_scene format=3]\n[ext_resource path=\"res://base.tscn\" id=\"1\"]\n"
                                   "[node name=\"Heir\" instance=ExtResource(\"1\")]\nposition = Vector2(1, "
                                   "2)\n[node name=\"S\" parent=\".\"]\nscale = Vector2(2, 2)\n"));
  EXPECT_EQ(heir.body(0).name, "Heir");
  EXPECT_EQ(heir.text(0), test::shape_text(Circle{{1, 2}, 20}));
  EXPECT_TRUE(
      Imported(folder.write("a.tscn", godot_instances("res://gone.tscn", 2))).warns("res://gone.tscn"));
}

TEST(Godot, FollowsAUidToAFileThatHasMoved) {
  const test::TempDir folder;
  const auto circle = [](const char* uid, int radius) {
    return fmt::format(
        "[gd_resource type=\"CircleShape2D\" format=3 uid=\"uid://{}\"]\n[resource]\nradius = {}\n", uid,
        radius);
  };
  folder.write("project.godot", "");
  folder.write("moved/here.tres", circle("a", 1));
  folder.write("was.tres", circle("b", 2));
  folder.write(".godot/copy.tres", circle("c", 3));
  const std::vector<std::pair<std::string, double>> cases{{R"(uid="uid://a" path="res://gone.tres")", 1},
                                                          {R"(uid="uid://a" path="res://was.tres")", 1},
                                                          {R"(path="uid://a")", 1},
                                                          {R"(uid="uid://c" path="res://was.tres")", 2}};
  for (const auto& [attributes, radius] : cases) {
    const Imported level(folder.write(
        "a.tscn",
        fmt::format("[gd_scene format=3]\n[ext_resource {} id=\"1\"]\n[node name=\"A\" type=\"Area2D\"]\n"
                    "[node name=\"S\" type=\"CollisionShape2D\" parent=\".\"]\nshape = ExtResource(\"1\")\n",
                    attributes)));
    EXPECT_EQ(level.text(0), test::shape_text(Circle{{}, radius})) << attributes;
  }
}

TEST(Godot, AnchorsAControlToItsParentOrTheViewport) {
  const test::TempDir folder;
  folder.write("project.godot",
               "[display]\nwindow/size/viewport_width=400\nwindow/size/viewport_height=200\n");
  const auto place = [&](const std::string& root_type, const std::string& root, const std::string& child) {
    return Imported(folder.write("a.tscn", fmt::format(R"([gd_scene format=3]
[node name="R" type="{}"]
{}
[node name="C" type="Control" parent="."]
anchor_left = 0.5
anchor_top = 1.0
anchor_right = 0.5
anchor_bottom = 1.0
{}
[node name="B" type="CollisionPolygon2D" parent="C"]
polygon = PackedVector2Array(0, 0, 1, 0, 0, 1))",
                                                       root_type, root, child)))
        .body(0)
        .position;
  };
  EXPECT_EQ(place("Control", "offset_left = 10\noffset_right = 110\noffset_bottom = 50", ""), Vec2(60, 50));
  EXPECT_EQ(place("Control", "anchor_right = 1.0\nanchor_bottom = 1.0", "offset_top = -20"), Vec2(200, 180));
  EXPECT_EQ(place("CanvasLayer", "", ""), Vec2(200, 200));
  EXPECT_EQ(place("Node2D", "", ""), Vec2(0, 0));
  EXPECT_EQ(place("Node", "", "custom_minimum_size = Vector2(8, 8)\ngrow_horizontal = 2\ngrow_vertical = 0"),
            Vec2(196, 192));
}

TEST(Godot, TakesFrictionAndBounceOnlyFromBodiesThatHaveThem) {
  const test::TempDir folder;
  const auto material = [&](int format, const std::string& type) {
    std::string text = godot_shape(format, "Circle", "");
    text.replace(text.find("StaticBody2D\"]"), 14, type + "\"]\nfriction = 0.25\nbounce = 0.5");
    const Imported level(folder.write("a.tscn", text));
    return Vec2(level.body(0).friction, level.body(0).restitution);
  };
  EXPECT_EQ(material(2, "RigidBody2D"), Vec2(0.25, 0.5));
  EXPECT_EQ(material(2, "StaticBody2D"), Vec2(0.25, 0.5));
  EXPECT_EQ(material(2, "KinematicBody2D"), Vec2(1, 0));
  EXPECT_EQ(material(3, "RigidBody2D"), Vec2(1, 0));
}

TEST(Godot, RefusesBrokenScenesCyclesAndExplosions) {
  EXPECT_TRUE(test::refuses_text(godot_shape(3, "Circle", "radius = -1"), "a.tscn",
                                 "a.tscn: line 3: the radius must not be negative"));
  EXPECT_TRUE(test::refuses_text(godot_shape(3, "Circle", "", "position = Vector2(nan, 0)"), "a.tscn",
                                 "line 7: a value is not a number"));
  EXPECT_TRUE(test::refuses_text(godot_shape(3, "Circle", "", "text = \"open"), "a.tscn", "never closed"));
  EXPECT_TRUE(test::refuses_text(godot_shape(9, "Circle", ""), "a.tscn", "newer"));

  const test::TempDir folder;
  folder.write("b.tscn", godot_instances("a.tscn", 1));
  EXPECT_TRUE(test::refuses_source(folder.write("a.tscn", godot_instances("b.tscn", 1)), "cycle"));
  for (const auto& [copies, words] :
       {std::pair{10, "limit of 1000000"}, {1, "deeper than the limit of 64"}}) {
    for (int i = 0; i < (copies > 1 ? 12 : 70); ++i)
      folder.write(fmt::format("{}.tscn", i), godot_instances(fmt::format("{}.tscn", i + 1), copies));
    EXPECT_TRUE(test::refuses_source(folder.path("0.tscn"), words));
  }
}

}  // namespace
}  // namespace sat
