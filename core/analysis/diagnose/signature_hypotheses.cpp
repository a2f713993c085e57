#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/analysis/diagnose/hypothesis.hpp"

namespace sat {
namespace {

bool is_right(const Specimen& specimen) { return specimen.mistake == Mistake::none; }
bool is_plain_hit(const Specimen& specimen) {
  return specimen.claim.colliding && specimen.truth.gap < -specimen.tolerance;
}
Fit exactly_if(bool condition) { return condition ? Fit::exactly : Fit::silent; }
Fit objection_if(bool condition) { return condition ? Fit::other : Fit::silent; }

bool has_spoiled_normal(const Specimen& specimen) {
  return specimen.claim.normal &&
         !(length(*specimen.claim.normal) > 1e-9 && length(*specimen.claim.normal) < HUGE_VAL);
}

bool is_reversed(const Specimen& specimen) {
  return specimen.mistake == Mistake::wrong_normal &&
         is_fair_normal(specimen.a.posed(), specimen.b.posed(), specimen.truth, -*specimen.claim.normal,
                        specimen.tolerance);
}

const Ring& outline_of(const Party& party) {
  static const Ring none;
  const auto* polygon = std::get_if<Polygon>(&party.shape());
  return polygon ? polygon->vertices : none;
}

bool repeats_a_vertex(const Party& party) {
  const Ring& ring = outline_of(party);
  return ring.size() > 1 &&
         (ring.front() == ring.back() || std::adjacent_find(ring.begin(), ring.end()) != ring.end());
}

Fit zero_length_edge_fit(const Specimen& specimen) {
  if (!repeats_a_vertex(specimen.a) && !repeats_a_vertex(specimen.b)) return Fit::silent;
  if (is_right(specimen)) return objection_if(is_plain_hit(specimen));
  const bool no_depth = specimen.claim.depth && !(std::abs(*specimen.claim.depth) > 0);
  return exactly_if(specimen.mistake == Mistake::missed || has_spoiled_normal(specimen) || no_depth);
}

Fit coincident_centers_fit(const Specimen& specimen) {
  const auto centres_of = [](const Party& party) {
    Vec2 sum{};
    for (const Vec2 vertex : party.posed().convex.vertices) sum += vertex;
    const Vec2 mean = sum / static_cast<double>(party.posed().convex.vertices.size());
    return std::array{party.pose.position, party.pose.apply(moments_of(party.posed().convex).centroid),
                      party.pose.apply(mean)};
  };
  const auto a = centres_of(specimen.a);
  const auto b = centres_of(specimen.b);
  const bool coincide = length(a[1] - b[1]) <= specimen.tolerance ||
                        length(a[2] - b[2]) <= specimen.tolerance ||
                        (a[0] == b[0] && has_spoiled_normal(specimen));
  return exactly_if(coincide && (has_spoiled_normal(specimen) || specimen.mistake == Mistake::missed));
}

Fit concave_as_convex_fit(const Specimen& specimen) {
  if (!specimen.is_concave() || is_right(specimen)) return Fit::silent;
  return exactly_if(specimen.mistake == Mistake::phantom && specimen.a.bounds.overlaps(specimen.b.bounds));
}

// The error is no more than rounding the coordinates could make, and the answer is not finer than that.
Fit float_precision_fit(const Specimen& specimen) {
  if (specimen.float_error <= specimen.tolerance) return Fit::silent;
  const double depth = -specimen.truth.gap;
  if (is_right(specimen)) return Fit::silent;
  if (specimen.mistake == Mistake::missed || specimen.mistake == Mistake::phantom)
    return exactly_if(std::abs(depth) <= specimen.float_error);
  const double error = std::abs(specimen.claim.depth.value_or(HUGE_VAL) - depth);
  if (error < 1e-7 * specimen.size) return Fit::silent;
  const double turn = specimen.claim.normal ? length(*specimen.claim.normal - specimen.truth.normal) : 0;
  return exactly_if(has_spoiled_normal(specimen)
                        ? specimen.float_error > specimen.size / 4
                        : error <= specimen.float_error || turn * specimen.size <= 4 * specimen.float_error);
}

// How long each axis is as it is first made: an edge, or the line from a circle's centre to a vertex.
std::vector<double> raw_axis_lengths(const Specimen& specimen) {
  std::vector<double> lengths;
  for (const auto& [own, other] :
       {std::pair(specimen.a.posed(), specimen.b.posed()), {specimen.b.posed(), specimen.a.posed()}}) {
    const std::span<const Vec2> corners = own.convex.vertices;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      if (corners.size() > 1) lengths.push_back(length(corners[(i + 1) % corners.size()] - corners[i]));
      if (other.convex.vertices.size() == 1)
        lengths.push_back(length(own.pose.apply(corners[i]) - other.pose.apply(other.convex.vertices[0])));
    }
  }
  return lengths;
}

// The claimed normal is not a unit vector, or the depth is the true overlap times an edge's length.
Fit unnormalized_axis_fit(const Specimen& specimen) {
  if (is_right(specimen) || !specimen.claim.normal || has_spoiled_normal(specimen)) return Fit::silent;
  const double size = length(*specimen.claim.normal);
  const double overlap = overlap_along(specimen.a.posed(), specimen.b.posed(), *specimen.claim.normal / size);
  const double depth = specimen.claim.depth.value_or(HUGE_VAL);
  for (const double raw : raw_axis_lengths(specimen)) {
    if (std::abs(raw - 1) < 1e-3) continue;
    if (std::abs(size - raw) < 1e-4 * raw || std::abs(depth - overlap * raw) < 1e-4 * overlap * raw)
      return Fit::exactly;
  }
  return std::abs(size - 1) > 0.02 ? Fit::roughly : Fit::silent;
}

// That the engine's axes are what `place` makes of each polygon's own edge normals.
Hypothesis hypothesis_of_axes(Fault fault, Vec2 (*place)(const Party&, Vec2)) {
  const auto fit = [place](const Specimen& specimen) {
    bool supplied = false;
    bool spoiled = false;
    bool supplied_spoiled = false;
    for (const Party* party : {&specimen.a, &specimen.b}) {
      const Ring& ring = outline_of(*party);
      for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 edge = ring[(i + 1) % ring.size()] - ring[i];
        if (edge == Vec2{}) continue;
        const Vec2 axis = unit_or(place(*party, right_perp(edge)), {});
        const Vec2 face = unit_or(party->pose.rotation.apply(edge * party->transform.scale), {});
        const bool is_off = std::abs(dot(axis, face)) > 0.01;
        const bool matches =
            std::abs(cross(axis, unit_or(specimen.claim.normal.value_or(Vec2{}), face))) < 1e-3;
        spoiled = spoiled || is_off;
        supplied = supplied || matches;
        supplied_spoiled = supplied_spoiled || (matches && is_off);
      }
    }
    const bool polygons = !outline_of(specimen.a).empty() && !outline_of(specimen.b).empty();
    if (is_right(specimen))
      return objection_if(polygons && specimen.claim.normal && is_plain_hit(specimen) && !supplied);
    if (supplied_spoiled) return Fit::exactly;
    if (!spoiled) return Fit::silent;
    return supplied ? Fit::roughly : Fit::other;
  };
  return {fault, 0.9, fit};
}

// The engine's own box is round the place where the wrong order puts the body.
Fit transform_order_fit(const Specimen& specimen) {
  const auto is_misplaced = [&](const Party& party) {
    const Aabb wrong =
        party.solid->bounds_at({party.pose.rotation.apply(party.pose.position), party.pose.rotation});
    const double slack = 0.02 * party.solid->size;
    return party.claimed_bounds && length(party.claimed_bounds->center() - wrong.center()) < slack &&
           length(party.bounds.center() - wrong.center()) > 2 * slack;
  };
  return exactly_if(!is_right(specimen) && (is_misplaced(specimen.a) || is_misplaced(specimen.b)));
}

// The widest gap on any edge normal, which is what a SAT holds against its tolerance.
double gap_on_axes(const Specimen& specimen) {
  const PosedPiece a = specimen.a.posed();
  const PosedPiece b = specimen.b.posed();
  if (a.convex.radius > 0 || b.convex.radius > 0 || a.convex.normals.size() < 3 ||
      b.convex.normals.size() < 3)
    return specimen.truth.gap;
  double widest = -HUGE_VAL;
  for (const Vec2 normal : a.convex.normals)
    widest = std::max(widest, -overlap_along(a, b, a.pose.rotation.apply(normal)));
  for (const Vec2 normal : b.convex.normals)
    widest = std::max(widest, -overlap_along(b, a, b.pose.rotation.apply(normal)));
  return widest;
}

// A tolerance that calls gaps contacts (a positive `epsilon`), or shallow overlaps misses.
Hypothesis hypothesis_of_epsilon(double epsilon, bool of_size) {
  const auto fit = [=](const Specimen& specimen) {
    const double limit = epsilon * (of_size ? specimen.size : 1);
    const double gap = gap_on_axes(specimen);
    if (std::abs(limit) > specimen.size) return Fit::silent;
    if (limit < 0) {
      if (is_right(specimen)) return objection_if(is_plain_hit(specimen) && gap > limit + specimen.tolerance);
      return exactly_if(specimen.mistake == Mistake::missed && gap >= limit * 1.001);
    }
    if (is_right(specimen)) {
      return objection_if(!specimen.claim.colliding && specimen.truth.gap > specimen.tolerance &&
                          specimen.truth.gap < limit - specimen.tolerance &&
                          specimen.a.bounds.overlaps(specimen.b.bounds));
    }
    const double depth = specimen.claim.depth.value_or(0);
    const bool padded = depth + gap > 0 && depth + gap <= 1.3 * limit + specimen.tolerance;
    if (specimen.mistake == Mistake::wrong_depth) return exactly_if(padded && depth + gap > 0.7 * limit);
    if (specimen.mistake != Mistake::phantom || gap > limit * 1.001) return Fit::silent;
    const bool as_a_gap =
        depth <= specimen.tolerance || std::abs(depth - gap) <= specimen.tolerance || padded;
    const bool along_gap = !specimen.claim.normal ||
                           overlap_along(specimen.a.posed(), specimen.b.posed(), *specimen.claim.normal) < 0;
    return as_a_gap && along_gap ? Fit::exactly : Fit::silent;
  };
  const std::string amount = of_size ? fmt::format("{:.2g}% of the shapes' size", 100 * std::abs(epsilon))
                                     : fmt::format("{:.3g}", std::abs(epsilon));
  return {Fault::epsilon_too_large, of_size ? 0.94 : 0.95, fit,
          fmt::format("{} of up to {} {}. If that is meant, give it as \"margin\" in the header.",
                      epsilon > 0 ? "Gaps" : "Overlaps", amount,
                      epsilon > 0 ? "count as contacts" : "are ignored")};
}

void add_epsilon_hypotheses(std::span<const Specimen> wrong, std::vector<Hypothesis>& hypotheses) {
  for (const bool of_size : {false, true}) {
    double most = 0;
    double least = 0;
    double padding = HUGE_VAL;
    for (const Specimen& specimen : wrong) {
      const double unit = of_size ? specimen.size : 1;
      const double gap = gap_on_axes(specimen);
      if (specimen.mistake == Mistake::phantom && gap < specimen.size) most = std::max(most, gap / unit);
      if (specimen.mistake == Mistake::missed && -gap < 0.35 * specimen.size)
        least = std::min(least, gap / unit);
      if (specimen.mistake == Mistake::wrong_depth)
        padding = std::min(padding, (*specimen.claim.depth + gap) / unit);
    }
    // A padded depth proves a tolerance only together with gaps that count as contacts.
    if (most > 0) hypotheses.push_back(hypothesis_of_epsilon(most, of_size));
    if (most > 0 && padding > most && padding < HUGE_VAL)
      hypotheses.push_back(hypothesis_of_epsilon(padding, of_size));
    if (least < 0) {
      hypotheses.push_back(hypothesis_of_epsilon(least, of_size));
      hypotheses.back().fitted = true;
    }
  }
}

}  // namespace

std::vector<Hypothesis> signature_hypotheses(std::span<const Specimen> wrong) {
  std::vector<Hypothesis> hypotheses{
      {Fault::unoriented_normal, 0.85,
       [](const Specimen& specimen) { return exactly_if(is_reversed(specimen)); }},
      {Fault::zero_length_edge, 0.95, zero_length_edge_fit},
      {Fault::coincident_centers, 1, coincident_centers_fit},
      {Fault::concave_as_convex, 0.8, concave_as_convex_fit},
      {Fault::float_precision, 0.95, float_precision_fit},
      {Fault::unnormalized_axis, 0.97, unnormalized_axis_fit},
      {Fault::transform_order, 1.2, transform_order_fit},
      hypothesis_of_axes(Fault::unrotated_normals,
                         [](const Party& party, Vec2 n) { return n / party.transform.scale; }),
      hypothesis_of_axes(Fault::scaled_normals,
                         [](const Party& party, Vec2 n) { return party.pose.rotation.apply(n); }),
      hypothesis_of_axes(
          Fault::scaled_normals,
          [](const Party& party, Vec2 n) { return party.pose.rotation.apply(n * party.transform.scale); }),
  };
  add_epsilon_hypotheses(wrong, hypotheses);
  return hypotheses;
}

}  // namespace sat
