#include "core/analysis/diagnose/motion_review.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "core/analysis/diagnose/excuses.hpp"
#include "core/analysis/motion/tunneling.hpp"

namespace sat::diagnose {
namespace {

using faults::MotionSymptom;

constexpr std::uint64_t shaken_frames = 120;  // two seconds, for a wrong push to die down
constexpr std::uint64_t resting_frames = 12;  // a trembling body is off its support for no longer than this
constexpr std::size_t longest_tremor = 1000;  // how far back its start can be dated

// Whether it moved far enough to skip over anything: half its thickness, less a margin, as that is a rough
// measure.
bool is_fast(const FrameGeometry::Body& body) {
  if (!body.step || body.pose == body.pose_before || body.solid->pieces.empty()) return false;
  const double turn = std::abs(body.pose_before.relative(body.pose).rotation.sin);
  return length(*body.step) + turn * body.solid->size / 2 > 0.4 * body.solid->thickness;
}

Aabb swept_bounds(const FrameGeometry::Body& body) {
  Aabb bounds = body.bounds;
  bounds.include(body.solid->bounds_at(body.pose_before));
  return bounds;
}

void add_pieces(const FrameGeometry& geometry, std::uint32_t slot, std::vector<PieceRef>& pieces) {
  for (std::uint32_t i = 0; i < geometry.body(slot).solid->pieces.size(); ++i) pieces.push_back({slot, i});
}

// Of two bodies, the one whose middle is followed: the dynamic one, or else the smaller.
bool is_mover(const FrameGeometry& geometry, std::uint32_t slot, std::uint32_t other) {
  const auto rank = [&](std::uint32_t s) {
    return std::tuple(geometry.type_of(s) != BodyType::dynamic, geometry.body(s).solid->size, s);
  };
  return rank(slot) < rank(other);
}

// A body that bounced between two frames took two straight legs, and may have gone round the obstacle.
bool bounced_around(const Incident& incident, std::span<const Convex> obstacle, Vec2 before, Vec2 after) {
  const BodySample& mover = incident.body;
  const Vec2 step = mover.middle() - mover.pose_before.apply(mover.solid->centroid);
  const double bend = cross(before, after);
  // A turn of under three degrees is no bounce.
  if (std::abs(bend) <= 0.05 * length(before) * length(after)) return false;
  const double first = cross(step, after) / bend;
  if (first <= 0 || cross(before, step) / bend <= 0) return false;
  const Pose corner{mover.pose_before.position + before * first, mover.pose.rotation};
  const motion::BodyPassage wall{obstacle, incident.other.pose, incident.other.pose};
  const Convex middle = make_convex({mover.solid->centroid});
  return !motion::passed_through({{&middle, 1}, mover.pose_before, corner}, wall) &&
         !motion::passed_through({{&middle, 1}, corner, mover.pose}, wall);
}

std::optional<Vec2> step_of(const FrameGeometry& geometry, const BodySample& sampled) {
  if (sampled.slot >= geometry.frame().bodies.size()) return std::nullopt;
  const FrameGeometry::Body& body = geometry.body(sampled.slot);
  return body.serial == sampled.serial ? body.step : std::nullopt;
}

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
                                            std::span<const ContactReview> reviews, const Habits& habits) {
  const RecordedFrame& frame = geometry.frame();
  tracks_.resize(frame.bodies.size());
  for (std::uint32_t slot = 0; slot < tracks_.size(); ++slot)
    if (!geometry.body(slot).step && tracks_[slot].started) tracks_[slot] = {};

  recent_.push_back(place);
  if (recent_.size() > longest_tremor) recent_.pop_front();

  std::vector<Incident> found;
  settle_crossings(geometry, found);
  settle_snags(geometry, found);
  find_crossings(geometry, place);
  note_contacts(geometry, place, reviews, found);
  note_supports(geometry, place);
  find_jitter(geometry, place, found);
  std::erase_if(found, [&](const Incident& incident) {
    const bool rises =
        dot(incident.body.pose.position - incident.body.pose_before.position, up_in(geometry.traits())) > 0;
    return incident.symptom == MotionSymptom::tunneling && rises &&
           habits.acts_one_way(incident.other.serial) && habits.was_landed_on(incident.other.serial);
  });
  for (Incident& incident : found)
    incident.follows_wrong_contact =
        incident.body.slot < tracks_.size() && tracks_[incident.body.slot].spoiled;

  ignored_before_ = frame.ignored;
  for (std::uint32_t slot = 0; slot < tracks_.size(); ++slot) {
    const auto& velocity = frame.bodies[slot].velocity;
    tracks_[slot].heading = velocity ? velocity : geometry.body(slot).step;
    tracks_[slot].started = true;
  }
  return found;
}

std::vector<Incident> MotionReview::unconfirmed() const {
  std::vector<Incident> waiting;
  waiting.reserve(crossings_.size());
  for (const Crossing& crossing : crossings_) waiting.push_back(crossing.incident);
  return waiting;
}

void MotionReview::settle_crossings(const FrameGeometry& geometry, std::vector<Incident>& found) {
  for (const Crossing& crossing : std::exchange(crossings_, {})) {
    const auto after = step_of(geometry, crossing.incident.body);
    if (!after || !crossing.heading_before ||
        !bounced_around(crossing.incident, crossing.obstacle, *crossing.heading_before, *after))
      found.push_back(crossing.incident);
  }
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

void MotionReview::find_crossings(const FrameGeometry& geometry, FramePlace place) {
  if (geometry.traits().barriers == Barriers::none) return;
  std::vector<std::uint32_t> fast;
  std::vector<Aabb> swept;
  for (std::uint32_t slot = 0; slot < tracks_.size(); ++slot) {
    if (!is_fast(geometry.body(slot))) continue;
    fast.push_back(slot);
    swept.push_back(swept_bounds(geometry.body(slot)));
  }
  if (fast.empty()) return;

  std::map<SlotPair, std::vector<PieceRef>> obstacles;  // by mover and obstacle
  const auto add_bodies = [&](std::uint32_t a, std::uint32_t b) {
    if (!is_mover(geometry, a, b)) std::swap(a, b);
    if (const auto [entry, is_new] = obstacles.try_emplace({a, b}); is_new)
      add_pieces(geometry, b, entry->second);
  };
  for (std::size_t i = 0; i < fast.size(); ++i) {
    for (const PieceRef piece : geometry.pieces_in(swept[i])) {
      if (std::binary_search(fast.begin(), fast.end(), piece.slot)) continue;
      if (is_mover(geometry, fast[i], piece.slot)) {
        obstacles[{fast[i], piece.slot}].push_back(piece);
      } else {
        add_bodies(fast[i], piece.slot);
      }
    }
  }
  const auto broad_phase = make_broad_phase({});
  broad_phase->update(swept, fast, 1);
  PairList pairs;
  broad_phase->find_pairs(pairs, 1);
  for (const ProxyPair pair : pairs) add_bodies(fast[pair.a], fast[pair.b]);
  for (const auto& [pair, pieces] : obstacles) test_crossing(geometry, place, pair.a, pieces);
}

void MotionReview::test_crossing(const FrameGeometry& geometry, FramePlace place, std::uint32_t slot,
                                 std::span<const PieceRef> others) {
  const std::uint32_t other = others.front().slot;
  const FrameGeometry::Body& mover = geometry.body(slot);
  const FrameGeometry::Body& obstacle = geometry.body(other);
  if (geometry.type_of(slot) != BodyType::dynamic || !mover.step || !obstacle.step) return;
  if (std::binary_search(ignored_before_.begin(), ignored_before_.end(), SlotPair{slot, other}.sorted()))
    return;

  std::vector<Convex> moving;
  std::optional<PieceRef> solid;
  for (PieceRef piece{slot, 0}; piece.piece < mover.solid->pieces.size(); ++piece.piece) {
    const auto blocks = [&](PieceRef wall) { return geometry.may_meet(piece, wall); };
    if (geometry.is_sensor(piece) || std::none_of(others.begin(), others.end(), blocks)) continue;
    moving.push_back(mover.solid->pieces[piece.piece]);
    solid = piece;
  }
  std::vector<Convex> blocking;
  for (const PieceRef piece : others)
    if (solid && !geometry.is_sensor(piece) && geometry.may_meet(*solid, piece))
      blocking.push_back(obstacle.solid->pieces[piece.piece]);
  const auto at = motion::passed_through({moving, mover.pose_before, mover.pose},
                                         {blocking, obstacle.pose_before, obstacle.pose});
  if (!at) return;

  Incident incident{MotionSymptom::tunneling, place, sample_body(geometry, {slot, 0}),
                    sample_body(geometry, {other, 0}), *at};
  incident.amount = length(*mover.step - *obstacle.step);
  if (geometry.traits().barriers == Barriers::fixed && geometry.type_of(other) != BodyType::fixed &&
      !mover.solid->definition->bullet && !obstacle.solid->definition->bullet) {
    if (!allowed_passage_) allowed_passage_ = incident;
    return;
  }
  crossings_.push_back({std::move(incident), std::move(blocking), tracks_[slot].heading});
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
  for (const Touch& touch : geometry.touches()) {
    if (touch.truth.gap > geometry.tolerance_of(touch) || geometry.is_sensor(touch.a) ||
        geometry.is_sensor(touch.b))
      continue;
    for (const SlotPair pair : {touch.bodies(), touch.reversed().bodies()}) {
      if (geometry.type_of(pair.a) != BodyType::dynamic) continue;
      Track& track = tracks_[pair.a];
      track.touched = place.index + 1;
      track.support = pair.b;
      // Had it been pushed out in full, only this frame's motion could have sunk it again.
      const double motion = length(geometry.body(pair.a).step.value_or(Vec2{})) +
                            length(geometry.body(pair.b).step.value_or(Vec2{}));
      if (-touch.truth.gap > std::max(2 * motion, 0.1 * geometry.size_of(touch))) ++track.frames_sunk;
      track.shaken_until = std::max(track.shaken_until, tracks_[pair.b].shaken_until);
    }
  }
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
    const Vec2 middle = body.pose.apply(body.solid->centroid);
    const double angle = geometry.frame().bodies[slot].angle;
    const bool plainly = track.meter.observe(middle, angle, body.solid->size);
    // A tremor a fifth as large counts if contacts came and went in a quarter of the last 32 frames.
    const bool finely = track.fine_meter.observe(middle, angle, body.solid->size / 5);
    const bool jitters = plainly || (finely && std::popcount(track.blinks) >= 8);
    const motion::JitterMeter& meter = plainly ? track.meter : track.fine_meter;
    const bool rests = track.touched > 0 && place.index < track.touched + resting_frames &&
                       track.support < tracks_.size() && geometry.body(track.support).solid;
    if (!jitters || !rests || track.reported || place.index < track.shaken_until) continue;
    track.reported = true;
    const auto frames = std::min(static_cast<std::size_t>(meter.frames()), recent_.size() - 1);
    Incident incident{MotionSymptom::jitter, recent_[recent_.size() - 1 - frames],
                      sample_body(geometry, {slot, 0}), sample_body(geometry, {track.support, 0}), middle};
    incident.amount = meter.swing();
    if (track.frames_sunk * 4 >= frames * 3)
      incident.pattern =
          fmt::format("it stays sunk in {} all the while, so it is never pushed out", incident.other.name());
    found.push_back(std::move(incident));
  }
}

}  // namespace sat::diagnose
