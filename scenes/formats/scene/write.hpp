// Fragments of JSON text, for the window's code that still joins them by hand. Delete this file with its
// last caller: new code uses to_json.hpp.
#pragma once

#include <nlohmann/json.hpp>

#include "scenes/formats/scene/to_json.hpp"

namespace sat {

inline std::string json_number(double value) { return json::text(value); }
inline std::string json_point(Vec2 point) { return json::text(json::point(point)); }
inline std::string json_string(std::string_view text) { return json::text(text); }
inline void write_settings(std::string& out, const Settings& settings) {
  out += json::text(json_of(settings));
}
inline void write_body_fields(std::string& out, const BodyDef& body) {
  const std::string braced = json::text(json_of(body));
  out.append(braced, 1, braced.size() - 2);
}

}  // namespace sat
