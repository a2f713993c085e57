#include "scenes/import/godot/godot_tile_map.hpp"

#include <fmt/format.h>

#include "scenes/import/godot/godot3_tiles.hpp"
#include "scenes/import/godot/godot4_tiles.hpp"
#include "scenes/io/text.hpp"

namespace sat::godot {

bool is_tile_map(const Node& node) { return node.type == "TileMap" || node.type == "TileMapLayer"; }

void TileMaps::finish_stamps(TileLayer& layer, const Affine& frame, bool has_tile_set) {
  const std::string& name = layer.name;
  const Affine linear{frame.x, frame.y};
  std::size_t missing = 0;
  std::size_t solid = 0;
  for (Stamp& stamp : layer.stamps) {
    if (stamp.kind == Stamp::Kind::missing) missing += stamp.count;
    if (stamp.kind != Stamp::Kind::tile) continue;
    if (!stamp.body.shapes.empty()) {
      if (!layer.collides) stamp.body.shapes.clear();
      if (layer.collides) level_.survey().shaped_cells += stamp.count;
    } else {
      stamp.marks.insert(stamp.marks.begin(), layer_mark(name));
      if (level_.solid_cells().take({stamp.marks, stamp.count})) stamp.body = layer.whole_cell;
    }
    if (stamp.body.shapes.empty()) continue;
    level_.expect(stamp.count, stamp.count * stamp.body.shapes.size());
    solid += stamp.count;
    for (ShapeDef& def : stamp.body.shapes) {
      ShapeOverrides own = *def.own;
      if (own.one_way) own.one_way = unit_or(linear.direction(*own.one_way), one_way_up) + 0.0;
      def = {mapped(def.shape, linear), own};
    }
  }
  if (solid > most_solid_cells_) {
    most_solid_cells_ = solid;
    usual_cell_size_ =
        bounds_of(layer.whole_cell.shapes[0].shape).size() * Vec2{length(frame.x), length(frame.y)};
  }
  if (missing == 0) return;
  if (has_tile_set) {
    project_.leave_out(
        Loss::detail, name,
        fmt::format(
            "cells name tiles that the tile set does not have, and are left out, as in Godot: {} of {}",
            missing, layer.cells.size()),
        missing);
  } else {
    project_.leave_out(
        Loss::floors, name,
        fmt::format("the tile map {} has no tile set that can be read, so all its cells are left out: {}",
                    excerpt(name.substr(name.rfind('/') + 1)), missing),
        missing);
  }
}

std::vector<TileLayer> TileMaps::layers_of(const Node& node, const Affine& frame, const std::string& path) {
  const Values& map = node.properties;
  const Value* reference = map.find("tile_set");
  const std::optional<Resource> resource =
      reference == nullptr ? std::nullopt : project_.resource(*reference, Loss::floors);
  const Values none;
  const Values& tile_set = resource ? *resource->properties : none;
  std::vector<TileLayer> layers;
  const auto finish = [&](TileLayer layer) {
    level_.expect_cells(layer.cells.size());
    layer.name = layer.name.empty() ? path : joined_name(path, layer.name);
    finish_stamps(layer, frame, resource.has_value());
    layers.push_back(std::move(layer));
  };
  // By the keys and not by the file's version: a project that is half converted has both.
  if (map.find("tile_data") != nullptr) {
    finish(read_godot3_layer(map, tile_set, path, project_));
  } else {
    read_godot4_layers(map, tile_set, project_, finish);
  }
  return layers;
}

Sliced<> TileMaps::add(const Node& node, const Affine& global, const std::string& path,
                       VisitScene visit_scene) {
  for (const TileLayer& layer : layers_of(node, global, path)) {
    for (std::size_t i = 0; i < layer.cells.size(); ++i) {
      co_await may_pause_at(i);
      const Cell& cell = layer.cells[i];
      const Stamp& stamp = layer.stamps[cell.stamp];
      if (!stamp.body.shapes.empty())
        level_.add_cell(stamp.body, layer.name, cell.column, cell.row, global.apply(cell.origin));
      if (!stamp.scene) continue;
      const Frame frame{global * Affine::moving(cell.origin) * stamp.flips};
      const std::string name =
          joined_name(layer.name, fmt::format("{} ({}, {})", stamp.scene->name, cell.column, cell.row));
      co_await visit_scene(*stamp.scene, frame, name);
    }
  }
}

void TileMaps::add_to_body(const Node& node, const Affine& frame, const std::string& path, BodyDef& body) {
  for (const TileLayer& layer : layers_of(node, frame, path))
    for (const Cell& cell : layer.cells)
      for (const ShapeDef& def : layer.stamps[cell.stamp].body.shapes)
        level_.add_shape(body, {mapped(def.shape, Affine::moving(frame.apply(cell.origin))),
                                body.sensor ? ShapeOverrides{} : *def.own});
}

}  // namespace sat::godot
