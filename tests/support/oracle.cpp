#include "tests/support/oracle.hpp"

#include <algorithm>
#include <complex>

namespace sat::test {
namespace {

using OraclePoint = std::complex<long double>;

struct OracleOutline {
  std::vector<OraclePoint> points;
  std::vector<std::pair<OraclePoint, OraclePoint>> edges;
  long double radius = 0;
  bool solid = false;

  void add(const std::vector<Vec2>& path, bool closed) {
    const std::size_t first = points.size();
    for (const Vec2 v : path) points.emplace_back(v.x, v.y);
    for (std::size_t i = first + 1; i < points.size(); ++i) edges.emplace_back(points[i - 1], points[i]);
    if (closed || path.size() == 1) edges.emplace_back(points.back(), points[first]);
  }
};

OracleOutline oracle_outline(const Shape& shape) {
  OracleOutline outline;
  if (const auto* polygon = std::get_if<Polygon>(&shape)) {
    outline.solid = true;
    outline.add(polygon->vertices, true);
    for (const Ring& hole : polygon->holes) outline.add(hole, true);
  } else if (const auto* circle = std::get_if<Circle>(&shape)) {
    outline.add({circle->center}, false);
    outline.radius = circle->radius;
  } else if (const auto* capsule = std::get_if<Capsule>(&shape)) {
    outline.add({capsule->a, capsule->b}, false);
    outline.radius = capsule->radius;
  } else if (const auto* segment = std::get_if<Segment>(&shape)) {
    outline.add({segment->a, segment->b}, false);
  } else {
    outline.add(std::get<Chain>(shape).vertices, std::get<Chain>(shape).loop);
  }
  return outline;
}

long double oracle_turn(OraclePoint a, OraclePoint b, OraclePoint c) {
  return (b.real() - a.real()) * (c.imag() - a.imag()) - (b.imag() - a.imag()) * (c.real() - a.real());
}

long double oracle_to_edge(OraclePoint p, OraclePoint a, OraclePoint b) {
  if (a == b) return std::abs(p - a);
  return std::abs((p - a) - (b - a) * std::clamp(((p - a) / (b - a)).real(), 0.0L, 1.0L));
}

bool oracle_encloses(const OracleOutline& outline, OraclePoint p) {
  bool inside = false;
  for (const auto& [a, b] : outline.edges)
    if ((a.imag() > p.imag()) != (b.imag() > p.imag()) && (oracle_turn(a, b, p) > 0) == (b.imag() > a.imag()))
      inside = !inside;
  return outline.solid && inside;
}

std::vector<OraclePoint> oracle_hull(std::vector<OraclePoint> points) {
  std::sort(points.begin(), points.end(), [](OraclePoint a, OraclePoint b) {
    return a.real() != b.real() ? a.real() < b.real() : a.imag() < b.imag();
  });
  std::vector<OraclePoint> hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t floor = hull.size();
    for (const OraclePoint p : points) {
      while (hull.size() >= floor + 2 && oracle_turn(hull[hull.size() - 2], hull.back(), p) <= 0)
        hull.pop_back();
      hull.push_back(p);
    }
    std::reverse(points.begin(), points.end());
  }
  return hull;
}

// Whether the edges cross by more than rounding could account for.
bool oracle_cross(OraclePoint p, OraclePoint q, OraclePoint r, OraclePoint s) {
  const long double noise = 1e-30L * std::norm(q - p) * std::norm(s - r);
  return oracle_turn(p, q, r) * oracle_turn(p, q, s) < -noise &&
         oracle_turn(r, s, p) * oracle_turn(r, s, q) < -noise;
}

}  // namespace

double oracle_gap(const Shape& a, const Shape& b) {
  const OracleOutline first = oracle_outline(a);
  const OracleOutline second = oracle_outline(b);
  std::vector<OraclePoint> differences;
  for (const OraclePoint p : first.points)
    for (const OraclePoint q : second.points) differences.push_back(p - q);
  const std::vector<OraclePoint> hull = oracle_hull(differences);
  OracleOutline difference;
  difference.solid = true;
  long double distance = std::abs(hull[0]);
  for (std::size_t i = 0; i < hull.size(); ++i) {
    difference.edges.emplace_back(hull[i], hull[(i + 1) % hull.size()]);
    distance = std::min(distance, oracle_to_edge({}, hull[i], hull[(i + 1) % hull.size()]));
  }
  if (oracle_encloses(difference, {})) distance = -distance;
  return static_cast<double>(distance - first.radius - second.radius);
}

double oracle_overlap_along(const Shape& a, const Shape& b, Vec2 direction) {
  const OracleOutline first = oracle_outline(a);
  const OracleOutline second = oracle_outline(b);
  long double most = -std::numeric_limits<long double>::infinity();
  for (const OraclePoint p : first.points)
    for (const OraclePoint q : second.points)
      most = std::max(most, (p - q).real() * direction.x + (p - q).imag() * direction.y);
  return static_cast<double>(most + first.radius + second.radius);
}

double oracle_distance(const Shape& a, const Shape& b) {
  const OracleOutline first = oracle_outline(a);
  const OracleOutline second = oracle_outline(b);
  if (oracle_encloses(first, second.points[0]) || oracle_encloses(second, first.points[0])) return 0;
  long double least = std::numeric_limits<long double>::infinity();
  for (const auto& [p, q] : first.edges) {
    for (const auto& [r, s] : second.edges) {
      if (oracle_cross(p, q, r, s)) return 0;
      least = std::min({least, oracle_to_edge(p, r, s), oracle_to_edge(q, r, s), oracle_to_edge(r, p, q),
                        oracle_to_edge(s, p, q)});
    }
  }
  return static_cast<double>(std::max(0.0L, least - first.radius - second.radius));
}

bool oracle_contains(const Shape& shape, Vec2 point) { return oracle_distance(shape, Circle{point, 0}) == 0; }

}  // namespace sat::test
