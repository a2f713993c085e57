#include "core/analysis/walk/notation.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/geometry/vector_text.hpp"

namespace sat::walk {
namespace {

std::optional<RingEdge> given_edge_of(const Trace& trace, const AxisTest& axis) {
  const auto& edges = trace.piece(axis.owner).given_edge;
  return axis.feature < edges.size() ? edges[axis.feature] : std::nullopt;
}

}  // namespace

std::string short_number(double value) {
  if (std::isnan(value)) return "NaN";
  if (value == 0) return "0";
  const double size = std::abs(value);
  return size >= 999.5 && size < 1e9 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

std::string short_vector(Vec2 vector) {
  return vector_text(vector, [](double value) { return short_number(value); }, 1e-12 * length(vector));
}

std::string axis_name(const Trace& trace, const AxisTest& axis) {
  const std::string_view owner = name_of(axis.owner);
  switch (axis.kind) {
    case AxisKind::edge_normal: {
      const auto edge = given_edge_of(trace, axis);
      if (!edge) return fmt::format("{} cut", owner);
      if (edge->ring == 0) return fmt::format("{}{}", owner, edge->edge);
      return fmt::format("{}{}.{}", owner, edge->ring, edge->edge);
    }
    case AxisKind::along_segment: return fmt::format("{} along", owner);
    case AxisKind::nearest_vertex: return fmt::format("{} round", owner);
    case AxisKind::centers: return "centres";
    case AxisKind::closest_points: return "closest";
    case AxisKind::arbitrary: break;
  }
  return "any";
}

std::string axis_origin(const Trace& trace, const AxisTest& axis) {
  const std::string_view owner = name_of(axis.owner);
  switch (axis.kind) {
    case AxisKind::edge_normal: {
      const auto edge = given_edge_of(trace, axis);
      if (!edge)
        return fmt::format("The normal of an edge of {}'s convex piece that is not on its outline.", owner);
      if (edge->ring == 0) return fmt::format("The normal of {}'s edge {}.", owner, edge->edge);
      return fmt::format("The normal of edge {} of {}'s hole {}.", edge->edge, owner, edge->ring);
    }
    case AxisKind::along_segment: return fmt::format("The direction of the segment {}.", owner);
    case AxisKind::nearest_vertex:
      return fmt::format("From the centre of {}'s round part to the other shape's nearest vertex.", owner);
    case AxisKind::centers: return "Through the two centres.";
    case AxisKind::closest_points: return "Through the closest points: its gap is the true distance.";
    case AxisKind::arbitrary: break;
  }
  return "The centres coincide, so any axis will do.";
}

std::optional<std::size_t> answering_axis(const Trace& trace) {
  const PairAnswer& answer = trace.answer;
  const SatTrace& sat = trace.sat;
  if (!answer.concave || !answer.colliding || !sat.winner) return sat.winner;
  const auto answers = [&](const AxisTest& test) {
    return std::abs(test.overlap - answer.depth) <= trace.epsilon + 1e-6 * answer.depth &&
           std::abs(cross(unit_or(test.axis, {}), answer.normal)) < 1e-6;
  };
  // Of opposite edges that tie, the one on the outline.
  std::optional<std::size_t> found;
  if (answers(sat.axes[*sat.winner])) found = sat.winner;
  const auto is_cut = [&](std::size_t i) {
    return sat.axes[i].kind == AxisKind::edge_normal && !given_edge_of(trace, sat.axes[i]);
  };
  for (std::size_t i = 0; i < sat.axes.size(); ++i)
    if (answers(sat.axes[i]) && (!found || (is_cut(*found) && !is_cut(i)))) found = i;
  return found;
}

std::string why_winner_is_passed_over(const Trace& trace) {
  const std::optional<std::size_t> answering = answering_axis(trace);
  if (answering == trace.sat.winner || (answering && trace.sat.axes[*answering].tied)) return "";
  const AxisTest& least = trace.sat.axes[*trace.sat.winner];
  const bool cut = least.kind == AxisKind::edge_normal && !given_edge_of(trace, least);
  return fmt::format(
      "These two pieces overlap least, by {}, {}. The contact is measured {}, and is {} deep.",
      short_number(least.overlap),
      cut ? "across a cut. A cut lies inside the shape, so that way only leads into the next piece"
          : fmt::format("on {}. That parts only them, and ends no contact of the real outlines",
                        axis_name(trace, least)),
      answering ? "on " + axis_name(trace, trace.sat.axes[*answering]) : "to the real outline",
      short_number(trace.answer.depth));
}

std::size_t axes_tried(const SatTrace& trace) {
  return trace.first_separating ? *trace.first_separating + 1 : trace.axes.size();
}

}  // namespace sat::walk
