#include "scenes/import/tiled/tiled_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "scenes/import/level/vocabulary.hpp"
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

// Puts the layer's own mark first, and its groups' classes and properties last.
void inherit_traits(Layer& layer, const std::string& name, const Layer& group) {
  Traits& traits = layer.traits;
  traits.role = traits.role.over(group.traits.role);
  const std::span<const Mark> outer = group.traits.marks;
  const bool named_collision = vocabulary::means_collision(name) || (!outer.empty() && outer[0].automatic);
  traits.marks.insert(traits.marks.begin(), layer_mark(layer.name, named_collision && traits.role.solid));
  if (!outer.empty() && traits.role.solid)
    traits.marks.insert(traits.marks.end(), outer.begin() + 1, outer.end());
}

Grid read_grid(const Element& root) {
  const std::string name = root.text("orientation");
  const auto orientation = name.empty() ? Orientation::orthogonal : from_name<Orientation>(name);
  if (!orientation) root.fail("unknown orientation " + excerpt(name));
  const Grid grid{*orientation,
                  root.vector("tilewidth", "tileheight"),
                  root.number("height").value_or(0),
                  root.text("staggeraxis") == "x",
                  root.text("staggerindex") == "even",
                  root.number("hexsidelength").value_or(0)};
  if (grid.tile_size.x < 1 || grid.tile_size.y < 1)
    root.fail("a map needs a tilewidth and a tileheight of 1 or more");
  return grid;
}

}  // namespace

Map MapReader::read(const Element& root) {
  if (const std::string kind = root.kind(); !kind.empty() && kind != "map")
    root.fail(fmt::format("this is a Tiled {} and not a map; open a map that uses it", excerpt(kind)));
  Map map{root.file(), read_grid(root)};
  auto tilesets = std::make_shared<Tilesets>();
  root.each("tileset", "tilesets", [&](const Element& element) { add_tileset(element, *tilesets); });
  map.tilesets = std::move(tilesets);
  read_layers(root, {}, 1, map);
  return map;
}

Map MapReader::read_fragment(const Element& top) {
  constexpr Vec2 usual_tile_size{32, 32};  // Tiled's own for a new map
  Map map{top.file(), {.tile_size = usual_tile_size}, std::make_shared<const Tilesets>(), {Layer{}}};
  top.each("object", "",
           [&](const Element& object) { map.layers[0].objects.push_back(read_object(object, nullptr)); });
  const auto read_groups = [&](const Element& parent) {
    parent.each("objectgroup", "", [&](const Element& group) { read_layer(group, {}, 1, map); });
  };
  read_groups(top);
  top.each("tile", "", read_groups);
  for (const Layer& layer : map.layers)
    if (std::ranges::any_of(layer.objects, [](const Object& object) { return object.gid != 0; }))
      leave_out(Loss::shapes, top, "a tile object has no shape without its tileset, and is left out");
  return map;
}

void MapReader::leave_out(Loss loss, const Element& element, const std::string& cause) {
  level_.omissions().add(loss, element.file(), [&element] { return element.place(); }, cause);
}

template <class T, class Read>
std::shared_ptr<const T> MapReader::included(const Element& from, const std::string& reference,
                                             std::map<std::string, std::shared_ptr<const T>>& known,
                                             const Read& read) {
  const std::string path = path_beside(from.file(), reference);
  if (const auto found = known.find(path); found != known.end()) return found->second;
  if (std::find(open_.begin(), open_.end(), path) != open_.end())
    from.fail(fmt::format("a cycle of includes: {} includes itself", path));
  if (open_.size() >= limits::include_depth)
    from.fail(fmt::format("includes are nested deeper than the limit of {}", limits::include_depth));
  const std::optional<std::string> text = includes_.read(path, level_.file());
  if (!text) return known[path] = nullptr;
  open_.push_back(path);
  auto value = std::make_shared<const T>(read(Document(*text, path).root()));
  open_.pop_back();
  return known[path] = std::move(value);
}

void MapReader::add_tileset(const Element& element, Tilesets& tilesets) {
  const auto first = static_cast<std::uint32_t>(element.integer("firstgid", 0, index_bits).value_or(1));
  const std::string source = element.text("source");
  tilesets[first] =
      source.empty() ? std::make_shared<const Tileset>(read_tileset(element)) : tileset_in(element, source);
  if (!tilesets[first])
    leave_out(
        Loss::floors, element,
        fmt::format("the tileset \"{}\" was not found, so its tiles' shapes and properties are left out",
                    printable(source)));
}

std::shared_ptr<const Tileset> MapReader::tileset_in(const Element& from, const std::string& source) {
  return included(from, source, tilesets_, [this](const Element& root) {
    if (const std::string kind = root.kind(); !kind.empty() && kind != "tileset")
      root.fail("expected a tileset, but this is a " + excerpt(kind) +
                ", which makes a cycle or a wrong include");
    if (const std::string further = root.text("source"); !further.empty())
      if (const auto tileset = tileset_in(root, further)) return *tileset;
    return read_tileset(root);
  });
}

Tileset MapReader::read_tileset(const Element& element) {
  Tileset tileset;
  if (const auto offset = element.child("tileoffset")) tileset.offset = offset->vector("x", "y");
  tileset.anchor = anchor_named(element.text("objectalignment"));
  tileset.fits_grid = element.text("tilerendersize") == "grid";
  tileset.keeps_aspect = element.text("fillmode") == "preserve-aspect-fit";
  const Vec2 tile_size = tileset.tile_size = element.vector("tilewidth", "tileheight");
  if (const auto grid = element.child("grid"); grid && grid->text("orientation") == "isometric") {
    tileset.isometric_grid = grid->vector("width", "height", tile_size);
    if (tileset.isometric_grid->y <= 0) grid->fail("an isometric grid needs a height above 0");
  }
  const auto id_of = [](const Element& tile) {
    return static_cast<std::uint32_t>(tile.integer("id", 0, index_bits).value_or(0));
  };
  element.each("tile", "tiles",
               [&](const Element& tile) { tileset.tiles[id_of(tile)] = read_tile(tile, tile_size); });
  // Before Tiled 1.2, JSON kept the tiles' properties apart from them.
  element.each("tileproperties", "tileproperties", [&](const Element& properties) {
    Traits& traits = tileset.tiles.try_emplace(id_of(properties), Tile{tile_size}).first->second.traits;
    const Traits more = traits_of_properties(properties.members());
    traits.role = more.role.over(traits.role);
    traits.marks.insert(traits.marks.end(), more.marks.begin(), more.marks.end());
  });
  return tileset;
}

Tile MapReader::read_tile(const Element& element, Vec2 usual_size) {
  // In a collection of images each tile has its own size, and may show only a part of its image.
  const std::optional<Element> image = element.child("image");
  const Vec2 image_size = image ? image->vector("width", "height", usual_size)
                                : element.vector("imagewidth", "imageheight", usual_size);
  Tile tile{element.vector("width", "height", image_size), {}, traits_of(element)};
  const std::optional<Element> group = element.child("objectgroup");
  if (!group) return tile;
  group->each("object", "objects", [&](const Element& child) {
    Object object = read_object(child, nullptr);
    if (object.gid == 0 && is_shape(object)) {
      tile.objects.push_back(std::move(object));
    } else if (object.outline != Outline::missing) {
      leave_out(Loss::detail, child, "a tile's collision object has no outline, and is left out");
    }
  });
  if (!tile.objects.empty() && (tile.size.x <= 0 || tile.size.y <= 0))
    element.fail("a tile with collision shapes needs a width and a height above 0");
  return tile;
}

Object MapReader::read_template(const Element& root) {
  auto tilesets = std::make_shared<Tilesets>();
  if (const auto tileset = root.child("tileset")) add_tileset(*tileset, *tilesets);
  const std::optional<Element> object = root.child("object");
  if (!object) root.fail("expected a template with an object in it");
  return read_object(*object, tilesets);
}

Object MapReader::read_object(const Element& element, const std::shared_ptr<const Tilesets>& tilesets) {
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
      leave_out(
          Loss::shapes, element,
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
  if (std::string name = class_of(element); !name.empty()) object.object_class = std::move(name);
  object.role = traits_of(element).role.over(object.role);
  return object;
}

Chunk MapReader::read_chunk(const Element& frame, const Element& holder, const Element& format) {
  Chunk chunk{frame.integer("x", -longest_side, longest_side).value_or(0),
              frame.integer("y", -longest_side, longest_side).value_or(0),
              frame.integer("width", 0, longest_side).value_or(0)};
  const std::int64_t height = frame.integer("height", 0, longest_side).value_or(0);
  chunk.gids = holder.tiles(format, static_cast<std::size_t>(chunk.width * height), unpacking_budget_);
  return chunk;
}

void MapReader::read_chunks(const Element& element, Layer& layer) {
  // XML keeps in a <data> child what JSON keeps in the layer itself.
  const Element data = element.child("data").value_or(element);
  data.each("chunk", "chunks",
            [&](const Element& chunk) { layer.chunks.push_back(read_chunk(chunk, chunk, data)); });
  if (layer.chunks.empty() && element.marked("data")) layer.chunks.push_back(read_chunk(element, data, data));
}

void MapReader::read_layers(const Element& parent, const Layer& group, std::size_t depth, Map& map) {
  if (depth > limits::nesting)
    parent.fail(fmt::format("groups are nested deeper than the limit of {}", limits::nesting));
  parent.each("", "layers", [&](const Element& element) {
    const std::string kind = element.kind();
    if (kind == "group" || kind == "objectgroup" || kind == "layer" || kind == "tilelayer") {
      read_layer(element, group, depth, map);
    } else if (kind != "imagelayer" && kind != "tileset" && kind != "properties" &&
               kind != "editorsettings") {
      leave_out(Loss::floors, element,
                fmt::format("a layer of the unknown kind {} is left out", excerpt(kind)));
    }
  });
}

void MapReader::read_layer(const Element& element, const Layer& group, std::size_t depth, Map& map) {
  const std::string kind = element.kind();
  const std::string name = element.word("name");
  Layer layer{joined_name(group.name, name.empty() ? kind : name),
              group.offset + element.vector("offsetx", "offsety"), traits_of_layer(element)};
  inherit_traits(layer, name, group);
  objects_ += layer.traits.marks.size();
  if (objects_ > limits::shapes)
    element.fail(fmt::format("more layers, properties and objects than the limit of {}", limits::shapes));
  if (element.vector("parallaxx", "parallaxy", {1, 1}) != Vec2{1, 1})
    leave_out(Loss::detail, element, "a layer's parallax is left out; it is placed as if it had none");
  if (kind == "group") return read_layers(element, layer, depth + 1, map);
  if (kind == "objectgroup") {
    element.each("object", "objects",
                 [&](const Element& object) { layer.objects.push_back(read_object(object, map.tilesets)); });
  } else {
    read_chunks(element, layer);
  }
  map.layers.push_back(std::move(layer));
}

bool is_shape(const Object& object) {
  if (object.outline == Outline::polygon || object.outline == Outline::polyline)
    return object.points->size() >= 2;
  return object.outline <= Outline::capsule && object.size != Vec2{};
}

}  // namespace sat::tiled
