#include "core/analysis/diagnose/movement/one_way_review.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sat::diagnose::movement {
namespace {

constexpr int frames_to_stand = 4;
constexpr std::uint64_t frames_of_a_drop = 60;  // the key may still be held at the next ledge
constexpr std::size_t most_landings = 1000;

// How far its feet are past the platform's solid face.
double depth_past(const Stride& stride, const Neighbour& platform, Vec2 side) {
  double depth = -HUGE_VAL;
  for (const Convex& piece : stride.pieces)
    depth = std::max(depth, overlap_along(platform.obstacle.piece, {piece.view(), stride.to()}, side));
  return depth;
}

}  // namespace

void OneWayReview::file(const Fall& fall) {
  const std::uint64_t frame = fall.sighting.place.index;
  if (fall.rising) {
    lifted_.add(fall.sighting);
  } else if (fall.climbs || fall.frames_stood >= frames_to_stand ||
             (last_drop_ && frame <= *last_drop_ + frames_of_a_drop)) {
    dropped_.add(fall.sighting);
    last_drop_ = frame;
  } else if (fall.frames_stood > 0) {
    at_once_.add(fall.sighting);
  } else {
    in_flight_.add(fall.sighting);
    shallowest_fall_ = std::min(shallowest_fall_, fall.depth);
  }
}

void OneWayReview::note_arrival(const Stride& stride) {
  for (const Neighbour& platform : stride.neighbours) {
    const std::optional<Vec2> side = stride.geometry.one_way_of(platform.piece);
    if (!side || falling_ || dot(platform.before.normal, *side) < 0.99 ||
        platform.before.distance < -stride.skin)
      continue;
    // One that skips the platform whole has tunneled, and one that only clips its end may be let off.
    const double depth = depth_past(stride, platform, *side);
    const Aabb shared =
        platform.obstacle.piece.bounds().intersection(stride.geometry.body(stride.slot).bounds);
    if (depth > stride.skin && platform.now.distance < 0 && shared.size().x > 0.25 * stride.extent.x)
      falling_ = {
          sighting_of(stride, platform.piece),     stride.serial_of(platform), depth, frames_stood_, false,
          dot(platform.obstacle.motion, *side) > 0};
  }
}

void OneWayReview::observe(const Stride& stride) {
  if (stride.unresolved) return;
  const Neighbour* floor = stride.floor();
  const bool stands = floor != nullptr && floor->obstacle.one_way;
  // A jump that falls short by less than the skin has not been above the platform.
  if (!is_passing_) note_arrival(stride);
  const auto is_in = [&](double depth) {
    return std::ranges::any_of(
        stride.neighbours, [&](const Neighbour& n) { return n.obstacle.one_way && n.now.distance < -depth; });
  };
  is_passing_ =
      is_in(stride.skin) || (is_passing_ && is_in(stride.fine / 8) && frames_stood_ < frames_to_stand);
  if (falling_) {
    const auto platform = std::ranges::find_if(stride.neighbours, [&](const Neighbour& n) {
      return stride.serial_of(n) == falling_->serial && n.now.distance < 0;
    });
    if (platform == stride.neighbours.end() || stands) {
      falling_.reset();
    } else if (depth_past(stride, *platform, platform->obstacle.one_way.value_or(stride.up)) >
               0.4 * stride.extent.y) {
      falling_->climbs = length(stride.step - stride.step_before) <= stride.fine / 8 &&
                         length(stride.step) < 0.15 * stride.extent.y;
      file(*std::exchange(falling_, std::nullopt));
    }
  }
  // A body that passes the surface in its fall has not stood there.
  const bool is_held = stands && stride.rise_of(stride.step - stride.intent.move) > stride.fine / 4;
  if (is_held && frames_stood_ == 0 && landings_.size() < most_landings)
    landings_.push_back(stride.rise_of(stride.step - stride.intent.move));
  if (!stands) {
    frames_stood_ = 0;
  } else if (is_held || std::abs(stride.rise_of(stride.step - floor->obstacle.motion)) <= stride.fine / 4 ||
             frames_stood_ >= frames_to_stand) {
    stands_ += ++frames_stood_ == frames_to_stand ? 1 : 0;
  } else if (frames_stood_ == 0 && stride.touches(*floor, floor->before) &&
             std::abs(floor->before.distance) <= stride.fine) {
    frames_stood_ = 1;
  }
}

void OneWayReview::conclude(Findings& findings) const {
  Series falls = at_once_;
  falls.merge(in_flight_);
  falls.merge(lifted_);
  if (falls.empty() || (!dropped_.empty() && falls.episodes() <= dropped_.episodes())) {
    if (!dropped_.empty())
      findings.notes.try_emplace(
          Findings::Remark::drops_through,
          fmt::format(
              R"(In frame {}, {} drops through {} after standing on it. That is taken to be meant; listing the pair under "ignored" would say so.)",
              dropped_.first().place.number, dropped_.first().body.name(), dropped_.first().other.name()));
    return;
  }
  const auto deeper_landings = static_cast<std::uint64_t>(
      std::ranges::count_if(landings_, [&](double depth) { return depth > 1.1 * shallowest_fall_; }));
  naming::Cause cause = unproven("at other times it lands, and no rule parts the two", {"one-way-fall"});
  if (lifted_.episodes() == falls.episodes()) {
    cause = proven("one-way-fall", falls.episodes(), 0, "it falls through only when the platform rises");
  } else if (stands_ == 0) {
    cause = proven("one-way-fall", falls.episodes(), 0,
                   at_once_.empty() ? "the platform never stops it"
                                    : "it lands, and then no longer counts as above the platform");
  } else if (at_once_.empty() && deeper_landings * 8 <= falls.episodes()) {
    cause =
        proven("one-way-fall", falls.episodes(), deeper_landings,
               fmt::format("it lands only if its feet end less than {:.2g} below the top", shallowest_fall_));
  }
  findings.symptoms.push_back({Kind::tunneling, falls,
                               fmt::format("{} comes from above and falls through {}, which is one-way",
                                           falls.first().body.name(), falls.first().other.name()),
                               cause});
}

}  // namespace sat::diagnose::movement
