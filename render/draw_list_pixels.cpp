// Culling and clipping. Zoomed far in, a shape's corners lie billions of pixels away, where floats
// could not place its edges; so everything is cut down to the viewport in double precision first.
#include <utility>

#include "core/geometry/ring.hpp"
#include "render/draw_list.hpp"

namespace sat::render {
namespace {

constexpr double clip_margin = 24;       // hides the edges that clipping adds
constexpr double largest_radius = 4096;  // beyond it floats blur a circle's edge
constexpr double arc_tolerance = 0.15;

Vec2 crossing_at(Vec2 a, Vec2 b, int axis, double limit) {
  // From the nearer end, which loses fewer digits.
  if (std::abs(a[axis] - limit) > std::abs(b[axis] - limit)) std::swap(a, b);
  Vec2 point = a + (b - a) * ((limit - a[axis]) / (b[axis] - a[axis]));
  point[axis] = limit;
  return point;
}

bool clip_segment(Vec2& a, Vec2& b, const Aabb& box) {
  if (!is_finite(a) || !is_finite(b)) return false;
  for (int side = 0; side < 4; ++side) {
    const int axis = side % 2;
    const double limit = side < 2 ? box.min[axis] : box.max[axis];
    const bool a_out = side < 2 ? a[axis] < limit : a[axis] > limit;
    const bool b_out = side < 2 ? b[axis] < limit : b[axis] > limit;
    if (a_out && b_out) return false;
    if (a_out || b_out) (a_out ? a : b) = crossing_at(a, b, axis, limit);
  }
  return true;
}

Ring clip_convex(std::span<const Vec2> ring, const Aabb& box) {
  Ring kept(ring.begin(), ring.end());
  for (int side = 0; side < 4; ++side) {
    const int axis = side % 2;
    const double limit = side < 2 ? box.min[axis] : box.max[axis];
    const auto inside = [&](Vec2 p) { return side < 2 ? p[axis] >= limit : p[axis] <= limit; };
    const Ring before = std::exchange(kept, {});
    for (std::size_t i = 0; i < before.size(); ++i) {
      const Vec2 a = before[i];
      const Vec2 b = before[(i + 1) % before.size()];
      if (inside(a)) kept.push_back(a);
      if (inside(a) != inside(b)) kept.push_back(crossing_at(a, b, axis, limit));
    }
  }
  return kept;
}

// Appends all but the first point of an arc of at most a quarter turn, finely only where it is seen.
void append_arc(Ring& ring, Vec2 center, double radius, Vec2 from, Vec2 to, const Aabb& seen) {
  const Vec2 middle = unit_or(from + to, from);
  const double sagitta = radius * dot(to - from, to - from) / 7;  // a slight overestimate
  Aabb reach;
  reach.include(center + from * radius);
  reach.include(center + to * radius);
  if (sagitta > arc_tolerance && reach.grown(sagitta).overlaps(seen)) {
    append_arc(ring, center, radius, from, middle, seen);
    append_arc(ring, center, radius, middle, to, seen);
  } else {
    ring.push_back(center + to * radius);
  }
}

Ring swollen_outline(std::span<const Vec2> given, double radius, const Aabb& seen) {
  const Ring core = convex_hull(given);
  Ring ring;
  for (std::size_t i = 0; i < core.size(); ++i) {
    const Vec2 before = core[(i + core.size() - 1) % core.size()];
    const Vec2 after = core[(i + 1) % core.size()];
    const Vec2 start = unit_or(right_perp(core[i] - before), {1, 0});
    const Vec2 end = unit_or(right_perp(after - core[i]), {1, 0});
    const double turn = core.size() == 1 ? 2 * pi : std::abs(std::atan2(cross(start, end), dot(start, end)));
    const int parts = static_cast<int>(std::ceil(turn / (pi / 2)));
    const auto direction = [&](int part) { return Rotation::from_angle(turn * part / parts).apply(start); };
    ring.push_back(core[i] + start * radius);
    for (int part = 0; part < parts; ++part)
      append_arc(ring, core[i], radius, direction(part), direction(part + 1), seen);
  }
  return ring;
}

}  // namespace

Aabb DrawList::clip_box() const { return Aabb{{0, 0}, camera_.viewport}.grown(clip_margin); }

void DrawList::add_mark(std::span<const Vec2f> pixels, float radius, Color fill, const Stroke& stroke) {
  const float scale = palette_.line_scale;
  marks_[static_cast<std::size_t>(depth_)].push_back(
      {static_cast<std::uint32_t>(points_.size()),
       static_cast<std::uint32_t>(pixels.size()),
       radius,
       fill,
       {stroke.color, stroke.width * scale, stroke.dash * scale}});
  points_.insert(points_.end(), pixels.begin(), pixels.end());
}

void DrawList::pixel_line(Vec2 a, Vec2 b, const Stroke& stroke) {
  if (stroke.color.a > 0 && clip_segment(a, b, clip_box()))
    add_mark(std::array{Vec2f{a}, Vec2f{b}}, 0, {}, stroke);
}

void DrawList::pixel_polyline(std::span<const Vec2> pixels, bool closed, const Stroke& stroke) {
  if (pixels.empty() || stroke.color.a == 0) return;
  const std::size_t links = closed && pixels.size() != 2 ? pixels.size() : pixels.size() - 1;
  const double dash = stroke.dash * palette_.line_scale;
  double travelled = 0;
  for (std::size_t i = 0; i < links; ++i) {
    const Vec2 a = pixels[i];
    const Vec2 b = pixels[(i + 1) % pixels.size()];
    const double span = length(b - a);
    if (dash < 1 || !(span < 4 * dash)) {
      pixel_line(a, b, stroke);
      continue;
    }
    // The short links of a curve share one pattern of dashes, or it would look solid.
    for (int period = 0; period * 2 * dash - travelled < span; ++period) {
      const double from = std::max(period * 2 * dash - travelled, 0.0);
      const double to = std::min((period * 2 + 1) * dash - travelled, span);
      if (from < to)
        pixel_line(a + (b - a) * (from / span), a + (b - a) * (to / span), {stroke.color, stroke.width});
    }
    travelled = std::fmod(travelled + span, 2 * dash);
  }
}

void DrawList::pixel_convex(std::span<const Vec2> pixels, Color fill, const Stroke& stroke) {
  const Aabb bounds = bounds_of_points(pixels);
  if (!bounds.overlaps(clip_box()) || !std::all_of(pixels.begin(), pixels.end(), is_finite)) return;
  const bool dashed = stroke.dash > 0;
  Ring clipped;
  std::span<const Vec2> seen = pixels;
  if (!clip_box().contains(bounds)) seen = clipped = clip_convex(pixels, clip_box());
  if (seen.size() >= 3 && (fill.a > 0 || (!dashed && stroke.color.a > 0))) {
    add_mark({}, 0, fill, dashed ? Stroke{} : stroke);
    marks_[static_cast<std::size_t>(depth_)].back().count = static_cast<std::uint32_t>(seen.size());
    for (const Vec2 pixel : seen) points_.emplace_back(pixel);
  }
  if (dashed) pixel_polyline(pixels, true, stroke);
}

void DrawList::pixel_rounded(std::span<const Vec2> core, double radius, Color fill, const Stroke& stroke) {
  if (core.empty() || !std::isfinite(radius)) return;
  if (radius <= 0) {
    const Stroke visible = stroke.color.a > 0 ? stroke : Stroke{fill};
    if (core.size() >= 3) {
      pixel_convex(core, fill, stroke);
    } else if (core.front() != core.back()) {
      pixel_line(core.front(), core.back(), visible);
    } else {
      pixel_rounded(core.first(1), 2, visible.color, {});  // a point would not be seen
    }
    return;
  }
  const Aabb reach = clip_box().grown(radius);
  if (!bounds_of_points(core).overlaps(reach) || !std::all_of(core.begin(), core.end(), is_finite)) return;
  if (core.size() > 2 || radius > largest_radius || stroke.dash > 0) {
    pixel_convex(swollen_outline(core, radius, clip_box()), fill, stroke);
    return;
  }
  Vec2 a = core.front();
  Vec2 b = core.back();
  if (!clip_segment(a, b, reach)) return;
  const std::array ends{Vec2f{a}, Vec2f{b}};
  add_mark(std::span{ends}.first(core.size()), static_cast<float>(radius), fill, stroke);
}

}  // namespace sat::render
