// A sweep in the manner of Shamos and Hoey: two edges are neighbours on the sweep line before they
// cross, so only neighbours are tested. Crossings at a vertex or along a shared stretch escape that
// test, but leave an area that is wound twice or backwards, so the sweep also counts windings.
#include "core/geometry/decomposition/boundary.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <utility>

namespace sat::decomposition {
namespace {

// How often the outline and the holes go round a place, or how that changes across an edge.
struct Winding {
  int outline = 0;
  int holes = 0;

  int solid() const { return outline - holes; }
  void add(Winding other, int times = 1) {
    outline += other.outline * times;
    holes += other.holes * times;
  }
};

// The edges that the sweep line cuts at one and the same point: they overlap along a line.
struct Strand {
  SweepVertex left = 0;   // the last vertex met on it
  SweepVertex right = 0;  // the end of the edge that reaches farthest
  RingEdge source;        // that edge
  Winding step;           // from below it to above it
  Winding above;
};

struct SweptEdge {
  SweepVertex left = 0;
  SweepVertex right = 0;
  Winding step;
  RingEdge source;
  Strand* strand = nullptr;  // while the sweep line cuts it
};

class BoundarySweep {
 public:
  // One ring, in its own winding; or several that are each sound and counter-clockwise.
  enum class Input : std::uint8_t { one_ring, sound_rings };

  BoundarySweep(std::span<const DirectedEdge> input, Input kind) : input_(input), kind_(kind) {
    std::vector<Vec2>& points = result_.points;
    for (const DirectedEdge& edge : input) points.push_back(edge.from);  // every end is also a start
    std::sort(points.begin(), points.end(), sweeps_before);
    points.erase(std::unique(points.begin(), points.end()), points.end());
    line_ = SweepLine<Strand>(BottomUp<Strand>{points});

    for (const DirectedEdge& edge : input) {
      const SweepVertex from = vertex_at(edge.from);
      const SweepVertex to = vertex_at(edge.to);
      const int step = from < to ? 1 : -1;
      const bool hole = kind == Input::sound_rings && edge.source.ring != 0;
      edges_.push_back(
          {std::min(from, to), std::max(from, to), hole ? Winding{0, step} : Winding{step, 0}, edge.source});
    }
    std::stable_sort(edges_.begin(), edges_.end(), [&](const SweptEdge& a, const SweptEdge& b) {
      if (a.left != b.left) return a.left < b.left;
      return orientation(points[a.left], points[a.right], points[b.right]) > 0;
    });
    by_end_.resize(edges_.size());
    std::iota(by_end_.begin(), by_end_.end(), std::size_t{0});
    std::sort(by_end_.begin(), by_end_.end(),
              [&](std::size_t a, std::size_t b) { return edges_[a].right < edges_[b].right; });
  }

  Boundary run() && {
    for (SweepVertex vertex = 0; vertex < result_.points.size() && !result_.crossing; ++vertex) visit(vertex);
    // Two edges that plainly cross are the clearest thing to report, so the others had to wait.
    if (!result_.crossing) result_.crossing = vertex_crossing_ ? vertex_crossing_ : bad_area_;
    if (result_.crossing) result_.edges.clear();
    return std::move(result_);
  }

 private:
  Vec2 point(SweepVertex vertex) const { return result_.points[vertex]; }

  SweepVertex vertex_at(Vec2 at) const {
    const std::vector<Vec2>& points = result_.points;
    return static_cast<SweepVertex>(std::lower_bound(points.begin(), points.end(), at, sweeps_before) -
                                    points.begin());
  }

  void visit(SweepVertex vertex) {
    const auto [first, after] = line_.equal_range(point(vertex));
    const Strand* below = first == line_.begin() ? nullptr : *std::prev(first);
    const Strand* above = after == line_.end() ? nullptr : *after;
    Winding winding = below ? below->above : Winding{};
    least_around_ = most_around_ = winding.outline;

    leaving_.clear();
    for (auto strand = first; strand != after; ++strand) arrive(**strand, vertex);
    line_.erase(first, after);
    if (leaving_.size() > 1) return report_crossing(*leaving_[0], *leaving_[1], point(vertex));
    end_edges(vertex);
    start_edges(vertex);

    for (Strand* strand : leaving_) {
      winding.add(strand->step);
      strand->above = winding;
      line_.insert(after, strand);
      check_area_above(*strand);
    }
    if (most_around_ - least_around_ > 1 && !vertex_crossing_) vertex_crossing_ = crossing_through(vertex);
    test_neighbours(below, leaving_.empty() ? above : leaving_.front());
    if (!leaving_.empty()) test_neighbours(leaving_.back(), above);
  }

  void arrive(Strand& strand, SweepVertex vertex) {
    note_winding(strand.above);
    if (strand.step.solid() != 0)
      result_.edges.push_back({strand.left, vertex, strand.above.solid() != 0, strand.source});
    strand.left = vertex;
    if (strand.right != vertex) leaving_.push_back(&strand);
  }

  void end_edges(SweepVertex vertex) {
    for (; ended_ < by_end_.size() && edges_[by_end_[ended_]].right == vertex; ++ended_) {
      SweptEdge& edge = edges_[by_end_[ended_]];
      edge.strand->step.add(edge.step, -1);
      edge.strand = nullptr;
    }
  }

  // Adds the edges that start here to `leaving_`, which holds at most the strand that passes through.
  void start_edges(SweepVertex vertex) {
    Strand* passing = leaving_.empty() ? nullptr : leaving_[0];
    leaving_.clear();
    const BottomUp<Strand> order = line_.key_comp();
    for (; started_ < edges_.size() && edges_[started_].left == vertex; ++started_) {
      SweptEdge& edge = edges_[started_];
      if (passing && order.side(passing, point(edge.right)) >= 0)
        leaving_.push_back(std::exchange(passing, nullptr));
      if (leaving_.empty() || order.side(leaving_.back(), point(edge.right)) != 0)
        leaving_.push_back(&strands_.emplace_back(Strand{vertex, edge.right, edge.source, {}, {}}));
      edge.strand = leaving_.back();
      edge.strand->step.add(edge.step);
      if (edge.right > edge.strand->right) {
        edge.strand->right = edge.right;
        edge.strand->source = edge.source;
      }
    }
    if (passing) leaving_.push_back(passing);
  }

  void test_neighbours(const Strand* low, const Strand* high) {
    if (!low || !high || result_.crossing) return;
    const Vec2 a = point(low->left);
    const Vec2 b = point(low->right);
    const Vec2 c = point(high->left);
    const Vec2 d = point(high->right);
    if (segments_cross(a, b, c, d)) report_crossing(*low, *high, crossing_point(a, b, c, d));
  }

  static Crossing ordered(RingEdge a, RingEdge b, Vec2 at, Crossing::Kind kind) {
    if (std::pair{b.ring, b.edge} < std::pair{a.ring, a.edge}) std::swap(a, b);
    return {a, b, at, kind};
  }

  void report_crossing(const Strand& a, const Strand& b, Vec2 at) {
    result_.crossing = ordered(a.source, b.source, at, Crossing::Kind::edges_cross);
  }

  void note_winding(Winding winding) {
    least_around_ = std::min(least_around_, winding.outline);
    most_around_ = std::max(most_around_, winding.outline);
  }

  void check_area_above(const Strand& strand) {
    note_winding(strand.above);
    if (bad_area_) return;
    if (kind_ == Input::sound_rings) {
      if (strand.above.solid() < 0) bad_area_ = misplaced_hole(strand);
      return;
    }
    const int winding = strand.above.outline;
    if (winding != 0 && ring_winding_ == 0) {
      ring_winding_ = winding > 0 ? 1 : -1;
      first_solid_edge_ = strand.source;
    }
    if (winding == 0 || winding == ring_winding_) return;
    const auto kind =
        winding * ring_winding_ > 0 ? Crossing::Kind::covers_twice : Crossing::Kind::opposite_windings;
    bad_area_ = ordered(first_solid_edge_, strand.source, point(strand.left), kind);
  }

  // The winding changes by two round this vertex, so the ring passes it twice. Names the edges by
  // which it leaves.
  Crossing crossing_through(SweepVertex vertex) const {
    const Vec2 at = point(vertex);
    std::vector<const DirectedEdge*> passes;
    for (const DirectedEdge& edge : input_)
      if (edge.to != at && lies_on_segment(at, edge.from, edge.to)) passes.push_back(&edge);
    const DirectedEdge& a = *passes.front();
    const DirectedEdge& b = *passes.back();
    const bool together = orientation(at, a.to, b.to) == 0 && dot(a.to - at, b.to - at) > 0;
    return ordered(a.source, b.source, at,
                   together ? Crossing::Kind::covers_twice : Crossing::Kind::edges_cross);
  }

  // Names the holes that cover the area just above the strand.
  Crossing misplaced_hole(const Strand& strand) const {
    std::map<std::size_t, std::pair<int, RingEdge>> rings;  // the winding of each there, and an edge of it
    for (const SweptEdge& edge : edges_) {
      if (!edge.strand || line_.key_comp()(&strand, edge.strand)) continue;
      auto& [winding, example] = rings[edge.source.ring];
      winding += edge.step.holes;
      example = edge.source;
    }
    std::vector<RingEdge> covering;
    for (const auto& [ring, found] : rings)
      if (found.first > 0) covering.push_back(found.second);
    const Vec2 at = point(strand.left);
    if (strand.above.outline == 0)
      return {covering.front(), covering.front(), at, Crossing::Kind::hole_outside};
    return {covering.front(), covering.back(), at, Crossing::Kind::holes_overlap};
  }

  std::span<const DirectedEdge> input_;
  Input kind_;
  Boundary result_;
  std::vector<SweptEdge> edges_;  // by their left ends, and from the bottom up at each
  std::vector<std::size_t> by_end_;
  std::size_t started_ = 0;
  std::size_t ended_ = 0;
  std::deque<Strand> strands_;
  SweepLine<Strand> line_;

  // At the vertex being visited.
  std::vector<Strand*> leaving_;  // from the bottom up
  int least_around_ = 0;
  int most_around_ = 0;

  int ring_winding_ = 0;  // of the first solid that was met
  RingEdge first_solid_edge_;
  std::optional<Crossing> vertex_crossing_;
  std::optional<Crossing> bad_area_;
};

}  // namespace

Boundary find_boundary(std::span<const DirectedEdge> edges) {
  std::vector<DirectedEdge> sound;
  for (std::size_t begin = 0, end = 0; begin < edges.size(); begin = end) {
    while (end < edges.size() && edges[end].source.ring == edges[begin].source.ring) ++end;
    Boundary ring = BoundarySweep(edges.subspan(begin, end - begin), BoundarySweep::Input::one_ring).run();
    if (ring.crossing || (end - begin == edges.size() && edges[0].source.ring == 0)) return ring;
    for (const BoundaryEdge& edge : ring.edges) {
      sound.push_back({ring.points[edge.left], ring.points[edge.right], edge.source});
      if (!edge.solid_above) std::swap(sound.back().from, sound.back().to);
    }
  }
  return BoundarySweep(sound, BoundarySweep::Input::sound_rings).run();
}

}  // namespace sat::decomposition
