// Exhibits that need no more than the thing that they show.
#pragma once

#include "core/dynamics/character_state.hpp"
#include "render/inspector/figure.hpp"
#include "scenes/course/language.hpp"
#include "scenes/course/lesson_cast.hpp"

namespace sat::ui::lessons {

// The axis through the origin, graduated, with the shadow of each of A's vertices.
void paint_ruler(render::Figure& figure, const Trace& trace, Vec2 axis);
// The x and y axes. A lone point gets its coordinates.
void paint_xy(render::Figure& figure, const Trace& trace);
// As the formula gives them, whichever way that is.
void paint_raw_normals(render::Figure& figure, const Ring& ring);
// An edge as dx and dy; and, if `turned`, its normal as dy and -dx.
void paint_edge_parts(render::Figure& figure, const Segment& edge, bool turned);
void paint_in_floats(render::Figure& figure, const Trace& trace);
void paint_slabs(render::Figure& figure, const course::LessonCast& cast);
// The last move, as asked and as made, enlarged.
void paint_asked_and_moved(render::Figure& figure, Vec2 center, const CharacterState& move,
                           course::Language language);

}  // namespace sat::ui::lessons
