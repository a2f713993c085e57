// What a Tiled map says about collision, with its tilesets and templates resolved.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/geometry/shape.hpp"
#include "scenes/import/level/includes.hpp"
#include "scenes/io/warning_log.hpp"

namespace sat::tiled {

struct Tileset;

// A global tile id is an index and these flags.
inline constexpr std::uint32_t flip_horizontal = 1U << 31U;
inline constexpr std::uint32_t flip_vertical = 1U << 30U;
inline constexpr std::uint32_t flip_diagonal = 1U << 29U;
inline constexpr std::uint32_t index_bits = (1U << 28U) - 1;

// By their first global ids. A tileset that could not be found is null.
using Tilesets = std::map<std::uint32_t, std::shared_ptr<const Tileset>>;

enum class Outline : std::uint8_t { rectangle, ellipse, capsule, polygon, polyline, point, text, missing };

struct Object {
  std::string name;
  std::int64_t id = 0;
  Vec2 position{};
  Vec2 size{};
  double rotation = 0;  // degrees, clockwise on the screen
  Outline outline = Outline::rectangle;
  std::shared_ptr<const Ring> points;  // shared with its template
  std::uint32_t gid = 0;
  std::shared_ptr<const Tilesets> tilesets;  // those of the file that gave the gid
};

struct Tile {
  Vec2 size{};
  std::vector<Object> objects;
  bool claims_to_be_solid = false;
};

struct Tileset {
  Vec2 offset{};
  std::optional<Vec2> anchor;          // of tile objects, as a share of their size
  std::optional<Vec2> isometric_grid;  // the cell that collision shapes were drawn in
  bool fits_grid = false;              // tiles are drawn at the map's tile size
  bool keeps_aspect = false;
  std::map<std::uint32_t, Tile> tiles;
};

struct Chunk {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t width = 0;
  std::vector<std::uint32_t> gids;
};

struct Layer {
  std::string name;  // with its groups
  Vec2 offset{};     // with theirs
  bool claims_to_be_solid = false;
  std::vector<Chunk> chunks;
  std::vector<Object> objects;
};

struct Map {
  std::string orientation;
  Vec2 tile_size{};
  double rows = 0;
  std::shared_ptr<const Tilesets> tilesets;
  std::vector<Layer> layers;
};

Map read_map(std::string_view text, const std::string& file, WarningLog& log, Includes& includes);

// Whether the object, which is not a tile, has any extent.
bool is_shape(const Object& object);

}  // namespace sat::tiled
