#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "core/dynamics/body_def.hpp"

namespace sat {

// Holds a growing scene to the limits on bodies, shapes, vertices and coordinates.
class SceneBudget {
 public:
  // Counts the body in. Returns why it must be refused, if it must.
  std::optional<std::string> admit(const BodyDef& body);
  // The same in parts, for a body that is still being made.
  std::optional<std::string> admit(const Shape& shape, Vec2 scale = {1, 1});
  std::optional<std::string> admit_without_shapes(const BodyDef& body);

 private:
  std::size_t bodies_ = 0;
  std::size_t shapes_ = 0;
  std::size_t vertices_ = 0;
};

std::size_t vertex_count(const Shape& shape);

}  // namespace sat
