#include "core/analysis/diagnose/movement/crossing_review.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "core/analysis/motion/tunneling.hpp"
#include "core/mover/move_and_slide.hpp"

namespace sat::diagnose::movement {
namespace {

constexpr std::size_t most_pairings = 1000;
constexpr std::size_t most_destinations = 1000;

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

// Of two bodies, the one whose middle is followed: the freer one, or else the smaller.
bool is_mover(const FrameGeometry& geometry, std::uint32_t slot, std::uint32_t other) {
  const auto rank = [&](std::uint32_t s) {
    return std::tuple(-static_cast<int>(geometry.type_of(s)), geometry.body(s).solid->size, s);
  };
  return rank(slot) < rank(other);
}

// A body that bounced between two frames took two straight legs, and may have gone round the obstacle.
bool bounced_around(const Sighting& seen, std::span<const Convex> obstacle, Vec2 before, Vec2 after) {
  const BodySample& mover = seen.body;
  const Vec2 step = mover.middle() - mover.pose_before.apply(mover.solid->centroid);
  const double bend = cross(before, after);
  // A turn of under three degrees is no bounce.
  if (std::abs(bend) <= 0.05 * length(before) * length(after)) return false;
  const double first = cross(step, after) / bend;
  if (first <= 0 || cross(before, step) / bend <= 0) return false;
  const Pose corner{mover.pose_before.position + before * first, mover.pose.rotation};
  const motion::BodyPassage wall{obstacle, seen.other.pose, seen.other.pose};
  const Convex middle = make_convex({mover.solid->centroid});
  return !motion::passed_through({{&middle, 1}, mover.pose_before, corner}, wall) &&
         !motion::passed_through({{&middle, 1}, corner, mover.pose}, wall);
}

// The name of a kinematic body that overlapped it, if one did.
std::string presser_of(const FrameGeometry& geometry, SlotPair pair) {
  const FrameGeometry::Body& body = geometry.body(pair.a);
  for (const PieceRef piece : geometry.pieces_in(body.solid->bounds_at(body.pose_before)))
    if (piece.slot != pair.a && piece.slot != pair.b && geometry.type_of(piece.slot) == BodyType::kinematic &&
        !geometry.is_sensor(piece) &&
        dot(geometry.body(piece.slot).step.value_or(Vec2{}), body.step.value_or(Vec2{})) > 0)
      return sample_body(geometry, piece).name();
  return "";
}

bool goes_the_same_way(Vec2 a, Vec2 b) { return dot(unit_or(a, {}), unit_or(b, {})) > 0.7; }

// Whether the contacts of this frame have the pair, as those of an engine that sweeps would.
bool is_listed(const FrameGeometry& geometry, SlotPair pair) {
  return std::ranges::any_of(geometry.frame().contacts,
                             [&](const RecordedContact& c) { return c.bodies.sorted() == pair.sorted(); });
}

// A hazard, a door or an enemy, which may have sent it elsewhere.
bool touched_a_trigger(const FrameGeometry& geometry, std::uint32_t slot) {
  const FrameGeometry::Body& body = geometry.body(slot);
  const Aabb reach =
      body.solid->bounds_at(body.pose_before).grown(length(body.step_before) + 0.1 * body.solid->size);
  return std::ranges::any_of(geometry.pieces_in(reach), [&](PieceRef piece) {
    return piece.slot != slot &&
           (geometry.is_sensor(piece) || geometry.type_of(piece.slot) == BodyType::dynamic);
  });
}

}  // namespace

CrossingReview::Pairing CrossingReview::pairing_of(const Solid& mover, const Solid& other) {
  const auto class_of = [](const Solid& solid) {
    const BodyDef& body = *solid.definition;
    return BodyClass{body.type, body.filter.layer,
                     body.type == BodyType::fixed ? 0 : static_cast<float>(solid.size)};
  };
  Pairing pairing{class_of(mover), class_of(other)};
  // Sparks and debris come in all sizes, and few games keep what they move by hand apart.
  if (pairing.first.type == BodyType::kinematic && pairing.second.type == BodyType::kinematic)
    pairing.first.size = pairing.second.size = 0;
  return pairing;
}

// A body that goes on into a solid, frame after frame at one speed, is not meant to be stopped by it.
void CrossingReview::note_wading(const FrameGeometry& geometry, FramePlace place) {
  for (const auto& [pairing, body, other] : std::exchange(waders_, {})) {
    const Vec2 step = body.pose.position - body.pose_before.position;
    const std::optional<Vec2> next = step_of(geometry, body);
    if (!next || length(*next - step) >= 0.1 * length(step) || ghosts_.size() == most_pairings) continue;
    ghosts_.insert(pairing);
    if (wading_note_.empty() && other.type() == BodyType::fixed && !geometry.frame().claims_contacts)
      wading_note_ = fmt::format(
          R"(In frame {}, {} runs on through {} as if it were not solid, so its passages are not judged. If that is meant, "sensor", "mask" or "one_way" would say so. If not, the game never pushes it out.)",
          place.number, body.name(), other.name());
  }
  for (const Touch& listed : geometry.touches()) {
    if (listed.truth.gap >= 0) continue;
    const Touch touch = is_mover(geometry, listed.a.slot, listed.b.slot) ? listed.reversed() : listed;
    const FrameGeometry::Body& body = geometry.body(touch.b.slot);
    const FrameGeometry::Body& other = geometry.body(touch.a.slot);
    if (!body.step || geometry.is_sensor(touch.a) || geometry.one_way_of(touch.a)) continue;
    const Vec2 step = *body.step - other.step.value_or(Vec2{});
    const double closing = std::abs(dot(step, touch.truth.normal));
    const bool rises = dot(unit_or(step, {}), up_in(geometry.traits())) > 0.5;
    if (-touch.truth.gap > 0.5 * std::min(body.solid->thickness, other.solid->thickness) &&
        closing > 0.3 * length(step) && !rises && length(*body.step - body.step_before) < 0.1 * length(step))
      if (const Pairing pairing = pairing_of(*body.solid, *other.solid); !ghosts_.contains(pairing))
        waders_.push_back({pairing, sample_body(geometry, touch.b), sample_body(geometry, touch.a)});
  }
}

void CrossingReview::find_crossings(const FrameGeometry& geometry, FramePlace place) {
  if (geometry.traits().barriers == Barriers::none) return;
  std::vector<std::uint32_t> fast;
  std::vector<Aabb> swept;
  for (std::uint32_t slot = 0; slot < geometry.frame().bodies.size(); ++slot) {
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

void CrossingReview::test_crossing(const FrameGeometry& geometry, FramePlace place, std::uint32_t slot,
                                   std::span<const PieceRef> others) {
  const std::uint32_t other = others.front().slot;
  const FrameGeometry::Body& mover = geometry.body(slot);
  const FrameGeometry::Body& obstacle = geometry.body(other);
  if (geometry.type_of(slot) == BodyType::fixed || !mover.step || !obstacle.step) return;
  if (std::binary_search(ignored_before_.begin(), ignored_before_.end(), SlotPair{slot, other}.sorted()))
    return;

  // Solids first. Where there are none, a sensor may have missed what it was there to notice.
  for (const bool sensors : {false, true}) {
    std::vector<Convex> moving;
    std::vector<Convex> blocking;
    const auto counts = [&](PieceRef own, PieceRef wall) {
      const std::optional<Vec2> side = geometry.one_way_of(wall);
      return geometry.may_meet(own, wall) &&
             (geometry.is_sensor(own) || geometry.is_sensor(wall)) == sensors &&
             (!side || overlap_along({geometry.posed(wall).shape, obstacle.pose_before},
                                     {geometry.posed(own).shape, mover.pose_before},
                                     *side) < geometry.tolerance_of({own, wall}));
    };
    std::optional<PieceRef> solid;
    for (PieceRef piece{slot, 0}; piece.piece < mover.solid->pieces.size(); ++piece.piece) {
      if (std::ranges::none_of(others, [&](PieceRef wall) { return counts(piece, wall); })) continue;
      moving.push_back(mover.solid->pieces[piece.piece]);
      solid = piece;
    }
    for (const PieceRef piece : others)
      if (solid && counts(*solid, piece)) blocking.push_back(obstacle.solid->pieces[piece.piece]);
    const auto at = motion::passed_through({moving, mover.pose_before, mover.pose},
                                           {blocking, obstacle.pose_before, obstacle.pose});
    if (at)
      return note_crossing(geometry, place, {slot, other},
                           {.obstacle = std::move(blocking), .at = *at, .is_sensor = sensors});
  }
}

void CrossingReview::note_crossing(const FrameGeometry& geometry, FramePlace place, SlotPair pair,
                                   Crossing crossing) {
  const FrameGeometry::Body& mover = geometry.body(pair.a);
  const RecordedBody& recorded = geometry.frame().bodies[pair.a];
  const bool is_promised = geometry.traits().barriers == Barriers::all;
  const auto overlaps = [&](const Touch& touch) {
    return touch.bodies() == pair.sorted() && touch.truth.gap < 0;
  };
  if (crossing.is_sensor &&
      (!is_promised || is_listed(geometry, pair) || std::ranges::any_of(geometry.touches(), overlaps)))
    return;

  Sighting& seen =
      crossing.sighting = {place, sample_body(geometry, {pair.a, 0}), sample_body(geometry, {pair.b, 0})};
  seen.retrace = retrace_of(seen.body);
  seen.retrace.wanted = recorded.move;
  seen.retrace.crossing = crossing.at;
  if (!is_promised && geometry.type_of(pair.b) != BodyType::fixed && !recorded.definition->bullet &&
      !seen.other.solid->definition->bullet) {
    if (allowed_.empty()) allowed_.add(seen);
    return;
  }
  if (!crossing.is_sensor) {
    std::vector<mover::Obstacle> walls;
    walls.reserve(crossing.obstacle.size());
    for (const Convex& piece : crossing.obstacle) walls.push_back({{piece.view(), seen.other.pose}});
    const Vec2 went = seen.retrace.went;
    const mover::Surroundings around(mover.solid->pieces, mover.pose_before, walls,
                                     0.05 * mover.solid->thickness);
    seen.retrace.should = mover::move_and_slide(around, {recorded.move.value_or(went)}).moved;
    crossing.ends_flush = std::ranges::any_of(around.barriers(), [&](const mover::Barrier& barrier) {
      const mover::Gap gap = barrier.gap_at(went);
      return std::abs(gap.distance) < 1e-3 * mover.solid->size && dot(gap.normal, unit_or(went, {})) > 0.7;
    });
    // A mover that takes one axis at a time, or slides, may have gone round a corner.
    const auto is_open = [&](Vec2 corner) {
      return !around.cast({}, corner) && !around.cast(corner, went - corner);
    };
    crossing.has_way_round = seen.other.pose == seen.other.pose_before &&
                             (is_open({went.x, 0}) || is_open({0, went.y}) ||
                              length(*seen.retrace.should - went) < 0.5 * mover.solid->size);
    crossing.presser = presser_of(geometry, pair);
  }
  crossing.step = mover.step.value_or(Vec2{});
  crossing.heading_before = pair.a < headings_.size() ? headings_[pair.a] : std::nullopt;
  crossing.asked = recorded.move;
  crossing.velocity = recorded.velocity;
  crossing.step_before = mover.step_before;
  crossing.was_hit = length(geometry.body(pair.b).step.value_or(Vec2{})) > length(crossing.step);
  crossing.touched_a_trigger = touched_a_trigger(geometry, pair.a);
  crossing.rises = dot(crossing.step, up_in(geometry.traits())) > 0;
  crossings_.push_back(std::move(crossing));
}

bool CrossingReview::Crossing::continues_its_motion(std::optional<Vec2> after) const {
  if (was_hit) return true;
  // No flight ends exactly against the far side. A push out does.
  if (ends_flush && length(step) > 2 * length(asked.value_or(step_before)) && heading_before) return false;
  if (asked) return goes_the_same_way(step, *asked) && length(step) < 2 * length(*asked);
  const double size = sighting.body.solid->size;
  // A dash may be far longer than the step before it, but not as long as a wrap round the screen.
  const auto leads_to = [&](Vec2 other) {
    return goes_the_same_way(step, other) && length(step) < std::max(4 * length(other), 8 * size);
  };
  if (leads_to(step_before)) return true;
  if (after && goes_the_same_way(step, *after) &&
      (length(*after) > 0.5 * length(step) || (step_before == Vec2{} && leads_to(*after))))
    return true;
  if (step_before != Vec2{}) return velocity && goes_the_same_way(step, *velocity) && length(step) < 8 * size;
  // In its first step it has no motion but this.
  return velocity ? goes_the_same_way(step, *velocity) : !heading_before;
}

bool CrossingReview::is_a_return(const Crossing& crossing) const {
  const BodySample& body = crossing.sighting.body;
  const auto is_here = [&](Vec2 place) {
    return length(place - body.pose.position) < 0.25 * body.solid->size;
  };
  return length(crossing.step) > 2 * body.solid->size &&
         (is_here(body.first_pose.position) || std::ranges::any_of(destinations_, is_here));
}

bool CrossingReview::is_teleport(const Crossing& crossing, std::optional<Vec2> after) {
  const BodySample& body = crossing.sighting.body;
  const double size = body.solid->size;
  const Vec2 end = body.pose.position;
  const double approach = length(crossing.at - body.pose_before.apply(body.solid->centroid));
  // What throws a body is what it has just met.
  const bool is_far =
      length(crossing.step) > 8 * size && approach > 4 * size + 2 * length(crossing.step_before);
  const bool wraps =
      after && length(crossing.step) > 4 * size && approach > size + length(crossing.step_before) &&
      dot(crossing.step, crossing.step_before) < 0 && goes_the_same_way(*after, crossing.step_before);
  const bool returns = is_a_return(crossing);
  if (is_far && destinations_.size() < most_destinations && !returns) destinations_.push_back(end);
  return is_far || wraps || returns || (crossing.touched_a_trigger && length(crossing.step) > 2 * size);
}

void CrossingReview::settle(const Crossing& crossing, std::optional<Vec2> after) {
  const Sighting& seen = crossing.sighting;
  if (after && crossing.heading_before &&
      bounced_around(seen, crossing.obstacle, *crossing.heading_before, *after))
    return;
  const Vec2 aim = unit_or(crossing.asked.value_or(crossing.step_before), {});
  const bool is_deflected =
      dot(aim, unit_or(crossing.step, {})) < 0.995 || seen.body.type() == BodyType::kinematic;
  if (!crossing.is_sensor && is_deflected && crossing.has_way_round) return;
  // A respawn may happen to lie the way that it was going.
  const bool is_sudden = length(crossing.step) > 4 * length(crossing.step_before) && after &&
                         length(crossing.step) > 4 * length(*after);
  const bool tunnels = crossing.continues_its_motion(after) && !(is_sudden && is_a_return(crossing));
  if (!tunnels && crossing.is_sensor) return;
  if (!tunnels && is_teleport(crossing, after)) {
    teleports_.add(seen);
    return;
  }
  const Group group{pairing_of(*seen.body.solid, *seen.other.solid), tunnels, crossing.is_sensor};
  if (groups_.size() < most_pairings || groups_.contains(group)) groups_[group].add(seen);
  if (!tunnels && groups_.contains(group) && groups_[group].frames() == 1)
    pressers_[group] = crossing.presser;
}

void CrossingReview::observe(const FrameGeometry& geometry, FramePlace place,
                             FunctionRef<bool(std::uint64_t)> acts_one_way) {
  // One leap may cross many tiles. The nearest is judged, and the rest share its verdict.
  std::vector<Crossing> waiting = std::exchange(crossings_, {});
  std::ranges::stable_sort(
      waiting, {}, [](const Crossing& c) { return length(c.at - c.sighting.body.pose_before.position); });
  std::set<std::pair<std::uint64_t, bool>> judged;
  for (const Crossing& crossing : waiting) {
    const Sighting& seen = crossing.sighting;
    // What a sensor notices is often gone a frame later.
    const bool is_gone =
        crossing.is_sensor && (!step_of(geometry, seen.other) || !step_of(geometry, seen.body) ||
                               is_listed(geometry, {seen.body.slot, seen.other.slot}));
    if (!is_gone && !(crossing.rises && acts_one_way(seen.other.serial)) &&
        judged.insert({seen.body.serial, crossing.is_sensor}).second)
      settle(crossing, step_of(geometry, seen.body));
  }
  note_wading(geometry, place);
  find_crossings(geometry, place);

  const RecordedFrame& frame = geometry.frame();
  ignored_before_ = frame.ignored;
  headings_.resize(frame.bodies.size());
  for (std::uint32_t slot = 0; slot < headings_.size(); ++slot)
    headings_[slot] = frame.bodies[slot].velocity ? frame.bodies[slot].velocity : geometry.body(slot).step;
}

void CrossingReview::conclude(Findings& findings) const {
  CrossingReview all = *this;
  for (const Crossing& crossing : crossings_) all.settle(crossing, std::nullopt);
  for (const auto& [group, cases] : all.groups_) {
    const Sighting& first = cases.first();
    const std::string body = first.body.name();
    const std::string other = first.other.name();
    const double distance =
        length(first.retrace.went - (first.other.pose.position - first.other.pose_before.position));
    if (ghosts_.contains(group.pairing) && !group.is_sensor) continue;
    if (group.tunnels) {
      findings.symptoms.push_back(
          {Kind::tunneling, cases,
           fmt::format("{} has passed through {}{}, moving {:.3g} in one frame", body, other,
                       group.is_sensor ? " without ever overlapping it" : "", distance),
           proven("tunneling", cases.frames(), 0)});
    } else if (const std::string& presser = all.pressers_[group]; !presser.empty()) {
      findings.symptoms.push_back({Kind::pop, cases,
                                   fmt::format("{} is squeezed through {} by {}", body, other, presser),
                                   unproven("it has no room left, and is pushed out on the far side")});
    } else {
      findings.symptoms.push_back(
          {Kind::pop, cases, fmt::format("{} jumps {:.3g}, to the far side of {}", body, distance, other),
           unproven("the jump does not continue its motion"),
           R"(If the game put it there on purpose, mark it "teleported" in that frame.)"});
    }
  }
  if (!wading_note_.empty()) findings.notes.try_emplace(Findings::Remark::runs_through, wading_note_);
  if (!all.teleports_.empty())
    findings.notes.try_emplace(
        Findings::Remark::teleport,
        fmt::format(
            R"(In frame {}, {} leaps past {}. That is taken for a respawn or a wrap round the screen; "teleported" would say so.)",
            all.teleports_.first().place.number, all.teleports_.first().body.name(),
            all.teleports_.first().other.name()));
  if (!allowed_.empty())
    findings.notes.try_emplace(
        Findings::Remark::allowed_passage,
        fmt::format("By frame {}, {} has passed through {}. The engine allows that unless one is a bullet.",
                    allowed_.first().place.number, allowed_.first().body.name(),
                    allowed_.first().other.name()));
}

}  // namespace sat::diagnose::movement
