#include "render/painters/capture_painter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "render/painters/world_painter.hpp"

namespace sat::render {
namespace {

// More labels than this cover what they label.
constexpr std::size_t most_labelled_reviews = 40;
constexpr double clear_arrow_pixels = 22;

// As long as the depth, unless that is too short to show a direction.
void paint_push(DrawList& list, Vec2 from, Vec2 normal, double depth, const Stroke& stroke,
                double least_pixels = clear_arrow_pixels) {
  if (!std::isfinite(length(normal)) || length(normal) == 0) return list.cross_mark(from, 6, stroke);
  const double shown = std::max(std::isfinite(depth) ? depth : 0, list.camera().units(least_pixels));
  list.arrow(from, from + normal / length(normal) * shown, stroke, 7);
}

std::string verdict_words(const diagnose::ContactReview& review, bool in_full) {
  if (review.filtered) return in_full ? "listed, though the layers forbid it" : "filtered";
  if (review.seam == diagnose::ContactReview::Seam::ghost) return "buried edge";
  const double depth = -review.touch.truth.gap;
  switch (review.mistake) {
    case Mistake::missed: return in_full ? fmt::format("missed: they overlap by {:.3g}", depth) : "missed";
    case Mistake::phantom: return in_full ? fmt::format("phantom: they are {:.3g} apart", -depth) : "phantom";
    case Mistake::wrong_depth:
      return in_full ? fmt::format("engine's depth {:.3g}, true {:.3g}", *review.claim.depth, depth)
                     : "wrong depth";
    default: return in_full ? "the engine's normal is wrong" : "wrong normal";
  }
}

// Where the engine's push would leave B.
void paint_engine_push(DrawList& list, const diagnose::FrameGeometry& geometry,
                       const diagnose::ContactReview& review) {
  const Vec2 move = review.claim.normal.value_or(review.touch.truth.normal) * review.claim.depth.value_or(0);
  if (!std::isfinite(length(move)) || length(move) < list.camera().units(3)) return;
  const PosedConvex piece = geometry.posed(review.touch.b);
  list.convex(piece.shape, {piece.pose.position + move, piece.pose.rotation},
              list.palette().error.faded(0.08), {list.palette().error, 1.5F, 5});
}

// In pixels. In a crowd of small bodies, correct pushes would hide the bodies and the mistakes.
double room_for_correct_pushes(const Camera& camera, const diagnose::FrameGeometry& geometry,
                               std::span<const diagnose::ContactReview> reviews) {
  constexpr std::size_t crowd = 40;
  if (reviews.size() < crowd) return clear_arrow_pixels;
  double sizes = 0;
  for (const diagnose::ContactReview& review : reviews) sizes += geometry.size_of(review.touch);
  return std::min(sizes / static_cast<double>(reviews.size()) / camera.units(3), clear_arrow_pixels);
}

void paint_review(DrawList& list, const diagnose::FrameGeometry& geometry, diagnose::ContactReview review,
                  bool inspected, bool labelled, double room) {
  const Palette& palette = list.palette();
  // The arrows move the second body, which should be the one that can move.
  if (!inspected && geometry.type_of(review.touch.b.slot) < geometry.type_of(review.touch.a.slot))
    review = review.reversed();
  const Separation& truth = review.touch.truth;
  const Vec2 at = truth.point_b;
  const Claim& claim = review.claim;
  if (!diagnose::is_wrong(review)) {
    if (claim.normal && claim.depth.value_or(0) >= 0 && (inspected || room >= clear_arrow_pixels / 2))
      paint_push(list, at, *claim.normal, claim.depth.value_or(0), {palette.mtv, 1.5F},
                 inspected ? clear_arrow_pixels : room);
    return;
  }
  if (review.mistake == Mistake::phantom) {
    list.line(truth.point_a, truth.point_b, {palette.good, 2, 3});
  } else if (review.mistake != Mistake::none && !review.filtered) {
    paint_push(list, at, truth.normal, -truth.gap, {palette.good, 3.5F});
  }
  if (claim.normal || claim.depth)
    paint_push(list, at, claim.normal.value_or(truth.normal), claim.depth.value_or(0), {palette.error, 2});
  list.dot(at, 9, {}, {palette.error, 2});
  if (inspected) paint_engine_push(list, geometry, review);
  if (labelled || inspected) {
    list.label(
        at, verdict_words(review, inspected),
        {.color = palette.error, .side = -truth.normal, .priority = inspected ? 20 : 5, .plate = true});
  }
}

bool has_sprite(const RecordedBody& body) { return body.exists() && body.sprite; }

void paint_sprites(DrawList& list, const RecordedFrame& frame, std::span<const std::uint32_t> misfits) {
  const Palette& palette = list.palette();
  for (std::uint32_t slot = 0; slot < frame.bodies.size(); ++slot) {
    if (!has_sprite(frame.bodies[slot])) continue;
    const std::array<Vec2, 4> corners = sprite_corners(frame.bodies[slot]);
    const bool misfit = std::ranges::binary_search(misfits, slot);
    list.polyline(corners, true,
                  misfit ? Stroke{palette.error, 2, 4} : Stroke{palette.text.faded(0.6), 1.2F, 4});
    if (misfit && misfits.size() <= most_labelled_reviews)
      list.label((corners[2] + corners[3]) / 2.0, "sprite does not fit",
                 {.color = palette.error, .side = corners[3] - corners[0], .priority = 5, .plate = true});
  }
}

// It is joined to its pair, to show whose it is.
void paint_stray_point(DrawList& list, const StrayPoint& stray, bool labelled) {
  const Palette& palette = list.palette();
  list.dot(stray.truth, 9, {}, {palette.error, 2});
  if (labelled)
    list.label(stray.truth, "wrong point",
               {.color = palette.error, .side = {0, 1}, .priority = 15, .plate = true});
  if (!is_finite(stray.recorded)) return;
  list.line(stray.truth, stray.recorded, {palette.error.faded(0.7), 1.2F, 4});
  list.cross_mark(stray.recorded, 5, {palette.warning, 2});
}

void paint_points(DrawList& list, const RecordedFrame& frame, std::span<const StrayPoint> strays,
                  std::optional<SlotPair> inspected) {
  for (const StrayPoint& stray : strays)
    paint_stray_point(list, stray, strays.size() <= most_labelled_reviews);
  if (!inspected) return;
  for (const Vec2 point : recorded_points(frame, *inspected))
    if (is_finite(point)) list.cross_mark(point, 5, {list.palette().warning, 2});
}

}  // namespace

const StrayPoint* FrameVerdicts::stray_point_of(SlotPair bodies) const {
  const auto found = std::ranges::find(stray_points, bodies.sorted(),
                                       [](const StrayPoint& stray) { return stray.bodies.sorted(); });
  return found != stray_points.end() ? &*found : nullptr;
}

std::size_t FrameVerdicts::mistakes() const {
  return static_cast<std::size_t>(std::ranges::count_if(contacts, diagnose::is_wrong)) + stray_points.size() +
         misfits.size();
}

std::array<Vec2, 4> sprite_corners(const RecordedBody& body) {
  const Aabb& box = *body.sprite;
  std::array corners{box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}};
  const Transform transform = body.transform();
  const Pose pose = transform.pose();
  for (Vec2& corner : corners) corner = pose.apply(corner * transform.scale);
  return corners;
}

std::vector<Vec2> recorded_points(const RecordedFrame& frame, SlotPair bodies) {
  std::vector<Vec2> points;
  for (const RecordedContact& contact : frame.contacts)
    if (contact.bodies.sorted() == bodies.sorted())
      points.insert(points.end(), contact.points.begin(), contact.points.end());
  return points;
}

void paint_capture(DrawList& list, const diagnose::FrameGeometry& geometry, const FrameVerdicts& verdicts,
                   const Layers& layers, std::optional<SlotPair> inspected) {
  if (layers.has(Layer::aabbs)) {
    for (const auto& body : geometry.frame().bodies)
      if (body.aabb) list.box(*body.aabb, {}, {list.palette().aabb, 1});
  }
  if (layers.has(Layer::sprites)) paint_sprites(list, geometry.frame(), verdicts.misfits);
  if (layers.has(Layer::contacts)) paint_points(list, geometry.frame(), verdicts.stray_points, inspected);
  if (!layers.has(Layer::mtv)) return;
  const Aabb view = list.camera().visible();
  const double room = room_for_correct_pushes(list.camera(), geometry, verdicts.contacts);
  std::size_t wrong = 0;
  for (const diagnose::ContactReview& review : verdicts.contacts) {
    const bool is_inspected = inspected && inspected->sorted() == review.touch.bodies().sorted();
    if (!is_inspected && !view.contains(review.touch.truth.point_b)) continue;
    wrong += diagnose::is_wrong(review) ? 1U : 0U;
    const bool turned = is_inspected && *inspected != review.touch.bodies();
    paint_review(list, geometry, turned ? review.reversed() : review, is_inspected,
                 wrong <= most_labelled_reviews, room);
  }
}

void add_capture_legend(const Palette& palette, const RecordedFrame& frame, const FrameVerdicts& verdicts,
                        const Layers& layers, std::optional<SlotPair> inspected,
                        std::vector<LegendEntry>& entries) {
  if (layers.has(Layer::sprites) && std::ranges::any_of(frame.bodies, has_sprite))
    entries.push_back({LegendEntry::Symbol::dashes, palette.text.faded(0.6), "Sprite"});
  if (layers.has(Layer::sprites) && !verdicts.misfits.empty())
    entries.push_back({LegendEntry::Symbol::dashes, palette.error, "Sprite that does not fit"});
  if (layers.has(Layer::contacts) &&
      (!verdicts.stray_points.empty() || (inspected && !recorded_points(frame, *inspected).empty())))
    entries.push_back({LegendEntry::Symbol::cross, palette.warning, "Engine's point"});
  if (layers.has(Layer::aabbs)) entries.push_back({LegendEntry::Symbol::line, palette.aabb, "Engine's box"});
  if (!layers.has(Layer::mtv) || !frame.claims_contacts) return;
  entries.push_back({LegendEntry::Symbol::arrow, palette.mtv, "Engine's correct push"});
  if (verdicts.stray_points.empty() && std::ranges::none_of(verdicts.contacts, diagnose::is_wrong)) return;
  entries.push_back({LegendEntry::Symbol::ring, palette.error, "Engine's mistake"});
  entries.push_back({LegendEntry::Symbol::arrow, palette.good, "True push"});
}

}  // namespace sat::render
