// satscope explain: why two bodies collide or do not, axis by axis.
#include <fmt/core.h>

#include <algorithm>

#include "app/cli/engine_flags.hpp"
#include "app/cli/pair_flags.hpp"
#include "app/cli/scene_argument.hpp"
#include "core/analysis/walk/notation.hpp"
#include "core/analysis/why/why.hpp"
#include "core/dynamics/body_pair.hpp"
#include "core/faults/catalogue.hpp"
#include "scenes/formats/scene/write.hpp"

namespace sat {
namespace {

struct PairExplanation {
  BodyId a;
  BodyId b;
  why::Why why;
  std::optional<Trace> trace;  // none if a body has no shape that can collide
};

// Adding zero turns -0 into 0.
std::string explain_vector(Vec2 v) {
  const double noise = 1e-14 * length(v);
  const auto tidy = [noise](double value) { return std::abs(value) < noise ? 0 : value + 0.0; };
  return fmt::format("({:.6g}, {:.6g})", tidy(v.x), tidy(v.y));
}

std::string explain_place(double value) { return fmt::format("{:.10g}", value + 0.0); }

std::string explain_axis_remark(const SatTrace& sat, std::size_t index) {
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

void explain_print_axes(const Trace& trace) {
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
    rows.push_back({walk::axis_name(trace, axis), explain_vector(axis.axis), interval(axis.a),
                    interval(axis.b), fmt::format("{:.6g}", axis.overlap + 0.0),
                    explain_axis_remark(trace.sat, i)});
  }
  std::array<std::size_t, 6> widths{};
  for (const Row& row : rows)
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  for (const Row& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) line += fmt::format("{:<{}}  ", row[i], widths[i]);
    fmt::print("{}\n", line.erase(line.find_last_not_of(' ') + 1));
  }
  fmt::print("\nAxis A2 is the normal of A's edge from vertex 2 to the next. A negative overlap is a gap.\n");
  for (const AxisTest& axis : trace.sat.axes)
    if (axis.kind != AxisKind::edge_normal)
      fmt::print("Axis \"{}\": {}\n", walk::axis_name(trace, axis), walk::axis_origin(trace, axis));
}

void explain_print_answer(const PairAnswer& answer) {
  if (!answer.colliding) {
    fmt::print("Not colliding: distance {:.6g}, along {} from A to B.\n", answer.distance,
               explain_vector(answer.normal));
    return;
  }
  fmt::print("Colliding: depth {:.6g}, normal {} from A to B.\n", answer.depth,
             explain_vector(answer.normal));
  if (answer.concave) {
    fmt::print("That is the deepest contact of a concave pair: one push along it need not separate them.\n");
  } else if (answer.depth > 0) {
    const Vec2 push = answer.normal * answer.depth;
    fmt::print("MTV: move B by {}, or else A by {}.\n", explain_vector(push), explain_vector(-push));
  }
  for (const Vec2 point : answer.points)
    fmt::print("Contact point: ({}, {})\n", explain_place(point.x), explain_place(point.y));
}

void explain_as_text(const World& world, const PairExplanation& result) {
  fmt::print("A is {}, and B is {}.\n\n{}\n", why::body_label(world, result.a),
             why::body_label(world, result.b), result.why.sentence);
  for (const std::string& line : result.why.evidence) fmt::print("  {}\n", line);
  if (!result.trace) return;
  const Trace& trace = *result.trace;
  fmt::print("\n");
  if (const auto fault = faults::active_in(trace.options))
    fmt::print("As computed with the fault {}:\n", name_of(*fault));
  if (trace.options.precision == Precision::single) fmt::print("As computed in 32-bit floats:\n");
  if (trace.answer.concave)
    fmt::print("Convex pieces: {} in A, {} in B. These are the axes of the {} two:\n", trace.pieces_a.size(),
               trace.pieces_b.size(), trace.answer.colliding ? "deepest" : "nearest");
  explain_print_axes(trace);
  fmt::print("\n");
  if (trace.options.method == NarrowPhase::gjk)
    fmt::print("The answer is GJK's, after {} iterations and {} of EPA.\n", trace.gjk.gjk.size(),
               trace.gjk.epa.size());
  explain_print_answer(trace.answer);
}

template <class Item, class Write>
std::string explain_json_list(const std::vector<Item>& items, const Write& write) {
  std::string list = "[";
  for (const Item& item : items) list += (list.size() > 1 ? ", " : "") + write(item);
  return list + "]";
}

std::string explain_json_index(std::optional<std::size_t> index) {
  return index ? std::to_string(*index) : "null";
}

std::string explain_json_trace(const Trace& trace) {
  const auto write_axis = [&](const AxisTest& axis) {
    return fmt::format(
        R"({{"name": {}, "kind": "{}", "owner": "{}", "axis": {}, "a": {}, "b": {}, "overlap": {}, "separates": {}, "tied": {}}})",
        json_string(walk::axis_name(trace, axis)), name_of(axis.kind), name_of(axis.owner),
        json_point(axis.axis), json_point({axis.a.min.value, axis.a.max.value}),
        json_point({axis.b.min.value, axis.b.max.value}), json_number(axis.overlap), axis.separates,
        axis.tied);
  };
  const PairAnswer& answer = trace.answer;
  return fmt::format(
      R"(, "colliding": {}, "normal": {}, "depth": {}, "distance": {}, "points": {}, "concave": {}, )"
      R"("winner": {}, "first_separating": {}, "axes": {})",
      answer.colliding, json_point(answer.normal), json_number(answer.depth), json_number(answer.distance),
      explain_json_list(answer.points, json_point), answer.concave, explain_json_index(trace.sat.winner),
      explain_json_index(trace.sat.first_separating), explain_json_list(trace.sat.axes, write_axis));
}

void explain_as_json(const PairExplanation& result) {
  const why::Why& why = result.why;
  fmt::print(
      R"({{"a": {}, "b": {}, "shape_a": {}, "shape_b": {}, "reason": "{}", "message": {}, "evidence": {}, "contact": {}{}}})"
      "\n",
      result.a.index, result.b.index, why.shape_a, why.shape_b, name_of(why.reason),
      json_string(why.sentence), explain_json_list(why.evidence, json_string), why.contact,
      result.trace ? explain_json_trace(*result.trace) : "");
}

class ExplainCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.text("SCENE", source_,
                   "A built-in scene, any file that satscope reads, or - for standard input",
                   Arguments::Need::required);
    pair_.declare(arguments);
    arguments.choice("--precision", precision_,
                     "Compute the table in double, or in float as a typical game does");
    arguments.flag("--json", json_, "Print one JSON object");
    engine_.declare(arguments);
  }

  ExitStatus run() override {
    Scene scene = load_scene_and_warn(source_);
    engine_.apply(scene.settings);
    World world(scene.settings, std::move(scene.bodies));
    const auto pair = pair_.reach(world, source_);
    if (!pair) return ExitStatus::interrupted;
    world.detect();

    PairExplanation result{(*pair)[0], (*pair)[1], {}, {}};
    result.why = why::ask(world, result.a, result.b);
    const Settings& settings = scene.settings;
    if (const auto shapes =
            deciding_shapes(world.describe(result.a), world.describe(result.b), settings.filter))
      result.trace = trace_pair(shapes->a, shapes->b,
                                {settings.narrow_phase, precision_.value_or(Precision::full),
                                 settings.epsilon, settings.overrides->pair_test});
    if (json_) {
      explain_as_json(result);
    } else {
      explain_as_text(world, result);
    }
    return ExitStatus::done;
  }

 private:
  std::string source_;
  PairFlags pair_;
  std::optional<Precision> precision_;
  bool json_ = false;
  EngineFlags engine_;
};

const bool explain_registered = register_command(
    "explain", "Tell, axis by axis, why two bodies collide or do not", std::make_unique<ExplainCommand>());

}  // namespace
}  // namespace sat
