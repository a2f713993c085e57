#include "scenes/formats/scene/write.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <charconv>

#include "core/faults/catalogue.hpp"

namespace sat {
namespace {

void write_ring(std::string& out, const Ring& ring) {
  out += '[';
  for (const Vec2& vertex : ring) {
    if (&vertex != ring.data()) out += ", ";
    write_point(out, vertex);
  }
  out += ']';
}

// Writes `"key": value` pairs, with commas between them.
class FieldWriter {
 public:
  explicit FieldWriter(std::string& out) : out_(out) {}

  std::string& key(std::string_view name) {
    out_ += first_ ? "\"" : ", \"";
    first_ = false;
    return out_.append(name).append("\": ");
  }
  void put(std::string_view name, double value) { write_number(key(name), value); }
  void put(std::string_view name, Vec2 value) { write_point(key(name), value); }
  void put(std::string_view name, bool value) { key(name) += value ? "true" : "false"; }
  void put(std::string_view name, std::uint32_t value) { key(name) += std::to_string(value); }
  void put(std::string_view name, int value) { key(name) += std::to_string(value); }
  void text(std::string_view name, std::string_view value) { write_string(key(name), value); }
  template <class T>
  void put(std::string_view name, const std::optional<T>& value) {
    if (value) put(name, *value);
  }
  // By their bits, since -0.0 equals 0.0 and must still be saved.
  template <class T>
  void put_unless(std::string_view name, T value, T usual) {
    using Bytes = std::array<unsigned char, sizeof(T)>;
    if (std::bit_cast<Bytes>(value) != std::bit_cast<Bytes>(usual)) put(name, value);
  }

  void operator()(const Polygon& polygon) {
    text("type", "polygon");
    write_ring(key("vertices"), polygon.vertices);
    if (polygon.holes.empty()) return;
    key("holes") += '[';
    for (const Ring& hole : polygon.holes) {
      if (&hole != polygon.holes.data()) out_ += ", ";
      write_ring(out_, hole);
    }
    out_ += ']';
  }
  void operator()(const Circle& circle) {
    text("type", "circle");
    put("center", circle.center);
    put("radius", circle.radius);
  }
  void operator()(const Capsule& capsule) {
    text("type", "capsule");
    put("a", capsule.a);
    put("b", capsule.b);
    put("radius", capsule.radius);
  }
  void operator()(const Segment& segment) {
    text("type", "segment");
    put("a", segment.a);
    put("b", segment.b);
  }
  void operator()(const Chain& chain) {
    text("type", "chain");
    write_ring(key("vertices"), chain.vertices);
    put("loop", chain.loop);
  }

 private:
  std::string& out_;
  bool first_ = true;
};

void write_shape_def(std::string& out, const ShapeDef& def) {
  out += '{';
  FieldWriter fields(out);
  std::visit(fields, def.shape);
  fields.put("density", def.own->density);
  fields.put("friction", def.own->friction);
  fields.put("restitution", def.own->restitution);
  fields.put("layer", def.own->layer);
  fields.put("mask", def.own->mask);
  fields.put("sensor", def.own->sensor);
  out += '}';
}

template <class Write, class Value>
std::string written(Write write, const Value& value) {
  std::string out;
  write(out, value);
  return out;
}

}  // namespace

void write_number(std::string& out, double value) {
  if (!std::isfinite(value)) {
    out += "null";
  } else if (value == 0 && std::signbit(value)) {
    out += "-0.0";  // other readers take -0 for the integer 0
  } else {
    std::array<char, 32> digits{};
    char* const first = digits.data();
    const bool whole = std::abs(value) < max_coordinate && value == std::floor(value);
    char* const last = whole
                           ? std::to_chars(first, first + digits.size(), static_cast<std::int64_t>(value)).ptr
                           : std::to_chars(first, first + digits.size(), value).ptr;
    out.append(first, static_cast<std::size_t>(last - first));
  }
}

void write_point(std::string& out, Vec2 point) {
  out += '[';
  write_number(out, point.x);
  out += ", ";
  write_number(out, point.y);
  out += ']';
}

void write_string(std::string& out, std::string_view text) {
  out += '"';
  for (const char c : text) {
    if (c == '"' || c == '\\') out += '\\';
    if (static_cast<unsigned char>(c) < ' ') {
      out += c == '\n' ? "\\n" : fmt::format("\\u{:04x}", static_cast<unsigned char>(c));
    } else {
      out += c;
    }
  }
  out += '"';
}

void write_shape(std::string& out, const Shape& shape) {
  out += '{';
  std::visit(FieldWriter(out), shape);
  out += '}';
}

void write_body_fields(std::string& out, const BodyDef& body) {
  static const BodyDef usual;
  FieldWriter fields(out);
  if (!body.name.empty()) fields.text("name", body.name);
  fields.text("type", name_of(body.type));
  fields.put("position", body.position);
  fields.put("angle", body.angle);
  fields.put_unless("scale", body.scale, usual.scale);
  // Scripts that read a run's end state should find a moving body's velocities even when they are zero.
  if (body.type == BodyType::fixed) {
    fields.put_unless("velocity", body.velocity, usual.velocity);
    fields.put_unless("angular_velocity", body.angular_velocity, usual.angular_velocity);
  } else {
    fields.put("velocity", body.velocity);
    fields.put("angular_velocity", body.angular_velocity);
  }
  fields.put_unless("density", body.density, usual.density);
  fields.put_unless("friction", body.friction, usual.friction);
  fields.put_unless("restitution", body.restitution, usual.restitution);
  fields.put_unless("layer", body.filter.layer, usual.filter.layer);
  fields.put_unless("mask", body.filter.mask, usual.filter.mask);
  fields.put_unless("sensor", body.sensor, usual.sensor);
  fields.put_unless("bullet", body.bullet, usual.bullet);
  fields.key("shapes") += '[';
  for (const ShapeDef& shape : body.shapes) {
    if (&shape != body.shapes.data()) out += ", ";
    write_shape_def(out, shape);
  }
  out += ']';
}

void write_body(std::string& out, const BodyDef& body) {
  out += '{';
  write_body_fields(out, body);
  out += '}';
}

void write_settings(std::string& out, const Settings& settings) {
  out += '{';
  FieldWriter fields(out);
  fields.put("gravity", settings.gravity);
  fields.put("dt", settings.dt);
  fields.put("units_per_meter", settings.units_per_meter);
  fields.put("epsilon", settings.epsilon);
  fields.put("cell_size", settings.broad_phase.cell_size);
  if (!settings.broad_phase.cell_size) fields.text("cell_size", "auto");
  fields.put("substeps", settings.substeps);
  fields.put("solver_iterations", settings.solver_iterations);
  fields.text("broad_phase", name_of(settings.broad_phase.kind));
  fields.text("grid_update", name_of(settings.broad_phase.grid_update));
  fields.text("narrow_phase", name_of(settings.narrow_phase));
  fields.text("filter", name_of(settings.filter));
  fields.put("sleep", settings.sleep);
  fields.put("ccd", settings.ccd);
  fields.put("detect_only", settings.detect_only);
  fields.put("box_layers", settings.box_layers);
  fields.put("circle_layers", settings.circle_layers);
  fields.key("fault") +=
      faults::active_in(settings) ? json_string(name_of(*faults::active_in(settings))) : "null";
  out += '}';
}

std::string json_number(double value) { return written(write_number, value); }
std::string json_point(Vec2 point) { return written(write_point, point); }
std::string json_string(std::string_view text) { return written(write_string, text); }
std::string json_shape(const Shape& shape) { return written(write_shape, shape); }

}  // namespace sat
