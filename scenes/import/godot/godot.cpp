// Walks a Godot scene's nodes, and makes a body of each collision object.
#include "scenes/import/godot/godot.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/import/godot/godot_layout.hpp"
#include "scenes/import/godot/godot_shapes.hpp"
#include "scenes/import/godot/godot_tile_map.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/io/limits.hpp"
#include "scenes/io/text.hpp"

namespace sat::godot {
namespace {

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

bool is_shape_node(const Node& node) {
  return node.type == "CollisionShape2D" || node.type == "CollisionPolygon2D";
}

// Godot 3 can give a tile map's shapes to the body above it.
bool lends_shapes_to_parent(const Node& node) {
  return is_tile_map(node) && node.properties.flag("collision_use_parent");
}

class SceneImporter {
 public:
  SceneImporter(Project& project, LevelBuilder& level)
      : project_(project), level_(level), tile_maps_(project, level) {}

  Sliced<> run() {
    if (const std::optional<Resource> resource = main_resource(project_.file())) {
      if (resource->type == "TileSet")
        throw InputError(level_.file(), "", "this is a tile set and not a scene; open a scene that uses it");
      BodyDef body{std::string(resource->type), BodyType::fixed};
      for (Shape& shape : shapes_of(*resource, body.name, project_))
        level_.add_shape(body, {std::move(shape)});
      level_.add_body(std::move(body));
      co_return;
    }
    const std::shared_ptr<Node> root = project_.root();
    const Frame viewport{{}, project_.settings().viewport_size};
    const std::string path = joined_name("", root->name);
    co_await visit(*root, viewport, path, 1, false);
  }

  // Where there are no tiles to go by: Godot 4's default gravity is 980 pixels a second squared.
  double pixels_per_meter() const {
    return pixels_per_meter_for(tile_maps_.usual_cell_size().value_or(Vec2{100}));
  }

 private:
  void add_shapes(BodyDef& body, const Node& node, const Affine& frame, const std::string& path) {
    const bool one_way = node.properties.flag("one_way_collision") && !body.sensor;
    const ShapeOverrides own{.one_way = one_way ? std::optional(solid_side(frame)) : std::nullopt};
    const std::vector<Shape> shapes = shapes_of(node, path, project_);
    for (const Shape& shape : shapes) level_.add_shape(body, {mapped(shape, frame), own});
    if (shapes.empty() || node.type != "CollisionShape2D") return;
    if (const Value* reference = node.properties.find("shape"))
      if (const auto resource = project_.resource(*reference, Loss::shapes);
          resource && resource->type == "RectangleShape2D")
        level_.note_size(size_of_rectangle(*resource));
  }

  void read_motion(const Node& node, BodyDef& body) {
    const Values& values = node.properties;
    if (body.type == BodyType::dynamic) {
      body.velocity = values.vector("linear_velocity");
      body.angular_velocity = values.number("angular_velocity", 0);
      body.bullet = values.number("continuous_cd", 0) != 0;
    }
    // Only these two of Godot 3's bodies have them. Anywhere else the same names are a script's.
    const auto own = [&](std::string_view key, double usual) {
      const Value* value = values.find(key);
      if (value == nullptr || value->file->godot4 ||
          (node.type != "StaticBody2D" && node.type != "RigidBody2D"))
        return usual;
      return value->number() >= 0 && value->number() <= 1 ? value->number() : usual;
    };
    body.friction = own("friction", 1);
    body.restitution = own("bounce", 0);
    read_material(values, "physics_material_override", project_, body);
    for (const std::string_view key :
         {"mass", "gravity_scale", "lock_rotation", "constant_linear_velocity", "constant_angular_velocity"})
      if (values.find(key) != nullptr && node.type.find("Character") == std::string_view::npos)
        project_.leave_out(Loss::detail, body.name, fmt::format("a body's {} is left out", key));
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
      if (lends_shapes_to_parent(*child))
        tile_maps_.add_to_body(*child, rest * local_transform(child->properties),
                               joined_name(path, child->name), body);
    }
    level_.add_body(std::move(body));
  }

  void add_loose_shape(const Node& node, const Affine& global, const std::string& path) {
    BodyDef body{path, BodyType::fixed, global.origin};
    body.filter = {1, 1};
    add_shapes(body, node, {global.x, global.y}, path);
    if (!body.shapes.empty())
      project_.leave_out(Loss::shapes, path,
                         "a shape whose parent is no body or area is read as a static body of its own");
    level_.add_body(std::move(body));
  }

  void tell_of_unread(const Node& node, const std::string& path, bool in_body) {
    if (node.type.ends_with("Joint2D"))
      project_.leave_out(Loss::detail, path, fmt::format("a {} is left out", node.type));
    if (node.type == "CollisionShape" || node.type == "CollisionShape3D")
      project_.leave_out(Loss::shapes, path, "a 3D shape is left out");
    if (lends_shapes_to_parent(node) && !in_body)
      project_.leave_out(Loss::floors, path,
                         "the tile map gives its shapes to its parent, which is no body, so it is left out");
  }

  Sliced<> visit(const Node& node, const Frame& parent, const std::string& path, std::size_t depth,
                 bool in_body) {
    co_await may_pause_at(visited_);
    if (depth > limits::nesting)
      throw InputError(level_.file(), "",
                       fmt::format("nodes are nested deeper than the limit of {}", limits::nesting));
    if (++visited_ > limits::nodes) project_.refuse_as_too_many_nodes();
    tell_of_unread(node, path, in_body);
    const bool has_tiles = is_tile_map(node) && !lends_shapes_to_parent(node);
    if (node.children.empty() && !has_tiles && (in_body || !is_shape_node(node))) co_return;

    const Frame frame = frame_of(node, parent, project_.settings().viewport_size);
    const std::optional<BodyType> type = body_type_of(node);
    const std::size_t bodies_before = level_.body_count();
    if (type) add_body(node, *type, frame.global, path);
    if (is_shape_node(node) && !in_body) add_loose_shape(node, frame.global, path);
    const auto visit_tile = [&](const Node& root, const Frame& cell, const std::string& name) {
      return visit(root, cell, name, depth + 1, false);
    };
    if (has_tiles) co_await tile_maps_.add(node, frame.global, path, visit_tile);
    for (const std::shared_ptr<Node>& child : node.children) {
      const std::string child_path = joined_name(depth == 1 && !type ? "" : path, child->name);
      co_await visit(*child, frame, child_path, depth + 1, type.has_value());
    }
    // Godot 3 saves where a container put its children, and Godot 4 does not.
    if (node.type.ends_with("Container") && project_.file().godot4 && level_.body_count() > bodies_before)
      project_.leave_out(Loss::shapes, path,
                         "a container's layout is left out, so the shapes in it may lie elsewhere");
  }

  Project& project_;
  LevelBuilder& level_;
  TileMaps tile_maps_;
  std::size_t visited_ = 0;  // scene tiles add to the nodes that the files hold
};

}  // namespace

bool recognises(const FileStart& start) {
  return start.content().starts_with("[gd_scene") || start.content().starts_with("[gd_resource");
}

void refuse_binary(std::string_view bytes, const std::string& file) {
  if (bytes.starts_with("RSRC") || bytes.starts_with("RSCC"))
    throw InputError(file, "", "is in Godot's binary format; save the scene as .tscn");
}

Sliced<Scene> read(std::string_view text, const std::string& file, const LevelOptions& options,
                   Includes& includes) {
  LevelBuilder level(file, options);
  Project project(text, file, level.omissions(), includes);
  SceneImporter importer(project, level);
  co_await importer.run();
  Scene scene = std::move(level).finish(importer.pixels_per_meter(), Collisions::by_engine);
  scene.settings.filter = FilterRule::either;
  scene.settings.gravity = project.settings().gravity;
  co_return scene;
}

}  // namespace sat::godot
