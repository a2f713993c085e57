#include "scenes/import/godot/godot4_tiles.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "scenes/import/godot/godot_shapes.hpp"
#include "scenes/io/packed_bytes.hpp"

namespace sat::godot {
namespace {

// In Godot's order.
enum class TileOutline : std::uint8_t { square, isometric, half_offset, hexagon };
enum class TileLayout : std::uint8_t {
  stacked,
  stacked_offset,
  stairs_right,
  stairs_down,
  diamond_right,
  diamond_down
};

class Grid4 {
 public:
  explicit Grid4(const Values& tile_set)
      : size_(tile_set.vector("tile_size", {16, 16})),
        outline_(tile_set.choice("tile_shape", TileOutline::square, TileOutline::hexagon)),
        layout_(tile_set.choice("tile_layout", TileLayout::stacked, TileLayout::diamond_down)),
        shifts_columns_(tile_set.number("tile_offset_axis", 0) != 0) {}

  Vec2 center_of(Vec2 cell) const {
    if (outline_ == TileOutline::square) return (cell + 0.5) * size_;
    // All the other outlines are squares with every other row shifted, and pushed together by some share.
    const Vec2 steps = half_steps(cell);
    const double pitch = outline_ == TileOutline::isometric ? 0.5
                         : outline_ == TileOutline::hexagon ? 0.75
                                                            : 1;
    return (steps * (shifts_columns_ ? Vec2{pitch, 0.5} : Vec2{0.5, pitch}) + 0.5) * size_;
  }

  // About its centre.
  Polygon whole_cell() const {
    Vec2 sides = outline_ == TileOutline::isometric ? Vec2{} : size_;
    if (outline_ == TileOutline::hexagon)
      sides = shifts_columns_ ? Vec2{size_.x / 2, 0} : Vec2{0, size_.y / 2};
    return cell_outline(size_ / -2.0, size_, sides);
  }

 private:
  // In half cells along the shifted rows or columns, and whole ones across them.
  Vec2 half_steps(Vec2 cell) const {
    const double x = cell.x;
    const double y = cell.y;
    switch (layout_) {
      case TileLayout::stairs_right: return {2 * x + y, y};
      case TileLayout::stairs_down: return {x, 2 * y + x};
      case TileLayout::diamond_right: return {x + y, y - x};
      case TileLayout::diamond_down: return {x - y, y + x};
      default: break;
    }
    const bool odd = std::fmod(shifts_columns_ ? x : y, 2) != 0;
    const double shift = odd == (layout_ == TileLayout::stacked) ? 1 : 0;
    return shifts_columns_ ? Vec2{x, 2 * y + shift} : Vec2{2 * x + shift, y};
  }

  Vec2 size_;
  TileOutline outline_;
  TileLayout layout_;
  bool shifts_columns_;
};

// A TileMapLayer's bytes, as the words that a TileMap holds: three for each cell, the lowest byte first.
std::vector<std::uint32_t> words_in_bytes(const Value& data) {
  constexpr std::size_t version_bytes = 2;
  constexpr std::size_t cell_bytes = 12;
  std::string bytes;
  if (data.quoted) {
    try {
      bytes = from_base64(data.text);
    } catch (const std::runtime_error& error) {
      data.fail(error.what());
    }
  } else {
    for (const std::uint32_t byte : words_in(data, 1)) bytes += static_cast<char>(byte);
  }
  if (bytes.empty()) return {};
  if (bytes.size() % cell_bytes != version_bytes)
    data.fail(fmt::format("the cells' data is cut short: {} bytes are not 2, and then 12 for each cell",
                          bytes.size()));
  if (bytes[0] != 0 || bytes[1] != 0)
    data.fail("the cells' data has a version other than 0, which is the only one known");
  return little_endian_words(std::string_view(bytes).substr(version_bytes));
}

class Layer4Reader {
 public:
  Layer4Reader(const Values& map, const Values& tile_set, Project& project)
      : tile_set_(tile_set), project_(project), grid_(tile_set) {
    material_.type = map.flag("collision_animatable") || map.flag("use_kinematic_bodies")
                         ? BodyType::kinematic
                         : BodyType::fixed;
    material_.filter = {1, 1};
    material_.friction = 1;
  }

  // A cell is six 16-bit numbers: x, y, the source, x and y in its atlas, and the alternative.
  TileLayer read(const std::vector<std::uint32_t>& words) {
    TileLayer layer;
    layer.whole_cell = physics_layer("physics_layer_0/");
    layer.whole_cell.shapes = {{grid_.whole_cell()}};
    for (std::size_t at = 0; at < words.size(); at += 3) {
      const std::int16_t column = low_half(words[at]);
      const std::int16_t row = high_half(words[at]);
      if (low_half(words[at + 1]) == -1) continue;  // erased
      layer.add_cell({column, row, 0, grid_.center_of({column, row})},
                     std::uint64_t{words[at + 1]} << 32U | words[at + 2],
                     [&] { return stamp_of(words[at + 1], words[at + 2]); });
    }
    return layer;
  }

 private:
  BodyDef physics_layer(const std::string& start) {
    BodyDef body = material_;
    body.filter = {bits_of(tile_set_, start + "collision_layer"),
                   bits_of(tile_set_, start + "collision_mask")};
    read_material(tile_set_, start + "physics_material", project_, body);
    return body;
  }

  // The body takes the filter and the material of its first polygon, and the others say where they differ.
  void add_polygon(BodyDef& body, Shape polygon, const std::string& layer_key, bool one_way) {
    const BodyDef layer = physics_layer(layer_key);
    if (body.shapes.empty()) body = layer;
    const auto unless = [](auto value, auto usual) {
      return value == usual ? std::nullopt : std::optional(value);
    };
    // Flips move the points and not the frame, so the solid side stays on top.
    body.shapes.push_back(
        {std::move(polygon), ShapeOverrides{.friction = unless(layer.friction, body.friction),
                                            .restitution = unless(layer.restitution, body.restitution),
                                            .layer = unless(layer.filter.layer, body.filter.layer),
                                            .mask = unless(layer.filter.mask, body.filter.mask),
                                            .one_way = one_way ? std::optional(one_way_up) : std::nullopt}});
  }

  void add_mark(Stamp& stamp, std::string_view key, const Value& value) const {
    const std::string name(
        tile_set_.text(fmt::format("custom_data_layer_{}/name", key.substr(key.rfind('_') + 1))));
    if (name.empty()) return;
    if (value.word == "true") stamp.marks.push_back({{SolidRule::Kind::property, joined_name("", name)}});
    if (value.word.empty() && !value.text.empty() && value.numbers != std::vector{0.0})
      stamp.marks.push_back(
          {{SolidRule::Kind::property, joined_name("", name + '=' + value.text)}, false, {name}});
  }

  Stamp atlas_stamp(const Values& atlas, const std::string& tile, const Affine& flips) {
    Stamp stamp{atlas.find(tile) == nullptr ? Stamp::Kind::missing : Stamp::Kind::tile};
    atlas.each_under(tile + '/', [&](std::string_view key, const Value& value) {
      stamp.kind = Stamp::Kind::tile;
      if (key.starts_with("custom_data_")) add_mark(stamp, key, value);
      constexpr std::string_view points = "points";
      if (!key.starts_with("physics_layer_") || !key.ends_with(points)) return;
      const std::string layer_key(key.substr(0, key.find('/') + 1));
      Ring ring = value.points();
      // A tile may keep the polygons of a physics layer that its tile set no longer has.
      if (ring.size() < 3 || !tile_set_.has_under(layer_key)) return;
      add_polygon(stamp.body, mapped(Polygon{std::move(ring), {}}, flips), layer_key,
                  atlas.flag(fmt::format("{}/{}one_way", tile, key.substr(0, key.size() - points.size()))));
    });
    return stamp;
  }

  Stamp stamp_of(std::uint32_t second, std::uint32_t third) {
    const Value* reference = tile_set_.find(fmt::format("sources/{}", second & 0xFFFFU));
    const std::optional<Resource> source =
        reference == nullptr ? std::nullopt : project_.resource(*reference, Loss::floors);
    if (!source) return {Stamp::Kind::missing};
    const std::uint32_t alternative = third >> 16U & 0xFFFU;
    const Affine flips =
        flips_of((third >> 28U & 1U) != 0, (third >> 29U & 1U) != 0, (third >> 30U & 1U) != 0);
    if (source->type != "TileSetScenesCollectionSource")
      return atlas_stamp(*source->properties,
                         fmt::format("{}:{}/{}", high_half(second), low_half(third), alternative), flips);
    const Value* scene = source->properties->find(fmt::format("scenes/{}/scene", alternative));
    if (scene == nullptr) return {Stamp::Kind::missing};
    return {.kind = Stamp::Kind::scene, .scene = project_.scene(*scene), .flips = flips};
  }

  const Values& tile_set_;
  Project& project_;
  Grid4 grid_;
  BodyDef material_;
};

}  // namespace

void read_godot4_layers(const Values& map, const Values& tile_set, Project& project,
                        FunctionRef<void(TileLayer)> take) {
  Layer4Reader reader(map, tile_set, project);
  if (const Value* data = map.find("tile_map_data"); data != nullptr && map.flag("enabled", true)) {
    TileLayer layer = reader.read(words_in_bytes(*data));
    // Its scene tiles are nodes like any other, and still collide.
    layer.collides = map.flag("collision_enabled", true);
    take(std::move(layer));
  }
  map.each_under("layer_", [&](std::string_view key, const Value& data) {
    const std::string name = fmt::format("layer_{}", key.substr(0, key.find('/')));
    if (!key.ends_with("/tile_data") || !map.flag(name + "/enabled", true)) return;
    TileLayer layer = reader.read(words_in(data, 3));
    layer.name = map.text(name + "/name").empty() ? name : map.text(name + "/name");
    take(std::move(layer));
  });
}

}  // namespace sat::godot
