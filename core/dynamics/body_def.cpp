#include "core/dynamics/body_def.hpp"

#include "core/support/buffer.hpp"

namespace sat {

std::size_t heap_bytes_of(const BodyDef& body) {
  std::size_t bytes = body.name.size() + bytes_held(body.shapes);
  for (const ShapeDef& def : body.shapes) {
    if (const auto* chain = std::get_if<Chain>(&def.shape)) bytes += bytes_held(chain->vertices);
    if (const auto* polygon = std::get_if<Polygon>(&def.shape)) {
      bytes += bytes_held(polygon->vertices, polygon->holes);
      for (const Ring& hole : polygon->holes) bytes += bytes_held(hole);
    }
  }
  return bytes;
}

}  // namespace sat
