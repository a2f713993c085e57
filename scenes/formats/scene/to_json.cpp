#include "scenes/formats/scene/to_json.hpp"

#include <array>
#include <bit>
#include <nlohmann/json.hpp>

#include "core/faults/catalogue.hpp"
#include "core/geometry/shape_parts.hpp"

namespace sat {
namespace {

// By their bits, since -0.0 equals 0.0 and must still be saved.
template <class Value>
bool differ(Value a, Value b) {
  using Bytes = std::array<unsigned char, sizeof(Value)>;
  return std::bit_cast<Bytes>(a) != std::bit_cast<Bytes>(b);
}

json::Tree json_of_shape_def(const ShapeDef& def) {
  json::Tree out = json_of(def.shape);
  if (def.own->density) out["density"] = *def.own->density;
  if (def.own->friction) out["friction"] = *def.own->friction;
  if (def.own->restitution) out["restitution"] = *def.own->restitution;
  if (def.own->layer) out["layer"] = *def.own->layer;
  if (def.own->mask) out["mask"] = *def.own->mask;
  if (def.own->sensor) out["sensor"] = *def.own->sensor;
  if (def.own->one_way) out["one_way"] = json::point(*def.own->one_way);
  return out;
}

}  // namespace

json::Tree json_of(const Shape& shape) {
  json::Tree out = json::object(4);  // a capsule's keys
  out["type"] = name_of(kind_of(shape));
  match(
      shape,
      [&](const Polygon& polygon) {
        out["vertices"] = json::points(polygon.vertices);
        if (!polygon.holes.empty()) out["holes"] = json::list_of(polygon.holes, json::points);
      },
      [&](const Circle& circle) {
        out["center"] = json::point(circle.center);
        out["radius"] = circle.radius;
      },
      [&](const Capsule& capsule) {
        out["a"] = json::point(capsule.a);
        out["b"] = json::point(capsule.b);
        out["radius"] = capsule.radius;
      },
      [&](const Segment& segment) {
        out["a"] = json::point(segment.a);
        out["b"] = json::point(segment.b);
      },
      [&](const Chain& chain) {
        out["vertices"] = json::points(chain.vertices);
        out["loop"] = chain.loop;
      });
  return out;
}

json::Tree json_of(const BodyDef& body) {
  static const BodyDef usual;
  json::Tree out = json::object(18);  // all the keys below
  if (!body.name.empty()) out["name"] = body.name;
  out["type"] = name_of(body.type);
  out["position"] = json::point(body.position);
  out["angle"] = body.angle;
  if (differ(body.scale, usual.scale)) out["scale"] = json::point(body.scale);
  // Scripts that read a run's end state should find a moving body's velocities even when they are zero.
  const bool moves = body.type != BodyType::fixed;
  if (moves || differ(body.velocity, usual.velocity)) out["velocity"] = json::point(body.velocity);
  if (moves || differ(body.angular_velocity, usual.angular_velocity))
    out["angular_velocity"] = body.angular_velocity;
  if (differ(body.density, usual.density)) out["density"] = body.density;
  if (differ(body.friction, usual.friction)) out["friction"] = body.friction;
  if (differ(body.restitution, usual.restitution)) out["restitution"] = body.restitution;
  if (body.filter.layer != usual.filter.layer) out["layer"] = body.filter.layer;
  if (body.filter.mask != usual.filter.mask) out["mask"] = body.filter.mask;
  if (body.sensor != usual.sensor) out["sensor"] = body.sensor;
  if (body.bullet != usual.bullet) out["bullet"] = body.bullet;
  if (body.one_way) out["one_way"] = json::point(*body.one_way);
  if (const auto& character = body.drive->character)
    out["character"] = {{"walk_speed", character->walk_speed},
                        {"jump_height", character->jump_height},
                        {"slope_limit", character->slope_limit},
                        {"snap", character->snap},
                        {"step_height", character->step_height}};
  if (const auto& patrol = body.drive->patrol)
    out["patrol"] = {{"from", json::point(patrol->from)}, {"to", json::point(patrol->to)}};
  out["shapes"] = json::list_of(body.shapes, json_of_shape_def);
  return out;
}

json::Tree json_of(const Settings& settings) {
  const BroadPhaseOptions& broad = settings.broad_phase;
  const std::optional<Fault> fault = faults::active_in(settings);
  return {{"gravity", json::point(settings.gravity)},
          {"dt", settings.dt},
          {"units_per_meter", settings.units_per_meter},
          {"epsilon", settings.epsilon},
          {"cell_size", broad.cell_size ? json::Tree(*broad.cell_size) : json::Tree("auto")},
          {"substeps", settings.substeps},
          {"solver_iterations", settings.solver_iterations},
          {"broad_phase", name_of(broad.kind)},
          {"grid_update", name_of(broad.grid_update)},
          {"narrow_phase", name_of(settings.narrow_phase)},
          {"filter", name_of(settings.filter)},
          {"sleep", settings.sleep},
          {"ccd", settings.ccd},
          {"detect_only", settings.detect_only},
          {"box_layers", settings.box_layers},
          {"circle_layers", settings.circle_layers},
          {"fault", fault ? json::Tree(name_of(*fault)) : json::Tree()}};
}

}  // namespace sat
