// The edge most square to the normal is the reference. The other shape's edge that faces it is the
// incident edge. Cut that to the width of the reference edge, and keep the ends that are behind it.
#include "core/narrow/clipping.hpp"

#include "core/narrow/support.hpp"

namespace sat {
namespace {

struct FacingEdge {
  Segment ends;
  Vec2 normal{};
  double alignment = -1;  // the cosine of its angle to the direction asked for
};

// A circle's centre stands in for an edge of no length.
FacingEdge edge_facing(ConvexView shape, Vec2 direction) {
  if (shape.normals.empty()) return {{shape.vertices[0], shape.vertices[0]}};
  const std::size_t i = furthest_vertex(shape.normals, direction);
  return {{shape.vertices[i], shape.vertices[(i + 1) % shape.vertices.size()]},
          shape.normals[i],
          dot(shape.normals[i], direction)};
}

// Cuts off what lies beyond the corner. An edge that is all beyond it shrinks to its nearer end.
Segment cut_at(Segment edge, Vec2 corner, Vec2 outward) {
  const double beyond_a = dot(edge.a - corner, outward);
  const double beyond_b = dot(edge.b - corner, outward);
  if (beyond_a <= 0 && beyond_b <= 0) return edge;
  if (beyond_a > 0 && beyond_b > 0)
    return beyond_a < beyond_b ? Segment{edge.a, edge.a} : Segment{edge.b, edge.b};
  const Vec2 crossing = edge.a + (edge.b - edge.a) * (beyond_a / (beyond_a - beyond_b));
  return beyond_a > 0 ? Segment{crossing, edge.b} : Segment{edge.a, crossing};
}

// Corner meets corner, or round end: the sharper of the two pokes into the other.
ClippedContact corner_contact(ConvexView a, ConvexView b, Vec2 normal) {
  const Vec2 on_a = a.vertices[furthest_vertex(a.vertices, normal)] + normal * a.radius;
  const Vec2 on_b = b.vertices[furthest_vertex(b.vertices, -normal)] - normal * b.radius;
  return {{a.radius <= b.radius ? on_a : on_b}, on_a, on_b, std::nullopt};
}

}  // namespace

ClippedContact clip_contact(ConvexView a, ConvexView b, Vec2 normal, double epsilon) {
  const FacingEdge edge_a = edge_facing(a, normal);
  const FacingEdge edge_b = edge_facing(b, -normal);
  // Neither edge is square to the normal, to within rounding, so a corner or a round end makes the contact.
  if (std::max(edge_a.alignment, edge_b.alignment) < 1 - 1e-8) return corner_contact(a, b, normal);

  // Of two parallel edges A's is the reference, whichever way rounding tips them.
  const bool a_leads = edge_a.alignment >= edge_b.alignment - 1e-15;
  const FacingEdge& reference = a_leads ? edge_a : edge_b;
  const double reference_radius = a_leads ? a.radius : b.radius;
  const double incident_radius = a_leads ? b.radius : a.radius;
  ClipTrace steps{a_leads ? Side::a : Side::b, reference.ends, a_leads ? edge_b.ends : edge_a.ends};

  const Vec2 along = left_perp(reference.normal);
  Segment kept = cut_at(steps.incident, reference.ends.a, -along);
  steps.cuts.push_back({reference.ends.a, -along, kept});
  kept = cut_at(kept, reference.ends.b, along);
  steps.cuts.push_back({reference.ends.b, along, kept});

  const auto gap_at = [&](Vec2 end) {
    return dot(end - reference.ends.a, reference.normal) - reference_radius - incident_radius;
  };
  // The deeper end always stays, whatever rounding says.
  const double limit = std::max(epsilon, std::min(gap_at(kept.a), gap_at(kept.b)));
  Vec2 on_incident{};
  Vec2 on_reference{};
  for (const Vec2 end : {kept.a, kept.b}) {
    const Vec2 point = end - reference.normal * incident_radius;
    if (gap_at(end) > limit) {
      steps.dropped.push_back(point);
    } else if (steps.kept.empty() || length(kept.b - kept.a) > 1e-12 * length(end - reference.ends.a)) {
      steps.kept.push_back(point);
      on_incident += point;
      on_reference += point - reference.normal * gap_at(end);
    }
  }
  const auto count = static_cast<double>(steps.kept.size());
  ClippedContact contact{steps.kept, (a_leads ? on_reference : on_incident) / count,
                         (a_leads ? on_incident : on_reference) / count, std::nullopt};
  if (steps.incident.a != steps.incident.b) contact.steps = std::move(steps);
  return contact;
}

}  // namespace sat
