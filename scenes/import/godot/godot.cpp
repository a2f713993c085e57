// Walks a Godot scene's nodes, and makes a body of each collision object.
#include "scenes/import/godot/godot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "scenes/import/godot/godot_project.hpp"
#include "scenes/import/level/affine.hpp"
#include "scenes/import/level/level_builder.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/io/limits.hpp"
#include "scenes/io/text.hpp"

namespace sat::godot {
namespace {

// Godot 4's default gravity is 980 pixels a second squared.
constexpr double pixels_per_meter = 100;
// A box stands in for a half-plane: this far each way, which is dozens of screens.
constexpr double half_plane_reach = 50'000;

// A node that is not a CanvasItem has no 2D transform, and passes none on to its children.
bool breaks_transforms(std::string_view type) {
  static const std::set<std::string_view> types{"Node",
                                                "CanvasLayer",
                                                "ParallaxBackground",
                                                "Viewport",
                                                "SubViewport",
                                                "Window",
                                                "Timer",
                                                "Tween",
                                                "AnimationPlayer",
                                                "AnimationTree",
                                                "AudioStreamPlayer",
                                                "HTTPRequest",
                                                "WorldEnvironment",
                                                "ResourcePreloader",
                                                "MultiplayerSpawner",
                                                "MultiplayerSynchronizer",
                                                "NavigationAgent2D",
                                                "Spatial"};
  return types.contains(type) || type.ends_with("3D");
}

Affine local_transform(const Values& values) {
  if (const Value* whole = values.find("transform"); whole != nullptr && whole->word == "Transform2D") {
    const Ring columns = whole->points();
    if (columns.size() != 3) whole->fail("expected a Transform2D of 6 numbers");
    return {columns[0], columns[1], columns[2]};
  }
  const double angle = values.number(
      "rotation", (values.number("rotation_degrees", 0) + values.number("rect_rotation", 0)) * pi / 180);
  const Vec2 scale = values.vector("scale", values.vector("rect_scale", {1, 1}));
  const Affine linear{Affine::turning(angle).x * scale.x,
                      Affine::turning(angle + values.number("skew", 0)).y * scale.y};
  // A Control has offsets in place of a position, and turns about a pivot.
  const Vec2 corner{values.number("offset_left", values.number("margin_left", 0)),
                    values.number("offset_top", values.number("margin_top", 0))};
  const Vec2 pivot = values.vector("pivot_offset", values.vector("rect_pivot_offset"));
  return Affine::moving(values.vector("position", corner) + pivot) * linear * Affine::moving(-pivot);
}

std::optional<BodyType> body_type_of(const Node& node) {
  const std::string_view type = node.type;
  if (type == "StaticBody2D" || type == "Area2D") return BodyType::fixed;
  if (type == "KinematicBody2D" || type == "CharacterBody2D" || type == "AnimatableBody2D")
    return BodyType::kinematic;
  if (type != "RigidBody2D" && type != "RigidDynamicBody2D" && type != "PhysicalBone2D") return std::nullopt;
  const Values& values = node.properties;
  if (values.flag("freeze"))
    return values.number("freeze_mode", 0) == 0 ? BodyType::fixed : BodyType::kinematic;
  // Godot 3's modes are rigid, static, character and kinematic.
  const Value* mode = values.find("mode");
  const std::string_view chosen = mode == nullptr || mode->file->godot4 ? "0" : std::string_view(mode->text);
  return chosen == "1" ? BodyType::fixed : chosen == "3" ? BodyType::kinematic : BodyType::dynamic;
}

std::uint32_t bits_of(const Values& values, std::string_view key) {
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(values.number(key, 1)));
}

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

bool is_shape_node(const Node& node) {
  return node.type == "CollisionShape2D" || node.type == "CollisionPolygon2D";
}

class SceneImporter {
 public:
  SceneImporter(Project& project, WarningLog& log)
      : project_(project), log_(log), level_(project.file().path, pixels_per_meter, log) {}

  Scene run() && {
    if (const std::optional<Resource> resource = main_resource(project_.file())) {
      BodyDef body{std::string(resource->type), BodyType::fixed};
      for (Shape& shape : shapes_of(*resource, body.name)) level_.add_shape(body, std::move(shape));
      level_.add_body(std::move(body));
    } else {
      const std::shared_ptr<Node> root = project_.root();
      visit(*root, {}, joined_name("", root->name), 1);
    }
    Scene scene = std::move(level_).finish();
    scene.settings.filter = FilterRule::either;
    scene.settings.gravity = project_.gravity();
    return scene;
  }

 private:
  void warn(const std::string& path, const std::string& cause) {
    log_.add(project_.file().path, [&path] { return fmt::format("node \"{}\"", printable(path)); }, cause);
  }

  std::vector<Shape> shapes_of(const Resource& resource, const std::string& path) {
    const Values& values = *resource.properties;
    const std::string_view type = resource.type;
    if (type == "RectangleShape2D") {
      const Vec2 half = values.vector("extents", values.vector("size", {20, 20}) / 2.0);
      return {make_box(half.x, half.y)};
    }
    if (type == "CircleShape2D") return {Circle{{}, length_of(values, "radius", 10)}};
    if (type == "CapsuleShape2D") return {capsule_of(resource)};
    if (type == "SegmentShape2D") return {Segment{values.vector("a"), values.vector("b", {0, 10})}};
    if (type == "RayShape2D" || type == "SeparationRayShape2D") {
      warn(path, fmt::format("a {} is read as a plain segment; its way of separating is left out", type));
      return {Segment{{}, {0, values.number("length", 20)}}};
    }
    if (type == "WorldBoundaryShape2D" || type == "LineShape2D") {
      warn(path, fmt::format("a {} is a half-plane, and is read as a box {} pixels wide", type,
                             2 * half_plane_reach));
      return {half_plane_of(values)};
    }
    std::vector<Shape> shapes;
    if (type == "ConcavePolygonShape2D") shapes = chains_of(points_in(values, "segments"));
    if (type == "ConvexPolygonShape2D")
      if (Ring ring = points_in(values, "points"); ring.size() >= 2) shapes = {Polygon{std::move(ring), {}}};
    if (shapes.empty())
      warn(path, fmt::format("the {} is empty or is no 2D shape, and is left out", excerpt(type)));
    return shapes;
  }

  std::vector<Shape> shapes_of(const Node& node, const std::string& path) {
    const Values& values = node.properties;
    if (values.flag("disabled")) {
      warn(path, "a disabled shape is left out");
      return {};
    }
    if (const Value* reference = values.find("shape");
        reference != nullptr && node.type == "CollisionShape2D") {
      const std::optional<Resource> resource = project_.resource(*reference);
      return resource ? shapes_of(*resource, path) : std::vector<Shape>{};
    }
    Ring ring = points_in(values, "polygon");
    if (ring.size() < 2) {
      warn(path, fmt::format("a {} with no shape in the file is left out", node.type));
      return {};
    }
    const bool closed = ring.size() > 2;
    if (values.number("build_mode", 0) == 1) return {Chain{std::move(ring), closed}};
    return {Polygon{std::move(ring), {}}};
  }

  void add_shapes(BodyDef& body, const Node& node, const Affine& frame, const std::string& path) {
    // Godot stops what moves along the shape's own y axis. Adding zero keeps a -0 out of the file.
    const ShapeOverrides one_way{.one_way = unit_or(-frame.y, {0, -1}) + 0.0};
    for (const Shape& shape : shapes_of(node, path)) {
      level_.add_shape(body, mapped(shape, frame));
      if (node.properties.flag("one_way_collision") && !body.sensor) body.shapes.back().own = one_way;
    }
  }

  void read_motion(const Node& node, BodyDef& body) {
    const Values& values = node.properties;
    if (body.type == BodyType::dynamic) {
      body.velocity = values.vector("linear_velocity");
      body.angular_velocity = values.number("angular_velocity", 0);
      body.bullet = values.number("continuous_cd", 0) != 0;
    }
    body.friction = 1;
    const Value* material = values.find("physics_material_override");
    if (const std::optional<Resource> resource =
            material == nullptr ? std::nullopt : project_.resource(*material)) {
      body.friction = std::abs(resource->properties->number("friction", 1));
      body.restitution = std::abs(resource->properties->number("bounce", 0));
    }
    for (const std::string_view key :
         {"mass", "gravity_scale", "lock_rotation", "constant_linear_velocity", "constant_angular_velocity"})
      if (values.find(key) != nullptr && node.type.find("Character") == std::string_view::npos)
        warn(body.name, fmt::format("a body's {} is left out", key));
  }

  void add_body(const Node& node, BodyType type, const Affine& global, const std::string& path) {
    BodyDef body{path, type, global.origin};
    body.filter = {bits_of(node.properties, "collision_layer"), bits_of(node.properties, "collision_mask")};
    body.sensor = node.type == "Area2D";
    read_motion(node, body);
    // The body keeps its turn. Scale and skew are baked into its shapes.
    const Vec2 facing = unit_or(global.x, {1, 0});
    body.angle = std::atan2(facing.y, facing.x);
    const double skew = dot(facing, global.y);
    const Affine rest{{length(global.x), 0},
                      {std::abs(skew) < 1e-12 * length(global.y) ? 0 : skew, cross(facing, global.y)}};
    for (const std::shared_ptr<Node>& child : node.children) {
      if (is_shape_node(*child))
        add_shapes(body, *child, rest * local_transform(child->properties), joined_name(path, child->name));
    }
    level_.add_body(std::move(body));
  }

  void add_loose_shape(const Node& node, const Affine& global, const std::string& path) {
    BodyDef body{path, BodyType::fixed, global.origin};
    body.filter = {1, 1};
    add_shapes(body, node, {global.x, global.y}, path);
    if (!body.shapes.empty())
      warn(path, "a shape whose parent is no body or area is read as a static body of its own");
    level_.add_body(std::move(body));
  }

  void visit(const Node& node, const Affine& parent, const std::string& path, std::size_t depth,
             bool in_body = false) {
    if (depth > limits::nesting)
      throw InputError(project_.file().path, "",
                       fmt::format("nodes are nested deeper than the limit of {}", limits::nesting));
    const std::optional<BodyType> type = body_type_of(node);
    if (node.type == "TileMap" || node.type == "TileMapLayer")
      warn(path, fmt::format("the tile map {} ({}) is left out, with its collision shapes",
                             excerpt(node.name), node.type));
    if (node.type.ends_with("Joint2D")) warn(path, fmt::format("a {} is left out", node.type));
    if (node.type == "CollisionShape" || node.type == "CollisionShape3D")
      warn(path, "a 3D shape is left out");
    if (node.children.empty() && (in_body || !is_shape_node(node))) return;

    Affine global;
    const Value* position = node.properties.find("position");
    const bool is_3d = position != nullptr && position->word == "Vector3";
    if (!breaks_transforms(node.type) && !is_3d)
      global = (node.properties.flag("top_level") ? Affine{} : parent) * local_transform(node.properties);
    if (type) add_body(node, *type, global, path);
    if (is_shape_node(node) && !in_body) add_loose_shape(node, global, path);
    for (const std::shared_ptr<Node>& child : node.children)
      visit(*child, global, joined_name(depth == 1 && !type ? "" : path, child->name), depth + 1,
            type.has_value());
  }

  Project& project_;
  WarningLog& log_;
  LevelBuilder level_;
};

}  // namespace
bool recognises(const FileStart& start) {
  return start.content().starts_with("[gd_scene") || start.content().starts_with("[gd_resource");
}

void refuse_binary(std::string_view bytes, const std::string& file) {
  if (bytes.starts_with("RSRC") || bytes.starts_with("RSCC"))
    throw InputError(file, "", "is in Godot's binary format; save the scene as .tscn");
}

Scene read(std::string_view text, const std::string& file, Warnings& warnings, Includes& includes) {
  WarningLog log(warnings);
  Project project(text, file, log, includes);
  return SceneImporter(project, log).run();
}

}  // namespace sat::godot
