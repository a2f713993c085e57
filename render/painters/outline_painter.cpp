#include "render/painters/outline_painter.hpp"

#include "render/painters/world_layers.hpp"

namespace sat::render {

void paint_moving_outlines(DrawList& list, const World& world, Color color) {
  const Camera& camera = list.camera();
  std::vector<Vec2> core;
  const auto outlines = [&](std::span<const PieceView> pieces) {
    for (const PieceView& piece : pieces) {
      if (piece.type == BodyType::fixed) continue;
      core.clear();
      for (std::size_t i = 0; i < piece.xs.size(); ++i) core.emplace_back(piece.xs[i], piece.ys[i]);
      list.convex({core, {}, piece.radius}, piece.pose, {}, {color, 1.2F});
    }
  };
  const auto specks = [&](std::span<const SpeckView> pieces) {
    for (const SpeckView& piece : pieces)
      if (piece.type != BodyType::fixed)
        list.specks().push_back({Vec2f{camera.to_screen(piece.center)}, 1, color});
  };
  world.visit_pieces(camera.visible(), outlines, camera.units(speck_pixels_in(world)), specks);
}

}  // namespace sat::render
