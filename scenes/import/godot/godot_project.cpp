#include "scenes/import/godot/godot_project.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "scenes/io/input_error.hpp"
#include "scenes/io/limits.hpp"
#include "scenes/io/text.hpp"

namespace sat::godot {
namespace {

bool bears_on_collision(std::string_view key) {
  static const std::set<std::string_view> keys{
      // Placement.
      "position", "rotation", "rotation_degrees", "scale", "skew", "transform", "top_level", "offset_left",
      "offset_top", "pivot_offset", "margin_left", "margin_top", "rect_rotation", "rect_scale",
      "rect_pivot_offset",
      // Bodies.
      "collision_layer", "collision_mask", "mode", "freeze", "freeze_mode", "linear_velocity",
      "angular_velocity", "physics_material_override", "friction", "bounce", "mass", "gravity_scale",
      "lock_rotation", "constant_linear_velocity", "constant_angular_velocity", "continuous_cd",
      // Shapes.
      "shape", "polygon", "build_mode", "disabled", "one_way_collision", "size", "extents", "radius",
      "height", "a", "b", "points", "segments", "normal", "distance", "d", "length"};
  return keys.contains(key);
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

// The first `relative` that exists in the folder of `file` or above it; empty if there is none.
std::string search_upward(const std::string& file, const std::string& relative, const Includes& includes) {
  std::string marker = path_beside(file, "file");
  for (std::string below; marker != below; marker = path_beside(marker, "../file")) {
    below = marker;
    if (std::string path = path_beside(marker, relative); includes.exists(path)) return path;
  }
  return "";
}

}  // namespace

std::optional<Resource> main_resource(const File& file) {
  if (file.sections[0].tag != "gd_resource") return std::nullopt;
  // A resource with nothing but defaults may have no section of its own.
  const Section& last = file.sections.back().tag == "resource" ? file.sections.back() : file.sections[0];
  return Resource{file.sections[0].attributes.text("type"), &last.properties, file.godot4};
}

Project::Project(std::string_view text, const std::string& path, WarningLog& log, Includes& includes)
    : log_(log), includes_(includes), project_file_(search_upward(path, "project.godot", includes)) {
  includes.count(text.size(), path);
  file_ =
      (files_[path_beside(path, path.substr(path.rfind('/') + 1))] = parse_resource_file(text, path)).get();
}

Vec2 Project::gravity() {
  double strength = file_->godot4 ? 980 : 98;  // each version's default
  Vec2 direction{0, 1};
  const std::optional<std::string> text =
      project_file_.empty() ? std::nullopt : includes_.read(project_file_, file_->path);
  try {
    const File settings(text.value_or(""), project_file_,
                        [](std::string_view key) { return key.starts_with("2d/default_gravity"); });
    for (const Section& section : settings.sections) {
      strength = section.properties.number("2d/default_gravity", strength);
      direction = section.properties.vector("2d/default_gravity_vector", direction);
    }
  } catch (const InputError& error) {
    log_.add(file_->path, "", fmt::format("the project's gravity is left out: {}", error.what()));
  }
  const Vec2 gravity = direction * strength;
  return length(gravity) <= max_coordinate ? gravity : Vec2{};
}

std::string Project::resolve(const File& from, std::string_view path) const {
  if (!path.starts_with("res://")) return path_beside(from.path, std::string(path));
  const std::string relative(path.substr(std::min(path.find_first_not_of('/', 4), path.size())));
  if (!project_file_.empty()) return path_beside(project_file_, relative);
  // Someone has copied a part of a project.
  const std::string found = search_upward(from.path, relative, includes_);
  return found.empty() ? path_beside(from.path, relative) : found;
}

const File* Project::external_file(const Value& reference, std::string_view what) {
  const auto [known, fresh] = references_.try_emplace(&reference, nullptr);
  if (!fresh) return known->second;
  const File& from = *reference.file;
  const auto declared = from.external.find(reference.text);
  if (reference.word != "ExtResource" || declared == from.external.end())
    reference.fail(fmt::format("no resource in this file has the id {}", excerpt(reference.text)));
  const std::string_view source = declared->second->attributes.text("path");
  const std::string ending = ending_of(source);
  const bool readable = ending == ".tscn" || ending == ".tres" || ending == ".escn";
  const std::string path = resolve(from, source);
  const auto [place, unread] = files_.try_emplace(path);
  if (unread && readable)
    if (const std::optional<std::string> text = includes_.read(path, file_->path))
      place->second = parse_resource_file(*text, path);
  if (!place->second)
    log_.add(from.path, line_of(*declared->second),
             fmt::format("the {} \"{}\" {}, and is left out", what, printable(source),
                         readable ? "was not found" : "is not in Godot's text format"));
  return known->second = place->second.get();
}

std::optional<Resource> Project::resource(const Value& reference) {
  const File& from = *reference.file;
  if (const auto found = from.internal.find(reference.text);
      reference.word == "SubResource" && found != from.internal.end())
    return Resource{found->second->attributes.text("type"), &found->second->properties, from.godot4};
  const File* file = external_file(reference, "resource");
  if (file != nullptr && !main_resource(*file)) reference.fail("expected a resource, but this names a scene");
  return file == nullptr ? std::nullopt : main_resource(*file);
}

Node& Project::own(std::shared_ptr<Node>& node) {
  if (node.use_count() > 1) {
    copies_ += node->children.size() + 1;
    if (copies_ > 4 * limits::nodes)
      throw InputError(
          file_->path, "",
          fmt::format("more nodes, with instances expanded, than the limit of {}", limits::nodes));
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
        log_.add(file.path, line_of(section),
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
    log_.add(file.path, line_of(section),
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
  const File* base = instance == nullptr ? nullptr : external_file(*instance, "scene");
  if (const auto again = std::find(open_.begin(), open_.end(), base); again != open_.end())
    instance->fail(fmt::format("a cycle of includes: {} includes itself", (*again)->path));
  Tree added = base == nullptr ? Tree{std::make_shared<Node>(Node{name, attributes.text("type")}), 1}
                               : scene_of(*base);
  tree.size += added.size;
  if (tree.size > limits::nodes)
    throw InputError(file_->path, "",
                     fmt::format("more nodes, with instances expanded, than the limit of {}", limits::nodes));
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
