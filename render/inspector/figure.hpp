// What the painters of a pair's figures share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/walk/spot.hpp"
#include "core/narrow/pair/trace.hpp"
#include "render/draw_list.hpp"

namespace sat::render {

// The words on a figure. Each {} stands for a value.
struct Wording {
  std::string_view overlap = "overlap {}";
  std::string_view gap = "gap {}";
  std::string_view move = "MTV: move {} by {}";
  std::string_view deepest = "deepest contact: move {} by {}";
  std::string_view way_out = "way out: move {} by {}";
  std::string_view touching = "touching";
  std::string_view colliding = "colliding";
  std::string_view apart = "apart";
  std::string_view hit = "hit";
  std::string_view hit_at = "hit at {}";
  std::string_view miss = "no hit";
  std::string_view right = "right";
  std::string_view wrong = "wrong";
  std::string_view no_direction = "the normal has no direction";
  std::string_view reference = "reference edge";
  std::string_view incident = "incident edge";
  std::string_view origin = "origin";
  std::string_view support = "support";
};

struct Hotspot {
  walk::Spot spot;
  Segment where;  // in the world
};

// A figure in the making. Painters draw `lit` brighter, and note where each part went.
struct Figure {
  DrawList& list;
  walk::Spot lit;
  Wording words;
  std::vector<Hotspot> hotspots;
  Side moved = Side::b;  // by paint_inspection's MTV

  bool is_lit(walk::Part part) const { return lit.part == part; }
  // A stroke's width, wider while its part is lit.
  float width(walk::Part part, float usual) const { return is_lit(part) ? usual + 2.5F : usual; }
  void mark(walk::Spot spot, Vec2 from, Vec2 to) { hotspots.push_back({spot, {from, to}}); }
  // Sends labels, such as a shape's letter, away from the tail of an arrow.
  void keep_clear(Vec2 point) {
    const Vec2 pixel = list.camera().to_screen(point);
    list.reserve({pixel - 3.0, pixel + 3.0});
  }
  // The length in the world of so many pixels, grown with the type.
  double units(double pixels) const { return list.camera().units(pixels * list.palette().text_scale); }
  Color color_of(Side side) const { return side == Side::a ? list.palette().body_a : list.palette().body_b; }
};

// The nearest within a few pixels of `point`; of two as near, the later.
walk::Spot spot_at(const std::vector<Hotspot>& hotspots, Vec2 point, const Camera& camera);

// Where an axis is drawn: below the pair or, if it is steep, to the left.
Vec2 usual_side(const Camera& camera, Vec2 along);

// Of the deciding pieces.
Aabb bounds_of(const TracedPiece& piece);
Aabb pair_bounds(const Trace& trace);
// What to frame so that any axis fits beside the pair.
Aabb figure_bounds(const Trace& trace);

// Puts the values in place of a Wording's {}.
std::string fill_in(std::string_view words, std::string_view first, std::string_view second = {});

}  // namespace sat::render
