#pragma once

#include <nlohmann/json.hpp>

#include "scenes/formats/scene/to_json.hpp"

namespace sat::test {

// For comparing shapes, so that a failure shows their numbers.
inline std::string shape_text(const Shape& shape) { return json::text(json_of(shape)); }

}  // namespace sat::test
