// For Feature::report, and for whatever else the window writes as JSON.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "core/geometry/vec2.hpp"

namespace sat::ui {

inline nlohmann::ordered_json as_json(Vec2 point) { return {point.x, point.y}; }

template <class T>
nlohmann::ordered_json as_json(const std::optional<T>& value) {
  return value ? nlohmann::ordered_json(*value) : nlohmann::ordered_json();
}

// A file's text. Paths and messages may hold bytes that are not UTF-8: each becomes U+FFFD.
inline std::string json_file_text(const nlohmann::ordered_json& value) {
  return value.dump(1, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + "\n";
}

}  // namespace sat::ui
