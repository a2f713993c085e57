// The parts of paint_world.
#pragma once

#include <algorithm>

#include "core/dynamics/world.hpp"
#include "render/painters/world_painter.hpp"

namespace sat::render {

struct WorldPainting {
  DrawList& list;
  const World& world;
  const Layers& layers;
  const Emphasis& emphasis;
  std::vector<LegendEntry>* legend;

  // Found by paint_pieces.
  std::size_t visible_pieces = 0;
  std::vector<BodyId> detailed;  // the bodies that are more than specks; sorted, if there is room
  double typical_pixels = 0;     // the mean size of their pieces

  void key(LegendEntry::Symbol symbol, Color color, const char* text) const {
    if (legend != nullptr) legend->push_back({symbol, color, text});
  }
  // Whether marks on each body would be legible, and few enough to draw at every frame.
  bool has_room_for_details() const { return typical_pixels >= 7 && visible_pieces <= 12000; }
};

// The more bodies there may be in view, the sooner they turn to specks.
inline double speck_pixels_in(const World& world) {
  return std::clamp(static_cast<double>(world.body_count()) / 8000, 3.5, 9.0);
}

void paint_rulers(DrawList& list);
void paint_pieces(WorldPainting& painting);
void paint_self_intersecting_bodies(const WorldPainting& painting);
void paint_boxes(const WorldPainting& painting);
void paint_body_details(const WorldPainting& painting);
void paint_contacts(const WorldPainting& painting);
void paint_candidates(const WorldPainting& painting);
void paint_sweeps(const WorldPainting& painting);

Transform present_transform(const World& world, BodyId id);

}  // namespace sat::render
