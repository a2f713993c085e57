#include "scenes/import/tiled/tiled_placement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "scenes/io/input_error.hpp"
#include "scenes/io/limits.hpp"
#include "scenes/io/text.hpp"

namespace sat::tiled {
namespace {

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
  const Tile* tile = nullptr;  // null unless its tileset says something of it

  bool collides() const { return tile != nullptr && !tile->objects.empty(); }
  Role role() const { return tile == nullptr ? Role{} : tile->traits.role; }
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

// From the tile's image, of `image_size`, to a box of `size` whose bottom left corner is the origin.
Affine drawing_of(const Tileset& tileset, Vec2 image_size, std::uint32_t gid, Vec2 size, bool hexagonal) {
  Vec2 scale = size / image_size;
  if (tileset.keeps_aspect) scale = Vec2{std::min(scale.x, scale.y)};
  const bool diagonal = (gid & flip_diagonal) != 0 && !hexagonal;
  Affine flips =
      Affine::scaling({(gid & flip_horizontal) != 0 ? -1 : 1, (gid & flip_vertical) != 0 ? -1 : 1}) *
      (diagonal ? Affine{{0, 1}, {1, 0}} : Affine{});
  if (hexagonal)
    flips =
        Affine::turning_degrees(((gid & turn_60) != 0 ? 60 : 0) + ((gid & turn_120) != 0 ? 120 : 0)) * flips;
  const Vec2 middle = (diagonal ? Vec2{size.y, -size.x} : Vec2{size.x, -size.y}) / 2.0;
  return Affine::moving(middle + tileset.offset * scale) * flips * Affine::scaling(scale) *
         Affine::moving(image_size / -2.0);
}

void give_role(BodyDef& body, Role role, Ground least) {
  body.sensor = role.passable(least);
  if (role.one_way && !body.sensor) body.one_way = one_way_up;
}

class MapPlacer {
 public:
  MapPlacer(const Map& map, std::string_view name, Vec2 origin, LevelBuilder& level)
      : map_(map), name_(name), origin_(origin), level_(level), projection_(map.grid.projection()) {}

  Sliced<> run() {
    if (map_.grid.orientation == Orientation::oblique) {
      level_.omissions().add(Loss::floors, map_.file, "",
                             "oblique maps are not read, so its layers are left out");
      co_return;
    }
    for (const Layer& layer : map_.layers) {
      co_await add_tiles(layer);
      for (const Object& object : layer.objects) {
        co_await may_pause;
        add_object(object, layer);
      }
    }
    tell_of_presumed_walls();
  }

 private:
  // A tile, flipped one way, within one layer.
  struct Stamp {
    std::size_t count = 0;
    BodyDef body;  // with no shapes if it does not collide
  };

  std::vector<ShapeDef> shapes_of(const FoundTile& found, const Affine& drawing) const {
    Affine projection;
    if (const std::optional<Vec2>& grid = found.tileset->isometric_grid)
      projection = Affine::moving({0, found.tile->size.y - grid->y}) * isometric_projection(*grid, 1);
    std::vector<ShapeDef> shapes;
    for (const Object& object : found.tile->objects) {
      ShapeOverrides own;
      if (object.role.passable(Ground::trigger_name)) own.sensor = true;
      if (object.role.one_way) own.one_way = one_way_up;
      shapes.push_back({outline_of(object, drawing * frame_of(object, projection)), own});
    }
    return shapes;
  }

  Affine drawing(const FoundTile& found, std::uint32_t gid, Vec2 size) const {
    return drawing_of(*found.tileset, found.tile == nullptr ? size : found.tile->size, gid, size,
                      map_.grid.orientation == Orientation::hexagonal);
  }

  bool is_solid(const FoundTile& found, const Layer& layer, Lot cells, Role role) {
    cells.marks = layer.traits.marks;
    if (found.tile != nullptr)
      cells.marks.insert(cells.marks.end(), found.tile->traits.marks.begin(), found.tile->traits.marks.end());
    // A layer that is not solid may still hold tiles that say that they are, or are of the class.
    cells.said_not_solid = role.passable(Ground::trigger_name);
    return level_.solid_cells().take(cells);
  }

  void fill_stamp(Stamp& stamp, std::uint32_t gid, const Layer& layer) {
    const FoundTile found = find_tile(*map_.tilesets, gid);
    const Role role = found.role().over(layer.traits.role);
    stamp.body.type = BodyType::fixed;
    if (found.collides()) {
      const Vec2 size = found.tileset->fits_grid ? map_.grid.tile_size : found.tile->size;
      level_.expect(stamp.count, stamp.count * found.tile->objects.size());
      stamp.body.shapes = shapes_of(found, drawing(found, gid, size));
      give_role(stamp.body, role, Ground::layer_property);
      level_.survey().shaped_cells += stamp.count;
    } else if (is_solid(found, layer, {.count = stamp.count}, role)) {
      level_.expect(stamp.count, stamp.count);
      stamp.body.shapes = {{map_.grid.whole_cell()}};
      if (role.one_way) stamp.body.one_way = one_way_up;
    }
  }

  Sliced<> add_tiles(const Layer& layer) {
    co_await may_pause;
    std::unordered_map<std::uint32_t, Stamp> stamps;
    for (const Chunk& chunk : layer.chunks)
      for (const std::uint32_t gid : chunk.gids)
        if ((gid & index_bits) != 0) count_in(stamps, gid);
    for (auto& [gid, stamp] : stamps) fill_stamp(stamp, gid, layer);

    const std::string name = joined_name(name_, layer.name);
    for (const Chunk& chunk : layer.chunks) {
      for (std::int64_t index = 0; index < std::ssize(chunk.gids); ++index) {
        const std::uint32_t gid = chunk.gids[static_cast<std::size_t>(index)];
        if ((gid & index_bits) == 0) continue;
        const BodyDef& tile = stamps.at(gid).body;
        if (tile.shapes.empty()) continue;
        co_await may_pause_at(level_.body_count());
        const std::int64_t column = chunk.x + index % chunk.width;
        const std::int64_t row = chunk.y + index / chunk.width;
        level_.add_cell(tile, name, column, row, map_.grid.bottom_left(column, row) + layer.offset + origin_);
      }
    }
  }

  void count_in(std::unordered_map<std::uint32_t, Stamp>& stamps, std::uint32_t gid) const {
    if (++stamps[gid].count == 1 && stamps.size() > limits::distinct_tiles)
      throw InputError(
          map_.file, "",
          fmt::format("a layer has more different tiles than the limit of {}", limits::distinct_tiles));
  }

  // Gives a body that is made of an object its role, unless the user has said otherwise.
  void cast_object(BodyDef& body, const Object& object, const Layer& layer, Role role) {
    give_role(body, role, Ground::layer_name);
    if (body.sensor) return;
    Lot lot{{layer_mark(layer.name)}, 1};
    if (!object.object_class.empty())
      lot.marks.push_back({{SolidRule::Kind::tile_class, object.object_class}});
    if (level_.sensor_rules().take(lot)) {
      body.sensor = true;
      body.one_way.reset();
    } else if (role.ground != Ground::none) {
      ++level_.survey().wall_objects;
    } else if (object.gid == 0) {
      ++presumed_walls_[layer.name];
    }
  }

  // A map whose only shapes are nameless objects was surely drawn so. Beside tiles or walls, they are as
  // likely to be enemies or doors.
  void tell_of_presumed_walls() {
    if (presumed_walls_.empty() || level_.body_count() - bodies_before_ == count_presumed_walls()) return;
    const auto& [layer, count] =
        *std::ranges::max_element(presumed_walls_, {}, [](const auto& one) { return one.second; });
    level_.omissions().add(
        Loss::shapes, map_.file, "",
        fmt::format(
            "objects that nothing calls walls or triggers are taken as solid: {} in {}{}. If they are not, "
            "untick them in the Level tab, or add {}",
            count, excerpt(layer), presumed_walls_.size() > 1 ? ", and those of other layers" : "",
            flag_for({SolidRule::Kind::layer, layer}, "--sensor")),
        count);
  }

  std::size_t count_presumed_walls() const {
    std::size_t total = 0;
    for (const auto& [layer, count] : presumed_walls_) total += count;
    return total;
  }

  void add_tile_object(BodyDef& body, const Object& object, const Layer& layer, const Affine& turn) {
    const FoundTile found = object.tilesets ? find_tile(*object.tilesets, object.gid) : FoundTile{};
    if (found.tileset == nullptr) return;  // which is told of already
    const Role role = object.role.over(found.role()).over(layer.traits.role);
    const Vec2 usual = found.tile == nullptr ? found.tileset->tile_size : found.tile->size;
    const Vec2 size{object.size.x != 0 ? object.size.x : usual.x,
                    object.size.y != 0 ? object.size.y : usual.y};
    const Vec2 anchor =
        found.tileset->anchor.value_or(Vec2{map_.grid.orientation == Orientation::isometric ? 0.5 : 0, 1});
    const Affine box = turn * Affine::moving((Vec2{0, 1} - anchor) * size);
    if (found.collides()) {
      for (ShapeDef& shape : shapes_of(found, box * drawing(found, object.gid, size)))
        level_.add_shape(body, std::move(shape));
      cast_object(body, object, layer, role);
    } else if (size.x != 0 && size.y != 0 &&
               is_solid(found, layer, {.count = 1, .only_by_name = true}, role)) {
      const Vec2 image = found.tile == nullptr ? size : found.tile->size;
      level_.add_shape(body,
                       {mapped(cell_outline({}, image, image), box * drawing(found, object.gid, size))});
      if (role.one_way) body.one_way = one_way_up;
    }
  }

  void add_object(const Object& object, const Layer& layer) {
    std::string name = object.name.empty() ? "object" : object.name;
    if (object.id != 0) name += fmt::format(" #{}", object.id);
    BodyDef body{joined_name(joined_name(name_, layer.name), name), BodyType::fixed,
                 projection_.apply(object.position) + layer.offset + origin_};
    // Right angles are baked in, which keeps them exact.
    const bool square = std::fmod(object.rotation, 90) == 0;
    const Affine turn = square ? Affine::turning_degrees(object.rotation) : Affine{};
    if (!square) body.angle = object.rotation * pi / 180;

    if (object.gid != 0) {
      add_tile_object(body, object, layer, turn);
    } else if (is_shape(object)) {
      level_.add_shape(body, {outline_of(object, turn * Affine{projection_.x, projection_.y})});
      if (object.outline == Outline::rectangle) level_.note_size(object.size);
      cast_object(body, object, layer, object.role.over(layer.traits.role));
    } else if (object.outline != Outline::missing) {
      level_.omissions().add(Loss::detail, map_.file, excerpt(body.name),
                             "a point, a text or an object of no size is left out");
    }
    level_.add_body(std::move(body));
  }

  const Map& map_;
  std::string_view name_;
  Vec2 origin_;
  LevelBuilder& level_;
  Affine projection_;
  std::size_t bodies_before_ = level_.body_count();
  std::map<std::string, std::size_t> presumed_walls_;  // by layer
};

}  // namespace

Sliced<> place_map(const Map& map, std::string_view name, Vec2 origin, LevelBuilder& level) {
  MapPlacer placer(map, name, origin, level);
  co_await placer.run();
}

}  // namespace sat::tiled
