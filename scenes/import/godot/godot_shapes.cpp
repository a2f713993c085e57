#include "scenes/import/godot/godot_shapes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/io/text.hpp"

namespace sat::godot {
namespace {

double length_of(const Values& values, std::string_view key, double usual) {
  const double value = values.number(key, usual);
  if (value < 0) values.find(key)->fail(fmt::format("the {} must not be negative, but is {}", key, value));
  return value;
}

Capsule capsule_of(const Resource& resource) {
  const Values& values = *resource.properties;
  double radius = length_of(values, "radius", 10);
  // Godot 4's height includes the caps, and whichever of the two is set last wins.
  const double height = length_of(values, "height", resource.godot4 ? std::max(30.0, 2 * radius) : 20);
  if (resource.godot4) radius = std::min(radius, height / 2);
  const double reach = resource.godot4 ? height / 2 - radius : height / 2;
  return {{0, -reach}, {0, reach}, radius};
}

Polygon half_plane_of(const Values& values) {
  const Vec2 given = values.vector("normal", {0, -1});
  const Vec2 normal = unit_or(given, {0, -1});
  const Vec2 foot = normal * values.number("distance", values.number("d", 0));
  const Vec2 along = left_perp(normal) * half_plane_reach;
  const Vec2 behind = normal * -half_plane_reach;
  return {{foot - along, foot + along, foot + along + behind, foot - along + behind}, {}};
}

// Segments that follow on from each other become one chain.
std::vector<Shape> chains_of(const Ring& ends) {
  std::vector<Chain> chains;
  Chain* open = nullptr;
  for (std::size_t i = 0; i + 1 < ends.size(); i += 2) {
    if (open == nullptr || open->vertices.back() != ends[i]) open = &chains.emplace_back(Chain{{ends[i]}});
    open->loop = open->vertices.size() >= 3 && open->vertices.front() == ends[i + 1];
    if (open->loop) {
      open = nullptr;
    } else {
      open->vertices.push_back(ends[i + 1]);
    }
  }
  return {std::make_move_iterator(chains.begin()), std::make_move_iterator(chains.end())};
}

Ring points_in(const Values& values, std::string_view key) {
  const Value* value = values.find(key);
  return value == nullptr ? Ring{} : value->points();
}

}  // namespace

std::vector<Shape> shapes_of(const Resource& resource, const std::string& path, Project& project) {
  const Values& values = *resource.properties;
  const std::string_view type = resource.type;
  if (type == "RectangleShape2D") {
    const Vec2 half = size_of_rectangle(resource) / 2.0;
    return {make_box(half.x, half.y)};
  }
  if (type == "CircleShape2D") return {Circle{{}, length_of(values, "radius", 10)}};
  if (type == "CapsuleShape2D") return {capsule_of(resource)};
  if (type == "SegmentShape2D") return {Segment{values.vector("a"), values.vector("b", {0, 10})}};
  if (type == "RayShape2D" || type == "SeparationRayShape2D") {
    project.leave_out(
        Loss::shapes, path,
        fmt::format("a {} is read as a plain segment; its way of separating is left out", type));
    return {Segment{{}, {0, values.number("length", 20)}}};
  }
  if (type == "WorldBoundaryShape2D" || type == "LineShape2D") {
    project.leave_out(
        Loss::detail, path,
        fmt::format("a {} is a half-plane, and is read as a box {} pixels wide", type, 2 * half_plane_reach));
    return {half_plane_of(values)};
  }
  std::vector<Shape> shapes;
  if (type == "ConcavePolygonShape2D") shapes = chains_of(points_in(values, "segments"));
  if (type == "ConvexPolygonShape2D")
    if (Ring ring = points_in(values, "points"); ring.size() >= 2) shapes = {Polygon{std::move(ring), {}}};
  if (shapes.empty())
    project.leave_out(Loss::shapes, path,
                      fmt::format("the {} is empty or is no 2D shape, and is left out", excerpt(type)));
  return shapes;
}

std::vector<Shape> shapes_of(const Node& node, const std::string& path, Project& project) {
  const Values& values = node.properties;
  if (values.flag("disabled")) {
    project.leave_out(Loss::detail, path, "a disabled shape is left out");
    return {};
  }
  if (const Value* reference = values.find("shape");
      reference != nullptr && node.type == "CollisionShape2D") {
    const std::optional<Resource> resource = project.resource(*reference, Loss::shapes);
    return resource ? shapes_of(*resource, path, project) : std::vector<Shape>{};
  }
  Ring ring = points_in(values, "polygon");
  if (ring.size() < 2) {
    project.leave_out(Loss::shapes, path,
                      fmt::format("a {} with no shape in the file is left out", node.type));
    return {};
  }
  const bool closed = ring.size() > 2;
  if (values.number("build_mode", 0) == 1) return {Chain{std::move(ring), closed}};
  return {Polygon{std::move(ring), {}}};
}

Vec2 size_of_rectangle(const Resource& resource) {
  const Values& values = *resource.properties;
  return values.vector("extents", values.vector("size", {20, 20}) / 2.0) * 2.0;
}

// Adding zero keeps a -0 out of the file.
Vec2 solid_side(const Affine& frame) { return unit_or(-frame.y, {0, -1}) + 0.0; }

std::uint32_t bits_of(const Values& values, std::string_view key) {
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(values.number(key, 1)));
}

void read_material(const Values& values, std::string_view key, Project& project, BodyDef& body) {
  const Value* reference = values.find(key);
  const std::optional<Resource> material =
      reference == nullptr ? std::nullopt : project.resource(*reference, Loss::detail);
  if (!material) return;
  body.friction = std::abs(material->properties->number("friction", 1));
  body.restitution = std::abs(material->properties->number("bounce", 0));
}

}  // namespace sat::godot
