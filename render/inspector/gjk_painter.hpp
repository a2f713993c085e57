// GJK and EPA as a picture: the Minkowski difference, the origin, and the simplex or polytope.
#pragma once

#include "render/inspector/figure.hpp"

namespace sat::render {

// GJK's iterations, then EPA's.
inline std::size_t iteration_count(const GjkTrace& trace) { return trace.gjk.size() + trace.epa.size(); }

// Of the difference and its origin, before either is moved.
Aabb difference_bounds(const GjkTrace& trace);

// `origin` is where the difference's origin is drawn.
void paint_difference(Figure& figure, const GjkTrace& trace, Vec2 origin = {});
void paint_iteration(Figure& figure, const GjkTrace& trace, std::size_t iteration, Vec2 origin = {},
                     walk::Part upto = walk::Part::support);
// On the shapes themselves: the two vertices whose difference is the iteration's support point.
void paint_support_vertices(Figure& figure, const Trace& trace, std::size_t iteration);

}  // namespace sat::render
