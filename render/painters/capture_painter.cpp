#include "render/painters/capture_painter.hpp"

#include <fmt/core.h>

#include <algorithm>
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
  } else if (review.mistake != Mistake::none) {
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

}  // namespace

void paint_capture(DrawList& list, const diagnose::FrameGeometry& geometry,
                   std::span<const diagnose::ContactReview> reviews, const Layers& layers,
                   std::optional<SlotPair> inspected) {
  if (layers.has(Layer::aabbs)) {
    for (const auto& body : geometry.frame().bodies)
      if (body.aabb) list.box(*body.aabb, {}, {list.palette().aabb, 1});
  }
  if (!layers.has(Layer::mtv)) return;
  const Aabb view = list.camera().visible();
  const double room = room_for_correct_pushes(list.camera(), geometry, reviews);
  std::size_t wrong = 0;
  for (const diagnose::ContactReview& review : reviews) {
    const bool is_inspected = inspected && inspected->sorted() == review.touch.bodies().sorted();
    if (!is_inspected && !view.contains(review.touch.truth.point_b)) continue;
    wrong += diagnose::is_wrong(review) ? 1U : 0U;
    const bool turned = is_inspected && *inspected != review.touch.bodies();
    paint_review(list, geometry, turned ? review.reversed() : review, is_inspected,
                 wrong <= most_labelled_reviews, room);
  }
}

void add_capture_legend(const Palette& palette, const Layers& layers, std::vector<LegendEntry>& entries) {
  if (layers.has(Layer::aabbs)) entries.push_back({LegendEntry::Symbol::line, palette.aabb, "Engine's box"});
  if (!layers.has(Layer::mtv)) return;
  entries.push_back({LegendEntry::Symbol::arrow, palette.mtv, "Engine's correct push"});
  entries.push_back({LegendEntry::Symbol::ring, palette.error, "Engine's mistake"});
  entries.push_back({LegendEntry::Symbol::arrow, palette.good, "True push"});
}

void paint_passage(DrawList& list, BodyDef body, const Pose& before, Vec2 crossing) {
  const Color color = list.palette().error;
  list.arrow(before.position, body.position, {color, 1.5F});
  list.cross_mark(crossing, 6, {color, 2});
  body.position = before.position;
  body.angle = std::atan2(before.rotation.sin, before.rotation.cos);
  paint_body(list, body, color.faded(0.1), {color, 1.5F, 4});
  list.label(before.position, "a frame before",
             {.color = color, .side = {0, 1}, .priority = 20, .plate = true});
}

}  // namespace sat::render
