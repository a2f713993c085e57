#include "core/dynamics/body_def.hpp"

#include "core/support/buffer.hpp"
#include "core/support/match.hpp"

namespace sat {

std::size_t heap_bytes_of(const BodyDef& body) {
  std::size_t bytes = body.name.size() + bytes_held(body.shapes);
  for (const ShapeDef& def : body.shapes) {
    match(
        def.shape, [&](const Chain& chain) { bytes += bytes_held(chain.vertices); },
        [&](const Polygon& polygon) {
          bytes += bytes_held(polygon.vertices, polygon.holes);
          for (const Ring& hole : polygon.holes) bytes += bytes_held(hole);
        },
        [](AnyOf<Circle, Capsule, Segment>) {});
  }
  return bytes;
}

}  // namespace sat
