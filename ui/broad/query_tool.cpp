#include "ui/broad/query_tool.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "render/painters/world_painter.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::broad {
namespace {

constexpr std::size_t most_outlined_hits = 500;  // each is described and painted anew in every frame
constexpr std::size_t most_listed_hits = 4;      // which fit under the options at 720 pixels

constexpr double end_reach_pixels = 9;    // how near a press must be: twice the dot that is drawn
constexpr double usual_cast_pixels = 40;  // plain to see, and small beside the canvas

Convex convex_to_cast(CastShape shape, double size) {
  const double half = size / 2;
  switch (shape) {
    case CastShape::box: return make_convex(make_box(half, half).vertices);
    case CastShape::capsule: return make_convex({{-half / 2, 0}, {half / 2, 0}}, half / 2);
    case CastShape::triangle: return make_convex({{half, 0}, {-half, half}, {-half, -half}});
    case CastShape::circle: break;
  }
  return make_convex({Vec2{}}, half);
}

Aabb dragged_box(const Segment& drag) {
  Aabb box;
  box.include(drag.a);
  box.include(drag.b);
  return box;
}

double usual_cast_size(const View& view) { return view.camera.units(usual_cast_pixels); }

}  // namespace

void QueryTool::contribute(Contributions& to) {
  to.tools.push_back(
      {.id = ToolId::query,
       .keys = "Q",
       .hint = "Drag to ask the world: a ray, a shape cast, a box or a point. Drag an end to move it.",
       .pointer = [this](const Pointer& pointer) { drag(pointer); },
       .paint = [this](render::DrawList& list) { paint_query(list); },
       .options = [this] { draw_options(); },
       .cancel = [this] { query_.drag.reset(); }});
}

void QueryTool::scene_opened() {
  query_.drag.reset();
  query_.size = 0;
}

void QueryTool::report(StateReport& state) const {
  if (!query_.drag) return;
  const Answer& found = answer();
  state["query"] = {{"bodies", found.bodies.size()},
                    {"fraction", found.hit ? StateReport(found.hit->fraction) : StateReport()}};
}

void QueryTool::drag(const Pointer& pointer) {
  if (query_.size == 0) query_.size = usual_cast_size(view_);
  if (pointer.phase == Pointer::Phase::press) {
    const auto grabs = [&](Vec2 end) {
      return length(end - pointer.at) < view_.camera.units(end_reach_pixels);
    };
    const bool on_end = query_.drag && grabs(query_.drag->b);
    moving_start_ = query_.drag && !on_end && grabs(query_.drag->a);
    if (!on_end && !moving_start_) query_.drag = Segment{pointer.at, pointer.at};
  }
  if (query_.drag) (moving_start_ ? query_.drag->a : query_.drag->b) = pointer.at;
}

const QueryTool::Answer& QueryTool::answer() const {
  if (cached_.query == query_ && cached_.world_serial == view_.world_serial()) return cached_;
  cached_ = {query_, view_.world_serial()};
  const World& world = view_.world();
  const auto [from, to] = query_.drag.value();
  switch (query_.kind) {
    case QueryKind::point: cached_.bodies = world.query_point(to, 0, query_.mask); break;
    case QueryKind::box: cached_.bodies = world.query_box(dragged_box({from, to}), query_.mask); break;
    case QueryKind::ray: cached_.hit = world.cast_ray(from, to - from, query_.mask); break;
    case QueryKind::shape:
      cached_.hit = world.cast_shape(convex_to_cast(query_.shape, query_.size).view(),
                                     {from, Rotation::from_angle(query_.angle)}, to - from, query_.mask);
      break;
  }
  if (cached_.hit) cached_.bodies = {cached_.hit->body};
  return cached_;
}

void QueryTool::paint_query(render::DrawList& list) const {
  if (!query_.drag) return;
  const render::Palette& palette = list.palette();
  const std::vector<BodyId>& bodies = answer().bodies;
  for (const BodyId id : std::span(bodies).first(std::min(bodies.size(), most_outlined_hits)))
    render::paint_body(list, view_.world().describe(id), palette.good.faded(0.3), {palette.good, 2});
  const auto [from, to] = *query_.drag;
  if (query_.kind == QueryKind::point || query_.kind == QueryKind::box) {
    if (query_.kind == QueryKind::box)
      list.box(dragged_box({from, to}), palette.text.faded(0.06), {palette.text, 1.5F, 5});
    list.label(to, fmt::format("{} {}", with_commas(bodies.size()), bodies.size() == 1 ? "body" : "bodies"),
               {palette.text, 13, {1, 1}, 60, true});
  } else {
    paint_cast(list);
  }
  if (query_.kind != QueryKind::point) list.dot(from, 4.5F, palette.text);
  list.dot(to, 4.5F, palette.background, {palette.text, 1.5F});
}

void QueryTool::paint_cast(render::DrawList& list) const {
  const render::Palette& palette = list.palette();
  const std::optional<RayHit>& hit = answer().hit;
  const auto [from, to] = *query_.drag;
  const Vec2 stop = hit ? from + (to - from) * hit->fraction : to;
  if (query_.kind == QueryKind::shape) {
    const Convex shape = convex_to_cast(query_.shape, query_.size);
    const Rotation turn = Rotation::from_angle(query_.angle);
    list.convex(shape.view(), {from, turn}, {}, {palette.muted, 1.5F});
    list.convex(shape.view(), {stop, turn}, palette.text.faded(0.18), {palette.text, 2});
    // The sides of the swept volume.
    for (const Vec2 side : {left_perp(unit_or(to - from, {})), right_perp(unit_or(to - from, {}))}) {
      const Vec2 furthest =
          std::ranges::max(shape.vertices, {}, [&](Vec2 vertex) { return dot(turn.apply(vertex), side); });
      const Vec2 offset = turn.apply(furthest) + side * shape.radius;
      list.line(from + offset, stop + offset, {palette.muted, 1});
    }
  }
  list.line(stop, to, {palette.muted, 1.5F, 4});
  list.arrow(from, stop, {palette.text, 2});
  if (!hit) {
    list.label(to, "no hit", {palette.text, 13, {1, 1}, 60, true});
    return;
  }
  const Vec2 tip = hit->point + hit->normal * list.camera().units(36);
  list.arrow(hit->point, tip, {palette.normal, 2});
  list.dot(hit->point, 4, palette.contact);
  list.label(tip, hit->fraction == 0 ? "starts in contact" : fmt::format("hit at {:.3g}", hit->fraction),
             {palette.text, 13, hit->normal, 60, true});
}

void QueryTool::draw_options() {
  choice_row("Ask by", query_.kind, QueryKind::ray,
             "What a drag asks. Each finds candidates by the broad phase, then tests the exact shapes.");
  if (query_.kind == QueryKind::shape) {
    const double usual = usual_cast_size(view_);
    if (query_.size == 0) query_.size = usual;
    choice_row("Cast shape", query_.shape, CastShape::circle, "The shape that is moved along the drag");
    slider_row("Cast size", query_.size, usual, {usual / 20, usual * 20, true}, "Its width");
    if (double degrees = query_.angle * 180 / pi;
        slider_row("Cast angle", degrees, 0, {-180, 180, false, "%.0f°"}, "From +x toward +y"))
      query_.angle = degrees * pi / 180;
  }
  bits_row("Query mask", query_.mask, World::any_layer, "Only shapes on these layers are found");
  if (query_.drag) draw_answer();
}

void QueryTool::draw_answer() const {
  const Answer& found = answer();
  if (found.bodies.empty()) {
    note("Nothing is found.");
    return;
  }
  if (const std::optional<RayHit>& hit = found.hit) {
    fact("Hit", view_.label_of(hit->body));
    fact("Fraction", fmt::format("{:.6g}", hit->fraction), "Of the whole drag; 0 if it starts in contact");
    fact("Distance", fmt::format("{:.6g}", hit->fraction * length(query_.drag->b - query_.drag->a)));
    fact("Point", fmt::format("{:.7g}, {:.7g}", hit->point.x, hit->point.y));
    fact("Normal", fmt::format("{:.4f}, {:.4f}", hit->normal.x + 0.0, hit->normal.y + 0.0),
         "Out of the body that was hit");
  } else {
    const std::size_t listed = std::min(found.bodies.size(), most_listed_hits);
    for (const BodyId id : std::span(found.bodies).first(listed)) paragraph(view_.label_of(id));
    if (listed < found.bodies.size())
      note(fmt::format("and {} more", with_commas(found.bodies.size() - listed)));
  }
  if (button("Select found", "Make these bodies the selection")) view_.selection = found.bodies;
}

}  // namespace sat::ui::broad
