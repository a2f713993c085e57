// PreparedPair's tests of one convex piece against another, in either precision.
#include "core/narrow/pair/overriding_probe.hpp"
#include "core/narrow/pair/prepared_pair.hpp"
#include "core/narrow/probes.hpp"

namespace sat {
namespace {

// Hand-written code takes a segment for a polygon of two edges, and some of its mistakes depend on that.
std::size_t normals_to_test(const Convex& piece, bool clean) {
  return clean && piece.normals.size() == 2 ? 1 : piece.normals.size();
}

// A piece in the scalar that the test computes with.
template <class T>
class PieceIn;

template <>
class PieceIn<double> {
 public:
  PieceIn(const Convex& piece, bool clean)
      : shape{piece.vertices, {piece.normals.data(), normals_to_test(piece, clean)}, piece.radius, clean} {}
  SatShape<double> shape;
};

template <>
class PieceIn<float> {
 public:
  // Rounding can dent an outline or merge its vertices, so it is never clean.
  PieceIn(const Convex& piece, bool clean) : vertices_(piece.vertices.begin(), piece.vertices.end()) {
    for (std::size_t i = 0; i < normals_to_test(piece, clean); ++i)
      normals_.push_back(
          unit_or(right_perp(vertices_[(i + 1) % vertices_.size()] - vertices_[i]), Vec2f{0, 0}));
    shape = {vertices_, normals_, static_cast<float>(piece.radius), false};
  }
  SatShape<float> shape;

 private:
  std::vector<Vec2f> vertices_;
  std::vector<Vec2f> normals_;
};

template <class T>
AxisTest traced_axis(const SatOverlap<T>& test, const SatShape<T>& a, const SatShape<T>& b) {
  const Vec2 direction = unit_or(Vec2(test.axis.direction), {});
  return {test.axis.kind,
          test.axis.owner,
          test.axis.feature,
          Vec2(test.axis.from),
          Vec2(test.axis.to),
          Vec2(test.axis.direction),
          traced_shadow(test.a, a.vertices, a.radius, direction),
          traced_shadow(test.b, b.vertices, b.radius, direction),
          test.overlap,
          Vec2(test.push),
          test.separates};
}

// Fills the trace if there is one.
template <class T, class Probe>
SatResult<T> run_traced(const SatShape<T>& a, const SatShape<T>& b, T epsilon, SatGoal goal, Probe& probe,
                        SatTrace* trace) {
  if (trace == nullptr) return SeparatingAxisTest(a, b, epsilon, goal, probe).run();
  std::vector<SatOverlap<T>> log;
  TracingProbe tracer(probe, log);
  const SatResult<T> result = SeparatingAxisTest(a, b, epsilon, goal, tracer).run();
  const T tie =
      4 * rounding_noise(a.vertices, b.vertices);  // an overlap is a difference of two shadows' ends
  for (const SatOverlap<T>& test : log) {
    if (test.separates && !trace->first_separating) trace->first_separating = trace->axes.size();
    const bool tied =
        trace->axes.size() != result.winner && std::abs(test.overlap - result.best.overlap) <= tie;
    trace->axes.emplace_back(traced_axis(test, a, b)).tied = tied;
  }
  trace->winner = result.winner;
  return result;
}

template <class T>
PieceAnswer sat_on_pieces(const PreparedPair& pair, std::size_t i, std::size_t j, SatGoal goal,
                          SatTrace* trace) {
  const PieceIn<T> a(pair.pieces_a()[i], !pair.overrides);
  const PieceIn<T> b(pair.pieces_b()[j], !pair.overrides);
  const auto epsilon = static_cast<T>(pair.epsilon);
  if (!pair.overrides) {
    NoProbe probe;
    const SatResult<T> result = run_traced(a.shape, b.shape, epsilon, goal, probe, trace);
    return {result.colliding, -result.best.overlap, Vec2(result.best.push)};
  }

  OverridingProbe<T> probe(*pair.overrides, {a.shape, b.shape, pair.a.transform, pair.b.transform}, epsilon);
  const SatResult<T> result = run_traced(a.shape, b.shape, epsilon, goal, probe, trace);
  const AxisAnswer answer = probe.answer_for(result.best, 0);
  if (trace != nullptr) trace->axes[result.winner].push = answer.normal;
  return {result.colliding, -answer.depth, answer.normal};
}

template <class T>
PieceAnswer gjk_on_pieces(const PreparedPair& pair, std::size_t i, std::size_t j, GjkTrace* trace) {
  const PieceIn<T> a(pair.clean_piece(Side::a, i), true);
  const PieceIn<T> b(pair.clean_piece(Side::b, j), true);
  const NearestFeature<T> cores = run_gjk(a.shape.vertices, b.shape.vertices, trace);
  const T gap = cores.gap - a.shape.radius - b.shape.radius;
  if (trace != nullptr)
    trace->result = {gap, Vec2(cores.normal), Vec2(cores.on_a() + cores.normal * a.shape.radius),
                     Vec2(cores.on_b() - cores.normal * b.shape.radius)};
  return {gap <= static_cast<T>(pair.epsilon), gap, Vec2(cores.normal)};
}

}  // namespace

PieceAnswer PreparedPair::test(std::size_t piece_a, std::size_t piece_b, SatGoal goal) const {
  if (method == NarrowPhase::gjk)
    return (single ? gjk_on_pieces<float> : gjk_on_pieces<double>)(*this, piece_a, piece_b, nullptr);
  return (single ? sat_on_pieces<float> : sat_on_pieces<double>)(*this, piece_a, piece_b, goal, nullptr);
}

SatTrace PreparedPair::trace_sat(std::size_t piece_a, std::size_t piece_b) const {
  SatTrace trace;
  (single ? sat_on_pieces<float> : sat_on_pieces<double>)(*this, piece_a, piece_b, SatGoal::distance, &trace);
  return trace;
}

GjkTrace PreparedPair::trace_gjk(std::size_t piece_a, std::size_t piece_b) const {
  GjkTrace trace;
  (single ? gjk_on_pieces<float> : gjk_on_pieces<double>)(*this, piece_a, piece_b, &trace);
  return trace;
}

}  // namespace sat
