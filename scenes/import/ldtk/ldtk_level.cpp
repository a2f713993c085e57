#include "scenes/import/ldtk/ldtk_level.hpp"

#include <fmt/format.h>

#include "scenes/import/level/vocabulary.hpp"
#include "scenes/io/limits.hpp"
#include "scenes/io/text.hpp"

namespace sat::ldtk {
namespace {

struct FilledCell {
  std::int64_t column = 0;
  std::int64_t row = 0;
  std::int64_t content = 0;  // an IntGrid value, or a tile's id
};

// The nearest name that says anything decides: the value's, its group's or its layer's.
bool is_passable(const ValueNames& value, const std::string& layer) {
  if (vocabulary::means_passable(value.name)) return !vocabulary::means_collision(value.name);
  if (vocabulary::means_terrain(value.name)) return false;
  for (const std::string& name : {value.group, layer})
    if (vocabulary::means_passable(name) || vocabulary::means_terrain(name))
      return vocabulary::means_trigger(name) || !vocabulary::means_terrain(name);
  return false;
}

class LayerPlacer {
 public:
  LayerPlacer(const json::Value& layer, const LevelPlace& place, const Definitions& definitions,
              LevelBuilder& level)
      : layer_(layer),
        definitions_(definitions),
        level_(level),
        name_(name_in(layer_, "__identifier")),
        path_(joined_name(place.name, name_)),
        grid_size_(number_in(layer_, "__gridSize", definitions.grid_size)),
        origin_(place.origin + Vec2{number_in(layer_, "__pxTotalOffsetX", number_in(layer_, "pxOffsetX")),
                                    number_in(layer_, "__pxTotalOffsetY", number_in(layer_, "pxOffsetY"))}) {
    if (grid_size_ < 1) layer.fail("a layer needs a grid size of 1 or more");
    blank_.type = BodyType::fixed;
    blank_.filter = place.filter;
  }

  Sliced<> run() {
    // Old files give every layer an empty list of each kind, so the kind need not be asked.
    co_await add_cells(int_grid(), &LayerPlacer::value_stamp);
    co_await add_cells(tiles(), &LayerPlacer::tile_stamp);
    for (const json::Value& entity : list_in(layer_, "entityInstances")) {
      co_await may_pause;
      add_entity(entity.object());
    }
  }

 private:
  std::int64_t side(std::string_view key) { return layer_.at(key).integer(1, INT32_MAX); }

  std::vector<FilledCell> int_grid() {
    std::vector<FilledCell> cells;
    const std::optional<json::Value> dense = layer_.find("intGridCsv");
    if (dense && !dense->items().empty()) {
      const std::int64_t width = side("__cWid");
      const std::int64_t count = width * side("__cHei");
      level_.expect_cells(static_cast<std::size_t>(count));
      std::int64_t index = 0;
      for (const json::Value item : dense->items()) {
        if (const std::int64_t value = item.integer(); value > 0)
          cells.push_back({index % width, index / width, value});
        if (cells.size() > limits::bodies) level_.expect(cells.size(), 0);
        ++index;
      }
      if (index != count) dense->fail(fmt::format("expected {} cells, but got {}", count, index));
      return cells;
    }
    // Before LDtk 0.8 only the filled cells are listed, and their values count from 0.
    for (const json::Value& item : list_in(layer_, "intGrid")) {
      json::Object cell = item.object();
      const std::int64_t index = cell.at("coordId").integer(0);
      const std::int64_t value = cell.at("v").integer(-1, INT32_MAX) + 1;
      if (value > 0) cells.push_back({index % side("__cWid"), index / side("__cWid"), value});
    }
    return cells;
  }

  // Those that were painted. An auto layer's tiles only dress an IntGrid.
  std::vector<FilledCell> tiles() {
    std::vector<FilledCell> cells;
    for (const json::Value& item : list_in(layer_, "gridTiles")) {
      json::Object tile = item.object();
      const std::optional<json::Value> pixel = tile.find("px");
      const Vec2 cell =
          (pixel ? pixel->point() : Vec2{number_in(tile, "__x"), number_in(tile, "__y")}) / grid_size_;
      cells.push_back({std::llround(cell.x), std::llround(cell.y), uid_in(tile, "t")});
    }
    return cells;
  }

  BodyDef whole_cell() const {
    BodyDef body = blank_;
    body.shapes = {{cell_outline({}, Vec2{grid_size_}, Vec2{grid_size_})}};
    return body;
  }

  BodyDef value_stamp(std::int64_t value, std::size_t count) {
    const auto found = definitions_.values.find({uid_in(layer_, "layerDefUid"), value});
    const ValueNames names = found == definitions_.values.end() ? ValueNames{} : found->second;
    const std::string number = std::to_string(value);
    BodyDef body = whole_cell();
    body.name = names.name.empty() ? number : names.name;
    const Mark mark{{SolidRule::Kind::value, joined_name(name_, body.name)},
                    !is_passable(names, name_),
                    {body.name, number, joined_name(name_, number)}};
    body.sensor = !level_.solid_cells().take_or_keep({{layer_mark(name_), mark}, count});
    if (!body.sensor && (vocabulary::means_one_way(names.name) || vocabulary::means_one_way(name_)))
      body.one_way = one_way_up;
    return body;
  }

  BodyDef tile_stamp(std::int64_t tile, std::size_t count) {
    Lot cells{.marks = {layer_mark(name_)}, .count = count, .only_by_name = true};
    const auto tags = definitions_.tile_tags.find({uid_in(layer_, "__tilesetDefUid"), tile});
    if (tags != definitions_.tile_tags.end())
      for (const std::string& tag : tags->second) cells.marks.push_back({{SolidRule::Kind::tile_class, tag}});
    return level_.solid_cells().take(cells) ? whole_cell() : BodyDef{};
  }

  // A stamp is the body that all the cells of one content share. Its name, if it has one, goes into theirs.
  Sliced<> add_cells(std::vector<FilledCell> cells,
                     BodyDef (LayerPlacer::*stamp_of)(std::int64_t, std::size_t)) {
    co_await may_pause;
    std::map<std::int64_t, std::size_t> counts;
    for (const FilledCell& cell : cells) ++counts[cell.content];
    std::map<std::int64_t, BodyDef> stamps;
    for (const auto& [content, count] : counts) {
      BodyDef stamp = (this->*stamp_of)(content, count);
      if (stamp.shapes.empty()) continue;
      level_.expect(count, count);
      stamp.name = stamp.name.empty() ? path_ : joined_name(path_, stamp.name);
      stamps[content] = std::move(stamp);
    }
    for (const auto& [column, row, content] : cells) {
      const auto stamp = stamps.find(content);
      if (stamp == stamps.end()) continue;
      co_await may_pause_at(level_.body_count());
      level_.add_cell(stamp->second, stamp->second.name, column, row,
                      origin_ + Vec2{column, row} * grid_size_);
    }
  }

  void add_entity(json::Object entity) {
    const auto found = definitions_.entities.find(uid_in(entity, "defUid"));
    const EntityDefinition usual = found == definitions_.entities.end() ? EntityDefinition{} : found->second;
    const Vec2 size{number_in(entity, "width", usual.size.x), number_in(entity, "height", usual.size.y)};
    const std::optional<json::Value> pivot = entity.find("__pivot");
    const std::optional<json::Value> pixel = entity.find("px");
    BodyDef body = blank_;
    body.name = joined_name(path_, name_in(entity, "__identifier"));
    body.position = origin_ + (pixel ? pixel->point() : Vec2{number_in(entity, "x"), number_in(entity, "y")});
    body.sensor = true;
    if (size.x == 0 || size.y == 0)
      return level_.omissions().add(Loss::detail, level_.file(), excerpt(body.name),
                                    "an entity of no size is left out");
    level_.add_shape(body, {cell_outline(-(pivot ? pivot->point() : usual.pivot) * size + 0.0, size, size)});
    level_.note_size(size);
    level_.add_body(std::move(body));
  }

  json::Object layer_;
  const Definitions& definitions_;
  LevelBuilder& level_;
  std::string name_;
  std::string path_;
  double grid_size_;
  Vec2 origin_;
  BodyDef blank_;
};

}  // namespace

Sliced<> place_layers(json::Value layers, const LevelPlace& place, const Definitions& definitions,
                      LevelBuilder& level) {
  for (const json::Value layer : layers.items()) {
    LayerPlacer placer(layer, place, definitions, level);
    co_await placer.run();
  }
}

}  // namespace sat::ldtk
