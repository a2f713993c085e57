// Mistakes in taking a body's shapes, or their cached normals, to the world.
#include "core/faults/entries/entry.hpp"

namespace sat::faults {
namespace {

// What a program has in place of an edge's true unit normal.
using CachedNormal = Vec2 (*)(Vec2 normal, const Transform& transform);

Vec2 unrotated(Vec2 normal, const Transform& transform) {
  return Rotation::from_angle(transform.angle).undo(normal);
}

// The true normal is the cached one divided by the scale.
Vec2 unscaled(Vec2 normal, const Transform& transform) {
  const Rotation rotation = Rotation::from_angle(transform.angle);
  const Vec2 local = rotation.undo(normal);
  return rotation.apply(unit_or(local * transform.scale, local));
}

Vec2 scaled_like_a_point(Vec2 normal, const Transform& transform) {
  return unscaled(unscaled(normal, transform), transform);
}

Variant with_normals(CachedNormal cached) {
  return {[=](PairOverrides& test) {
    test.edge_axis.prepend([=](auto& axis, const auto& pair) {
      axis.direction = cached(Vec2(axis.direction), pair.transform_of_owner(axis));
    });
  }};
}

// Whether the engine's normal is one of those that the polygons would have.
Signature normal_is_one_of(CachedNormal cached) {
  const auto fit = [=](const ContactSample& contact) {
    bool supplied = false;
    bool any_off = false;
    bool supplied_and_off = false;
    for (const BodySample* body : {&contact.a, &contact.b}) {
      const Ring& ring = body->outline();
      for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 edge = ring[(i + 1) % ring.size()] - ring[i];
        if (edge == Vec2{}) continue;
        const Vec2 face = unit_or(body->pose.rotation.apply(edge * body->transform.scale), {});
        const Vec2 axis = cached(right_perp(face), body->transform);
        // Sines: half a degree from square, and a match to the digits that recorders print.
        const bool is_off = std::abs(dot(axis, face)) > 0.01;
        const bool matches =
            std::abs(cross(axis, unit_or(contact.claim.normal.value_or(Vec2{}), face))) < 1e-3;
        any_off = any_off || is_off;
        supplied = supplied || matches;
        supplied_and_off = supplied_and_off || (matches && is_off);
      }
    }
    const bool polygons = !contact.a.outline().empty() && !contact.b.outline().empty();
    if (contact.is_right())
      return objection_if(polygons && contact.claim.normal && contact.is_plain_hit() && !supplied);
    if (supplied_and_off) return Fit::exactly;
    if (!any_off) return Fit::silent;
    return supplied ? Fit::roughly : Fit::other;
  };
  return {0.9, fit};  // it accepts any of the edges, where a replay says which
}

Entry unrotated_normals() {
  return {
      .name = "unrotated-normals",
      .site = Site::placement,
      .variants = {with_normals(unrotated)},
      .diagnose = {.signatures = [](auto, const auto&) { return std::vector{normal_is_one_of(unrotated)}; }}};
}

Entry scaled_normals() {
  return {.name = "scaled-normals",
          .site = Site::placement,
          .variants = {with_normals(unscaled)},
          .diagnose = {.signatures = [](auto, const auto&) {
            return std::vector{normal_is_one_of(unscaled), normal_is_one_of(scaled_like_a_point)};
          }}};
}

Transform translated_first(Transform transform) {
  transform.position = Rotation::from_angle(transform.angle).apply(transform.position);
  return transform;
}

void translate_first(PairOverrides& test) {
  test.place = [](PlacedShape shape) {
    return PlacedShape{std::move(shape.shape), translated_first(shape.transform)};
  };
}

// The engine's own box is round the place where the wrong order puts the body.
Fit has_misplaced_box(const ContactSample& contact) {
  const auto is_misplaced = [](const BodySample& body) {
    if (!body.claimed_bounds) return false;
    const Vec2 wrong = body.solid->bounds_at(translated_first(body.transform).pose()).center();
    const double slack = 0.02 * body.solid->size;
    return length(body.claimed_bounds->center() - wrong) < slack &&
           length(body.bounds.center() - wrong) > 2 * slack;
  };
  return exactly_if(!contact.is_right() && (is_misplaced(contact.a) || is_misplaced(contact.b)));
}

Entry transform_order() {
  return {.name = "transform-order",
          .site = Site::placement,
          .variants = {{translate_first}},
          .diagnose = {.signatures = [](auto, const auto&) {
            // Such a box does not hold its body either, so this must beat stale-aabb's 1.1.
            return std::vector<Signature>{{1.2, has_misplaced_box}};
          }}};
}

}  // namespace

std::vector<Entry> placement_faults() { return {unrotated_normals(), scaled_normals(), transform_order()}; }

}  // namespace sat::faults
