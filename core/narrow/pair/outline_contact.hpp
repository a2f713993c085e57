#pragma once

#include "core/narrow/pair/piece_search.hpp"

namespace sat {

// For a colliding pair with a concave shape in it: the deepest contact whose normal belongs to the
// real outlines. Cuts between pieces and joints between links never supply one.
std::optional<PairContact> deepest_outline_contact(const PreparedPair& pair,
                                                   std::span<const TestedPieces> tested);

}  // namespace sat
