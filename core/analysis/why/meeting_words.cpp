#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/why/meeting.hpp"
#include "core/geometry/vector_text.hpp"

namespace sat::why {
namespace {

class MeetingWords {
 public:
  explicit MeetingWords(int digits) : digits_(digits) {}

  Statement of(const PointTest& test) const {
    const std::string_view other = other_name(test.side);
    const char* place = test.place == PointPlace::inside    ? "inside"
                        : test.place == PointPlace::outside ? "outside"
                                                            : "on the edge of";
    Statement said{fmt::format("The point {} is {} {}.", point(test.point), place, other), {}};
    if (test.distance > 0)
      said.details.push_back(fmt::format(
          "It is {} from {}'s outline, at {}{}.", number(test.distance), other, point(test.nearest),
          test.place == PointPlace::boundary ? ", which is within EPSILON" : ""));
    if (test.edge) said.details.push_back("The nearest edge is " + edge(*test.edge) + '.');
    return said;
  }

  Statement of(const RayTest& test) const {
    const std::string ray = fmt::format("As a ray from {}, {}", point(test.ray.from), name_of(test.side));
    const std::string_view other = other_name(test.side);
    if (!test.hit) {
      Statement said{fmt::format("{} misses {}.", ray, other), {}};
      if (test.beyond)
        said.details.push_back(fmt::format("It ends too soon: a longer one would hit at {}, at fraction {}.",
                                           point(test.ray.at(*test.beyond)), number(*test.beyond)));
      return said;
    }
    const RayCast& hit = *test.hit;
    Statement said{fmt::format("{} starts inside {}, and so hits at fraction 0.", ray, other), {}};
    if (!hit.inside) {
      said.sentence = fmt::format("{} hits {} at {}.", ray, other, point(hit.point));
      said.details.push_back(fmt::format("That is at fraction {}, after a distance of {}. The normal is {}.",
                                         number(hit.fraction), number(hit.fraction * length(test.ray.travel)),
                                         vector_text(hit.normal, 6, 1e-14)));
    }
    if (test.edge) said.details.push_back("It hits " + edge(*test.edge) + '.');
    if (hit.exit > hit.fraction)
      said.details.push_back(fmt::format("{} at {}, at fraction {}.",
                                         hit.exit > 1 ? "A longer one would leave" : "It leaves",
                                         point(test.ray.at(hit.exit)), number(hit.exit)));
    return said;
  }

  Statement of(const SegmentCrossing& crossing) const {
    using Kind = SegmentCrossing::Kind;
    const std::string at = point(crossing.where.a);
    const std::string fractions = fmt::format("That is at fraction {} of A and {} of B.",
                                              number(crossing.along_a), number(crossing.along_b));
    switch (crossing.kind) {
      case Kind::cross: return {fmt::format("The segments cross at {}.", at), {fractions}};
      case Kind::touch: return {fmt::format("The segments touch at {}, where one ends.", at), {fractions}};
      case Kind::shared:
        return {fmt::format("The segments share the stretch from {} to {}.", at, point(crossing.where.b)),
                {fmt::format("It is {} long.", number(length(crossing.where.b - crossing.where.a)))}};
      case Kind::apart:
        return {fmt::format("The segments do not meet. Their lines cross at {}.", at), {fractions}};
      case Kind::parallel: break;
    }
    return {"The segments are parallel, and do not meet.", {}};
  }

  Statement of(const overlay::Overlap& overlap) const {
    constexpr std::size_t most_parts = 6;
    const std::size_t count = overlap.parts.size();
    Statement said{
        fmt::format("The shapes share an area of {}{}.",
                    overlap.rounded ? fmt::format("about {:.4g}", overlap.area) : number(overlap.area),
                    count > 1 ? fmt::format(", in {} parts", count) : ""),
        {}};
    for (std::size_t i = 0; i < std::min(count, most_parts); ++i) {
      const Polygon& part = overlap.parts[i];
      said.details.push_back((count > 1 ? fmt::format("Part {}: ", i + 1) : "Outline: ") +
                             outline(part.vertices));
      if (part.holes.size() == 1) said.details.push_back("Less a hole: " + outline(part.holes[0]));
      if (part.holes.size() > 1) said.details.push_back(fmt::format("Less {} holes", part.holes.size()));
    }
    if (count > most_parts) said.details.push_back(fmt::format("And {} more", count - most_parts));
    return said;
  }

 private:
  static std::string_view other_name(Side side) { return name_of(side == Side::a ? Side::b : Side::a); }

  std::string number(double value) const { return fmt::format("{:.{}g}", value + 0.0, digits_); }
  std::string point(Vec2 at) const { return vector_text(at, digits_, 1e-14 * length(at)); }

  std::string edge(const NumberedEdge& found) const {
    return fmt::format("edge {}{}, from {} to {}", found.number.edge,
                       found.number.ring > 0 ? fmt::format(" of hole {}", found.number.ring) : "",
                       point(found.ends.a), point(found.ends.b));
  }

  std::string outline(const Ring& ring) const {
    constexpr std::size_t most_vertices = 16;
    if (ring.size() > most_vertices) {
      const Aabb box = bounds_of_points(ring);
      return fmt::format("{} vertices, between {} and {}", ring.size(), point(box.min), point(box.max));
    }
    std::string text;
    for (const Vec2 vertex : ring) text += (text.empty() ? "" : ", ") + point(vertex);
    return text;
  }

  int digits_;
};

}  // namespace

std::vector<Statement> statements_of(const Meeting& meeting, int digits) {
  const MeetingWords words(digits);
  std::vector<Statement> statements;
  if (meeting.point) statements.push_back(words.of(*meeting.point));
  if (meeting.crossing) statements.push_back(words.of(*meeting.crossing));
  if (meeting.ray) statements.push_back(words.of(*meeting.ray));
  if (meeting.overlap) statements.push_back(words.of(*meeting.overlap));
  return statements;
}

}  // namespace sat::why
