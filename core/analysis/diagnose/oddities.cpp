#include "core/analysis/diagnose/oddities.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/diagnose/sampler.hpp"
#include "core/geometry/vector_text.hpp"

namespace sat::diagnose {
namespace {

// Hitboxes are often smaller than their sprites on purpose, and seldom larger. Shares of the sprite's size.
constexpr double most_overhang = 0.2;
constexpr double least_cover = 0.52;
constexpr double most_sensor_offset = 0.35;

Oddity oddity_about(std::string kind, const FrameGeometry& geometry, FramePlace place, const Touch& touch) {
  return {std::move(kind), place, sample_body(geometry, touch.a), sample_body(geometry, touch.b),
          touch.truth.point_b};
}

constexpr std::array<std::string_view, 7> point_slips{
    "the point is always (0, 0)",
    "the point is in A's own frame, or measured from A's position",
    "the point is in B's own frame, or measured from B's position",
    "the point has its x and y swapped",
    "the point has its y negated",
    "the point has A's position added once too often",
    "the point has B's position added once too often"};

std::array<bool, point_slips.size()> slips_behind(Vec2 point, const Pose& a, const Pose& b,
                                                  const Aabb& near) {
  return {point == Vec2{},
          near.contains(a.apply(point)) || near.contains(a.position + point),
          near.contains(b.apply(point)) || near.contains(b.position + point),
          near.contains(Vec2{point.y, point.x}),
          near.contains(Vec2{point.x, -point.y}),
          near.contains(point - a.position),
          near.contains(point - b.position)};
}

}  // namespace

std::string sprite_misfit(const RecordedBody& body, bool y_down) {
  if (!body.sprite || body.sprite->longest_side() <= 0) return {};
  const BodyDef& definition = *body.definition;
  const bool only_senses =
      std::ranges::all_of(definition.shapes, [&](const ShapeDef& s) { return definition.is_sensor(s); });
  Aabb collider;
  for (const ShapeDef& shape : definition.shapes)
    if (only_senses || !definition.is_sensor(shape)) collider.include(bounds_of(shape.shape));
  if (collider.empty()) return {};
  const Aabb& sprite = *body.sprite;
  const Vec2 offset = collider.center() - sprite.center();
  const Vec2 ratio = collider.size() / sprite.size();
  // A sensor may reach as far as it likes, but from the right place.
  const bool fits = only_senses ? std::max(std::abs(offset.x), std::abs(offset.y)) <=
                                      most_sensor_offset * sprite.longest_side()
                                : sprite.grown(most_overhang * sprite.longest_side()).contains(collider) &&
                                      collider.overlaps(sprite) && std::max(ratio.x, ratio.y) > least_cover;
  if (fits) return {};
  std::string sizes = fmt::format("the collider is {:.4g} by {:.4g} and the sprite {:.4g} by {:.4g}",
                                  collider.size().x, collider.size().y, sprite.size().x, sprite.size().y);
  if (length(offset) < 0.02 * sprite.longest_side()) return sizes;
  const bool by_half = length(Vec2{std::abs(offset.x), std::abs(offset.y)} - sprite.size() / 2.0) <
                       0.02 * sprite.longest_side();
  return fmt::format("{}; the collider's centre is {} of the sprite's{}", sizes,
                     screen_offset_text(offset, y_down),
                     by_half ? ": half the sprite's size, as when a centre is taken for a corner" : "");
}

// A point may lie on either surface or between them, and the bodies may have moved since.
double point_slack(const FrameGeometry& geometry, const Touch& touch) {
  return std::abs(touch.truth.gap) + 0.5 * geometry.size_of(touch) + geometry.traits().margin +
         length(geometry.body(touch.a.slot).step.value_or(Vec2{})) +
         length(geometry.body(touch.b.slot).step.value_or(Vec2{}));
}

void OddityFinder::observe(const FrameGeometry& geometry, FramePlace place,
                           std::span<const ContactReview> reviews) {
  for (const ContactReview& review : reviews) {
    if (review.filtered) check_layers(geometry, place, review);
    if (review.reported && review.mistake != Mistake::phantom) check_points(geometry, place, review);
  }
  check_sprites(geometry, place);
}

void OddityFinder::check_layers(const FrameGeometry& geometry, FramePlace place,
                                const ContactReview& review) {
  const Filter a = geometry.filter_of(review.touch.a);
  const Filter b = geometry.filter_of(review.touch.b);
  if (!filtered_) {
    filtered_ = oddity_about("filtered", geometry, place, review.touch);
    filtered_->what = fmt::format(
        "the engine lists a contact that the layers forbid: {} has layer {} and mask {}, and {} has layer {} "
        "and mask {}",
        filtered_->a.name(), a.layer, a.mask, filtered_->b.name(), b.layer, b.mask);
  }
  ++filtered_->count;
  filtered_one_sidedly_ += filters_meet(a, b, FilterRule::either) ? 1U : 0U;
}

void OddityFinder::check_points(const FrameGeometry& geometry, FramePlace place,
                                const ContactReview& review) {
  const std::vector<Vec2>& points = geometry.frame().contacts[review.contact].points;
  if (points.empty()) return;
  const FrameGeometry::Body& a = geometry.body(review.touch.a.slot);
  const FrameGeometry::Body& b = geometry.body(review.touch.b.slot);
  const double slack = point_slack(geometry, review.touch);
  const Aabb near_a = a.bounds.grown(slack);
  const Aabb near_b = b.bounds.grown(slack);
  for (Points* tally : {&off_both_, &off_one_}) {
    ++tally->judged;
    const auto stray = std::ranges::find_if(points, [&](Vec2 point) {
      return int{near_a.contains(point)} + int{near_b.contains(point)} < (tally == &off_both_ ? 1 : 2);
    });
    if (stray == points.end()) continue;
    if (!tally->first) {
      tally->first = oddity_about("wrong-point", geometry, place, review.touch);
      tally->first->what = fmt::format("{} and {} meet at about {}, but the engine's contact point is {}",
                                       tally->first->a.name(), tally->first->b.name(),
                                       vector_text(tally->first->at, 4), vector_text(*stray, 4));
    }
    ++tally->first->count;
    const auto slips = slips_behind(*stray, a.pose, b.pose, near_a.intersection(near_b));
    for (std::size_t i = 0; i < slips.size(); ++i) tally->guesses[i] += slips[i] ? 1U : 0U;
  }
}

void OddityFinder::check_sprites(const FrameGeometry& geometry, FramePlace place) {
  const std::vector<RecordedBody>& bodies = geometry.frame().bodies;
  for (std::uint32_t slot = 0; slot < bodies.size(); ++slot) {
    const RecordedBody& body = bodies[slot];
    if (!body.sprite || !geometry.body(slot).solid || geometry.body(slot).solid->pieces.empty()) continue;
    sprites_checked_.resize(bodies.size());
    Checked& checked = sprites_checked_[slot];
    if (checked.misfit_serial == body.serial ||
        (checked.definition == body.definition && checked.sprite == *body.sprite))
      continue;
    checked = {body.definition, *body.sprite};
    std::string misfit = sprite_misfit(body, geometry.traits().y_down);
    if (misfit.empty()) continue;
    checked.misfit_serial = body.serial;
    if (!sprite_) {
      const BodySample sample = sample_body(geometry, {slot, 0});
      sprite_ = {"sprite-mismatch",
                 place,
                 sample,
                 sample,
                 sample.middle(),
                 fmt::format("the collider of {} does not fit its sprite", sample.name()),
                 std::move(misfit)};
    }
    ++sprite_->count;
  }
}

std::vector<Oddity> OddityFinder::oddities() const {
  std::vector<Oddity> found;
  if (filtered_) {
    found.push_back(*filtered_);
    found.back().pattern =
        filtered_one_sidedly_ == filtered_->count
            ? R"(in each case one body's mask allows the other, so only one of the two is tested. If one is meant to be enough, put "filter": "either" in the header)"
            : "neither body's mask allows the other";
  }
  // Some engines give a corner of the larger shape now and then, which may be far from the smaller.
  const bool is_mostly_off = off_one_.first && off_one_.first->count * 2 > off_one_.judged;
  if (const Points& points = is_mostly_off ? off_one_ : off_both_; points.first) {
    found.push_back(*points.first);
    const auto best = std::ranges::max_element(points.guesses);
    found.back().pattern =
        fmt::format("in {} of the {} contacts that have points", points.first->count, points.judged);
    if (*best * 10 >= points.first->count * 9)
      found.back().pattern +=
          fmt::format("; {}", point_slips[static_cast<std::size_t>(best - points.guesses.begin())]);
  }
  if (sprite_) found.push_back(*sprite_);
  return found;
}

}  // namespace sat::diagnose
