#include "core/analysis/diagnose/diagnosis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <list>
#include <map>
#include <set>

#include "core/analysis/diagnose/causes.hpp"
#include "core/analysis/diagnose/motion_review.hpp"
#include "core/analysis/diagnose/movement/movement_review.hpp"
#include "core/analysis/diagnose/ray_evidence.hpp"
#include "core/analysis/diagnose/shifted_poses.hpp"
#include "core/analysis/diagnose/wording.hpp"

namespace sat::diagnose {
namespace {

// By symptom, and by whether its usual fault is ruled out.
using IncidentGroups = std::map<std::pair<faults::MotionSymptom, bool>, IncidentGroup>;

// Another frame's poses are believed once they leave a quarter as many contacts wrong, and this many fewer.
constexpr std::uint64_t fewest_shifted = 5;
// By this many wrong contacts it is plain which poses do worse, and those are dropped.
constexpr std::uint64_t enough_to_choose = 200;
constexpr std::size_t most_spoiled = 100'000;  // bounds the memory
// Any solver jostles the odd body in a crowd. A fault of the solver shakes at least one in this many.
constexpr std::uint64_t crowd_for_each_stray = 25;

void file_incidents(const std::vector<Incident>& incidents, IncidentGroups& groups) {
  for (const Incident& incident : incidents)
    groups[{incident.symptom, !incident.pattern.empty()}].add(incident);
}

enum class Remark : std::uint8_t { self_intersection, lost_body, stale_box, possible_snag };

}  // namespace

std::uint64_t CaptureFinding::count() const {
  std::uint64_t sum = 0;
  for (const Tally& tally : tallies) sum += tally.count;
  return sum;
}

struct Diagnoser::Parts {
  explicit Parts(const RecordingTraits& traits) : geometry(traits) {}

  bool follows(const RecordedFrame& frame);
  std::vector<ContactReview> review(FramePlace place);

  Verdict verdict() const;
  std::vector<CaptureFinding> findings_of_motion(bool contacts_are_wrong, Diagnosis& diagnosis) const;
  void remark_on_seams(FramePlace place, std::span<const ContactReview> reviews);
  void remark_on_bodies(FramePlace place);
  template <class Words>
  void remark(Remark kind, const Words& words) {
    if (!remarks.contains(kind)) remarks[kind] = words();
  }

  FrameGeometry geometry;
  MotionReview motion;
  movement::MovementReview movement;
  ContactEvidence evidence;
  std::list<ShiftedPoses> shifted;  // from the first wrong contact on, until they are ruled out
  RayEvidence rays;
  OddityFinder oddities;
  IncidentGroups incidents;
  std::set<std::uint64_t> spoiled;  // the serials of bodies that have had a wrong contact
  std::map<Remark, std::string> remarks;
  std::uint64_t frames = 0;
  std::uint64_t frames_with_claims = 0;
  std::uint64_t contacts = 0;
  std::int64_t last_number = 0;
  std::int64_t least_advance = INT64_MAX;
};

// Whether no frames were left out before this one, which would hide how its bodies got there.
bool Diagnoser::Parts::follows(const RecordedFrame& frame) {
  const std::int64_t advance = frame.number - last_number;
  last_number = frame.number;
  if (frames == 0 || advance < 0) return false;
  least_advance = std::min(least_advance, std::max<std::int64_t>(advance, 1));
  return advance / 2 < least_advance;
}

// Returns the reviews at the recorded poses.
std::vector<ContactReview> Diagnoser::Parts::review(FramePlace place) {
  const bool was_clean = evidence.counts().wrong == 0;
  std::vector<ContactReview> reviews = evidence.observe(geometry, place);
  const std::uint64_t wrong = evidence.counts().wrong;
  const std::optional<RecordedPoses>& poses = geometry.traits().poses;
  if (was_clean && wrong > 0 && poses != RecordedPoses::tested) {
    shifted.emplace_back(geometry.traits(), ShiftedPoses::Frame::before);
    if (!poses) shifted.emplace_back(geometry.traits(), ShiftedPoses::Frame::after);
  }
  for (ShiftedPoses& other : shifted) other.observe(geometry, place);
  shifted.remove_if([wrong](const ShiftedPoses& other) {
    const std::uint64_t there = other.evidence().counts().wrong;
    return there >= enough_to_choose && there * 10 >= wrong * 9;
  });
  return reviews;
}

Verdict Diagnoser::Parts::verdict() const {
  const auto judged_at = [this](const ShiftedPoses& other) {
    Verdict verdict = judge_contacts(other.evidence(), geometry.traits());
    verdict.accepted |= only(Excuse::other_poses);
    verdict.notes.insert(verdict.notes.begin(), other.note());
    return verdict;
  };
  const auto best = std::ranges::min_element(
      shifted, {}, [](const ShiftedPoses& other) { return other.evidence().counts().wrong; });
  const std::uint64_t wrong = evidence.counts().wrong;
  if (best == shifted.end() || best->evidence().counts().wrong + fewest_shifted > wrong)
    return judge_contacts(evidence, geometry.traits());
  Verdict other = judged_at(*best);
  const std::uint64_t wrong_there = best->evidence().counts().wrong;
  if (wrong >= 4 * wrong_there + fewest_shifted || (wrong >= 2 * wrong_there && other.unexplained == 0))
    return other;
  // A bug or a skin may spoil most contacts at either choice of poses, and be explained at only one.
  Verdict verdict = judge_contacts(evidence, geometry.traits());
  return other.unexplained * 4 + fewest_shifted <= verdict.unexplained ? other : verdict;
}

// Adds its episodes and notes to the diagnosis. A body whose contacts are wrong goes through walls and trips
// for that reason, so its symptoms are left out.
std::vector<CaptureFinding> Diagnoser::Parts::findings_of_motion(bool contacts_are_wrong,
                                                                 Diagnosis& diagnosis) const {
  std::vector<CaptureFinding> found;
  const movement::Findings moved = movement.conclude();
  for (const movement::Symptom& symptom : moved.symptoms) {
    const movement::Sighting& first = symptom.cases.first();
    if (contacts_are_wrong && spoiled.contains(first.body.serial)) continue;
    found.push_back(finding_for(symptom));
    for (const movement::Episode& episode : symptom.cases.starts())
      diagnosis.episodes.emplace_back(episode).kind = symptom.kind;
  }
  std::ranges::stable_sort(diagnosis.episodes, {}, &movement::Episode::frame);
  for (const auto& [kind, text] : moved.notes) diagnosis.notes.push_back(text);

  for (const auto& [key, group] : incidents) {
    const Incident& first = group.first;
    if (contacts_are_wrong && first.pattern.empty() && first.follows_wrong_contact) continue;
    const CaptureFinding finding = finding_for(group);
    if (key.first != faults::MotionSymptom::jitter) {
      // The contact that it snagged on says more than the stop does.
      std::erase_if(found,
                    [&](const CaptureFinding& other) { return other.cause.fault == finding.cause.fault; });
    } else if (motion.takes_one_axis_a_frame() ||
               std::ranges::any_of(found, [&](const CaptureFinding& other) {
                 return other.a == finding.a && other.kind != "tunneling";
               })) {
      continue;
    } else if (group.count * crowd_for_each_stray < motion.crowd()) {
      diagnosis.notes.push_back(stray_tremor_note(group, motion.crowd()));
      continue;
    }
    found.push_back(finding);
  }
  std::ranges::stable_sort(found, {},
                           [](const CaptureFinding& f) { return std::pair(!f.cause.fault, f.frame_index); });
  return found;
}

void Diagnoser::Parts::remark_on_seams(FramePlace place, std::span<const ContactReview> reviews) {
  const auto name = [&](PieceRef piece) { return sample_body(geometry, piece).name(); };
  for (const ContactReview& review : reviews) {
    if (review.seam != ContactReview::Seam::suspected || !review.claim.normal) continue;
    remark(Remark::possible_snag, [&] {
      return fmt::format("In frame {}, {} meets a buried edge of {}, and might snag there.", place.number,
                         name(review.touch.b), name(review.touch.a));
    });
  }
}

void Diagnoser::Parts::remark_on_bodies(FramePlace place) {
  const std::vector<RecordedBody>& bodies = geometry.frame().bodies;
  for (std::uint32_t slot = 0; slot < bodies.size(); ++slot) {
    const FrameGeometry::Body& body = geometry.body(slot);
    if (bodies[slot].lost) {
      remark(Remark::lost_body, [&] {
        return fmt::format("From frame {}, the pose of body {} is not finite.", place.number,
                           bodies[slot].id.text);
      });
    }
    if (!body.solid) continue;
    const auto name = [&] { return sample_body(geometry, {slot, 0}).name(); };
    if (body.solid->self_intersecting) {
      remark(Remark::self_intersection, [&] {
        return fmt::format("A polygon of {} crosses itself, so its contacts cannot be judged.", name());
      });
    }
    const auto& box = bodies[slot].aabb;
    // A fiftieth of its size allows for a box that was rounded in print.
    if (box && !body.bounds.empty() &&
        !box->grown(0.02 * body.solid->size + geometry.traits().margin).contains(body.bounds)) {
      remark(Remark::stale_box, [&] {
        return fmt::format("In frame {}, the engine's box does not hold all of {}.", place.number, name());
      });
    }
  }
}

Diagnoser::Diagnoser(const RecordingTraits& traits) : parts_(std::make_unique<Parts>(traits)) {}
Diagnoser::~Diagnoser() = default;

void Diagnoser::observe(const RecordedFrame& frame) {
  Parts& parts = *parts_;
  const FramePlace place{parts.frames, frame.number};
  parts.geometry.update(frame, parts.follows(frame));
  const std::vector<ContactReview> reviews = parts.review(place);
  parts.rays.observe(parts.geometry, place);
  parts.oddities.observe(parts.geometry, place, reviews);
  file_incidents(parts.motion.observe(parts.geometry, place, reviews), parts.incidents);
  parts.movement.observe(parts.geometry, place, [&habits = parts.evidence.habits()](std::uint64_t serial) {
    return habits.acts_one_way(serial) && habits.was_landed_on(serial);
  });
  for (const ContactReview& review : reviews)
    for (const std::uint32_t slot : {review.touch.a.slot, review.touch.b.slot})
      if (review.mistake != Mistake::none && parts.spoiled.size() < most_spoiled)
        parts.spoiled.insert(parts.geometry.body(slot).serial);
  parts.remark_on_seams(place, reviews);
  parts.remark_on_bodies(place);
  ++parts.frames;
  parts.frames_with_claims += frame.claims_contacts ? 1 : 0;
  parts.contacts += frame.contacts.size();
}

Diagnosis Diagnoser::conclude() const {
  const Parts& parts = *parts_;
  const Verdict verdict = parts.verdict();
  Diagnosis diagnosis{.notes = verdict.notes,
                      .accepted = verdict.accepted,
                      .frames = parts.frames,
                      .contacts = parts.contacts};
  std::vector<CaptureFinding>& findings = diagnosis.findings;
  for (const Group& group : verdict.groups) findings.push_back(finding_for(group, verdict.estimated));
  const bool contacts_are_wrong = !findings.empty();
  for (const Group& group : parts.rays.judge(parts.geometry.traits()))
    findings.push_back(finding_for(group, parts.rays.is_thinned()));
  const auto unexplained = std::ranges::stable_partition(
      findings, [](const CaptureFinding& f) { return f.cause.fault.has_value(); });

  // Wrong contacts can make bodies misbehave, but not the reverse, so those with a known cause lead.
  const std::vector<CaptureFinding> of_motion = parts.findings_of_motion(contacts_are_wrong, diagnosis);
  findings.insert(unexplained.begin(), of_motion.begin(), of_motion.end());
  for (const Oddity& oddity : parts.oddities.oddities()) findings.push_back(finding_for(oddity));

  if (parts.frames == 0) diagnosis.notes.emplace_back("The capture has no frames.");
  if (parts.frames > 0 && parts.frames_with_claims == 0)
    diagnosis.notes.emplace_back("No frame lists its contacts, so only the bodies' motion was checked.");
  for (const auto& [kind, text] : parts.remarks) diagnosis.notes.push_back(text);
  return diagnosis;
}

}  // namespace sat::diagnose
