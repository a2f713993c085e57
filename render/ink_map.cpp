#include "render/ink_map.hpp"

#include <algorithm>
#include <cmath>

#include "render/draw_list.hpp"

namespace sat::render {
namespace {

constexpr double patch_pixels = 3;

int patch_of(double pixel, int count) {
  return static_cast<int>(std::clamp(std::floor(pixel / patch_pixels), -1.0, static_cast<double>(count)));
}

// A disc or a capsule becomes a polygon.
std::vector<Vec2> outline_of_mark(std::span<const Vec2f> core, double radius) {
  constexpr int half_turn = 12;
  std::vector<Vec2> outline;
  outline.reserve(std::max<std::size_t>(core.size(), 2 * half_turn + 2));
  if (radius == 0 || core.size() > 2) {
    for (const Vec2f point : core) outline.emplace_back(point);
    return outline;
  }
  const Vec2 across = right_perp(unit_or(Vec2(core.back() - core.front()), {1, 0})) * radius;
  for (const auto& [end, side] : {std::pair{core.back(), across}, std::pair{core.front(), -across}})
    for (int i = 0; i <= half_turn; ++i)
      outline.push_back(Vec2(end) + Rotation::from_angle(pi * i / half_turn).apply(side));
  return outline;
}

}  // namespace

InkMap::InkMap(const DrawList& list)
    : columns_(static_cast<int>(std::ceil(list.camera().viewport.x / patch_pixels))),
      rows_(static_cast<int>(std::ceil(list.camera().viewport.y / patch_pixels))),
      sums_(place(columns_, rows_) + 1) {
  for (const Depth depth : {Depth::bodies, Depth::front}) {
    const std::uint8_t solid = depth == Depth::front ? evidence : body_outline;
    for (const Mark& mark : list.marks(depth)) {
      const std::vector<Vec2> outline = outline_of_mark(list.points_of(mark), mark.radius);
      if (mark.fill.a > 0) fill(outline, mark.fill.a > 127 ? solid : body_fill);
      if (mark.fill.a > 127) stroke(outline, 0, solid);
      if (mark.stroke.color.a > 0) stroke(outline, mark.stroke.width, mark.stroke.dash > 0 ? guide : solid);
    }
  }
  for (int row = 1; row <= rows_; ++row) {
    Tally along;
    for (int column = 1; column <= columns_; ++column) {
      Tally& patch = sums_[place(column, row)];
      const Tally& above = sums_[place(column, row - 1)];
      along.weight += patch.weight;
      along.lines += patch.weight > body_fill ? 1 : 0;
      patch = {along.weight + above.weight, along.lines + above.lines};
    }
  }
}

std::size_t InkMap::place(int column, int row) const {
  return static_cast<std::size_t>(row) * static_cast<std::size_t>(columns_ + 1) +
         static_cast<std::size_t>(column);
}

void InkMap::ink(int column, int row, std::uint8_t weight) {
  if (column < 0 || row < 0 || column >= columns_ || row >= rows_) return;
  std::uint32_t& patch = sums_[place(column + 1, row + 1)].weight;
  patch = std::max<std::uint32_t>(patch, weight);
}

void InkMap::stroke(std::span<const Vec2> outline, double width, std::uint8_t weight) {
  constexpr double most_samples = 4000;  // an edge that is longer than any screen is mostly out of view
  for (std::size_t i = 0; i < (outline.size() == 2 ? 1 : outline.size()); ++i) {
    const Vec2 along = outline[(i + 1) % outline.size()] - outline[i];
    if (!is_finite(along)) continue;
    const Vec2 side = left_perp(unit_or(along, {})) * (width / 2);
    const int samples = 1 + static_cast<int>(std::min(length(along) / 2, most_samples));
    for (int j = 0; j <= samples; ++j) {
      const Vec2 middle = outline[i] + along * (static_cast<double>(j) / samples);
      for (const Vec2 point : {middle - side, middle, middle + side})
        ink(patch_of(point.x, columns_), patch_of(point.y, rows_), weight);
    }
  }
}

void InkMap::fill(std::span<const Vec2> convex, std::uint8_t weight) {
  Aabb box;
  for (const Vec2 point : convex) box.include(point);
  if (!is_finite(box.size())) return;
  for (int row = patch_of(box.min.y, rows_); row <= patch_of(box.max.y, rows_); ++row) {
    const double y = (row + 0.5) * patch_pixels;
    Aabb span;
    for (std::size_t i = 0; i < convex.size(); ++i) {
      const Vec2 from = convex[i];
      const Vec2 to = convex[(i + 1) % convex.size()];
      if ((from.y < y) != (to.y < y)) span.include(from + (to - from) * ((y - from.y) / (to.y - from.y)));
    }
    if (span.empty()) continue;
    const int last = patch_of(span.max.x, columns_);
    for (int column = patch_of(span.min.x, columns_); column <= last; ++column) ink(column, row, weight);
  }
}

double InkMap::mean_within(const Aabb& pixels) const { return mean_of(&Tally::weight, pixels); }

bool InkMap::has_lines_within(const Aabb& pixels) const { return mean_of(&Tally::lines, pixels) > 0; }

double InkMap::mean_of(std::uint32_t Tally::* what, const Aabb& pixels) const {
  const int left = std::max(patch_of(pixels.min.x, columns_), 0);
  const int top = std::max(patch_of(pixels.min.y, rows_), 0);
  const int right = std::min(patch_of(pixels.max.x, columns_) + 1, columns_);
  const int bottom = std::min(patch_of(pixels.max.y, rows_) + 1, rows_);
  if (left >= right || top >= bottom) return 0;
  const std::uint32_t sum = sums_[place(right, bottom)].*what + sums_[place(left, top)].*what -
                            sums_[place(left, bottom)].*what - sums_[place(right, top)].*what;
  return static_cast<double>(sum) / ((right - left) * (bottom - top));
}

}  // namespace sat::render
