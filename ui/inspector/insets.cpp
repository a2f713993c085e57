#include "ui/inspector/insets.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "core/analysis/walk/notation.hpp"
#include "render/inspector/gjk_painter.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::inspector {
namespace {

constexpr std::size_t most_marked_normals = 64;  // more would merge into a band
constexpr int curve_segments = 120;              // two or three pixels each, in a panel of the usual width

// A rectangle of the panel, into which a DrawList is copied.
class Inset {
 public:
  Inset(const char* name, float height)
      : corner_(ImGui::GetCursorScreenPos()), size_(ImGui::GetContentRegionAvail().x, height) {
    size_.x = std::max(size_.x, 1.0F);
    ImGui::InvisibleButton(name, size_);
    name_item(name);
  }

  Vec2 size() const { return {size_.x, size_.y}; }
  Vec2 pointer() const {
    return {ImGui::GetIO().MousePos.x - corner_.x, ImGui::GetIO().MousePos.y - corner_.y};
  }

  void show(render::DrawList& list) const {
    list.finish();
    ImDrawList& out = *ImGui::GetWindowDrawList();
    const ImVec2 end = at({size_.x, size_.y});
    out.AddRectFilled(corner_, end, to_packed(list.palette().background), scaled(4));
    out.PushClipRect(corner_, end, true);
    for (const render::Depth depth : {render::Depth::behind, render::Depth::bodies, render::Depth::front})
      for (const render::Mark& mark : list.marks(depth)) show_mark(out, mark, list.points_of(mark));
    for (const render::Label& label : list.labels()) {
      out.AddRectFilled(at(label.corner), at(label.corner + label.extent), to_packed(label.plate));
      const Vec2f spare =
          label.extent - Vec2f{ImGui::CalcTextSize(label.text.c_str()).x, ImGui::GetFontSize()};
      out.AddText(at(label.corner + spare * 0.5F), to_packed(label.color), label.text.c_str());
    }
    out.PopClipRect();
  }

 private:
  ImVec2 at(Vec2f pixel) const { return {corner_.x + pixel.x, corner_.y + pixel.y}; }

  void show_line(ImDrawList& out, Vec2f from, Vec2f to, const render::Stroke& stroke) const {
    const float total = length(to - from);
    const float dash = stroke.dash > 0 ? stroke.dash : total;
    if (total <= 0) return;
    for (int i = 0; static_cast<float>(i) * dash < total; i += 2) {
      const float start = static_cast<float>(i) * dash;
      out.PathLineTo(at(from + (to - from) * (start / total)));
      out.PathLineTo(at(from + (to - from) * std::min((start + dash) / total, 1.0F)));
      out.PathStroke(to_packed(stroke.color), 0, stroke.width);
    }
  }

  void show_mark(ImDrawList& out, const render::Mark& mark, std::span<const Vec2f> points) const {
    if (points.size() == 2 && mark.radius == 0) {
      show_line(out, points[0], points[1], mark.stroke);
      return;
    }
    const auto outline = [&] {
      if (points.size() > 2) {
        for (const Vec2f point : points) out.PathLineTo(at(point));
        return;
      }
      const Vec2f along = points.back() - points.front();
      const auto quarter = static_cast<float>(pi / 2);
      const float heading = std::atan2(along.y, along.x);
      out.PathArcTo(at(points.back()), mark.radius, heading - quarter, heading + 0.95F * quarter, 16);
      out.PathArcTo(at(points.front()), mark.radius, heading + quarter, heading + 2.95F * quarter, 16);
    };
    outline();
    out.PathFillConvex(to_packed(mark.fill));
    outline();
    out.PathStroke(to_packed(mark.stroke.color), ImDrawFlags_Closed, mark.stroke.width);
  }

  ImVec2 corner_;
  ImVec2 size_;
};

// An axis and its opposite have the same overlap.
double within_half_turn(double angle) { return angle - pi * std::floor(angle / pi); }

double overlap_at_angle(const Trace& trace, double angle) {
  return test_axis(trace, {std::cos(angle), std::sin(angle)}).overlap;
}

}  // namespace

bool draw_overlap_plot(const Trace& trace, double& angle, const render::Palette& palette, float height) {
  const UseFace small(Face::small);
  const Inset inset("overlap plot", height);
  const Vec2 size = inset.size();
  const Aabb area{{scaled(22), scaled(32)}, size - Vec2{scaled(18), scaled(16)}};
  const bool dragged = ImGui::IsItemActive();
  if (dragged) angle = std::clamp((inset.pointer().x - area.min.x) / area.size().x, 0.0, 0.9999) * pi;

  // The curve's corners are at the normals, so those are sampled exactly.
  std::vector<std::pair<double, Side>> normals;
  for (const AxisTest& test : trace.sat.axes)
    if (const double at = std::atan2(test.axis.y, test.axis.x);
        test.kind == AxisKind::edge_normal && std::isfinite(at))
      normals.emplace_back(within_half_turn(at), test.owner);
  if (normals.size() > most_marked_normals) normals.clear();
  std::vector<Vec2> curve;
  for (int i = 0; i <= curve_segments; ++i) curve.emplace_back(pi * i / curve_segments, 0);
  for (const auto& normal : normals) curve.emplace_back(normal.first, 0);
  std::sort(curve.begin(), curve.end(), [](Vec2 p, Vec2 q) { return p.x < q.x; });
  Aabb range{{0, 0}, {pi, 0}};
  for (Vec2& point : curve) {
    point.y = overlap_at_angle(trace, point.x);
    range.include(point);
  }
  const double span = range.size().y > 0 ? range.size().y : 1;
  const auto place = [&](double x, double y) {
    return area.min + area.size() * Vec2{x / pi, (y - range.min.y) / span};
  };

  render::DrawList list({size * 0.5, 1, size, false}, palette);
  list.line(place(0, 0), place(pi, 0), {palette.muted, 1});
  list.label(place(0, 0), "0", {palette.muted, 12, {-1, 0}});
  for (const int degrees : {0, 45, 90, 135, 180})
    list.label({place(degrees * pi / 180, 0).x, scaled(10)}, fmt::format("{}°", degrees),
               {palette.muted, 12});
  for (std::size_t i = 1; i < curve.size(); ++i)
    list.line(place(curve[i - 1].x, curve[i - 1].y), place(curve[i].x, curve[i].y),
              {curve[i - 1].y + curve[i].y < 0 ? palette.gap : palette.overlap, 2});
  for (const auto& [at, owner] : normals) {
    const render::Color color = owner == Side::a ? palette.body_a : palette.body_b;
    const Vec2 point = place(at, overlap_at_angle(trace, at));
    list.line(place(at, range.min.y), point, {color.faded(0.6), 1, 3});
    list.dot(point, 3.5F, color);
  }
  const double now = within_half_turn(angle);
  const double overlap = overlap_at_angle(trace, now);
  list.line(place(now, range.min.y), place(now, range.max.y), {palette.accent, 1.5F});
  list.dot(place(now, overlap), 5, palette.accent, {palette.text, 1.2F});
  list.label(place(now, overlap), walk::short_number(overlap),
             {palette.text, 12, {now < pi / 2 ? 1 : -1, 0}, 5, true});
  inset.show(list);
  return dragged;
}

void draw_difference_inset(const GjkTrace& trace, std::size_t iteration, bool y_down, HoverLink& hover,
                           const render::Palette& palette, float height) {
  const UseFace small(Face::small);
  const Inset inset("Minkowski difference", height);
  render::Camera camera{{}, 1, inset.size(), y_down};
  camera.frame(render::difference_bounds(trace), 0.15);
  render::DrawList list(camera, palette);
  render::Figure figure{list, hover.lit()};
  render::paint_difference(figure, trace);
  render::paint_iteration(figure, trace, iteration);
  if (ImGui::IsItemHovered())
    hover.point_at(render::spot_at(figure.hotspots, camera.to_world(inset.pointer()), camera));
  inset.show(list);
}

}  // namespace sat::ui::inspector
