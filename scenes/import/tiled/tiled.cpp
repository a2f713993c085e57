// Places a Tiled map's shapes where the editor draws them.
#include "scenes/import/tiled/tiled.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scenes/import/level/affine.hpp"
#include "scenes/import/level/level_builder.hpp"
#include "scenes/import/tiled/tiled_map.hpp"
#include "scenes/io/text.hpp"

namespace sat::tiled {
namespace {

// From an object's coordinates to the screen's. Both isometric axes are measured in tile heights.
Affine isometric_projection(Vec2 tile_size, double rows) {
  const double across = tile_size.x / (2 * tile_size.y);
  return {{across, 0.5}, {-across, 0.5}, {std::floor(rows * tile_size.x / 2), 0}};
}

// `frame` starts at the object's (x, y).
Shape outline_of(const Object& object, const Affine& frame) {
  const Vec2 size = object.size;
  if (object.outline == Outline::polygon) return mapped(Polygon{*object.points, {}}, frame);
  if (object.outline == Outline::polyline) return mapped(Chain{*object.points}, frame);
  if (size.x == 0 || size.y == 0) return mapped(Segment{{}, size}, frame);
  if (object.outline == Outline::rectangle)
    return mapped(Polygon{{{0, 0}, {size.x, 0}, size, {0, size.y}}, {}}, frame);
  const Vec2 middle = size / 2.0;
  if (object.outline == Outline::ellipse)
    return mapped(Circle{{}, 1}, frame * Affine::moving(middle) * Affine::scaling(middle));
  const double radius = std::min(std::abs(middle.x), std::abs(middle.y));
  const Vec2 reach{std::abs(middle.x) - radius, std::abs(middle.y) - radius};
  return mapped(Capsule{middle - reach, middle + reach, radius}, frame);
}

// The object is projected first, and then turned about its (x, y).
Affine frame_of(const Object& object, const Affine& projection) {
  return Affine::moving(projection.apply(object.position)) * Affine::turning_degrees(object.rotation) *
         Affine{projection.x, projection.y};
}

struct FoundTile {
  const Tileset* tileset = nullptr;
  const Tile* tile = nullptr;

  bool collides() const { return tile != nullptr && !tile->objects.empty(); }
};

FoundTile find_tile(const Tilesets& tilesets, std::uint32_t gid) {
  const std::uint32_t index = gid & index_bits;
  auto owner = tilesets.upper_bound(index);
  if (index == 0 || owner == tilesets.begin()) return {};
  --owner;
  if (!owner->second) return {};
  const auto tile = owner->second->tiles.find(index - owner->first);
  return {owner->second.get(), tile == owner->second->tiles.end() ? nullptr : &tile->second};
}

// From the tile's image to a box of `size` whose bottom left corner is the origin.
Affine drawing_of(const FoundTile& found, std::uint32_t gid, Vec2 size) {
  Vec2 scale = size / found.tile->size;
  if (found.tileset->keeps_aspect) scale = Vec2{std::min(scale.x, scale.y)};
  const bool diagonal = (gid & flip_diagonal) != 0;
  const Affine flips =
      Affine::scaling({(gid & flip_horizontal) != 0 ? -1 : 1, (gid & flip_vertical) != 0 ? -1 : 1}) *
      (diagonal ? Affine{{0, 1}, {1, 0}} : Affine{});
  const Vec2 middle = (diagonal ? Vec2{size.y, -size.x} : Vec2{size.x, -size.y}) / 2.0;
  return Affine::moving(middle + found.tileset->offset * scale) * flips * Affine::scaling(scale) *
         Affine::moving(found.tile->size / -2.0);
}

// A tile is about a metre across, unless it is too small or too large to be a unit of the game's world.
double pixels_per_meter(const Map& map) {
  return std::clamp(std::min(map.tile_size.x, map.tile_size.y), 8.0, 1024.0);
}

class MapImporter {
 public:
  MapImporter(const Map& map, const std::string& file, WarningLog& log)
      : map_(map),
        file_(file),
        log_(log),
        isometric_(map.orientation == "isometric"),
        projection_(isometric_ ? isometric_projection(map.tile_size, map.rows) : Affine{}),
        level_(file, pixels_per_meter(map), log) {}

  Scene run() && {
    const std::string& orientation = map_.orientation;
    const bool has_tiles = isometric_ || orientation == "orthogonal" || orientation.empty();
    const bool has_objects = has_tiles || orientation == "hexagonal" || orientation == "staggered";
    if (!has_tiles)
      log_.add(
          file_, "",
          fmt::format("the map is {}, so its {} are left out; orthogonal and isometric maps are read in full",
                      excerpt(orientation), has_objects ? "tile layers" : "layers"));
    if (has_tiles) count_tiles();
    for (const Layer& layer : map_.layers) {
      if (has_tiles) add_tiles(layer);
      if (has_objects)
        for (const Object& object : layer.objects) add_object(object, layer);
    }
    return std::move(level_).finish();
  }

 private:
  // Layers repeat their tiles, so the last answer is usually the next one too.
  const FoundTile& tile_of(std::uint32_t gid) {
    if (gid != last_gid_) last_found_ = find_tile(*map_.tilesets, gid);
    last_gid_ = gid;
    return last_found_;
  }

  void count_tiles() {
    std::size_t bodies = 0;
    std::size_t shapes = 0;
    for (const Layer& layer : map_.layers) {
      for (const Chunk& chunk : layer.chunks) {
        for (const std::uint32_t gid : chunk.gids) {
          if (gid == 0 || !tile_of(gid).collides()) continue;
          ++bodies;
          shapes += tile_of(gid).tile->objects.size();
        }
      }
    }
    level_.expect(bodies, shapes);
  }

  void add_tile_shapes(BodyDef& body, const FoundTile& found, const Affine& drawing) {
    Affine projection;
    if (const std::optional<Vec2>& grid = found.tileset->isometric_grid)
      projection = Affine::moving({0, found.tile->size.y - grid->y}) * isometric_projection(*grid, 1);
    body.shapes.reserve(found.tile->objects.size());
    for (const Object& object : found.tile->objects)
      level_.add_shape(body, outline_of(object, drawing * frame_of(object, projection)));
  }

  void add_tile(const Layer& layer, std::uint32_t gid, std::int64_t column, std::int64_t row) {
    const FoundTile found = tile_of(gid);
    const Vec2 size = map_.tile_size;
    const Vec2 cell{static_cast<double>(column), static_cast<double>(row)};
    const Vec2 bottom_left = isometric_ ? projection_.apply(cell * size.y) + Vec2{-size.x / 2, size.y}
                                        : (cell + Vec2{0, 1}) * size;
    BodyDef body{fmt::format("{}/tile ({}, {})", layer.name, column, row), BodyType::fixed,
                 bottom_left + layer.offset};
    add_tile_shapes(body, found, drawing_of(found, gid, found.tileset->fits_grid ? size : found.tile->size));
    level_.add_body(std::move(body));
  }

  void add_tiles(const Layer& layer) {
    std::size_t solid_without_shapes = 0;
    for (const Chunk& chunk : layer.chunks) {
      std::int64_t index = -1;
      for (const std::uint32_t gid : chunk.gids) {
        ++index;
        if (gid == 0) continue;
        const FoundTile& found = tile_of(gid);
        if (found.collides()) {
          add_tile(layer, gid, chunk.x + index % chunk.width, chunk.y + index / chunk.width);
        } else if (layer.claims_to_be_solid || (found.tile != nullptr && found.tile->claims_to_be_solid)) {
          ++solid_without_shapes;
        }
      }
    }
    if (solid_without_shapes > 0)
      log_.add(
          file_, "layer " + excerpt(layer.name),
          fmt::format(
              "{} tiles may be solid by a custom property, but have no collision shapes and are left out",
              solid_without_shapes));
  }

  void add_object(const Object& object, const Layer& layer) {
    std::string name = object.name.empty() ? "object" : object.name;
    if (object.id != 0) name += fmt::format(" #{}", object.id);
    BodyDef body{joined_name(layer.name, name), BodyType::fixed,
                 projection_.apply(object.position) + layer.offset};
    // Right angles are baked in, which keeps them exact.
    const bool square = std::fmod(object.rotation, 90) == 0;
    const Affine turn = square ? Affine::turning_degrees(object.rotation) : Affine{};
    if (!square) body.angle = object.rotation * pi / 180;

    if (object.gid != 0) {
      const FoundTile found = object.tilesets ? find_tile(*object.tilesets, object.gid) : FoundTile{};
      if (found.collides()) {
        const Vec2 size{object.size.x != 0 ? object.size.x : found.tile->size.x,
                        object.size.y != 0 ? object.size.y : found.tile->size.y};
        const Vec2 anchor = found.tileset->anchor.value_or(Vec2{isometric_ ? 0.5 : 0, 1});
        add_tile_shapes(
            body, found,
            turn * Affine::moving((Vec2{0, 1} - anchor) * size) * drawing_of(found, object.gid, size));
      } else if (found.tileset != nullptr) {
        log_.add(file_, excerpt(body.name), "a tile object whose tile has no collision shapes is left out");
      }
    } else if (is_shape(object)) {
      level_.add_shape(body, outline_of(object, turn * Affine{projection_.x, projection_.y}));
    } else if (object.outline != Outline::missing) {
      log_.add(file_, excerpt(body.name), "a point, a text or an object of no size is left out");
    }
    level_.add_body(std::move(body));
  }

  const Map& map_;
  const std::string& file_;
  WarningLog& log_;
  bool isometric_;
  Affine projection_;
  LevelBuilder level_;
  std::uint32_t last_gid_ = 0;
  FoundTile last_found_;
};

}  // namespace
bool recognises(const FileStart& start) {
  return start.has_root_element({"map", "tileset", "template"}) ||
         start.has_key({"tiledversion", "tilesets", "tilewidth"}) ||
         (start.has_key({"layers"}) &&
          start.has_key({"height", "orientation", "infinite", "compressionlevel"}));
}

Scene read(std::string_view text, const std::string& file, Warnings& warnings, Includes& includes) {
  WarningLog log(warnings);
  const Map map = read_map(text, file, log, includes);
  return MapImporter(map, file, log).run();
}

}  // namespace sat::tiled
