#include "render/painters/retrace_painter.hpp"

#include <cmath>

#include "render/painters/world_painter.hpp"

namespace sat::render {
namespace {

// A frame's move may be a hundredth of the body's size, and its direction must still show.
constexpr double least_wanted_pixels = 28;

}  // namespace

void paint_retrace(DrawList& list, BodyDef body, const diagnose::movement::Retrace& retrace) {
  const Palette& palette = list.palette();
  for (std::size_t i = 0; i < retrace.trail.size(); ++i) {
    const Color color =
        palette.text.faded(0.25 + 0.6 * static_cast<double>(i) / static_cast<double>(retrace.trail.size()));
    if (i > 0) list.line(retrace.trail[i - 1], retrace.trail[i], {color, 1});
    list.dot(retrace.trail[i], 2, color);
  }
  const Vec2 start = retrace.trail.empty() ? retrace.from.position : retrace.trail.back();
  const double pixel = list.camera().units(1);
  const auto outline = [&](Vec2 move, Color fill, const Stroke& stroke) {
    body.position = retrace.from.position + move;
    paint_body(list, body, fill, stroke);
  };
  const auto label = [&](Vec2 at, const char* text, Color color, Vec2 side) {
    list.label(at, text, {.color = color, .side = side, .priority = 70, .plate = true});
  };

  outline(retrace.went, palette.error.faded(0.12), {palette.error, 2});
  if (retrace.should) {
    outline(*retrace.should, palette.good.faded(0.1), {palette.good, 2});
    list.dot(start + *retrace.should, 3.5F, palette.good);
  }
  if (length(retrace.went) > 4 * pixel) {
    body.angle = std::atan2(retrace.from.rotation.sin, retrace.from.rotation.cos);
    outline({}, {}, {palette.muted, 1.5F, 5});
    list.arrow(start, start + retrace.went, {palette.error, 2});
    label(start + retrace.went, "went", palette.error, unit_or(retrace.went, {}));
  }
  if (retrace.wanted && *retrace.wanted != Vec2{}) {
    const Vec2 heading = unit_or(*retrace.wanted, {});
    const Vec2 tip = start + heading * std::max(length(*retrace.wanted), least_wanted_pixels * pixel);
    list.arrow(start, tip, {palette.warning, 2});
    label(tip, "wanted", palette.warning, heading);
  }
  if (retrace.crossing) list.cross_mark(*retrace.crossing, 6, {palette.error, 2});
}

void add_retrace_legend(const Palette& palette, const diagnose::movement::Retrace& retrace,
                        std::vector<LegendEntry>& entries) {
  using Symbol = LegendEntry::Symbol;
  entries.push_back({Symbol::line, palette.text, "Trail, a dot a frame"});
  if (retrace.wanted) entries.push_back({Symbol::arrow, palette.warning, "Wanted move"});
  entries.push_back({Symbol::line, palette.error, "Where it went"});
  if (retrace.should) entries.push_back({Symbol::line, palette.good, "Where it should be"});
}

}  // namespace sat::render
