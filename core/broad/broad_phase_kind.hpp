#pragma once

#include <cstdint>
#include <optional>

#include "core/support/names.hpp"

namespace sat {

enum class BroadPhaseKind : std::uint8_t { grid, quadtree, tree, sap, brute };
constexpr Names<5> names_of(BroadPhaseKind) { return {"grid", "quadtree", "tree", "sap", "brute"}; }

enum class GridUpdate : std::uint8_t { rebuild, incremental };
constexpr Names<2> names_of(GridUpdate) { return {"rebuild", "incremental"}; }

struct BroadPhaseOptions {
  BroadPhaseKind kind = BroadPhaseKind::grid;
  std::optional<double> cell_size;  // none: chosen from the boxes
  GridUpdate grid_update = GridUpdate::rebuild;
  bool operator==(const BroadPhaseOptions&) const = default;
};

}  // namespace sat
