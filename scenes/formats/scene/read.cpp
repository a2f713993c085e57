#include "scenes/formats/scene/read.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/faults/catalogue.hpp"
#include "core/geometry/ring.hpp"
#include "core/geometry/shape_parts.hpp"
#include "scenes/io/limits.hpp"
#include "scenes/io/text.hpp"

namespace sat {
namespace {

// JavaScript writes a NaN as null, so a null number is an error and not a default.
std::optional<json::Value> given(json::Object& object, std::string_view key) {
  return object.has(key) ? std::optional(object.at(key)) : std::nullopt;
}

double read_amount(const json::Value& value) { return value.number(0, max_coordinate); }
std::uint32_t read_bits(const json::Value& value) {
  return static_cast<std::uint32_t>(value.integer(0, UINT32_MAX));
}

double read_positive(const json::Value& value) {
  if (value.number() <= 0) value.expected("a number above 0");
  return value.number(1 / max_coordinate, max_coordinate);
}

std::size_t limited_size(const json::Value& list, std::size_t limit, std::string_view what) {
  std::size_t count = 0;
  for ([[maybe_unused]] const json::Value item : list.items())
    if (++count > limit) list.fail(fmt::format("more {} than the limit of {}", what, limit));
  return count;
}

Ring read_ring(const json::Value& value) {
  Ring ring;
  ring.reserve(limited_size(value, limits::vertices, "vertices"));
  for (const json::Value item : value.items()) ring.push_back(item.point());
  if (ring.size() < 2) value.fail(fmt::format("expected at least 2 vertices, but got {}", ring.size()));
  return ring;
}

Polygon read_polygon(json::Object& object) {
  Polygon polygon{read_ring(object.at("vertices")), {}};
  if (const auto holes = object.find("holes")) {
    polygon.holes.reserve(limited_size(*holes, limits::shapes, "holes"));
    std::size_t vertices = polygon.vertices.size();
    for (const json::Value hole : holes->items()) {
      vertices += polygon.holes.emplace_back(read_ring(hole)).size();
      if (vertices > limits::vertices)
        hole.fail(fmt::format("more vertices than the limit of {}", limits::vertices));
    }
  }
  // The pair protocol adds a box's corners, for programs that know no polygons.
  for (const auto& [key, corner] : {std::pair{"min", &Aabb::min}, std::pair{"max", &Aabb::max}})
    if (const auto value = object.find(key);
        value && value->point() != bounds_of_points(polygon.vertices).*corner)
      value->warn("this is not the corner of the polygon's bounds; only \"vertices\" counts");
  return polygon;
}

// For bodies and shapes alike, whose fields differ in being optional.
template <class Def>
void read_material(json::Object& object, Def& def) {
  if (const auto value = given(object, "density")) def.density = read_amount(*value);
  if (const auto value = given(object, "friction")) def.friction = read_amount(*value);
  if (const auto value = given(object, "restitution")) def.restitution = read_amount(*value);
  if (const auto value = given(object, "sensor")) def.sensor = value->boolean();
  if (const auto value = given(object, "one_way")) def.one_way = read_one_way(*value);
}

CharacterDef read_character(const json::Value& value) {
  json::Object object = value.object();
  CharacterDef character;
  if (const auto speed = given(object, "walk_speed")) character.walk_speed = read_amount(*speed);
  if (const auto height = given(object, "jump_height")) character.jump_height = read_amount(*height);
  if (const auto angle = given(object, "slope_limit"))
    character.slope_limit = angle->number(0, max_slope_limit);
  if (const auto depth = given(object, "snap")) character.snap = read_amount(*depth);
  if (const auto height = given(object, "step_height")) character.step_height = read_amount(*height);
  object.warn_of_unknown_keys();
  return character;
}

Patrol read_patrol(const json::Value& value) {
  json::Object object = value.object();
  const Patrol patrol{object.at("from").point(), object.at("to").point()};
  object.warn_of_unknown_keys();
  return patrol;
}

void read_drive(json::Object& object, BodyDef& body) {
  const auto character = object.find("character");
  const auto patrol = object.find("patrol");
  if (!character && !patrol) return;
  body.drive = Drive{character ? std::optional(read_character(*character)) : std::nullopt,
                     patrol ? std::optional(read_patrol(*patrol)) : std::nullopt};
  if (body.type != BodyType::kinematic)
    (character ? character : patrol)->warn(R"(this has no effect unless the body's "type" is "kinematic")");
}

void read_search_settings(json::Object& object, Settings& settings) {
  BroadPhaseOptions& broad = settings.broad_phase;
  if (const auto value = given(object, "broad_phase")) broad.kind = value->choice<BroadPhaseKind>();
  if (const auto value = given(object, "grid_update")) broad.grid_update = value->choice<GridUpdate>();
  if (const auto value = given(object, "cell_size")) {
    const bool automatic = value->is(json::Kind::string) && value->string() == "auto";
    if (!automatic && (!value->is(json::Kind::number) || value->number() <= 0))
      value->expected(R"("auto" or a number above 0)");
    broad.cell_size = automatic ? std::nullopt : std::optional(read_amount(*value));
  }
  if (const auto value = given(object, "narrow_phase")) settings.narrow_phase = value->choice<NarrowPhase>();
  if (const auto value = given(object, "epsilon")) settings.epsilon = read_amount(*value);
  if (const auto value = given(object, "filter")) settings.filter = value->choice<FilterRule>();
  if (const auto value = given(object, "box_layers")) settings.box_layers = read_bits(*value);
  if (const auto value = given(object, "circle_layers")) settings.circle_layers = read_bits(*value);
}

}  // namespace

std::optional<Vec2> read_one_way(const json::Value& value) {
  // A capture's fields keep their last value, so null is how a platform becomes solid again.
  if (value.is(json::Kind::null)) return std::nullopt;
  if (!value.is(json::Kind::list) || length(value.point()) == 0)
    value.expected("a direction toward the solid side, such as [0, 1]");
  return value.point();
}

Shape read_shape(json::Object& object) {
  const json::Value type = object.at("type");
  if (!type.is(json::Kind::string)) type.expected("a shape's type in double quotes");
  const std::string name = type.string();
  if (const std::optional<ShapeKind> kind = from_name<ShapeKind>(name)) {
    switch (*kind) {
      case ShapeKind::polygon: return read_polygon(object);
      case ShapeKind::circle: {
        const auto center = given(object, "center");
        return Circle{center ? center->point() : Vec2{}, read_amount(object.at("radius"))};
      }
      case ShapeKind::capsule:
        return Capsule{object.at("a").point(), object.at("b").point(), read_amount(object.at("radius"))};
      case ShapeKind::segment: return Segment{object.at("a").point(), object.at("b").point()};
      case ShapeKind::chain: {
        const auto loop = object.find("loop");
        return Chain{read_ring(object.at("vertices")), loop && loop->boolean()};
      }
    }
  }
  const auto kinds = names_of(ShapeKind{});
  type.fail(fmt::format("unknown shape {}; the shapes are {} and {}", excerpt(name),
                        fmt::join(kinds.begin(), kinds.end() - 1, ", "), kinds.back()));
}

Shape read_shape(const json::Value& value) {
  json::Object object = value.object();
  Shape shape = read_shape(object);
  object.warn_of_unknown_keys();
  return shape;
}

ShapeDef read_shape_def(const json::Value& value) {
  json::Object object = value.object();
  Shape shape = read_shape(object);
  ShapeOverrides own;
  read_material(object, own);
  if (const auto layer = given(object, "layer")) own.layer = read_bits(*layer);
  if (const auto mask = given(object, "mask")) own.mask = read_bits(*mask);
  object.warn_of_unknown_keys();
  return {std::move(shape), own};
}

void read_body_fields(json::Object& object, BodyDef& body) {
  if (const auto value = object.find("name")) body.name = value->string();
  if (const auto value = given(object, "type")) body.type = value->choice<BodyType>();
  if (const auto value = given(object, "position")) body.position = value->point();
  if (const auto value = given(object, "angle")) body.angle = value->coordinate();
  if (const auto value = given(object, "scale")) body.scale = value->point();
  if (const auto value = given(object, "velocity")) body.velocity = value->point();
  if (const auto value = given(object, "angular_velocity")) body.angular_velocity = value->coordinate();
  read_material(object, body);
  if (const auto value = given(object, "layer")) body.filter.layer = read_bits(*value);
  if (const auto value = given(object, "mask")) body.filter.mask = read_bits(*value);
  if (const auto value = given(object, "bullet")) body.bullet = value->boolean();
  if (const auto list = given(object, "shapes")) {
    std::vector<ShapeDef> shapes;
    shapes.reserve(limited_size(*list, limits::shapes, "shapes"));
    for (const json::Value item : list->items()) shapes.push_back(read_shape_def(item));
    body.shapes = std::move(shapes);
  }
}

BodyDef read_body(const json::Value& value) {
  json::Object object = value.object();
  object.at("shapes");
  BodyDef body;
  read_body_fields(object, body);
  read_drive(object, body);
  object.warn_of_unknown_keys();
  return body;
}

void read_settings(const json::Value& value, YAxis y_axis, Settings& settings) {
  json::Object object = value.object();
  if (const auto units = given(object, "units_per_meter")) {
    read_positive(*units);
    settings.units_per_meter = units->number(1e-12, 1e12);
    settings.gravity = default_gravity(y_axis, settings.units_per_meter);
  }
  if (const auto gravity = given(object, "gravity")) settings.gravity = gravity->point();
  if (const auto dt = given(object, "dt")) settings.dt = read_positive(*dt);
  if (const auto count = given(object, "substeps"))
    settings.substeps = static_cast<int>(count->integer(1, max_substeps));
  if (const auto count = given(object, "solver_iterations"))
    settings.solver_iterations = static_cast<int>(count->integer(1, max_solver_iterations));
  read_search_settings(object, settings);
  if (const auto flag = given(object, "sleep")) settings.sleep = flag->boolean();
  if (const auto flag = given(object, "ccd")) settings.ccd = flag->boolean();
  if (const auto flag = given(object, "detect_only")) settings.detect_only = flag->boolean();
  if (const auto fault = given(object, "fault"))
    faults::switch_on(settings,
                      fault->is(json::Kind::null) ? std::nullopt : std::optional(fault->choice<Fault>()));
  object.warn_of_unknown_keys();
}

}  // namespace sat
