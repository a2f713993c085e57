// The kinds of question. Each is made about 2 across and near the origin, unless it is on whole numbers.
#pragma once

#include "core/analysis/check/questions.hpp"
#include "core/support/random.hpp"

namespace sat::check {

// How often the family is drawn for these shapes; 0 if it has no such pairs. A is the special one.
double pair_family_weight(Family family, ShapeClass a, ShapeClass b);
// The shapes either touch exactly, or are clearly apart or overlapping.
Question make_family_pair(Random& random, Family family, ShapeClass a, ShapeClass b);

double cast_family_weight(Family family, QueryForm form, ShapeClass target);
// It clearly hits or misses. The mover of a ray is a circle.
Question make_family_cast(Random& random, Family family, QueryForm form, ShapeClass mover, ShapeClass target);

}  // namespace sat::check
