#include "core/narrow/step/manifold.hpp"

#include "core/narrow/separation.hpp"
#include "core/narrow/support.hpp"

namespace sat {
namespace {

std::size_t vertex_after(ConvexView shape, std::size_t i) {
  return i + 1 == shape.vertices.size() ? 0 : i + 1;
}

// A reference edge and the edge of the other shape that faces it, both in the reference's frame.
struct FacingEdges {
  Vec2 start;
  Vec2 end;
  Vec2 normal;
  Vec2 incident_start;  // edges that face each other run opposite ways
  Vec2 incident_end;
  double radius;
  double incident_radius;
};

FacingEdges facing_edges(const PosedConvex& reference, std::size_t edge, const PosedConvex& incident) {
  const Pose relative = reference.pose.relative(incident.pose);
  const Vec2 normal = reference.shape.normals[edge];
  const Vec2 seen = relative.rotation.undo(normal);
  std::size_t facing = 0;
  double least = 2;
  for (std::size_t i = 0; i < incident.shape.normals.size(); ++i) {
    const double agreement = dot(incident.shape.normals[i], seen);
    facing = agreement < least ? i : facing;
    least = std::min(least, agreement);
  }
  return {reference.shape.vertices[edge],
          reference.shape.vertices[vertex_after(reference.shape, edge)],
          normal,
          relative.apply(incident.shape.vertices[facing]),
          relative.apply(incident.shape.vertices[vertex_after(incident.shape, facing)]),
          reference.shape.radius,
          incident.shape.radius};
}

// `core_gap` runs along the manifold's normal, and ends at `on_incident`.
Manifold::Point point_between(const FacingEdges& edges, Vec2 normal, Vec2 on_incident, double core_gap) {
  const double separation = core_gap - edges.radius - edges.incident_radius;
  return {on_incident - normal * (edges.incident_radius + separation / 2), separation};
}

// Cuts the incident edge down to the part over the reference edge.
Manifold clip_facing_edges(const FacingEdges& edges) {
  Manifold manifold{edges.normal};
  const Vec2 tangent = left_perp(edges.normal);
  const double extent = dot(edges.end - edges.start, tangent);
  const double high = dot(edges.incident_start - edges.start, tangent);
  const double low = dot(edges.incident_end - edges.start, tangent);
  if (high < 0 || low > extent) return manifold;

  const Vec2 span = edges.incident_start - edges.incident_end;
  const Vec2 first = low < 0 ? edges.incident_end + span * (-low / (high - low)) : edges.incident_end;
  const Vec2 second =
      high > extent ? edges.incident_end + span * ((extent - low) / (high - low)) : edges.incident_start;
  manifold.points = {point_between(edges, edges.normal, first, dot(first - edges.start, edges.normal)),
                     point_between(edges, edges.normal, second, dot(second - edges.start, edges.normal))};
  manifold.count = first == second ? 1 : 2;
  return manifold;
}

// One point, on the line through the two edges' closest points.
Manifold between_closest_points(const FacingEdges& edges, double noise) {
  Vec2 on_incident{};
  Vec2 gap{std::numeric_limits<double>::max(), 0};
  const auto consider = [&](Vec2 from, Vec2 to) {
    if (dot(to - from, to - from) >= dot(gap, gap)) return;
    gap = to - from;
    on_incident = to;
  };
  for (const Vec2 end : {edges.incident_start, edges.incident_end})
    consider(nearest_on_segment(end, edges.start, edges.end), end);
  for (const Vec2 end : {edges.start, edges.end})
    consider(end, nearest_on_segment(end, edges.incident_start, edges.incident_end));
  const double distance = length(gap);
  const Vec2 normal = distance > noise ? gap / distance : edges.normal;
  return {normal, {point_between(edges, normal, on_incident, distance)}, 1};
}

// Drops the points beyond the margin, and takes the rest from a shape's frame into the world.
Manifold placed_within_margin(const Manifold& local, const Pose& pose, double margin) {
  Manifold manifold{pose.rotation.apply(local.normal)};
  for (std::uint32_t i = 0; i < local.count; ++i) {
    manifold.points[manifold.count] = {pose.apply(local.points[i].position), local.points[i].separation};
    manifold.count += local.points[i].separation <= margin ? 1 : 0;
  }
  return manifold;
}

Manifold manifold_from_best_edge(const PosedConvex& reference, BestEdge best, const PosedConvex& incident,
                                 double margin) {
  const double noise = noise_share * margin;
  const FacingEdges edges = facing_edges(reference, best.edge, incident);
  Manifold manifold = clip_facing_edges(edges);
  const double bound = best.separation - edges.radius - edges.incident_radius;
  if (manifold.count > 0 && manifold.deepest().separation <= bound + noise)
    return placed_within_margin(manifold, reference.pose, margin);

  // Clipping cut the nearest vertex off. If the cores are apart, the nearest features may be two corners.
  if (best.separation > -noise) {
    const Manifold corners = between_closest_points(edges, noise);
    if (manifold.count == 0 || corners.points[0].separation + 10 * noise < manifold.deepest().separation)
      manifold = corners;
  } else if (manifold.count == 0 || manifold.deepest().separation > bound / 2) {
    // They overlap, and the clipped points would hide most of it.
    const bool start_is_deeper = dot(edges.incident_start - edges.incident_end, edges.normal) < 0;
    const Vec2 vertex = start_is_deeper ? edges.incident_start : edges.incident_end;
    manifold = {edges.normal, {point_between(edges, edges.normal, vertex, best.separation)}, 1};
  }
  return placed_within_margin(manifold, reference.pose, margin);
}

Manifold manifold_of_circles(const PosedConvex& a, const PosedConvex& b, double margin) {
  const Vec2 center = a.pose.apply(a.shape.vertices[0]);
  const Vec2 between = b.pose.apply(b.shape.vertices[0]) - center;
  const double separation = length(between) - a.shape.radius - b.shape.radius;
  const Vec2 normal = unit_or(between, Vec2{0, 1});
  return {normal,
          {{{center + normal * (a.shape.radius + separation / 2), separation}}},
          separation <= margin ? 1U : 0U};
}

// The edge whose normal is nearest to a direction in the world, and the cosine between them.
std::pair<std::size_t, double> edge_facing(const PosedConvex& convex, Vec2 direction) {
  const Vec2 local = convex.pose.rotation.undo(direction);
  std::pair<std::size_t, double> best{0, -1};
  for (std::size_t i = 0; i < convex.shape.normals.size(); ++i)
    if (dot(convex.shape.normals[i], local) > best.second) best = {i, dot(convex.shape.normals[i], local)};
  return best;
}

}  // namespace

Manifold placed_at(const LocalManifold& local, Vec2 origin) {
  Manifold manifold{Vec2(local.normal), {}, static_cast<std::uint32_t>(local.count)};
  for (std::uint32_t i = 0; i < manifold.count; ++i)
    manifold.points[i] = {origin + Vec2(local.points[i].position), local.points[i].separation};
  return manifold;
}

BestEdge best_edge(const PosedConvex& own, const PosedConvex& other) {
  const Pose relative = own.pose.relative(other.pose);
  const std::span<const Vec2> vertices = other.shape.vertices;
  BestEdge best;
  std::size_t deepest = 0;
  for (std::uint32_t i = 0; i < own.shape.normals.size(); ++i) {
    const Vec2 normal = own.shape.normals[i];
    const Vec2 inward = -relative.rotation.undo(normal);
    // As the normal turns, the other's deepest vertex only moves on. At most three turns are too sharp to
    // follow.
    if (i == 0 || dot(normal, own.shape.normals[i - 1]) <= 0)
      deepest = furthest_vertex<double>(vertices, inward);
    for (std::size_t moves = 1; moves < vertices.size(); ++moves) {
      const std::size_t next = vertex_after(other.shape, deepest);
      if (dot(vertices[next] - vertices[deepest], inward) < 0) break;
      deepest = next;
    }
    const double separation = dot(relative.apply(vertices[deepest]) - own.shape.vertices[i], normal);
    if (separation > best.separation) best = {separation, i};
  }
  return best;
}

Manifold manifold_by_sat(const PosedConvex& a, const PosedConvex& b, double margin) {
  if (a.shape.normals.empty() && b.shape.normals.empty()) return manifold_of_circles(a, b, margin);
  const double limit = margin + a.shape.radius + b.shape.radius;
  const BestEdge on_a = best_edge(a, b);
  if (on_a.separation > limit) return {};
  const BestEdge on_b = best_edge(b, a);
  if (on_b.separation > limit) return {};
  // A tie goes to B, which is the static one if either is: a floor's normal is steadier than a crate's.
  if (!b.shape.normals.empty() && on_b.separation + noise_share * margin >= on_a.separation)
    return manifold_from_best_edge(b, on_b, a, margin).flipped();
  return a.shape.normals.empty() ? Manifold{} : manifold_from_best_edge(a, on_a, b, margin);
}

Manifold manifold_by_gjk(const PosedConvex& a, const PosedConvex& b, double margin) {
  const Separation found = separation_of(a.shape, a.pose, b.shape, b.pose);
  if (found.gap > margin) return {};
  // GJK gives one point. Resting needs two, so clip wherever its normal is that of an edge.
  const auto [edge_a, cosine_a] = edge_facing(a, found.normal);
  const auto [edge_b, cosine_b] = edge_facing(b, -found.normal);
  if (std::max(cosine_a, cosine_b) > 0.9999) {
    const Manifold clipped = cosine_a > cosine_b ? manifold_on_edge(a, edge_a, b, margin)
                                                 : manifold_on_edge(b, edge_b, a, margin).flipped();
    if (clipped.count > 0 && std::abs(clipped.deepest().separation - found.gap) < margin / 4) return clipped;
  }
  return {found.normal, {{{(found.point_a + found.point_b) * 0.5, found.gap}}}, 1};
}

Manifold manifold_on_edge(const PosedConvex& reference, std::size_t edge, const PosedConvex& incident,
                          double margin) {
  return placed_within_margin(clip_facing_edges(facing_edges(reference, edge, incident)), reference.pose,
                              margin);
}

}  // namespace sat
