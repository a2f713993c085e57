#include "core/analysis/diagnose/contact_sampler.hpp"

#include <cmath>
#include <utility>

namespace sat::diagnose {
namespace {

// Every sample is replayed under every variant of every fault, so these bound the time to conclude.
constexpr std::size_t most_samples = 400;
constexpr std::size_t always_kept = 100;
constexpr std::size_t most_sightings = 100'000;  // bounds the memory

// A pair that has changed by less than this share of its size, or this many radians, teaches nothing new.
constexpr double slight = 0.02;

bool is_much_the_same(const Pose& one, const Pose& other, double size) {
  const Pose change = one.relative(other);
  return length(change.position) < slight * size && std::abs(change.rotation.sin) < slight &&
         change.rotation.cos > 0;
}

}  // namespace

BodySample sample_body(const FrameGeometry& geometry, PieceRef piece) {
  const RecordedBody& recorded = geometry.frame().bodies[piece.slot];
  const FrameGeometry::Body& body = geometry.body(piece.slot);
  return {recorded.id,          piece.slot,   body.serial,      body.solid,      piece.piece,
          recorded.transform(), body.pose,    body.pose_before, body.first_pose, geometry.past_of(piece.slot),
          body.bounds,          recorded.aabb};
}

void ContactSampler::add(const FrameGeometry& geometry, FramePlace place, const ContactReview& review) {
  const Touch& touch = review.touch;
  const FrameGeometry::Body& a = geometry.body(touch.a.slot);
  const FrameGeometry::Body& b = geometry.body(touch.b.slot);
  const double size = geometry.size_of(touch);
  const Pose relative = a.pose.relative(b.pose);
  if (last_seen_.size() >= most_sightings) last_seen_.clear();
  const auto [entry, is_new] = last_seen_.try_emplace({a.serial, b.serial, touch.a.piece, touch.b.piece});
  Sighting& last = entry->second;
  if (!is_new && is_much_the_same(last.relative, relative, size) &&
      std::abs(last.gap - touch.truth.gap) < slight * size) {
    ++samples_[last.sample].count;
    return;
  }
  if (situations_++ % stride_ == 0) {
    samples_.push_back({place, sample_body(geometry, touch.a), sample_body(geometry, touch.b), review.claim,
                        touch.truth, review.mistake, review.reported, size, geometry.tolerance_of(touch),
                        geometry.float_error_of(touch)});
  } else {
    ++samples_.back().weight;
    ++samples_.back().count;
  }
  last = {relative, touch.truth.gap, samples_.size() - 1};
  if (samples_.size() >= most_samples) thin();
}

// Each of every two takes over the other's weight.
void ContactSampler::thin() {
  std::size_t kept = always_kept;
  for (std::size_t i = always_kept; i + 1 < samples_.size(); i += 2, ++kept) {
    samples_[i].weight += samples_[i + 1].weight;
    samples_[i].count += samples_[i + 1].count;
    if (kept != i) samples_[kept] = std::move(samples_[i]);
  }
  samples_.resize(kept);
  last_seen_.clear();
  stride_ *= 2;
}

}  // namespace sat::diagnose
