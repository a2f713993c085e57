#include "core/analysis/diagnose/sampler.hpp"

#include <cmath>
#include <utility>

namespace sat::diagnose {
namespace {

// Every sample is replayed under many models, so these bound the time to conclude.
constexpr std::size_t most_samples = 256;
constexpr std::size_t always_kept = 32;
constexpr std::size_t most_sightings = 50'000;  // bounds the memory
// A whole terrain would be cut up anew for each replay, so beyond this only the nearest piece is kept.
constexpr std::size_t most_replayed_pieces = 16;

// A pair that has changed by less than this share of its size, or this many radians, teaches nothing new.
constexpr double slight = 0.02;

bool is_much_the_same(const Pose& one, const Pose& other, double size) {
  const Pose change = one.relative(other);
  return length(change.position) < slight * size && std::abs(change.rotation.sin) < slight &&
         change.rotation.cos > 0;
}

PlacedShape shape_to_replay(const BodySample& body) {
  if (!body.part().concave || body.solid->pieces.size() <= most_replayed_pieces) return body.placed();
  return {shape_of_piece(body.solid->pieces[body.piece]), {body.transform.position, body.transform.angle}};
}

}  // namespace

Observation Sample::observation(const RecordingTraits& traits) const {
  Observation seen;
  if (a) {
    seen = {{shape_to_replay(*a), shape_to_replay(b)}, claim};
    seen.truth = {{truth.gap <= default_epsilon,
                   truth.normal,
                   std::max(0.0, -truth.gap),
                   std::max(0.0, truth.gap),
                   {},
                   a->part().concave || b.part().concave}};
    seen.truth.marginal = std::abs(truth.gap) <= tolerance;
  } else {
    seen = {Query::ray(ray.from, ray.to - ray.from, shape_to_replay(b)), claim};
    seen.truth = true_cast(seen.query, tolerance, InsideRule::hits_at_start);
  }
  seen.mistake = mistake;
  seen.size = size;
  seen.slack = tolerance;
  seen.relative = 0.01;  // about a degree, as the review allows
  seen.recorded = {place, &traits, a ? &*a : nullptr, &b, other_hits, float_error};
  seen.episode = episode;
  seen.weight = weight;
  return seen;
}

std::size_t Sampler::KeyHash::operator()(const Key& key) const {
  const auto [a, b, piece_a, piece_b] = key;
  constexpr std::uint64_t prime = 1'000'003;
  return static_cast<std::size_t>(((a * prime + b) * prime + piece_a) * prime + piece_b);
}

void Sampler::add(const FrameGeometry& geometry, FramePlace place, const ContactReview& review) {
  const Touch& touch = review.touch;
  const FrameGeometry::Body& a = geometry.body(touch.a.slot);
  const FrameGeometry::Body& b = geometry.body(touch.b.slot);
  const double size = geometry.size_of(touch);
  add({{a.serial, b.serial, touch.a.piece, touch.b.piece},
       place,
       a.pose.relative(b.pose),
       touch.truth.gap,
       size},
      [&] {
        return Sample{place,
                      sample_body(geometry, touch.a),
                      sample_body(geometry, touch.b),
                      review.claim,
                      touch.truth,
                      review.mistake,
                      review.excuses,
                      review.other_hits,
                      size,
                      geometry.tolerance_of(touch),
                      geometry.float_error_of(touch)};
      });
}

void Sampler::add(const Situation& situation, FunctionRef<Sample()> make) {
  if (last_seen_.size() >= most_sightings) last_seen_.clear();
  const auto [entry, is_new] = last_seen_.try_emplace(situation.key);
  Sighting& last = entry->second;
  const bool goes_on = !is_new && situation.place.index <= last.frame + 2 &&
                       length(last.relative.position - situation.relative.position) < situation.size / 2;
  last.frame = situation.place.index;
  if (!is_new && is_much_the_same(last.relative, situation.relative, situation.size) &&
      std::abs(last.gap - situation.gap) < slight * situation.size) {
    ++samples_[last.sample].count;
    return;
  }
  if (!goes_on) last.episode = situations_;
  if (situations_++ % stride_ == 0) {
    samples_.push_back(make());
    samples_.back().episode = last.episode;
  } else {
    ++samples_.back().weight;
    ++samples_.back().count;
  }
  last.relative = situation.relative;
  last.gap = situation.gap;
  last.sample = samples_.size() - 1;
  if (samples_.size() >= most_samples) thin();
}

// Each of every two takes over the other's weight.
void Sampler::thin() {
  std::size_t kept = always_kept;
  for (std::size_t i = always_kept; i + 1 < samples_.size(); i += 2, ++kept) {
    samples_[i].weight += samples_[i + 1].weight;
    samples_[i].count += samples_[i + 1].count;
    if (kept != i) samples_[kept] = std::move(samples_[i]);
  }
  samples_.resize(kept);
  for (auto& entry : last_seen_)
    if (std::size_t& sample = entry.second.sample; sample > always_kept)
      sample = always_kept + (sample - always_kept) / 2;
  stride_ *= 2;
}

}  // namespace sat::diagnose
