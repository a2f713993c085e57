#include "scenes/import/tiled/tiled_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "scenes/import/level/level_builder.hpp"
#include "scenes/import/tiled/tiled_element.hpp"
#include "scenes/io/limits.hpp"
#include "scenes/io/text.hpp"

namespace sat::tiled {
namespace {

constexpr std::int64_t longest_side = INT32_MAX;

std::optional<Vec2> anchor_named(std::string_view name) {
  constexpr std::array<std::string_view, 9> names{"topleft", "top",        "topright", "left",       "center",
                                                  "right",   "bottomleft", "bottom",   "bottomright"};
  const auto index = std::find(names.begin(), names.end(), name) - names.begin();
  if (index == std::ssize(names)) return std::nullopt;
  const auto row = index / 3;
  return Vec2{static_cast<double>(index % 3), static_cast<double>(row)} / 2.0;
}

void read_outline(const Element& element, Object& object) {
  for (const auto& [key, outline] :
       {std::pair{"polygon", Outline::polygon}, {"polyline", Outline::polyline}}) {
    if (std::optional<Ring> points = element.points(key)) {
      object.outline = outline;
      object.points = std::make_shared<const Ring>(std::move(*points));
    }
  }
  for (const auto& [key, outline] : {std::pair{"ellipse", Outline::ellipse},
                                     {"capsule", Outline::capsule},
                                     {"point", Outline::point},
                                     {"text", Outline::text}})
    if (element.marked(key)) object.outline = outline;
}

class MapReader {
 public:
  MapReader(const std::string& file, WarningLog& log, Includes& includes)
      : file_(file), log_(log), includes_(includes) {}

  Map read(const Element& root) && {
    if (const std::string kind = root.kind(); !kind.empty() && kind != "map")
      root.fail(fmt::format("this is a Tiled {} and not a map; open a map that uses it", excerpt(kind)));
    map_.orientation = root.text("orientation");
    constexpr std::array<std::string_view, 6> known{"",          "orthogonal", "isometric",
                                                    "staggered", "hexagonal",  "oblique"};
    if (std::find(known.begin(), known.end(), map_.orientation) == known.end())
      root.fail("unknown orientation " + excerpt(map_.orientation));
    map_.tile_size = root.vector("tilewidth", "tileheight");
    if (map_.tile_size.x < 1 || map_.tile_size.y < 1)
      root.fail("a map needs a tilewidth and a tileheight of 1 or more");
    map_.rows = root.number("height").value_or(0);
    auto tilesets = std::make_shared<Tilesets>();
    root.each("tileset", "tilesets", [&](const Element& element) { add_tileset(element, *tilesets); });
    map_.tilesets = std::move(tilesets);
    read_layers(root, {}, 1);
    return std::move(map_);
  }

 private:
  void warn(const Element& element, const std::string& cause) {
    log_.add(element.file(), [&element] { return element.place(); }, cause);
  }

  // Reads each file once. Null if it is missing.
  template <class T, class Read>
  std::shared_ptr<const T> included(const Element& from, const std::string& reference,
                                    std::map<std::string, std::shared_ptr<const T>>& known,
                                    const Read& read) {
    const std::string path = path_beside(from.file(), reference);
    if (const auto found = known.find(path); found != known.end()) return found->second;
    if (std::find(open_.begin(), open_.end(), path) != open_.end())
      from.fail(fmt::format("a cycle of includes: {} includes itself", path));
    if (open_.size() >= limits::include_depth)
      from.fail(fmt::format("includes are nested deeper than the limit of {}", limits::include_depth));
    const std::optional<std::string> text = includes_.read(path, file_);
    if (!text) return known[path] = nullptr;
    open_.push_back(path);
    auto value = std::make_shared<const T>(read(Document(*text, path).root()));
    open_.pop_back();
    return known[path] = std::move(value);
  }

  void add_tileset(const Element& element, Tilesets& tilesets) {
    const auto first = static_cast<std::uint32_t>(element.integer("firstgid", 0, index_bits).value_or(1));
    const std::string source = element.text("source");
    tilesets[first] =
        source.empty() ? std::make_shared<const Tileset>(read_tileset(element)) : tileset_in(element, source);
    if (!tilesets[first])
      warn(element,
           fmt::format("the tileset \"{}\" was not found, so its tiles' collision shapes are left out",
                       printable(source)));
  }

  std::shared_ptr<const Tileset> tileset_in(const Element& from, const std::string& source) {
    return included(from, source, tilesets_, [this](const Element& root) {
      if (const std::string kind = root.kind(); !kind.empty() && kind != "tileset")
        root.fail("expected a tileset, but this is a " + excerpt(kind) +
                  ", which makes a cycle or a wrong include");
      if (const std::string further = root.text("source"); !further.empty())
        if (const auto tileset = tileset_in(root, further)) return *tileset;
      return read_tileset(root);
    });
  }

  Tileset read_tileset(const Element& element) {
    Tileset tileset;
    if (const auto offset = element.child("tileoffset")) tileset.offset = offset->vector("x", "y");
    tileset.anchor = anchor_named(element.text("objectalignment"));
    tileset.fits_grid = element.text("tilerendersize") == "grid";
    tileset.keeps_aspect = element.text("fillmode") == "preserve-aspect-fit";
    const Vec2 tile_size = element.vector("tilewidth", "tileheight");
    if (const auto grid = element.child("grid"); grid && grid->text("orientation") == "isometric") {
      tileset.isometric_grid = grid->vector("width", "height", tile_size);
      if (tileset.isometric_grid->y <= 0) grid->fail("an isometric grid needs a height above 0");
    }
    element.each("tile", "tiles", [&](const Element& tile) {
      const auto id = static_cast<std::uint32_t>(tile.integer("id", 0, index_bits).value_or(0));
      tileset.tiles[id] = read_tile(tile, tile_size);
    });
    return tileset;
  }

  Tile read_tile(const Element& element, Vec2 usual_size) {
    // In a collection of images each tile has its own size, and may show only a part of its image.
    const std::optional<Element> image = element.child("image");
    const Vec2 image_size = image ? image->vector("width", "height", usual_size)
                                  : element.vector("imagewidth", "imageheight", usual_size);
    Tile tile{element.vector("width", "height", image_size), {}, element.claims_to_be_solid()};
    const std::optional<Element> group = element.child("objectgroup");
    if (!group) return tile;
    group->each("object", "objects", [&](const Element& child) {
      Object object = read_object(child, nullptr);
      if (object.gid == 0 && is_shape(object)) {
        tile.objects.push_back(std::move(object));
      } else if (object.outline != Outline::missing) {
        warn(child, "a tile's collision object has no outline, and is left out");
      }
    });
    if (!tile.objects.empty() && (tile.size.x <= 0 || tile.size.y <= 0))
      element.fail("a tile with collision shapes needs a width and a height above 0");
    return tile;
  }

  Object read_template(const Element& root) {
    auto tilesets = std::make_shared<Tilesets>();
    if (const auto tileset = root.child("tileset")) add_tileset(*tileset, *tilesets);
    const std::optional<Element> object = root.child("object");
    if (!object) root.fail("expected a template with an object in it");
    return read_object(*object, tilesets);
  }

  Object read_object(const Element& element, const std::shared_ptr<const Tilesets>& tilesets) {
    if (++objects_ > limits::shapes)
      element.fail(fmt::format("more objects than the limit of {}", limits::shapes));
    Object object;
    if (const std::string source = element.text("template"); !source.empty()) {
      const auto base =
          included(element, source, templates_, [this](const Element& root) { return read_template(root); });
      if (base) {
        object = *base;
      } else {
        object.outline = Outline::missing;
        warn(element,
             fmt::format(
                 "the template \"{}\" was not found, so objects that take their shape from it are left out",
                 printable(source)));
      }
    }
    if (const std::string name = element.text("name"); !name.empty()) object.name = joined_name("", name);
    object.id = element.integer("id", INT32_MIN, UINT32_MAX).value_or(0);
    object.position = element.vector("x", "y");
    if (const Vec2 size = element.vector("width", "height", object.size); size != Vec2{}) object.size = size;
    object.rotation = element.number("rotation").value_or(object.rotation);
    if (const auto gid = element.integer("gid", INT32_MIN, UINT32_MAX); gid && *gid != 0) {
      object.gid = static_cast<std::uint32_t>(*gid);
      object.tilesets = tilesets;
    }
    read_outline(element, object);
    return object;
  }

  Chunk read_chunk(const Element& frame, const Element& holder, const Element& format) {
    Chunk chunk{frame.integer("x", -longest_side, longest_side).value_or(0),
                frame.integer("y", -longest_side, longest_side).value_or(0),
                frame.integer("width", 0, longest_side).value_or(0)};
    const std::int64_t height = frame.integer("height", 0, longest_side).value_or(0);
    chunk.gids = holder.tiles(format, static_cast<std::size_t>(chunk.width * height), unpacking_budget_);
    return chunk;
  }

  void read_chunks(const Element& element, Layer& layer) {
    // XML keeps in a <data> child what JSON keeps in the layer itself.
    const Element data = element.child("data").value_or(element);
    data.each("chunk", "chunks",
              [&](const Element& chunk) { layer.chunks.push_back(read_chunk(chunk, chunk, data)); });
    if (layer.chunks.empty() && element.marked("data"))
      layer.chunks.push_back(read_chunk(element, data, data));
  }

  void read_layers(const Element& parent, const Layer& group, std::size_t depth) {
    if (depth > limits::nesting)
      parent.fail(fmt::format("groups are nested deeper than the limit of {}", limits::nesting));
    parent.each("", "layers", [&](const Element& element) {
      const std::string kind = element.kind();
      if (kind == "imagelayer" || kind == "tileset" || kind == "properties" || kind == "editorsettings")
        return;
      if (kind != "group" && kind != "objectgroup" && kind != "layer" && kind != "tilelayer") {
        warn(element, fmt::format("a layer of the unknown kind {} is left out", excerpt(kind)));
        return;
      }
      if (++objects_ > limits::shapes)
        element.fail(fmt::format("more layers and objects than the limit of {}", limits::shapes));
      const std::string name = element.text("name");
      Layer layer{joined_name(group.name, name.empty() ? kind : name),
                  group.offset + element.vector("offsetx", "offsety"), element.claims_to_be_solid()};
      if (element.vector("parallaxx", "parallaxy", {1, 1}) != Vec2{1, 1})
        warn(element, "a layer's parallax is left out; it is placed as if it had none");
      if (kind == "group") {
        read_layers(element, layer, depth + 1);
        return;
      }
      if (kind == "objectgroup") {
        element.each("object", "objects", [&](const Element& object) {
          layer.objects.push_back(read_object(object, map_.tilesets));
        });
      } else {
        read_chunks(element, layer);
      }
      map_.layers.push_back(std::move(layer));
    });
  }

  const std::string& file_;
  WarningLog& log_;
  Includes& includes_;
  Map map_;
  std::map<std::string, std::shared_ptr<const Tileset>> tilesets_;
  std::map<std::string, std::shared_ptr<const Object>> templates_;
  std::vector<std::string> open_;
  std::size_t objects_ = 0;
  std::size_t unpacking_budget_ = limits::decompressed_bytes;
};

}  // namespace

bool is_shape(const Object& object) {
  if (object.outline == Outline::polygon || object.outline == Outline::polyline)
    return object.points->size() >= 2;
  return object.outline <= Outline::capsule && object.size != Vec2{};
}

Map read_map(std::string_view text, const std::string& file, WarningLog& log, Includes& includes) {
  includes.count(text.size(), file);
  return MapReader(file, log, includes).read(Document(text, file).root());
}

}  // namespace sat::tiled
