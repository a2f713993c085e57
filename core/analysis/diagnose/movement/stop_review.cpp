#include "core/analysis/diagnose/movement/stop_review.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sat::diagnose::movement {
namespace {

constexpr int frames_of_a_stop = 3;      // fewer may be a turn, or a pause for effect
constexpr int frames_of_a_landing = 12;  // after a fall, where nothing says that it wants to go on down
constexpr std::size_t most_gaps = 200;
constexpr double same_facing = 0.995;
// Of the body's size. A gap up to this, on every side alike, is a skin.
constexpr double widest_even_skin = 0.085;

Vec2 heading_on(int axis, double move) {
  Vec2 heading{};
  heading[axis] = move > 0 ? 1 : -1;
  return heading;
}

}  // namespace

void StopReview::file(const Halt& halt) {
  auto known = std::ranges::find_if(gaps_, [&](const Gap& g) {
    return dot(g.normal, halt.normal) > same_facing && std::abs(g.gap - halt.gap) <= scale_.tolerance / 2;
  });
  if (known == gaps_.end()) {
    if (gaps_.size() == most_gaps) return;
    known = gaps_.insert(known, {halt.normal, halt.gap});
  }
  known->cases.add(halt.sighting);
  known->certain = known->certain || halt.certain || halt.fell;
}

// A stop counts once the body has stayed at that distance from the surface.
void StopReview::follow_halt(const Stride& stride, int axis) {
  Halt& halt = halts_[static_cast<std::size_t>(axis)];
  if (halt.frames == 0) return;
  if (std::abs(dot(stride.step, halt.normal)) > stride.fine) {
    halt = {};
    return;
  }
  ++halt.frames;
  if (halt.frames == frames_of_a_stop && halt.within_move && !halt.certain)
    short_votes_.add(halt.matches, shorts_.add(halt.sighting), false);
  if (halt.frames == (halt.fell && !halt.certain && std::abs(halt.gap) > scale_.tolerance
                          ? frames_of_a_landing
                          : frames_of_a_stop))
    file(halt);
}

void StopReview::note_open_stop(const Stride& stride, int axis, const FacesAhead& ahead,
                                const Matches& matches) {
  const Vec2 move = stride.intent.move;
  const bool certain = stride.intent.sure_of(axis);
  const int other = 1 - axis;
  // What it is pressed to on the other axis, and should be sliding along.
  const auto beside =
      move[other] != 0 ? faces_ahead(stride, heading_on(other, move[other])).exposed : std::nullopt;
  const bool is_pressed =
      beside && beside->gap > -stride.skin && beside->gap < std::abs(move[other]) + stride.skin;
  if (ahead.buried && std::abs(ahead.buried->gap) <= stride.fine + stride.geometry.traits().margin) {
    seams_.note_stop_at(stride, axis, *ahead.buried);
  } else if (certain && is_pressed && stride.step[axis] == 0 && matches.any()) {
    if (unslid_.empty()) unslid_axis_ = static_cast<std::size_t>(axis);
    unslid_.add(stride, beside->owner->piece);
    short_votes_.add(matches, shorts_.add(stride, beside->owner->piece), true);
  } else {
    seams_.note_stop_in_the_open(stride, axis);
  }
}

// Whether a gentle slope, and nothing else, has stopped it dead.
void StopReview::note_slope(const Stride& stride, Vec2 heading) {
  const Neighbour* floor = stride.floor();
  if (heading.x != 0 && stride.intent.sure_of(0) && stride.step.x == 0 && floor != nullptr &&
      stride.rise_of(floor->now.normal) > 0.8 && dot(floor->now.normal, heading) < -0.05)
    slopes_.add(stride, floor->piece);
}

void StopReview::note_shortfall(const Stride& stride, int axis, const Matches& matches) {
  const Vec2 heading = heading_on(axis, stride.intent.move[axis]);
  const double asked = dot(stride.intent.move, heading);
  const double done = dot(stride.step, heading);
  const bool certain = stride.intent.sure_of(axis);
  // In whole pixels, a move of under one need not show. A guess must be missed by a wide mark.
  const double least = certain ? (stride.character.whole_pixels ? 0.9999 : std::min(stride.fine, asked / 2))
                               : std::max(2 * stride.grain - stride.fine, 0.2 * asked);
  if (done > asked + stride.grain && stride.intent.source != Intent::Source::poses && !stride.on_slant())
    seams_.note_overshoot(stride, axis, -heading);
  if (asked <= 1e-4 * stride.size() || asked - done <= least || done < -stride.skin) return;

  const FacesAhead ahead = faces_ahead(stride, heading);
  const std::optional<Face>& face = ahead.exposed;
  const bool is_flush = face && std::abs(face->gap) <= stride.skin;
  const bool is_at_seam = ahead.buried && std::abs(ahead.buried->gap) <= stride.fine && !is_flush;
  if (!is_flush && stride.on_slant()) {
    if (!face) note_slope(stride, heading);
    return;
  }
  if (!face || face->gap > stride.size() + asked || is_at_seam ||
      (!is_flush && face->gap > asked && matches.any())) {
    if (asked - done > stride.grain / 2 && stride.is_clear()) note_open_stop(stride, axis, ahead, matches);
    if (!face || is_at_seam || face->gap > stride.size() + asked) return;
  }
  if (!face->owner->obstacle.one_way || face->gap >= -stride.skin) note_face(stride, axis, *face, matches);
}

void StopReview::note_face(const Stride& stride, int axis, const Face& ahead, const Matches& matches) {
  const Vec2 heading = heading_on(axis, stride.intent.move[axis]);
  const double asked = dot(stride.intent.move, heading);
  const bool certain = stride.intent.sure_of(axis);
  const bool is_flush = std::abs(ahead.gap) <= stride.skin;
  const bool within_move = stride.is_clear() && !is_flush && ahead.gap > 0 &&
                           ahead.gap < asked + stride.grain && std::abs(stride.step[axis]) <= stride.fine;
  const bool fell = stride.rise_of(heading) < 0 && stride.character.gravity > 0;
  if (within_move && (certain || (fell && stride.intent.source == Intent::Source::velocity)))
    fresh_short_ = {sighting_of(stride, ahead.owner->piece), matches, heading * asked};

  Halt& halt = halts_[static_cast<std::size_t>(axis)];
  if (halt.frames > 0) {
    halt.certain = halt.certain || (certain && halt.frames == 1);
    return;
  }
  Sighting sighting = sighting_of(stride, ahead.owner->piece);
  // However far its move would have taken it, it belongs against the surface.
  if (!within_move) sighting.retrace.should = stride.step - ahead.normal * ahead.gap;
  halt = {1, certain, fell, std::move(sighting), ahead.normal, ahead.gap, matches, within_move};
}

void StopReview::note_approaches(const Stride& stride) {
  for (const Neighbour& neighbour : stride.neighbours) {
    const mover::Gap& gap = neighbour.now;
    if (!neighbour.is_wall() || dot(stride.step, gap.normal) >= 0 || gap.distance > stride.size()) continue;
    auto side =
        std::ranges::find_if(sides_, [&](const Side& s) { return dot(s.normal, gap.normal) > same_facing; });
    if (side == sides_.end()) side = sides_.insert(side, {gap.normal});
    side->nearest = std::min(side->nearest, gap.distance);
  }
}

void StopReview::observe(const Stride& stride, const Matches& matches) {
  scale_ = {stride.extent, stride.up, stride.skin, stride.grain};
  note_approaches(stride);
  seams_.observe(stride);
  // A ball that bounces within the frame also ends it short of the surface, and then flies off.
  if (const std::optional<Short> last = std::exchange(fresh_short_, std::nullopt);
      last && dot(stride.step, last->asked) > -0.2 * dot(last->asked, last->asked))
    short_votes_.add(last->matches, shorts_.add(last->sighting), true);
  if (stride.unresolved || stride.has_company(stride.size())) {
    halts_ = {};
    return;
  }
  for (const int axis : {0, 1}) {
    follow_halt(stride, axis);
    note_shortfall(stride, axis, matches);
    const Halt& halt = halts_[static_cast<std::size_t>(axis)];
    slides_[static_cast<std::size_t>(1 - axis)] +=
        halt.frames > 1 && halt.certain && std::abs(stride.step[1 - axis]) > stride.grain ? 1 : 0;
  }
}

// For each side, the distance at which it nearly always stops, if there is one. Adds the wrong stops to
// `wrong`.
std::vector<Standoff> StopReview::standoffs(Series& wrong) const {
  std::vector<Standoff> found;
  for (const Gap& gap : gaps_) {
    const bool is_flush = std::abs(gap.gap) <= scale_.tolerance;
    Standoff standoff{gap.normal, gap.gap};
    bool leads = true;
    bool certain = false;
    Series cases;
    for (const Gap& other : gaps_) {
      if (dot(other.normal, gap.normal) <= same_facing) continue;
      if (std::abs(other.gap - gap.gap) <= scale_.tolerance) {
        leads = leads && std::pair(other.cases.episodes(), &other) <= std::pair(gap.cases.episodes(), &gap);
        standoff.episodes += other.cases.episodes();
        certain = certain || other.certain;
        if (std::abs(other.gap) > scale_.tolerance) cases.merge(other.cases);
      } else if (other.certain || other.gap < gap.gap) {
        // A stop further off, where the key may have been let go, says nothing.
        standoff.exceptions += other.cases.episodes();
      }
    }
    const auto side =
        std::ranges::find_if(sides_, [&](const Side& s) { return dot(s.normal, gap.normal) > same_facing; });
    const bool came_nearer = side != sides_.end() && side->nearest < gap.gap - scale_.tolerance;
    // One guessed stop is enough where the opposite side predicts it.
    const bool is_mirrored = std::ranges::any_of(gaps_, [&](const Gap& other) {
      return dot(other.normal, gap.normal) < -same_facing && other.gap < -scale_.tolerance &&
             std::abs(std::abs(gap.gap) + other.gap) <= scale_.precision;
    });
    const std::uint64_t needed = certain || is_flush || is_mirrored ? 1 : gap.gap < 0 ? 2 : 3;
    if (!leads || standoff.episodes < needed || standoff.episodes < 3 * standoff.exceptions) continue;
    // A collider that is off to one side comes near floors that it never lands on, so many stops outweigh
    // that.
    if (came_nearer && !is_mirrored && gap.gap > scale_.tolerance && !(certain && standoff.episodes >= 3))
      continue;
    found.push_back(standoff);
    if (!is_flush) wrong.merge(cases);
  }
  return found;
}

void StopReview::conclude_gaps(const naming::Cause& undone, Findings& findings) const {
  Series wrong;
  const std::vector<Standoff> sides = standoffs(wrong);
  const naming::Cause collider = wrong.empty() ? naming::Cause{} : fit_collider(sides, scale_);
  if (undone.fault &&
      (wrong.empty() || !collider.fault || collider.evidence.explained < 2 * shorts_.episodes())) {
    const bool slides = unslid_.empty() || unslid_.first().place.index > shorts_.first().place.index + 1;
    const Sighting& first = shorts_.first();
    findings.symptoms.push_back(
        {slides ? Kind::stops_short : Kind::snag, shorts_,
         fmt::format(fmt::runtime(slides ? "{} stops short of {}"
                                         : "{} stops dead at {}, and does not slide along it"),
                     first.body.name(), first.other.name()),
         undone});
    return;
  }

  if (wrong.empty()) {
    if (short_votes_.certain >= 2 && !undone.candidates.empty() && unslid_.empty())
      findings.symptoms.push_back(
          {Kind::stops_short, shorts_,
           fmt::format("{} stops short of {}", shorts_.first().body.name(), shorts_.first().other.name()),
           undone});
    return;
  }
  const auto [least, most] = std::ranges::minmax(sides, {}, &Standoff::gap);
  const double size = std::max(scale_.extent.x, scale_.extent.y);
  if (least.gap > most.gap / 2 && most.gap <= std::max(widest_even_skin * size, 2 * scale_.tolerance)) {
    findings.notes.try_emplace(Findings::Remark::skin,
                               fmt::format("{} keeps {:.3g} away from surfaces, which is taken for a skin.",
                                           naming::capitalised(wrong.first().body.name()), most.gap));
    return;
  }
  const Sighting& first = wrong.first();
  const double gap = std::ranges::find_if(gaps_, [&](const Gap& g) {
                       return !g.cases.empty() && std::abs(g.gap) > scale_.tolerance &&
                              g.cases.first().place.index == first.place.index;
                     })->gap;
  Symptom symptom{gap > 0 ? Kind::stops_short : Kind::stuck, wrong,
                  fmt::format("{} comes to rest {:.3g} {} {}", first.body.name(), std::abs(gap),
                              gap > 0 ? "short of" : "inside", first.other.name()),
                  collider};
  if (!symptom.cause.fault)
    symptom.would_settle = "A stop against the opposite side would tell an offset from a size.";
  findings.symptoms.push_back(std::move(symptom));
}

void StopReview::conclude_snags(const naming::Cause& undone, Findings& findings) const {
  seams_.conclude(findings);
  if (slopes_.frames() >= 10 * std::max<std::uint64_t>(slopes_.episodes(), 1))
    findings.symptoms.push_back(
        {Kind::snag, slopes_,
         fmt::format("{} cannot climb {}", slopes_.first().body.name(), slopes_.first().other.name()),
         unproven("the slope is under 37 degrees, and is taken for a wall")});
  if (!unslid_.empty() && slides_[unslid_axis_] == 0 && !undone.fault)
    findings.symptoms.push_back(
        {Kind::snag, unslid_,
         fmt::format("{} stops dead at {}, and does not slide along it", unslid_.first().body.name(),
                     unslid_.first().other.name()),
         unproven("it never slides along a surface that faces that way", {"move-undone"})});
}

void StopReview::conclude(const ReplayTally& tally, Findings& findings) const {
  const naming::Cause undone =
      tally.cause_of(short_votes_, {"move-undone"}, "it stops within one move of the surface");
  conclude_gaps(undone, findings);
  conclude_snags(undone, findings);
}

}  // namespace sat::diagnose::movement
