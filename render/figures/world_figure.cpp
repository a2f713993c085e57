#include "render/figures/world_figure.hpp"

#include "core/dynamics/world.hpp"
#include "render/broad/broad_painter.hpp"
#include "render/inspector/sat_painter.hpp"
#include "render/painters/world_painter.hpp"

namespace sat::render {
namespace {

void paint_figure_layers(DrawList& list, const World& world, const Layers& layers, BodyId a, BodyId b) {
  paint_world(list, world, layers, {.a = a, .b = b});
  if (layers.has(Layer::cells)) paint_broad_phase(list, world, std::array{a, b});
}

}  // namespace

std::optional<FigurePair> figure_pair(const World& world, BodyId a, BodyId b) {
  const Settings& settings = world.settings();
  std::optional<ShapePair> shapes = deciding_shapes(world.describe(a), world.describe(b), settings.filter);
  if (!shapes) return std::nullopt;
  Trace trace = trace_pair(shapes->a, shapes->b, settings.pair_options());
  return FigurePair{a, b, std::move(*shapes), std::move(trace)};
}

void paint_world_figure(DrawList& list, const World& world, const Layers& layers,
                        const std::optional<FigurePair>& pair) {
  paint_figure_layers(list, world, layers, pair ? pair->a : BodyId{}, pair ? pair->b : BodyId{});
  if (pair && layers.has(Layer::inspector)) {
    Figure figure{.list = list, .moved = side_to_move(world, pair->a, pair->b)};
    paint_inspection(figure, pair->shapes.a, pair->shapes.b, pair->trace);
  }
  list.finish();
}

void paint_walk_figure(DrawList& list, const World& world, const Layers& layers, const FigurePair& pair,
                       std::size_t frame) {
  // Until the last frame, nothing may give the verdict away.
  Layers shown = layers;
  shown.set(Layer::inspector);
  if (frame + 1 < walk_frame_count(pair.trace))
    for (const Layer layer : {Layer::colliding, Layer::contacts, Layer::speculative, Layer::mtv})
      shown.set(layer, false);
  paint_figure_layers(list, world, shown, pair.a, pair.b);
  Figure figure{.list = list, .moved = side_to_move(world, pair.a, pair.b)};
  paint_walk_frame(figure, pair.shapes.a, pair.shapes.b, pair.trace, frame);
  list.finish();
}

double walk_frame_seconds(const Trace& trace, std::size_t frame) {
  const std::size_t frames = walk_frame_count(trace);
  return frame + 1 == frames ? 3.5 : std::clamp(20 / static_cast<double>(frames), 0.1, 1.3);
}

}  // namespace sat::render
