#include "render/painters/monitor_painter.hpp"

namespace sat::render {
namespace {

void paint_one_trail(DrawList& list, const monitor::Watch& watch, std::uint64_t frame,
                     std::optional<Vec2> monitor::WatchSample::* center, Color color) {
  const monitor::WatchSample* before = nullptr;
  for (const monitor::WatchSample& sample : watch.samples) {
    if (sample.frame > frame || sample.frame + trail_frames < frame || !(sample.*center)) continue;
    if (before != nullptr && before->frame + 1 == sample.frame && *(before->*center) != *(sample.*center)) {
      const Vec2 from = *(before->*center);
      const Vec2 to = *(sample.*center);
      const Color faded = color.faded(1 - 0.85 * static_cast<double>(frame - sample.frame) / trail_frames);
      list.line(from, to, {faded, 1.5F});
      if (length(to - from) > list.camera().units(6)) list.dot(from, 2.5F, faded);
    }
    before = &sample;
  }
}

}  // namespace

void paint_trails(DrawList& list, const monitor::Watch& watch, std::uint64_t frame) {
  paint_one_trail(list, watch, frame, &monitor::WatchSample::center_a, list.palette().body_a);
  paint_one_trail(list, watch, frame, &monitor::WatchSample::center_b, list.palette().body_b);
}

void paint_break_hit(DrawList& list, const monitor::BreakHit& hit) {
  constexpr float radius = 14;
  const Color color = list.palette().error;
  if (hit.path) list.arrow(hit.path->a, hit.path->b, {color, 1.5F, 5});
  list.dot(hit.at, radius, {}, {color, 2.5F});
  const Vec2 up = list.camera().direction_to_screen({0, -1});
  list.label(hit.at + up * list.camera().units(radius), std::string(name_of(hit.kind)),
             {.color = color, .side = up, .priority = 20, .plate = true});
}

}  // namespace sat::render
