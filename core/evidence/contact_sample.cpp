#include "core/evidence/contact_sample.hpp"

#include <fmt/core.h>

#include "core/geometry/shape_parts.hpp"

namespace sat {

std::string BodySample::name() const {
  const std::string body = id.is_number ? "body " + id.text : fmt::format("body \"{}\"", id.text);
  const std::string& given = solid->definition->name;
  return given.empty() ? body : fmt::format("{} ({})", body, given);
}

const Ring& BodySample::outline() const {
  static const Ring none;
  const Polygon* polygon = filled_outline(shape());
  return polygon != nullptr ? polygon->vertices : none;
}

bool ContactSample::has_unusable_normal() const {
  return claim.normal && !(length(*claim.normal) > 1e-9 && length(*claim.normal) < HUGE_VAL);
}

bool is_fair_normal(const PosedConvex& a, const PosedConvex& b, const Separation& truth, Vec2 normal,
                    double tolerance) {
  if (!is_unit(normal)) return false;
  const Vec2 unit = normal / length(normal);
  if (dot(unit, truth.normal) > same_direction) return true;
  return overlap_along(a, b, unit) <= std::max(-truth.gap, 0.0) * (1 + face_bias) + 3 * tolerance;
}

}  // namespace sat
