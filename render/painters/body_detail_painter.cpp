// The layers that annotate each body, and the bodies whose outlines cross themselves.
#include "core/geometry/decomposition/pieces.hpp"
#include "core/geometry/ring.hpp"
#include "core/geometry/shape_parts.hpp"
#include "render/painters/world_layers.hpp"

namespace sat::render {
namespace {

constexpr double shortest_marked_edge = 14;  // pixels
constexpr double least_boxed_pixels = 9;
// An arrow reaches to where the body will be after this long.
constexpr double velocity_seconds = 0.25;

// Vertices in the user's order, and which side of their edges is outside: 1 right, -1 left, 0 both.
struct NumberedPath {
  Ring vertices;
  bool closed = false;
  double outside = 0;

  std::size_t edges() const { return closed || vertices.empty() ? vertices.size() : vertices.size() - 1; }
  Vec2 after(std::size_t i) const { return vertices[(i + 1) % vertices.size()]; }
};

std::vector<NumberedPath> paths_of(const Shape& shape) {
  std::vector<NumberedPath> paths;
  match(
      shape, [](const Circle&) {}, [&](const Segment& segment) { paths.push_back({{segment.a, segment.b}}); },
      [&](const Capsule& capsule) { paths.push_back({{capsule.a, capsule.b}}); },
      [&](const Chain& chain) { paths.push_back({chain.vertices, chain.loop}); },
      [&](const Polygon& polygon) {
        paths.push_back({polygon.vertices, true, signed_area(polygon.vertices) < 0 ? -1.0 : 1.0});
        for (const Ring& hole : polygon.holes)
          paths.push_back({hole, true, signed_area(hole) < 0 ? 1.0 : -1.0});
      });
  return paths;
}

void paint_vertex_numbers(DrawList& list, const NumberedPath& path) {
  const Color color = list.palette().text;
  const Camera& camera = list.camera();
  const Aabb bounds = bounds_of_points(path.vertices);
  if (bounds.longest_side() * camera.zoom < 36) return;
  Vec2 last_marked{std::numeric_limits<double>::infinity()};
  for (std::size_t i = 0; i < path.vertices.size(); ++i) {
    const Vec2 vertex = path.vertices[i];
    // A repeated vertex keeps its number: that is a bug worth seeing.
    const double apart = length(vertex - last_marked) * camera.zoom;
    if (!camera.visible().contains(vertex) || (apart > 0 && apart < shortest_marked_edge)) continue;
    last_marked = vertex;
    list.dot(vertex, i == 0 ? 3.2F : 2.0F, color);
    list.label(vertex, std::to_string(i),
               {.color = color, .size = 11, .side = vertex - bounds.center(), .priority = -10});
    const Vec2 edge = path.after(i) - vertex;
    if (i < path.edges() && length(edge) * camera.zoom > 30) {
      const Vec2 tip = vertex + edge * 0.33;
      list.arrow(tip - unit_or(edge, {}) * camera.units(7), tip, {color.faded(0.8), 1}, 7);
    }
  }
  if (path.closed && bounds.longest_side() * camera.zoom > 70 && signed_area(path.vertices) != 0) {
    // As it is seen, which is the reverse of the numbers' sense when y points down.
    const bool counter_clockwise = (signed_area(path.vertices) > 0) != camera.y_down;
    list.label(bounds.center(), counter_clockwise ? "CCW" : "CW",
               {.color = list.palette().muted, .size = 11, .side = {0, -1}, .priority = -11});
  }
}

void paint_edge_normals(DrawList& list, const NumberedPath& path, double offset) {
  const Camera& camera = list.camera();
  for (std::size_t i = 0; i < path.edges(); ++i) {
    const Vec2 edge = path.after(i) - path.vertices[i];
    const double pixels = length(edge) * camera.zoom;
    if (pixels < shortest_marked_edge / 2) continue;
    const Vec2 middle = path.vertices[i] + edge * 0.5;
    const double reach = std::clamp(pixels * 0.5, 6.0, 24.0);
    for (const double side : {1.0, -1.0}) {
      if (side == -path.outside) continue;
      const Vec2 normal = unit_or(right_perp(edge), {}) * side;
      list.arrow(middle + normal * offset, middle + normal * (offset + camera.units(reach)),
                 {list.palette().normal, 1.2F}, static_cast<float>(reach / 4));
    }
  }
}

void paint_outline_details(const WorldPainting& painting, BodyId id) {
  const Transform transform = present_transform(painting.world, id);
  for (const ShapeDef& given : painting.world.definition(id).shapes) {
    const Shape shape = transformed(given.shape, transform);
    const double* radius = radius_of(shape);
    for (const NumberedPath& path : paths_of(shape)) {
      if (painting.layers.has(Layer::vertices)) paint_vertex_numbers(painting.list, path);
      if (painting.layers.has(Layer::normals))
        paint_edge_normals(painting.list, path, radius != nullptr ? *radius : 0);
    }
  }
}

void paint_origin(DrawList& list, const BodyState& state) {
  const Palette& palette = list.palette();
  const double arm = std::min(list.camera().units(16), state.bounds.longest_side() * 0.4);
  list.line(state.pose.position, state.pose.apply({arm, 0}), {palette.error, 1.5F});
  list.line(state.pose.position, state.pose.apply({0, arm}), {palette.accent, 1.5F});
  if (state.type == BodyType::dynamic) list.dot(state.center_of_mass, 3.5F, {}, {palette.text, 1.2F});
}

}  // namespace

void paint_boxes(const WorldPainting& painting) {
  DrawList& list = painting.list;
  const Color color = list.palette().aabb;
  // Among specks, only bodies that are large on the screen. Those may be made of specks, as a level is.
  const bool all_detailed = painting.has_room_for_details() && list.specks().empty();
  const double least = all_detailed ? 0 : list.camera().units(least_boxed_pixels);
  for (const BodyId id : all_detailed ? painting.detailed : painting.world.bodies()) {
    const Aabb box = painting.world.state(id).bounds;
    if (!box.empty() && box.longest_side() >= least && box.overlaps(list.camera().visible()))
      list.box(box, {}, {color.faded(0.8), 1});
  }
  painting.key(LegendEntry::Symbol::line, color, "AABB");
}

void paint_body_details(const WorldPainting& painting) {
  DrawList& list = painting.list;
  const Palette& palette = list.palette();
  const Layers& layers = painting.layers;
  const bool outlines = layers.has(Layer::vertices) || layers.has(Layer::normals);
  if (!outlines && !layers.has(Layer::origins) && !layers.has(Layer::names) && !layers.has(Layer::velocities))
    return;
  for (const BodyId id : painting.detailed) {
    const BodyState state = painting.world.state(id);
    if (outlines && state.bounds.longest_side() * list.camera().zoom > 12)
      paint_outline_details(painting, id);
    if (layers.has(Layer::origins)) paint_origin(list, state);
    if (layers.has(Layer::velocities)) {
      list.arrow(state.center_of_mass, state.center_of_mass + state.velocity * velocity_seconds,
                 {palette.velocity, 1.2F}, 6);
    }
    if (layers.has(Layer::names)) {
      list.label(state.bounds.center(), painting.world.definition(id).name.substr(0, 60),
                 {.color = palette.text, .size = 12, .priority = -5, .plate = true});
    }
  }
  if (layers.has(Layer::vertices)) painting.key(LegendEntry::Symbol::arrow, palette.text, "Winding");
  if (layers.has(Layer::normals)) painting.key(LegendEntry::Symbol::arrow, palette.normal, "Edge normal");
  if (layers.has(Layer::velocities))
    painting.key(LegendEntry::Symbol::arrow, palette.velocity, "Travel in 0.25 s");
  if (layers.has(Layer::origins)) {
    painting.key(LegendEntry::Symbol::line, palette.error, "Origin: the body's x");
    painting.key(LegendEntry::Symbol::line, palette.accent, "Origin: the body's y");
    painting.key(LegendEntry::Symbol::ring, palette.text, "Centre of mass");
  }
}

void paint_self_intersecting_bodies(const WorldPainting& painting) {
  DrawList& list = painting.list;
  const Color color = list.palette().error;
  bool any = false;
  for (const BodyId id : painting.world.self_intersecting_bodies()) {
    const Transform transform = present_transform(painting.world, id);
    for (const ShapeDef& given : painting.world.definition(id).shapes) {
      const Polygon* polygon = filled_outline(given.shape);
      if (polygon == nullptr) continue;
      const Shape shape = transformed(given.shape, transform);
      if (!bounds_of(shape).overlaps(list.camera().visible())) continue;
      // Finding the crossing again at every frame is cheap only for a modest polygon.
      const bool modest = polygon->vertices.size() <= 500 && polygon->holes.size() <= 20;
      const std::optional<Crossing> crossing = modest ? decompose(given.shape).crossing : std::nullopt;
      if (modest && !crossing) continue;
      any = true;
      list.shape(shape, {}, {color, 2, 5});
      if (!crossing) continue;
      const Vec2 at = transform.pose().apply(crossing->at * transform.scale);
      list.dot(at, 7, {}, {color, 2});
      list.label(at + Vec2{list.camera().units(8), 0}, "crosses itself",
                 {.color = color, .size = 12, .side = {1, 0}, .priority = 20, .plate = true});
    }
  }
  if (any) painting.key(LegendEntry::Symbol::dashes, color, "Faulty: left out of collisions");
}

}  // namespace sat::render
