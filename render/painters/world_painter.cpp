#include "render/painters/world_painter.hpp"

#include <fmt/format.h>

#include "render/painters/world_layers.hpp"
#include "render/round_step.hpp"

namespace sat::render {
namespace {

constexpr std::size_t most_outlined_selection = 2000;  // beyond it, one box stands for all

void paint_selection(const WorldPainting& painting) {
  DrawList& list = painting.list;
  const Emphasis& emphasis = painting.emphasis;
  const Color color = list.palette().selection;
  const bool outlined = emphasis.selection.size() <= most_outlined_selection;
  Aabb all;
  for (const BodyId id : emphasis.selection) {
    if (!painting.world.contains(id)) continue;
    all.include(painting.world.state(id).bounds);
    // The pair's own colours and letters mark it out already.
    if (!outlined || id == emphasis.a || id == emphasis.b) continue;
    const Transform transform = present_transform(painting.world, id);
    for (const ShapeDef& shape : painting.world.definition(id).shapes)
      list.shape(transformed(shape.shape, transform), {}, {color, 2});
  }
  if (!outlined) list.box(all, {}, {color, 1.5F, 5});
}

void letter_pair(const WorldPainting& painting) {
  const auto letter = [&](BodyId id, const char* text, Color color) {
    if (!painting.world.contains(id)) return;
    const BodyState state = painting.world.state(id);
    const bool roomy = state.bounds.longest_side() * painting.list.camera().zoom > 30;
    const bool marked = painting.layers.has(Layer::origins);
    painting.list.label(
        state.center_of_mass, text,
        {.color = color, .size = 16, .side = Vec2{0, roomy && !marked ? 0 : 1}, .priority = 50});
  };
  letter(painting.emphasis.a, "A", painting.list.palette().body_a);
  letter(painting.emphasis.b, "B", painting.list.palette().body_b);
}

bool wants_details(const Layers& layers) {
  for (const Layer layer :
       {Layer::vertices, Layer::normals, Layer::origins, Layer::names, Layer::velocities, Layer::aabbs,
        Layer::candidates, Layer::contacts, Layer::speculative, Layer::mtv}) {
    if (layers.has(layer)) return true;
  }
  return false;
}

}  // namespace

Transform present_transform(const World& world, BodyId id) {
  const BodyState state = world.state(id);
  return {state.pose.position, state.angle, world.definition(id).scale};
}

void paint_rulers(DrawList& list) {
  const Camera& camera = list.camera();
  const Palette& palette = list.palette();
  const Aabb seen = camera.visible();
  const double step = round_step(camera.units(70.0 * palette.text_scale));
  const int decimals = std::clamp(-static_cast<int>(std::floor(std::log10(step) + 1e-9)), 0, 15);
  const TextStyle style{.color = palette.muted.faded(0.7), .size = 10, .priority = -100};
  const double text_height = 15.0 * palette.text_scale;
  const Depth before = list.set_depth(Depth::behind);
  for (int axis = 0; axis < 2; ++axis) {
    const double first = std::ceil(seen.min[axis] / step);
    if (std::abs(first) > 1e15) continue;  // doubles cannot tell the lines apart
    for (int i = 0; i < 200 && (first + i) * step <= seen.max[axis]; ++i) {
      Vec2 point = camera.center;
      point[axis] = (first + i) * step + 0.0;  // never -0
      const Vec2 pixel = camera.to_screen(point);
      const Color color = point[axis] == 0 ? mix(palette.grid, palette.muted, 0.25) : palette.grid;
      // Through the middle of a pixel, to be crisp.
      const Vec2f crisp{std::floor(pixel.x) + 0.5, std::floor(pixel.y) + 0.5};
      std::array ends{Vec2f{}, Vec2f{camera.viewport}};
      ends[0][axis] = ends[1][axis] = crisp[axis];
      list.add_mark(ends, 0, {}, {color, 1});
      const Vec2 corner =
          axis == 0 ? Vec2{pixel.x + 4, camera.viewport.y - text_height} : Vec2{4, pixel.y + 1};
      std::string text = fmt::format("{:.{}f}", point[axis], decimals);
      const Vec2 far_corner =
          corner + Vec2{static_cast<double>(text.size()) * text_height * 0.45, text_height};
      if (far_corner.x <= camera.viewport.x && far_corner.y <= camera.viewport.y)
        list.caption(corner, std::move(text), style);
    }
  }
  list.set_depth(before);
}

void paint_world(DrawList& list, const World& world, const Layers& layers, const Emphasis& emphasis,
                 std::vector<LegendEntry>* legend) {
  WorldPainting painting{list, world, layers, emphasis, legend};
  if (layers.has(Layer::rulers)) paint_rulers(list);
  const Depth before = list.set_depth(Depth::bodies);
  paint_pieces(painting);
  list.set_depth(Depth::front);
  paint_self_intersecting_bodies(painting);
  paint_selection(painting);
  if (layers.has(Layer::sweeps)) paint_sweeps(painting);
  if (layers.has(Layer::aabbs)) paint_boxes(painting);
  if (painting.has_room_for_details()) {
    paint_body_details(painting);
    if (layers.has(Layer::candidates)) paint_candidates(painting);
    paint_contacts(painting);
  }
  const bool hidden = !painting.has_room_for_details() || list.specks().size() > painting.visible_pieces / 2;
  if (hidden && painting.visible_pieces > 0 && wants_details(layers)) {
    painting.key(LegendEntry::Symbol::area, {}, "Zoom in for the finer layers");
  }
  letter_pair(painting);
  list.set_depth(before);
}

Side side_to_move(const World& world, BodyId a, BodyId b) {
  const auto freedom = [&](BodyId id) {
    const BodyDef& body = world.definition(id);
    return std::pair{body.type, body.drive->character.has_value()};
  };
  return freedom(a) > freedom(b) ? Side::a : Side::b;
}

void paint_body(DrawList& list, const BodyDef& body, Color fill, const Stroke& stroke) {
  for (const ShapeDef& shape : body.shapes)
    list.shape(transformed(shape.shape, body.transform()), fill, stroke);
}

}  // namespace sat::render
