// Places labels greedily, the most important first, so that none covers another.
#include <optional>

#include "render/draw_list.hpp"
#include "render/text/typeface.hpp"

namespace sat::render {
namespace {

constexpr std::size_t most_labels = 1200;  // more than a screen can hold legibly
constexpr double label_gap = 4;            // from the point that is labelled
constexpr double plate_padding = 4;

bool has_room(const Aabb& box, const std::vector<Aabb>& taken) {
  return std::none_of(taken.begin(), taken.end(), [&](const Aabb& other) { return other.overlaps(box); });
}

// The box that lies `distance` from the point, on the given side.
Aabb box_beside(Vec2 point, Vec2 side, double distance, Vec2 extent) {
  const Vec2 half = extent * 0.5;
  const double longer = std::max(std::abs(side.x), std::abs(side.y));
  const Vec2 center = longer > 0 ? point + side * distance + side / longer * half : point;
  return {center - half, center + half};
}

Aabb moved_inside(const Aabb& box, Vec2 viewport) {
  const Vec2 size = box.size();
  const Vec2 corner{std::round(std::max(1.0, std::min(box.min.x, viewport.x - size.x - 1))),
                    std::round(std::max(1.0, std::min(box.min.y, viewport.y - size.y - 1)))};
  return {corner, corner + size};
}

std::optional<Aabb> find_room(Vec2 point, Vec2 side, Vec2 extent, Vec2 viewport,
                              const std::vector<Aabb>& taken) {
  const Aabb wanted = moved_inside(box_beside(point, side, label_gap, extent), viewport);
  if (has_room(wanted, taken)) return wanted;
  const Vec2 first = unit_or(side, {0, -1});
  for (const double distance : {label_gap, label_gap + extent.y}) {
    for (const int eighths : {0, 1, -1, 2, -2, 3, -3, 4}) {
      const Vec2 other = Rotation::from_angle(eighths * pi / 4).apply(first);
      const Aabb box = moved_inside(box_beside(point, other, distance, extent), viewport);
      if (has_room(box, taken)) return box;
    }
  }
  return std::nullopt;
}

}  // namespace

void DrawList::label(Vec2 at, std::string text, const TextStyle& style) {
  const Vec2 pixel = camera_.to_screen(at);
  if (!text.empty() && Aabb{{0, 0}, camera_.viewport}.contains(pixel))
    wanted_.push_back({pixel, std::move(text), style, false});
}

void DrawList::caption(Vec2 pixel, std::string text, const TextStyle& style) {
  if (!text.empty()) wanted_.push_back({pixel, std::move(text), style, true});
}

void DrawList::finish() {
  std::stable_sort(wanted_.begin(), wanted_.end(), [](const WantedLabel& a, const WantedLabel& b) {
    return std::pair{a.style.priority, a.fixed} > std::pair{b.style.priority, b.fixed};
  });
  if (wanted_.size() > most_labels) wanted_.resize(most_labels);
  for (WantedLabel& wanted : wanted_) {
    const float size = wanted.style.size * palette_.text_scale;
    const double padding = wanted.style.plate ? plate_padding : 0;
    const Vec2 extent{std::ceil(text_width(wanted.text, size)) + 2 * padding,
                      std::ceil(size * 1.25 + padding)};
    std::optional<Aabb> box;
    if (!wanted.fixed) {
      const Vec2 side = unit_or(camera_.direction_to_screen(wanted.style.side), {});
      box = find_room(wanted.pixel, side, extent, camera_.viewport, reserved_);
    } else if (has_room({wanted.pixel, wanted.pixel + extent}, reserved_)) {
      box = Aabb{wanted.pixel, wanted.pixel + extent};
    }
    if (!box) continue;
    reserved_.push_back(*box);
    labels_.push_back({.text = std::move(wanted.text),
                       .corner = Vec2f{box->min},
                       .extent = Vec2f{extent},
                       .size = size,
                       .baseline = static_cast<float>(std::round(size * 0.98 + padding / 2)),
                       .color = wanted.style.color,
                       .plate = wanted.style.plate ? palette_.background.faded(0.85) : Color{}});
  }
  wanted_.clear();
}

}  // namespace sat::render
