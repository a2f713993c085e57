// A move among obstacles, with a right answer and another program's.
#pragma once

#include <optional>

#include "core/evidence/move_query.hpp"
#include "render/inspector/figure.hpp"

namespace sat::render {

// A and the first obstacle are the pair, which the caller paints.
void paint_move(Figure& figure, const MoveQuery& query, Vec2 right, std::optional<Vec2> wrong);

}  // namespace sat::render
