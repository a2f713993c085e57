#include "scenes/reports/explain_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/analysis/walk/notation.hpp"
#include "core/faults/catalogue.hpp"
#include "core/geometry/vector_text.hpp"
#include "scenes/formats/pairs/protocol.hpp"
#include "scenes/formats/scene/to_json.hpp"
#include "scenes/io/json/output.hpp"

namespace sat::explain_report {
namespace {

// Adding zero turns -0 into 0.
std::string precise_vector(Vec2 v) { return vector_text(v, 6, 1e-14 * length(v)); }

std::string coordinate_text(double value) { return fmt::format("{:.10g}", value + 0.0); }

std::string axis_remark(const Trace& trace, std::size_t index) {
  const SatTrace& sat = trace.sat;
  if (!walk::why_winner_is_passed_over(trace).empty()) {
    if (walk::answering_axis(trace) == index) return "the contact";
    return sat.winner == index ? "least overlap, but not used" : "";
  }
  const AxisTest& axis = sat.axes[index];
  std::string remark;
  if (sat.first_separating == index) {
    remark = "first separating axis";
  } else if (axis.separates) {
    remark = "separates";
  }
  const char* rank = sat.winner != index    ? (axis.tied ? "tie" : "")
                     : sat.first_separating ? "winner: widest gap"
                                            : "winner: least overlap";
  return remark + (remark.empty() || *rank == '\0' ? "" : "; ") + rank;
}

void add_axes(std::string& out, const Trace& trace) {
  using Row = std::array<std::string, 6>;
  std::vector<Row> rows{{"axis", "direction", "A's interval", "B's interval", "overlap", ""}};
  for (std::size_t i = 0; i < trace.sat.axes.size(); ++i) {
    const AxisTest& axis = trace.sat.axes[i];
    // Enough digits to tell the ends apart, however far from the origin they lie.
    const double reach = std::max({std::abs(axis.a.max.value), std::abs(axis.a.min.value), 1e-300});
    const double width = std::max(axis.a.max.value - axis.a.min.value, axis.b.max.value - axis.b.min.value);
    const int digits =
        width > 0 ? 6 + static_cast<int>(std::clamp(std::log10(reach / width), 0.0, 10.0)) : 10;
    const auto interval = [&](const Shadow& shadow) {
      return fmt::format("[{:.{}g}, {:.{}g}]", shadow.min.value + 0.0, digits, shadow.max.value + 0.0,
                         digits);
    };
    rows.push_back({walk::axis_name(trace, axis), precise_vector(axis.axis), interval(axis.a),
                    interval(axis.b), fmt::format("{:.6g}", axis.overlap + 0.0), axis_remark(trace, i)});
  }
  std::array<std::size_t, 6> widths{};
  for (const Row& row : rows)
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  for (const Row& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) line += fmt::format("{:<{}}  ", row[i], widths[i]);
    out += fmt::format("{}\n", line.erase(line.find_last_not_of(' ') + 1));
  }
  out += "\nAxis A2 is the normal of A's edge from vertex 2 to the next. A negative overlap is a gap.\n";
  for (const AxisTest& axis : trace.sat.axes)
    if (axis.kind != AxisKind::edge_normal)
      out += fmt::format("Axis \"{}\": {}\n", walk::axis_name(trace, axis), walk::axis_origin(trace, axis));
}

void add_answer(std::string& out, const Trace& trace) {
  const PairAnswer& answer = trace.answer;
  if (!answer.colliding) {
    out += fmt::format("Not colliding: distance {:.6g}, along {} from A to B.\n", answer.distance,
                       precise_vector(answer.normal));
    return;
  }
  out += fmt::format("Colliding: depth {:.6g}, normal {} from A to B.\n", answer.depth,
                     precise_vector(answer.normal));
  if (answer.concave) {
    if (const std::string why = walk::why_winner_is_passed_over(trace); !why.empty()) out += why + '\n';
    out += "That is the deepest contact of a concave pair: one push along it need not separate them.\n";
    if (trace.way_out && answer.depth > 0)
      out += fmt::format("Shortest way out: move B by {}, or else A by {}.\n", precise_vector(*trace.way_out),
                         precise_vector(-*trace.way_out));
  } else if (answer.depth > 0) {
    const Vec2 push = answer.normal * answer.depth;
    out += fmt::format("MTV: move B by {}, or else A by {}.\n", precise_vector(push), precise_vector(-push));
  }
  for (const Vec2 point : answer.points)
    out += fmt::format("Contact point: ({}, {})\n", coordinate_text(point.x), coordinate_text(point.y));
}

void add_trace(json::Tree& out, const Trace& trace) {
  const PairAnswer& answer = trace.answer;
  out["colliding"] = answer.colliding;
  out["normal"] = json::point(answer.normal);
  out["depth"] = answer.depth;
  out["distance"] = answer.distance;
  out["points"] = json::points(answer.points);
  out["concave"] = answer.concave;
  if (has_way_out(answer, trace.options)) add_way_out(out, trace.way_out);
  out["winner"] = json::or_null(trace.sat.winner);
  out["first_separating"] = json::or_null(trace.sat.first_separating);
  out["axes"] = json::list_of(trace.sat.axes, [&trace](const AxisTest& axis) -> json::Tree {
    return {{"name", walk::axis_name(trace, axis)},
            {"kind", name_of(axis.kind)},
            {"owner", name_of(axis.owner)},
            {"axis", json::point(axis.axis)},
            {"a", {axis.a.min.value, axis.a.max.value}},
            {"b", {axis.b.min.value, axis.b.max.value}},
            {"overlap", axis.overlap},
            {"separates", axis.separates},
            {"tied", axis.tied}};
  });
}

json::Tree edge_as_json(const std::optional<why::NumberedEdge>& edge) {
  if (!edge) return nullptr;
  return {{"ring", edge->number.ring},
          {"index", edge->number.edge},
          {"from", json::point(edge->ends.a)},
          {"to", json::point(edge->ends.b)}};
}

json::Tree ray_as_json(const why::RayTest& test) {
  json::Tree out{{"body", name_of(test.side)},
                 {"from", json::point(test.ray.from)},
                 {"to", json::point(test.ray.at(1))},
                 {"hit", test.hit.has_value()}};
  if (!test.hit) {
    out["beyond"] = json::or_null(test.beyond);
    return out;
  }
  out["fraction"] = test.hit->fraction;
  out["point"] = json::point(test.hit->point);
  out["normal"] = json::point(test.hit->normal);
  out["inside"] = test.hit->inside;
  out["exit"] = test.hit->exit;
  out["shape"] = test.shape;
  out["edge"] = edge_as_json(test.edge);
  return out;
}

json::Tree crossing_as_json(const why::SegmentCrossing& crossing) {
  using Kind = why::SegmentCrossing::Kind;
  json::Tree out{{"kind", name_of(crossing.kind)}};
  if (crossing.kind == Kind::shared) {
    out["from"] = json::point(crossing.where.a);
    out["to"] = json::point(crossing.where.b);
  } else if (crossing.kind != Kind::parallel) {
    out[crossing.kind == Kind::apart ? "lines_cross" : "point"] = json::point(crossing.where.a);
    out["fraction_a"] = crossing.along_a;
    out["fraction_b"] = crossing.along_b;
  }
  return out;
}

void add_meeting(json::Tree& out, const why::Meeting& meeting) {
  if (const auto& test = meeting.point) {
    const char* place = test->place == PointPlace::boundary ? "edge"
                        : test->place == PointPlace::inside ? "inside"
                                                            : "outside";
    out["point"] = {{"body", name_of(test->side)},
                    {"at", json::point(test->point)},
                    {"place", place},
                    {"nearest", json::point(test->nearest)},
                    {"distance", test->distance},
                    {"edge", edge_as_json(test->edge)}};
  }
  if (meeting.ray) out["ray"] = ray_as_json(*meeting.ray);
  if (meeting.crossing) out["crossing"] = crossing_as_json(*meeting.crossing);
  if (const auto& overlap = meeting.overlap)
    out["overlap"] = {
        {"area", overlap->area},
        {"exact", !overlap->rounded},
        {"parts", json::list_of(overlap->parts, [](const Polygon& part) { return json_of(Shape{part}); })}};
}

}  // namespace

std::string as_text(const World& world, const PairExplanation& result) {
  std::string out = fmt::format("A is {}, and B is {}.\n\n{}\n", why::body_label(world, result.a),
                                why::body_label(world, result.b), result.why.sentence);
  for (const std::string& line : result.why.evidence) out += fmt::format("  {}\n", line);
  for (const why::Statement& statement : why::statements_of(result.meeting, 10)) {
    out += fmt::format("\n{}\n", statement.sentence);
    for (const std::string& line : statement.details) out += fmt::format("  {}\n", line);
  }
  if (!result.trace) return out;
  const Trace& trace = *result.trace;
  out += '\n';
  if (const std::optional<Fault> fault = faults::active_in(trace.options))
    out += fmt::format("As computed with the fault {}:\n", name_of(*fault));
  if (trace.options.precision == Precision::single) out += "As computed in 32-bit floats:\n";
  if (trace.answer.concave)
    out += fmt::format("Convex pieces: {} in A, {} in B. These are the axes of the {} two:\n",
                       trace.pieces_a.size(), trace.pieces_b.size(),
                       trace.answer.colliding ? "deepest" : "nearest");
  add_axes(out, trace);
  out += '\n';
  if (trace.options.method == NarrowPhase::gjk)
    out += fmt::format("The answer is GJK's, after {} iterations and {} of EPA.\n", trace.gjk.gjk.size(),
                       trace.gjk.epa.size());
  add_answer(out, trace);
  return out;
}

std::string as_json(const PairExplanation& result) {
  const why::Why& why = result.why;
  json::Tree out{{"a", result.a.index},      {"b", result.b.index},           {"shape_a", why.shape_a},
                 {"shape_b", why.shape_b},   {"reason", name_of(why.reason)}, {"message", why.sentence},
                 {"evidence", why.evidence}, {"contact", why.contact}};
  if (result.trace) add_trace(out, *result.trace);
  add_meeting(out, result.meeting);
  return json::text(std::move(out)) + '\n';
}

}  // namespace sat::explain_report
