#include "scenes/import/godot/godot3_tiles.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/import/godot/godot_layout.hpp"
#include "scenes/import/godot/godot_shapes.hpp"

namespace sat::godot {
namespace {

Vec2 floored(Vec2 v) { return {std::floor(v.x), std::floor(v.y)}; }

// The values of cell_tile_origin, cell_half_offset and mode, in Godot's order.
enum class TileOrigin : std::uint8_t { top_left, center, bottom_left };
enum class HalfOffset : std::uint8_t { x, y, none, negative_x, negative_y };
enum class MapMode : std::uint8_t { square, isometric, custom };

struct Flips {
  bool x = false;
  bool y = false;
  bool transpose = false;
};

// Where the cells lie, and where a tile's shapes lie within one.
class Grid3 {
 public:
  explicit Grid3(const Values& map)
      : size_(floored(map.vector("cell_size", {64, 64}))),
        origin_(map.choice("cell_tile_origin", TileOrigin::top_left, TileOrigin::bottom_left)),
        half_offset_(map.choice("cell_half_offset", HalfOffset::none, HalfOffset::negative_y)),
        centered_(map.flag("centered_textures")),
        compatible_(map.flag("compatibility_mode") && !centered_),
        quadrant_size_(map.flag("cell_y_sort") ? 1 : std::max(1.0, map.number("cell_quadrant_size", 16))) {
    const MapMode mode = map.choice("mode", MapMode::square, MapMode::custom);
    axes_ = Affine::scaling(mode == MapMode::custom ? Vec2{64, 64} : size_);
    if (mode == MapMode::isometric) axes_ = {size_ / 2.0, Vec2{-size_.x, size_.y} / 2.0};
    if (const Value* custom = map.find("cell_custom_transform"); custom != nullptr && mode == MapMode::custom)
      axes_ = transform_of(*custom);
    to_corner_ = {std::min({0.0, axes_.x.x, axes_.y.x}), std::min({0.0, axes_.x.y, axes_.y.y})};
  }

  Vec2 size() const { return size_; }
  bool needs_tile_size(Flips flips) const { return flips.x || flips.y || centered_; }

  // The top left of the cell's box. Godot rounds it down to whole pixels from the start of its quadrant.
  Vec2 corner_of(Vec2 cell) const {
    const Vec2 quadrant = point_of(floored(cell / quadrant_size_) * quadrant_size_) + origin_shift();
    return quadrant + to_corner_ + floored(point_of(cell) - quadrant);
  }

  Polygon whole_cell() const {
    return std::get<Polygon>(mapped(cell_outline({}, {1, 1}, {1, 1}), {axes_.x, axes_.y, -to_corner_}));
  }

  // Where a shape's origin goes, given where it is in its tile. Shapes flip within the tile, not the cell.
  Vec2 shape_origin(Vec2 offset, Vec2 tile, Flips flips) const {
    if (compatible_) offset += origin_shift() + shift_of_oblong(tile, flips);
    if (flips.transpose) {
      offset = {offset.y, offset.x};
      tile = {tile.y, tile.x};
    }
    // Under compatibility_mode these are not true mirror images. They are what Godot 3.1 did.
    if (flips.x) offset.x = tile.x - (compatible_ && origin_ == TileOrigin::center ? offset.x / 2 : offset.x);
    if (flips.y) offset.y = tile.y + (compatible_ && origin_ != TileOrigin::top_left ? offset.y : -offset.y);
    return centered_ ? offset + floored(size_ / 2.0) - floored(tile / 2.0) : offset;
  }

 private:
  static Vec2 shift_of_oblong(Vec2 tile, Flips flips) {
    if (tile.y > tile.x) return {0, (flips.transpose ? flips.x : flips.y) ? tile.y - tile.x : 0};
    return {(flips.transpose ? flips.y : flips.x) ? tile.x - tile.y : 0, 0};
  }

  Vec2 origin_shift() const {
    return origin_ == TileOrigin::center ? floored(size_ / 2.0)
                                         : Vec2{0, origin_ == TileOrigin::bottom_left ? size_.y : 0};
  }

  Vec2 point_of(Vec2 cell) const {
    const double half = half_offset_ < HalfOffset::none ? 0.5 : -0.5;
    const bool shifts_rows = half_offset_ == HalfOffset::x || half_offset_ == HalfOffset::negative_x;
    const bool odd = std::fmod(shifts_rows ? cell.y : cell.x, 2) != 0;
    if (odd && half_offset_ != HalfOffset::none) (shifts_rows ? cell.x : cell.y) += half;
    return axes_.apply(cell);
  }

  Vec2 size_;
  TileOrigin origin_;
  HalfOffset half_offset_;
  bool centered_;
  bool compatible_;
  double quadrant_size_;
  Affine axes_;
  Vec2 to_corner_{};
};

struct TileShape {
  const Value* shape = nullptr;
  Affine transform;
  bool one_way = false;
  Vec2 subtile{};
};

// `tile` is the start of its keys, such as "3/". Older files give one shape, or a list of bare ones.
std::vector<TileShape> shapes_of_tile(const Values& tile_set, const std::string& tile) {
  const auto transform_in = [](const Values& values, const std::string& start, const Affine& usual) {
    if (const Value* whole = values.find(start + "shape_transform")) return transform_of(*whole);
    const Value* offset = values.find(start + "shape_offset");
    return offset == nullptr ? usual : Affine::moving(offset->vector());
  };
  const TileShape usual{tile_set.find(tile + "shape"), transform_in(tile_set, tile, {}),
                        tile_set.flag(tile + "shape_one_way")};
  const Value* list = tile_set.find(tile + "shapes");
  if (list == nullptr) return {usual};
  std::vector<TileShape> shapes;
  shapes.reserve(list->items.size());
  for (const Values& item : list->items)
    shapes.push_back({item.find(item.find("") == nullptr ? "shape" : ""),
                      transform_in(item, "", usual.transform), item.flag("one_way", usual.one_way),
                      item.vector("autotile_coord")});
  return shapes;
}

class Layer3Reader {
 public:
  Layer3Reader(const Values& map, const Values& tile_set, const std::string& path, Project& project)
      : map_(map), tile_set_(tile_set), path_(path), project_(project), grid_(map) {
    material_.type = map.flag("collision_use_kinematic") ? BodyType::kinematic : BodyType::fixed;
    material_.filter = {bits_of(map, "collision_layer"), bits_of(map, "collision_mask")};
    material_.friction = std::abs(map.number("collision_friction", 1));
    material_.restitution = std::abs(map.number("collision_bounce", 0));
  }

  TileLayer read() {
    TileLayer layer;
    layer.whole_cell = material_;
    layer.whole_cell.shapes = {{grid_.whole_cell()}};
    // Before autotiles a cell had two words, and the node no format.
    const std::size_t per_cell = map_.number("format", 0) == 0 ? 2 : 3;
    const std::vector<std::uint32_t> words = words_in(*map_.find("tile_data"), per_cell);
    for (std::size_t at = 0; at < words.size(); at += per_cell) {
      const std::int16_t column = low_half(words[at]);
      const std::int16_t row = high_half(words[at]);
      const std::uint32_t subtile = per_cell == 3 ? words[at + 2] : 0;
      layer.add_cell({column, row, 0, grid_.corner_of({column, row})},
                     std::uint64_t{words[at + 1]} << 32U | subtile,
                     [&] { return stamp_of(words[at + 1], {low_half(subtile), high_half(subtile)}); });
    }
    return layer;
  }

 private:
  Vec2 size_of_tile(const std::string& tile, bool has_subtiles, Flips flips) {
    if (has_subtiles) return tile_set_.vector(tile + "autotile/tile_size", {64, 64});
    const Value* region = tile_set_.find(tile + "region");
    const Ring corner_and_size = region == nullptr ? Ring{} : region->points();
    if (corner_and_size.size() == 2 && corner_and_size[1] != Vec2{}) return corner_and_size[1];
    if (grid_.needs_tile_size(flips))
      project_.leave_out(
          Loss::shapes, path_,
          "a tile with no region is as large as its image, which is not read; it is flipped and "
          "centred as if it were as large as its cell");
    return grid_.size();
  }

  Stamp stamp_of(std::uint32_t word, Vec2 subtile) {
    const Flips flips{(word >> 29U & 1U) != 0, (word >> 30U & 1U) != 0, (word >> 31U) != 0};
    const std::string tile = fmt::format("{}/", word & ((1U << 29U) - 1));
    // Godot skips a tile that has no picture, and its shapes with it.
    if (tile_set_.find(tile + "texture") == nullptr) return {Stamp::Kind::missing};
    Stamp stamp{.body = material_};
    const bool has_subtiles =
        tile_set_.number(tile + "tile_mode", 0) != 0 || tile_set_.flag(tile + "is_autotile");
    for (const TileShape& given : shapes_of_tile(tile_set_, tile)) {
      if (given.shape == nullptr || (has_subtiles && given.subtile != subtile)) continue;
      const std::optional<Resource> resource = project_.resource(*given.shape, Loss::floors);
      if (!resource) continue;
      const Vec2 origin =
          grid_.shape_origin(given.transform.origin, size_of_tile(tile, has_subtiles, flips), flips);
      const Affine frame = Affine::moving(origin) * flips_of(flips.x, flips.y, flips.transpose) *
                           Affine{given.transform.x, given.transform.y};
      const ShapeOverrides own{.one_way = given.one_way ? std::optional(solid_side(frame)) : std::nullopt};
      for (const Shape& shape : shapes_of(*resource, path_, project_))
        stamp.body.shapes.push_back({mapped(shape, frame), own});
    }
    return stamp;
  }

  const Values& map_;
  const Values& tile_set_;
  const std::string& path_;
  Project& project_;
  Grid3 grid_;
  BodyDef material_;
};

}  // namespace

TileLayer read_godot3_layer(const Values& map, const Values& tile_set, const std::string& path,
                            Project& project) {
  return Layer3Reader(map, tile_set, path, project).read();
}

}  // namespace sat::godot
