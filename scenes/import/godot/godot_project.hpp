// A Godot scene as a tree of nodes, with its instances, inherited scenes and resources resolved.
#pragma once

#include <memory>
#include <optional>

#include "scenes/import/godot/godot_file.hpp"
#include "scenes/import/level/includes.hpp"
#include "scenes/io/warning_log.hpp"

namespace sat::godot {

// Instances of a scene share its nodes until one is overridden.
struct Node {
  std::string_view name;
  std::string_view type;  // empty for an instance of a scene that is missing
  Values properties;
  std::vector<std::shared_ptr<Node>> children;
  std::map<std::string_view, std::size_t> child_by_name;
};

struct Resource {
  std::string_view type;
  const Values* properties = nullptr;
  bool godot4 = true;
};

class Project {
 public:
  Project(std::string_view text, const std::string& path, WarningLog& log, Includes& includes);

  const File& file() const { return *file_; }
  std::shared_ptr<Node> root() { return scene_of(*file_).root; }
  // What a SubResource or an ExtResource names. None, with a warning, if it cannot be found.
  std::optional<Resource> resource(const Value& reference);
  // From project.godot, in pixels a second squared.
  Vec2 gravity();

 private:
  struct Tree {
    std::shared_ptr<Node> root;
    std::size_t size = 0;
  };

  const Tree& scene_of(const File& file);
  void add_node(const File& file, const Section& section, Tree& tree);
  Node& own(std::shared_ptr<Node>& node);
  Node& parent_of(const File& file, const Section& section, Tree& tree);
  std::string resolve(const File& from, std::string_view path) const;
  const File* external_file(const Value& reference, std::string_view what);

  WarningLog& log_;
  Includes& includes_;
  std::string project_file_;  // empty if there is none
  std::map<std::string, std::unique_ptr<File>> files_;
  std::map<const Value*, const File*> references_;
  std::map<const File*, Tree> trees_;
  std::vector<const File*> open_;
  const File* file_ = nullptr;
  std::size_t copies_ = 0;
};

// The main resource of a .tres file.
std::optional<Resource> main_resource(const File& file);

}  // namespace sat::godot
