#include "scenes/import/grammars/geojson.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "scenes/import/grammars/loose_json.hpp"
#include "scenes/io/json/json.hpp"
#include "scenes/io/text.hpp"

namespace sat::grammars {
namespace {

class GeoJsonReader {
 public:
  GeoJsonReader(Source& source, const MendedText& json) : source_(source), json_(json) {}

  void read(const json::Value& value, const std::string& name) {
    json::Object object = value.object();
    const json::Value given = object.at("type");
    const std::string type = lower_case(trimmed(given.string()));
    if (type == "feature") return feature(object, name);
    if (type == "featurecollection" || type == "geometrycollection") {
      for (const json::Value member : object.at(type[0] == 'f' ? "features" : "geometries").items())
        read(member, type[0] == 'f' ? "" : name);
      return;
    }
    if (type == "topology") given.fail("this is TopoJSON, which is not read; convert it to GeoJSON");
    const bool several = type.starts_with("multi");
    const std::string_view kind = std::string_view(type).substr(several ? 5 : 0);
    if (kind != "point" && kind != "linestring" && kind != "polygon")
      given.fail(excerpt(given.string()) + " is not a type of GeoJSON");
    const json::Value coordinates = object.at("coordinates");
    if (!several || coordinates.items().empty()) return geometry(kind, coordinates, name);
    for (const json::Value part : coordinates.items()) geometry(kind, part, name);
  }

 private:
  TextSpan span_of(const json::Value& value) const {
    const std::string_view written = value.source();
    const auto begin = static_cast<std::size_t>(written.data() - json_.text().data());
    return {json_.origin_of(begin), json_.origin_of(begin + written.size() - 1) + 1};
  }
  std::size_t offset_of(const json::Value& value) const { return span_of(value).begin; }

  static std::optional<std::string> name_in(json::Object& object, std::initializer_list<const char*> keys) {
    for (const char* key : keys) {
      const std::optional<json::Value> value = object.find(key);
      if (value && value->is(json::Kind::string)) return value->string();
      if (value && value->is(json::Kind::number)) return std::string(value->source());
    }
    return std::nullopt;
  }

  void feature(json::Object& object, const std::string& outer_name) {
    std::optional<std::string> name;
    if (const auto value = object.find("properties"); value && value->is(json::Kind::object)) {
      json::Object properties = value->object();
      name = name_in(properties, {"name", "Name", "NAME", "title", "label", "id"});
      if (properties.has("radius"))
        source_.note(offset_of(*value), R"(the property "radius" is no part of GeoJSON, and is not read)");
    }
    if (!name) name = name_in(object, {"id"});
    const std::optional<json::Value> shape = object.find("geometry");
    if (!shape) return source_.leave_out(offset_of(object.value()), "a feature with no geometry");
    read(*shape, name.value_or(outer_name));
  }

  Vec2 position(const json::Value& value, Spans& numbers) {
    if (!value.is(json::Kind::list)) value.expected("a position, [x, y]");
    Vec2 point{};
    int count = 0;
    for (const json::Value item : value.items()) {
      if (count < 2) {
        point[count] = item.coordinate();
        numbers.push_back(span_of(item));
      } else if (item.is(json::Kind::number)) {
        source_.note(offset_of(item), "only x and y are read, and not z or m");
      } else if (!item.is(json::Kind::null)) {
        item.expected("a number");
      }
      ++count;
    }
    if (count < 2 || count > 4)
      value.fail(fmt::format("a position has two to four numbers, but this has {}", count));
    return point;
  }

  Ring positions(const json::Value& value, Spans& numbers) {
    if (!value.is(json::Kind::list) || value.items().empty()) value.expected("a list of positions");
    Ring points;
    for (const json::Value item : value.items()) points.push_back(position(item, numbers));
    source_.count_vertices(offset_of(value), points.size());
    return points;
  }

  Ring ring(const json::Value& value, Spans& numbers) {
    Ring points = positions(value, numbers);
    if (points.front() != points.back())
      source_.note(offset_of(value), "a ring that does not end where it starts is closed");
    return opened(std::move(points));
  }

  Polygon polygon(const json::Value& value, Spans& numbers) {
    const json::Value first = *value.items().begin();
    if (first.is(json::Kind::list) && !first.items().empty() &&
        (*first.items().begin()).is(json::Kind::number)) {
      source_.note(offset_of(value),
                   "a polygon's coordinates lack a pair of brackets, and are read as one ring");
      return {ring(value, numbers), {}};
    }
    Polygon found;
    for (const json::Value item : value.items()) {
      Ring points = ring(item, numbers);
      (found.vertices.empty() ? found.vertices : found.holes.emplace_back()) = std::move(points);
    }
    return found;
  }

  static bool is_empty(const json::Value& value) {
    return std::ranges::none_of(value.source(), [](char c) { return c != '[' && c != ']' && !is_blank(c); });
  }

  void geometry(std::string_view kind, const json::Value& coordinates, const std::string& name) {
    const std::size_t at = offset_of(coordinates);
    if (is_empty(coordinates)) return source_.leave_out(at, "an empty geometry");
    Spans numbers;
    Shape shape = kind == "point"     ? Shape{Circle{position(coordinates, numbers), 0}}
                  : kind == "polygon" ? Shape{polygon(coordinates, numbers)}
                                      : line_through(positions(coordinates, numbers));
    source_.add(at, name, std::move(shape), std::move(numbers));
  }

  Source& source_;
  const MendedText& json_;
};

}  // namespace

void read_geojson(Source& source, TextSpan object, std::string_view name) {
  const auto read = [&](const MendedText& json, std::size_t first_line) {
    const json::Document document(json.text(), source.file(), nullptr, first_line);
    GeoJsonReader(source, json).read(document.root(), std::string(name));
  };
  const MendedText json = as_json(source.text(), object);
  try {
    read(json, 1);
  } catch (const InputError&) {
    // Finding the line and column of every object would take quadratic time, so only one that fails is read
    // again, from its true place.
    const std::string_view before = source.text().substr(0, object.begin);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    MendedText indented;
    indented.append(
        std::string(line.size() - static_cast<std::size_t>(std::ranges::count_if(line, is_continuation)),
                    ' '),
        0);
    for (std::size_t i = 0; i < json.text().size(); ++i)
      indented.append({&json.text()[i], 1}, json.origin_of(i));
    read(indented, line_at(before, before.size()));
    throw;
  }
}

}  // namespace sat::grammars
