// How much of a picture a label would hide, wherever it is put.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry/aabb.hpp"

namespace sat::render {

class DrawList;

class InkMap {
 public:
  // What it costs to cover a patch that holds each of these.
  static constexpr std::uint8_t body_fill = 1;
  static constexpr std::uint8_t guide = 6;  // a dashed line
  static constexpr std::uint8_t body_outline = 12;
  static constexpr std::uint8_t evidence = 60;  // whatever else is in front of the bodies

  InkMap() = default;  // of a blank picture
  explicit InkMap(const DrawList& list);

  double mean_within(const Aabb& pixels) const;
  bool has_lines_within(const Aabb& pixels) const;  // anything more than a body's fill

 private:
  struct Tally {
    std::uint32_t weight = 0;
    std::uint32_t lines = 0;  // patches
  };

  std::size_t place(int column, int row) const;
  double mean_of(std::uint32_t Tally::* what, const Aabb& pixels) const;
  void ink(int column, int row, std::uint8_t weight);
  void stroke(std::span<const Vec2> outline, double width, std::uint8_t weight);
  void fill(std::span<const Vec2> convex, std::uint8_t weight);

  int columns_ = 0;
  int rows_ = 0;
  std::vector<Tally> sums_;  // a summed-area table, after a row and a column of zeros
};

}  // namespace sat::render
