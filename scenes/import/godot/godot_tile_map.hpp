// Makes bodies of the cells of Godot's tile maps.
#pragma once

#include "core/support/sliced.hpp"
#include "scenes/import/godot/godot_layout.hpp"
#include "scenes/import/godot/godot_tile_layer.hpp"

namespace sat::godot {

bool is_tile_map(const Node& node);

class TileMaps {
 public:
  // Is given a scene tile's root, its cell's place in the world, and a name for it.
  using VisitScene = FunctionRef<Sliced<>(const Node&, const Frame&, const std::string&)>;

  TileMaps(Project& project, LevelBuilder& level) : project_(project), level_(level) {}

  // One body for each cell that collides.
  Sliced<> add(const Node& node, const Affine& global, const std::string& path, VisitScene visit_scene);
  // All their shapes in `body`. `frame` is from the map to the body.
  void add_to_body(const Node& node, const Affine& frame, const std::string& path, BodyDef& body);

  // In the world, of the layer with the most cells that collide. None if there is no such layer.
  std::optional<Vec2> usual_cell_size() const { return usual_cell_size_; }

 private:
  // Their names start with `path`, and their stamps have their final shapes, turned and scaled by `frame`.
  std::vector<TileLayer> layers_of(const Node& node, const Affine& frame, const std::string& path);
  void finish_stamps(TileLayer& layer, const Affine& frame, bool has_tile_set);

  Project& project_;
  LevelBuilder& level_;
  std::optional<Vec2> usual_cell_size_;
  std::size_t most_solid_cells_ = 0;
};

}  // namespace sat::godot
