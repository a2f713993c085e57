#include "core/analysis/diagnose/motion_review.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/analysis/diagnose/excuses.hpp"

namespace sat::diagnose {
namespace {

using faults::MotionSymptom;

constexpr std::uint64_t shaken_frames = 120;  // two seconds, for a wrong push to die down
constexpr std::uint64_t resting_frames = 12;  // a trembling body is off its support for no longer than this
constexpr std::size_t longest_tremor = 1000;  // how far back its start can be dated

// Whether something exposed stands in the mover's way too, and so may be what stops it.
bool is_blocked(std::span<const ContactReview> reviews, std::uint32_t mover, Vec2 normal) {
  return std::any_of(reviews.begin(), reviews.end(), [&](const ContactReview& review) {
    const Touch touch = review.touch.a.slot == mover ? review.touch.reversed() : review.touch;
    // Within about 70 degrees of the same push.
    return review.reported && review.seam == ContactReview::Seam::none && touch.b.slot == mover &&
           dot(touch.truth.normal, normal) > 0.3;
  });
}

}  // namespace

std::vector<Incident> MotionReview::observe(const FrameGeometry& geometry, FramePlace place,
                                            std::span<const ContactReview> reviews) {
  const RecordedFrame& frame = geometry.frame();
  tracks_.resize(frame.bodies.size());
  for (std::uint32_t slot = 0; slot < tracks_.size(); ++slot)
    if (!geometry.body(slot).step && tracks_[slot].started) tracks_[slot] = {};

  recent_.push_back(place);
  if (recent_.size() > longest_tremor) recent_.pop_front();

  std::vector<Incident> found;
  settle_snags(geometry, found);
  note_contacts(geometry, place, reviews, found);
  note_supports(geometry, place);
  find_jitter(geometry, place, found);
  for (Incident& incident : found)
    incident.follows_wrong_contact =
        incident.body.slot < tracks_.size() && tracks_[incident.body.slot].spoiled;

  for (Track& track : tracks_) track.started = true;
  return found;
}

void MotionReview::settle_snags(const FrameGeometry& geometry, std::vector<Incident>& found) {
  for (const Snag& snag : std::exchange(snags_, {})) {
    const auto mover = step_of(geometry, snag.incident.body);
    const auto scenery = step_of(geometry, snag.incident.other);
    // It snagged if it lost most of its speed toward the edge.
    if (mover && scenery && dot(*scenery - *mover, snag.incident.normal) < 0.4 * snag.closing)
      found.push_back(snag.incident);
  }
}

void MotionReview::note_contacts(const FrameGeometry& geometry, FramePlace place,
                                 std::span<const ContactReview> reviews, std::vector<Incident>& found) {
  for (const ContactReview& review : reviews) {
    const Touch& touch = review.touch;
    const bool is_ghost = review.seam == ContactReview::Seam::ghost;
    if (review.mistake != Mistake::none)
      for (const std::uint32_t slot : {touch.a.slot, touch.b.slot}) tracks_[slot].spoiled = true;
    if (is_wrong(review)) {
      for (const std::uint32_t slot : {touch.a.slot, touch.b.slot})
        if (geometry.type_of(slot) == BodyType::dynamic)
          tracks_[slot].shaken_until = place.index + shaken_frames;
    }

    if (!is_ghost && review.seam != ContactReview::Seam::suspected) continue;
    const Vec2 normal = review.claim.normal.value_or(touch.truth.normal);
    const Incident incident{
        MotionSymptom::ghost_seam, place, sample_body(geometry, touch.b), sample_body(geometry, touch.a),
        touch.truth.point_a,       normal};
    const double closing = dot(
        geometry.body(touch.a.slot).step.value_or(Vec2{}) - geometry.body(touch.b.slot).step.value_or(Vec2{}),
        normal);
    if (is_ghost) {
      found.push_back(incident);
    } else if (closing > 0.005 * geometry.size_of(touch) && !is_blocked(reviews, touch.b.slot, normal)) {
      snags_.push_back({incident, closing});
    }
  }
}

void MotionReview::note_alternation(const FrameGeometry::Body& body, Track& track) {
  constexpr int telling_run = 6;
  const Vec2 step = body.step.value_or(Vec2{});
  const Vec2 before = body.step_before;
  const bool turns_square =
      step != Vec2{} && before != Vec2{} && step.x * step.y == 0 && dot(step, before) == 0;
  track.alternations = turns_square ? track.alternations + 1 : 0;
  takes_one_axis_a_frame_ = takes_one_axis_a_frame_ || track.alternations >= telling_run;
}

void MotionReview::note_supports(const FrameGeometry& geometry, FramePlace place) {
  const auto depth_of = [&](Track& track) -> float& {
    return track.depths[place.index % track.depths.size()];
  };
  for (Track& track : tracks_) depth_of(track) = 0;
  std::uint64_t touching = 0;
  for (const Touch& touch : geometry.touches()) {
    if (touch.truth.gap > geometry.tolerance_of(touch) || geometry.is_sensor(touch.a) ||
        geometry.is_sensor(touch.b))
      continue;
    for (const SlotPair pair : {touch.bodies(), touch.reversed().bodies()}) {
      if (geometry.type_of(pair.a) != BodyType::dynamic) continue;
      Track& track = tracks_[pair.a];
      touching += track.touched <= place.index ? 1 : 0;
      track.touched = place.index + 1;
      track.support = pair.b;
      depth_of(track) = std::max(depth_of(track), static_cast<float>(-touch.truth.gap));
      // Had it been pushed out in full, only this frame's motion could have sunk it again.
      const double motion = length(geometry.body(pair.a).step.value_or(Vec2{})) +
                            length(geometry.body(pair.b).step.value_or(Vec2{}));
      if (-touch.truth.gap > std::max(2 * motion, 0.1 * geometry.size_of(touch))) ++track.frames_sunk;
      track.shaken_until = std::max(track.shaken_until, tracks_[pair.b].shaken_until);
    }
  }
  crowd_ = std::max(crowd_, touching);
  std::vector<std::uint32_t> contacts(tracks_.size());
  for (const RecordedContact& contact : geometry.frame().contacts)
    for (const std::uint32_t slot : {contact.bodies.a, contact.bodies.b}) ++contacts[slot];
  for (std::size_t slot = 0; slot < tracks_.size(); ++slot) {
    Track& track = tracks_[slot];
    const bool blinked = (std::exchange(track.contacts, contacts[slot]) == 0) != (contacts[slot] == 0);
    track.blinks = track.blinks << 1U | (blinked ? 1U : 0U);
  }
}

void MotionReview::find_jitter(const FrameGeometry& geometry, FramePlace place,
                               std::vector<Incident>& found) {
  for (std::uint32_t slot = 0; slot < tracks_.size(); ++slot) {
    const FrameGeometry::Body& body = geometry.body(slot);
    if (!body.solid || body.solid->size == 0) continue;
    Track& track = tracks_[slot];
    if (geometry.type_of(slot) != BodyType::dynamic) {
      // The game moves it, and so whatever it carries.
      const Vec2 step = body.step.value_or(Vec2{});
      if (dot(step, track.last_step) < 0) track.shaken_until = place.index + 3 * resting_frames;
      if (step != Vec2{}) track.last_step = step;
      continue;
    }
    note_alternation(body, track);
    const Vec2 step = body.step.value_or(Vec2{});
    const bool walks =
        std::abs(step.y) < 0.1 * std::abs(step.x) && length(step - body.step_before) < 0.05 * length(step);
    const std::optional<Vec2>& move = geometry.frame().bodies[slot].move;
    const bool is_asked = move && dot(step, *move) >= 0 && length(step) <= 1.01 * length(*move);
    track.walks = track.walks << 1U | (walks || is_asked ? 1U : 0U);
    const Vec2 middle = body.pose.apply(body.solid->centroid);
    const double angle = geometry.frame().bodies[slot].angle;
    const bool plainly = track.meter.observe(middle, angle, body.solid->size);
    // A tremor a fifth as large counts if contacts came and went in a quarter of the last 32 frames.
    const bool finely = track.fine_meter.observe(middle, angle, body.solid->size / 5);
    const bool jitters = plainly || (finely && std::popcount(track.blinks) >= 8);
    const motion::JitterMeter& meter = plainly ? track.meter : track.fine_meter;
    const bool rests = track.touched > 0 && place.index < track.touched + resting_frames &&
                       track.support < tracks_.size() && geometry.body(track.support).solid;
    // A patrol that keeps turning walks most of the time. And an engine may do as it likes within its skin.
    const bool is_meant = std::popcount(track.walks) > 20 || meter.swing() <= geometry.traits().margin;
    if (!jitters || !rests || is_meant || track.reported || place.index < track.shaken_until) continue;
    track.reported = true;
    const auto frames = std::min(static_cast<std::size_t>(meter.frames()), recent_.size() - 1);
    Incident incident{MotionSymptom::jitter, recent_[recent_.size() - 1 - frames],
                      sample_body(geometry, {slot, 0}), sample_body(geometry, {track.support, 0}), middle};
    incident.amount = meter.swing();
    // A push that undoes the whole overlap moves the body about as far as it was sunk.
    const double depth = std::accumulate(track.depths.begin(), track.depths.end(), 0.0) /
                         static_cast<double>(track.depths.size());
    incident.is_predicted = depth <= 2 * meter.swing();
    if (track.frames_sunk * 4 >= frames * 3)
      incident.pattern =
          fmt::format("it stays sunk in {} all the while, so it is never pushed out", incident.other.name());
    found.push_back(std::move(incident));
  }
}

}  // namespace sat::diagnose
