// Places labels greedily, the most important first, so that none covers another or the evidence.
#include <optional>

#include "render/draw_list.hpp"
#include "render/ink_map.hpp"
#include "render/text/typeface.hpp"

namespace sat::render {
namespace {

constexpr std::size_t most_labels = 1200;  // more than a screen can hold legibly
constexpr double label_gap = 4;            // from the point that is labelled
constexpr double plate_padding = 4;
constexpr std::size_t most_avoided_marks = 5000;  // among more there is no clear place to look for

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

// Tries places ever further from the point, and takes the first that hides nothing, or else the one that
// hides least for its distance.
class RoomSearch {
 public:
  RoomSearch(Vec2 viewport, const std::vector<Aabb>& taken, const InkMap& ink)
      : viewport_(viewport), taken_(taken), ink_(ink) {}

  std::optional<Aabb> find(Vec2 point, Vec2 side, Vec2 extent, const TextStyle& style) {
    constexpr int callout_rings = 20;
    constexpr int usual_rings = 7;
    constexpr int minor_rings = 3;  // a minor label is better left out than led far away
    const int rings = style.callout ? callout_rings : (style.priority < 0 ? minor_rings : usual_rings);
    may_cover_ = style.callout ? Cover::nothing : Cover::fills;
    if (style.priority < 0) may_cover_ = Cover::anything;
    if (!style.callout && offer(box_beside(point, side, label_gap, extent), 0)) return best_;
    const Vec2 first = unit_or(side, {0, -1});
    for (int ring = style.callout ? 1 : 0; ring < rings; ++ring) {
      for (const int eighths : {0, 1, -1, 2, -2, 3, -3, 4}) {
        const Vec2 other = Rotation::from_angle(eighths * pi / 4).apply(first);
        if (offer(box_beside(point, other, label_gap + ring * extent.y / 2, extent), ring + 1)) return best_;
      }
    }
    return best_;
  }

 private:
  enum class Cover : std::uint8_t { nothing, fills, anything };

  double hidden_by(const Aabb& box) const {
    const bool harmless =
        may_cover_ == Cover::anything || (may_cover_ == Cover::fills && !ink_.has_lines_within(box));
    return harmless ? 0 : ink_.mean_within(box);
  }

  // Returns whether it is good enough.
  bool offer(const Aabb& wanted, int ring) {
    constexpr double cost_a_ring = 0.06;  // so that it goes a long way to clear a shape, and not for less
    const Aabb box = moved_inside(wanted, viewport_);
    const double hidden = hidden_by(box);
    constexpr double cost_of_any = 0.5;
    const double cost = hidden + (hidden > 0 ? cost_of_any : 0) + cost_a_ring * ring;
    if ((best_ && cost >= least_cost_) || !has_room(box, taken_)) return false;
    best_ = box;
    least_cost_ = cost;
    return hidden == 0;
  }

  Vec2 viewport_;
  const std::vector<Aabb>& taken_;
  const InkMap& ink_;
  Cover may_cover_ = Cover::nothing;
  std::optional<Aabb> best_;
  double least_cost_ = 0;
};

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
  const bool any_major = std::ranges::any_of(
      wanted_, [](const WantedLabel& one) { return !one.fixed && one.style.priority >= 0; });
  const bool crowded = marks(Depth::bodies).size() + marks(Depth::front).size() > most_avoided_marks;
  const InkMap ink = any_major && !crowded ? InkMap(*this) : InkMap();
  depth_ = Depth::front;
  for (WantedLabel& wanted : wanted_) {
    const float size = wanted.style.size * palette_.text_scale;
    const double padding = wanted.style.plate ? plate_padding : 0;
    const Vec2 extent{std::ceil(text_width(wanted.text, size)) + 2 * padding,
                      std::ceil(size * 1.25 + padding)};
    std::optional<Aabb> box;
    if (!wanted.fixed) {
      const Vec2 side = unit_or(camera_.direction_to_screen(wanted.style.side), {});
      box = RoomSearch(camera_.viewport, reserved_, ink).find(wanted.pixel, side, extent, wanted.style);
    } else if (has_room({wanted.pixel, wanted.pixel + extent}, reserved_)) {
      box = Aabb{wanted.pixel, wanted.pixel + extent};
    }
    if (!box) continue;
    reserved_.push_back(*box);
    const Vec2 nearest{std::clamp(wanted.pixel.x, box->min.x, box->max.x),
                       std::clamp(wanted.pixel.y, box->min.y, box->max.y)};
    if (wanted.style.callout || length(nearest - wanted.pixel) > 1.5 * extent.y)
      pixel_line(wanted.pixel, nearest, {wanted.style.color.faded(0.55), 1});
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
