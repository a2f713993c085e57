#include "scenes/import/godot/godot_project.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "scenes/io/files.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/io/limits.hpp"
#include "scenes/io/text.hpp"

namespace sat::godot {
namespace {

// The keys of tile sets and tile maps are paths with numbers in them, such as
// 2:1/0/physics_layer_0/polygon_0/points.
bool bears_on_tiles(std::string_view key) {
  static const std::set<std::string_view> last_parts{
      // Godot 4.
      "points", "one_way", "collision_layer", "collision_mask", "physics_material", "scene", "name",
      "enabled", "tile_data",
      // Godot 3.
      "texture", "region", "tile_mode", "tile_size", "shapes", "shape", "shape_offset", "shape_transform",
      "shape_one_way", "is_autotile"};
  const std::string_view last = key.substr(key.rfind('/') + 1);
  if (last.empty() || last == key) return false;
  return last_parts.contains(last) || last.starts_with("custom_data_") || is_digit(last[0]);
}

bool bears_on_collision(std::string_view key) {
  static const std::set<std::string_view> keys{
      // Placement.
      "position", "rotation", "rotation_degrees", "scale", "skew", "transform", "top_level",
      // Controls.
      "offset_left", "offset_top", "offset_right", "offset_bottom", "margin_left", "margin_top",
      "margin_right", "margin_bottom", "anchor_left", "anchor_top", "anchor_right", "anchor_bottom",
      "grow_horizontal", "grow_vertical", "custom_minimum_size", "rect_min_size", "pivot_offset",
      "rect_rotation", "rect_scale", "rect_pivot_offset",
      // Bodies.
      "collision_layer", "collision_mask", "mode", "freeze", "freeze_mode", "linear_velocity",
      "angular_velocity", "physics_material_override", "friction", "bounce", "mass", "gravity_scale",
      "lock_rotation", "constant_linear_velocity", "constant_angular_velocity", "continuous_cd",
      // Shapes.
      "shape", "polygon", "build_mode", "disabled", "one_way_collision", "size", "extents", "radius",
      "height", "a", "b", "points", "segments", "normal", "distance", "d", "length",
      // Godot 4's tile maps.
      "tile_set", "tile_map_data", "format", "enabled", "collision_enabled", "collision_animatable",
      "use_kinematic_bodies", "tile_size", "tile_shape", "tile_layout", "tile_offset_axis",
      // Godot 3's.
      "tile_data", "cell_size", "cell_quadrant_size", "cell_custom_transform", "cell_half_offset",
      "cell_tile_origin", "cell_y_sort", "centered_textures", "compatibility_mode", "collision_use_parent",
      "collision_use_kinematic", "collision_friction", "collision_bounce"};
  return keys.contains(key) || bears_on_tiles(key);
}

std::string line_of(const Section& section) { return fmt::format("line {}", section.line); }

std::unique_ptr<File> parse_resource_file(std::string_view text, const std::string& path) {
  auto file =
      std::make_unique<File>(text, path, [](std::string_view key) { return bears_on_collision(key); });
  if (file->sections.empty() ||
      (file->sections[0].tag != "gd_scene" && file->sections[0].tag != "gd_resource"))
    throw InputError(path, "line 1",
                     "expected [gd_scene or [gd_resource, with which Godot's text files start");
  const double format = file->sections[0].attributes.number("format", 3);
  if (format < 2 || format > 4)
    throw InputError(path, line_of(file->sections[0]),
                     fmt::format("format {} is {} than those of Godot 3 and 4, which are 2 to 4", format,
                                 format < 2 ? "older" : "newer"));
  file->godot4 = format > 2;
  return file;
}

}  // namespace

std::optional<Resource> main_resource(const File& file) {
  if (file.sections[0].tag != "gd_resource") return std::nullopt;
  // A resource with nothing but defaults may have no section of its own.
  const Section& last = file.sections.back().tag == "resource" ? file.sections.back() : file.sections[0];
  return Resource{file.sections[0].attributes.text("type"), &last.properties, file.godot4};
}

Project::Project(std::string_view text, const std::string& path, Omissions& omissions, Includes& includes)
    : omissions_(omissions), includes_(includes), folder_(path, includes) {
  includes.count(text.size(), path);
  file_ = (files_[path_beside(path, file_name_of(path))] = parse_resource_file(text, path)).get();
  settings_ = folder_.read_settings(*file_, omissions);
}

void Project::leave_out(Loss loss, const std::string& node, const std::string& cause, std::size_t amount) {
  omissions_.add(
      loss, file_->path, [&node] { return fmt::format("node \"{}\"", printable(node)); }, cause, amount);
}

void Project::refuse_as_too_many_nodes() const {
  throw InputError(file_->path, "",
                   fmt::format("more nodes, with instances expanded, than the limit of {}", limits::nodes));
}

std::shared_ptr<const Node> Project::scene(const Value& reference) {
  if (reference.word == "SubResource") {
    omissions_.add(Loss::shapes, reference.file->path, fmt::format("line {}", reference.line),
                   "a scene that is packed within a resource is left out");
    return nullptr;
  }
  const File* file = external_file(reference, "scene", Loss::shapes);
  return file == nullptr ? nullptr : scene_of(*file).root;
}

const File* Project::external_file(const Value& reference, std::string_view what, Loss loss) {
  const auto [known, fresh] = references_.try_emplace(&reference, nullptr);
  if (!fresh) return known->second;
  const File& from = *reference.file;
  const auto declared = from.external.find(reference.text);
  if (reference.word != "ExtResource" || declared == from.external.end())
    reference.fail(fmt::format("no resource in this file has the id {}", excerpt(reference.text)));
  const std::string_view source = declared->second->attributes.text("path");
  const std::string path = folder_.path_of(from, declared->second->attributes);
  const bool readable = is_text_resource(path);
  const auto [place, unread] = files_.try_emplace(path);
  if (unread && readable)
    if (const std::optional<std::string> text = includes_.read(path, file_->path))
      place->second = parse_resource_file(*text, path);
  if (!place->second)
    omissions_.add(
        loss, from.path, line_of(*declared->second),
        fmt::format("the {} \"{}\" {}", what, printable(source),
                    readable || source.starts_with("uid://")
                        ? "was not found, and is left out"
                        : "is not in Godot's text format, and is left out; save it as .tscn or .tres"));
  return known->second = place->second.get();
}

std::optional<Resource> Project::resource(const Value& reference, Loss loss) {
  const File& from = *reference.file;
  if (const auto found = from.internal.find(reference.text);
      reference.word == "SubResource" && found != from.internal.end())
    return Resource{found->second->attributes.text("type"), &found->second->properties, from.godot4};
  const File* file = external_file(reference, "resource", loss);
  if (file != nullptr && !main_resource(*file)) reference.fail("expected a resource, but this names a scene");
  return file == nullptr ? std::nullopt : main_resource(*file);
}

Node& Project::own(std::shared_ptr<Node>& node) {
  if (node.use_count() > 1) {
    copies_ += node->children.size() + 1;
    if (copies_ > 4 * limits::nodes) refuse_as_too_many_nodes();
    node = std::make_shared<Node>(*node);
  }
  return *node;
}

Node& Project::parent_of(const File& file, const Section& section, Tree& tree) {
  Node* node = &own(tree.root);
  std::string_view path = section.attributes.text("parent");
  for (std::size_t depth = 1; !path.empty(); ++depth) {
    if (depth > limits::nesting)
      throw InputError(file.path, line_of(section),
                       fmt::format("nodes are nested deeper than the limit of {}", limits::nesting));
    const std::string_view name = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(name.size() + 1, path.size()));
    if (name == "." || name.empty()) continue;
    const auto [place, absent] = node->child_by_name.try_emplace(name, node->children.size());
    if (absent) {
      if (!node->type.empty())
        omissions_.add(
            Loss::shapes, file.path, line_of(section),
            fmt::format("the parent {} does not exist, so its transform is left out", excerpt(name)));
      node->children.push_back(std::make_shared<Node>(Node{name}));
      ++tree.size;
    }
    node = &own(node->children[place->second]);
  }
  return *node;
}

void Project::add_node(const File& file, const Section& section, Tree& tree) {
  const Values& attributes = section.attributes;
  const std::string_view name = attributes.text("name");
  const Value* instance = attributes.find("instance");
  if (attributes.find("instance_placeholder") != nullptr)
    omissions_.add(Loss::shapes, file.path, line_of(section),
                   fmt::format("the placeholder for \"{}\" is left out",
                               printable(attributes.text("instance_placeholder"))));
  if (tree.root && attributes.find("parent") == nullptr)
    throw InputError(file.path, line_of(section), "only the first node may have no parent");

  Node* parent = tree.root ? &parent_of(file, section, tree) : nullptr;
  if (parent != nullptr && instance == nullptr && attributes.find("type") == nullptr) {
    if (const auto old = parent->child_by_name.find(name); old != parent->child_by_name.end()) {
      own(parent->children[old->second]).properties.override_with(section.properties);
      return;
    }
  }
  const File* base = instance == nullptr ? nullptr : external_file(*instance, "scene", Loss::floors);
  if (const auto again = std::find(open_.begin(), open_.end(), base); again != open_.end())
    instance->fail(fmt::format("a cycle of includes: {} includes itself", (*again)->path));
  Tree added = base == nullptr ? Tree{std::make_shared<Node>(Node{name, attributes.text("type")}), 1}
                               : scene_of(*base);
  tree.size += added.size;
  if (tree.size > limits::nodes) refuse_as_too_many_nodes();
  Node& node = own(added.root);
  node.name = name;
  node.properties.override_with(section.properties);
  if (parent == nullptr) {
    tree.root = std::move(added.root);
    return;
  }
  parent->child_by_name[name] = parent->children.size();
  parent->children.push_back(std::move(added.root));
}

const Project::Tree& Project::scene_of(const File& file) {
  if (const auto known = trees_.find(&file); known != trees_.end()) return known->second;
  if (open_.size() >= limits::include_depth)
    throw InputError(file_->path, "",
                     fmt::format("includes are nested deeper than the limit of {}", limits::include_depth));
  open_.push_back(&file);
  Tree tree;
  for (const Section& section : file.sections)
    if (section.tag == "node") add_node(file, section, tree);
  if (!tree.root) throw InputError(file.path, "", "the scene has no nodes");
  open_.pop_back();
  return trees_[&file] = std::move(tree);
}

}  // namespace sat::godot
