#include "core/broad/grid_cells.hpp"

#include <array>
#include <cmath>

namespace sat::broad {
namespace {

double usable_cell_size(double size) { return std::clamp(size, 1 / world_edge, world_edge); }

// A long thin wall is better served by cells far shorter than itself.
double size_for_cells(const Aabb& box) {
  const Vec2 size = box.size();
  return std::max(std::sqrt(size.x * size.y), box.longest_side() / 16);
}

// In a large, thin crowd, cells as small as the boxes would nearly all be empty. Returns a size at which
// few of them hold two boxes, judging by the whole and by neighbours in the list.
double sparse_cell_size(std::span<const Aabb> boxes, const Aabb& bounds) {
  if (boxes.size() < 1024) return 0;
  std::array<double, 31> spacings{};
  for (std::size_t i = 0; i < spacings.size(); ++i) {
    const std::size_t at = i * (boxes.size() / spacings.size());
    spacings[i] = length(within_world(boxes[at]).center() - within_world(boxes[at + 1]).center());
  }
  std::ranges::nth_element(spacings, spacings.begin() + 15);
  return 0.6 * std::min(spacings[15],
                        std::sqrt(bounds.size().x * bounds.size().y / static_cast<double>(boxes.size())));
}

// Somewhat larger than most boxes, so that they cover at most 2 x 2 cells, but never so large that
// the small ones crowd into a cell.
double ideal_cell_size(std::span<const Aabb> boxes) {
  constexpr std::size_t max_samples = 128;
  std::array<double, max_samples> sizes{};
  std::size_t count = 0;
  Aabb bounds;
  const std::size_t samples = std::min(boxes.size(), max_samples);
  for (std::size_t i = 0; i < samples; ++i) {
    // One from each stretch of the list, at an uneven place in case the list repeats a pattern.
    const std::size_t stretch = boxes.size() / samples;
    const Aabb box = within_world(boxes[i * boxes.size() / samples + i * 7919 % stretch]);
    bounds.include(box);
    if (const double size = size_for_cells(box); size > 0) sizes[count++] = size;
  }
  if (count == 0) {  // only points: about one to a cell
    const double extent = bounds.longest_side();
    return extent > 0 ? usable_cell_size(extent / std::sqrt(static_cast<double>(boxes.size()))) : 1;
  }
  double* const small = sizes.data() + count / 20;
  double* const usual = sizes.data() + count * 3 / 5;
  std::nth_element(sizes.data(), usual, sizes.data() + count);
  std::nth_element(sizes.data(), small, usual);
  // `usual` is the 60th percentile and `small` the 5th.
  const double snug = std::min(1.6 * *usual, 6 * *small);
  return usable_cell_size(std::clamp(sparse_cell_size(boxes, bounds), snug, 8 * snug));
}

// The nearest of ... 0.75, 1, 1.5, 2, 3, 4 ...
double rounded_cell_size(double size) {
  int exponent = 0;
  const double fraction = std::frexp(size, &exponent);
  return std::ldexp(std::round(fraction * 4) / 4, exponent);
}

}  // namespace

CellScale::CellScale(double finest_size, std::uint32_t level)
    : size_(std::ldexp(finest_size, 2 * static_cast<int>(level))),
      inverse_(1 / size_),
      reach_(std::min(size_ * max_index, world_edge)),
      level_(level) {}

BroadNode CellScale::node(Cell cell, std::uint32_t occupants) const {
  const Vec2 corner{static_cast<double>(cell.x), static_cast<double>(cell.y)};
  return {BroadNode::Kind::cell, {corner * size_, (corner + 1.0) * size_}, level_, occupants};
}

std::uint32_t grid_level_of(const Aabb& box, double finest_size, double max_cells) {
  const Aabb inside = within_world(box);
  Vec2 cells = inside.size() / finest_size;
  double furthest = std::max({-inside.min.x, -inside.min.y, inside.max.x, inside.max.y}) / finest_size;
  std::uint32_t level = 0;
  for (; (cells.x + 1) * (cells.y + 1) > max_cells || furthest > CellScale::max_index; ++level) {
    // Each level's cells are four times as wide.
    cells *= 0.25;
    furthest *= 0.25;
  }
  return level;
}

double best_cell_size(std::span<const Aabb> boxes) { return rounded_cell_size(ideal_cell_size(boxes)); }

double next_cell_size(std::optional<double> asked, double current, std::span<const Aabb> boxes) {
  if (asked && *asked > 0) return usable_cell_size(*asked);
  const double ideal = ideal_cell_size(boxes);
  // Rounded sizes are 1.33 or 1.5 times apart, so this keeps one until the ideal is about at its neighbour.
  return current > ideal / 1.35 && current < ideal * 1.35 ? current : rounded_cell_size(ideal);
}

}  // namespace sat::broad
