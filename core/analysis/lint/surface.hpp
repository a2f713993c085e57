// The outside of the static shapes taken together. Buried edges trip nobody, so the checks of walls and
// floors look only at what is left of each edge once its neighbours have covered it.
#pragma once

#include "core/analysis/lint/checks.hpp"

namespace sat::lint {

// An exposed stretch of an edge, with the solid on its left. A segment or a chain has one on each side.
struct Face {
  const PlacedPart* part = nullptr;
  Vec2 start{};
  Vec2 end{};
  Segment edge;   // the whole of it
  Vec2 normal{};  // outward
  // Along the outside, if anything joins it there.
  const Face* previous = nullptr;
  const Face* next = nullptr;
  const Face* also_next = nullptr;  // where two solids share only this end, the way round its own

  Vec2 along() const { return left_perp(normal); }
  Vec2 middle() const { return (start + end) * 0.5; }
  double span() const { return length(end - start); }
};

// In radians: positive round the outside of a corner, and negative into a nook.
double turn_between(const Face& from, const Face& to);

// In the world, each with the solid on its left. Round shapes have none.
std::vector<Segment> edges_of(const Linter& linter, const PlacedPart& part);

class Surface {
 public:
  explicit Surface(Linter& linter);
  // Once, before anything else.
  Sliced<> find_faces();

  std::span<const Face> faces() const { return faces_; }
  // Against gravity.
  Vec2 up() const { return up_; }
  // Without gravity, as in a game seen from above, everything is a wall.
  bool is_floor(Vec2 normal) const { return linter_.settings.gravity != Vec2{} && dot(normal, up_) > 0.6; }

  // Those on the part's layers whose boxes overlap the region. The list holds until the next call.
  std::span<const Face* const> faces_near(const Aabb& region, const PlacedPart& part);
  // The same for the pieces of walls that stop things from every side.
  std::vector<PieceFinder::Entry> solids_near(const Aabb& region, const PlacedPart& part);
  // Whether a disc there is clear of those.
  bool has_room(Vec2 center, double radius, const PlacedPart& part);

  // False once shapes lie so thick that the search must end. stopped_at() then tells where.
  bool can_search(const PlacedPart& part);
  const PlacedPart* stopped_at() const { return stopped_at_; }

 private:
  void expose(const PlacedPart& part);
  void expose(const PlacedPart& part, Segment edge, std::span<const PieceFinder::Entry> around);
  void link(Face& face);

  Linter& linter_;
  Vec2 up_;
  PieceFinder solids_;
  std::vector<Face> faces_;
  BoxFinder face_boxes_;
  std::vector<const Face*> found_;
  std::vector<std::pair<double, double>> covers_;
  const PlacedPart* stopped_at_ = nullptr;
};

}  // namespace sat::lint
