#include "core/analysis/diagnose/diagnosis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "core/analysis/diagnose/wording.hpp"

namespace sat::diagnose {
namespace {

struct IncidentGroup {
  Incident first;
  std::uint64_t count = 0;
};

using IncidentGroups = std::map<faults::MotionSymptom, IncidentGroup>;

void file_incidents(const std::vector<Incident>& incidents, IncidentGroups& groups) {
  for (const Incident& incident : incidents) {
    IncidentGroup& group = groups[incident.symptom];
    if (group.count++ == 0 || incident.place.index < group.first.place.index) group.first = incident;
  }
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
  void file(FramePlace place, const ContactReview& review);
  void remark_on_bodies(FramePlace place);
  template <class Words>
  void remark(Remark kind, const Words& words) {
    if (!remarks.contains(kind)) remarks[kind] = words();
  }

  FrameGeometry geometry;
  MotionReview motion;
  std::array<ContactSampler, names_of(Mistake{}).size()> by_mistake;  // for `none`, the right contacts
  ContactSampler rightly_apart;
  // An engine may keep its sensors' overlaps out of the list. They are owed once it lists one.
  ContactSampler missed_by_sensors;
  bool lists_sensors = false;
  IncidentGroups incidents;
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

void Diagnoser::Parts::file(FramePlace place, const ContactReview& review) {
  const Touch& touch = review.touch;
  const auto name = [&](PieceRef piece) { return sample_body(geometry, piece).name(); };
  if (review.seam == ContactReview::Seam::suspected && review.claim.normal) {
    remark(Remark::possible_snag, [&] {
      return fmt::format("In frame {}, {} meets a buried edge of {}, and might snag there.", place.number,
                         name(touch.b), name(touch.a));
    });
  }
  if (review.seam != ContactReview::Seam::none) return;
  const bool of_sensor = geometry.is_sensor(touch.a) || geometry.is_sensor(touch.b);
  lists_sensors = lists_sensors || (of_sensor && review.reported);
  if (of_sensor && review.mistake == Mistake::missed) {
    missed_by_sensors.add(geometry, place, review);
  } else if (review.mistake != Mistake::none) {
    by_mistake[static_cast<std::size_t>(review.mistake)].add(geometry, place, review);
  } else if (review.decisive && review.reported && review.claim.depth.value_or(0) >= 0) {
    by_mistake[0].add(geometry, place, review);
  } else if (!review.reported &&
             geometry.posed(touch.a).bounds().overlaps(geometry.posed(touch.b).bounds())) {
    rightly_apart.add(geometry, place, review);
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
  const std::vector<ContactReview> reviews = review_contacts(parts.geometry);
  for (const ContactReview& review : reviews) parts.file(place, review);
  file_incidents(parts.motion.observe(parts.geometry, place, reviews), parts.incidents);
  parts.remark_on_bodies(place);
  ++parts.frames;
  parts.frames_with_claims += frame.claims_contacts ? 1 : 0;
  parts.contacts += frame.contacts.size();
}

Diagnosis Diagnoser::conclude() const {
  const Parts& parts = *parts_;
  Diagnosis diagnosis{.frames = parts.frames, .contacts = parts.contacts};
  std::vector<ContactSample> wrong;
  std::vector<ContactSample> right;
  bool estimated = false;
  const auto gather = [&](const ContactSampler& sample, std::vector<ContactSample>& into) {
    into.insert(into.end(), sample.samples().begin(), sample.samples().end());
    estimated = estimated || (sample.is_thinned() && &into == &wrong);
  };
  for (std::size_t i = 0; i < parts.by_mistake.size(); ++i)
    gather(parts.by_mistake[i], i == 0 ? right : wrong);
  gather(parts.rightly_apart, right);
  if (parts.lists_sensors) gather(parts.missed_by_sensors, wrong);
  for (const Cause& cause : find_causes(wrong, right, parts.geometry.traits()))
    diagnosis.findings.push_back(finding_for(cause, estimated));

  // Wrong contacts can make bodies misbehave, but not the reverse, so those with a known cause lead.
  IncidentGroups incidents = parts.incidents;
  file_incidents(parts.motion.unconfirmed(), incidents);
  std::vector<CaptureFinding> of_motion;
  for (const auto& [symptom, group] : incidents) of_motion.push_back(finding_for(group.first, group.count));
  std::stable_sort(of_motion.begin(), of_motion.end(), [](const CaptureFinding& a, const CaptureFinding& b) {
    return a.frame_index < b.frame_index;
  });
  const auto unexplained =
      std::find_if(diagnosis.findings.begin(), diagnosis.findings.end(),
                   [](const CaptureFinding& finding) { return finding.candidates.empty(); });
  diagnosis.findings.insert(unexplained, of_motion.begin(), of_motion.end());

  if (parts.frames == 0) diagnosis.notes.emplace_back("The capture has no frames.");
  if (parts.frames > 0 && parts.frames_with_claims == 0)
    diagnosis.notes.emplace_back("No frame lists its contacts, so only the bodies' motion was checked.");
  for (const auto& [kind, text] : parts.remarks) diagnosis.notes.push_back(text);
  if (!parts.lists_sensors && !parts.missed_by_sensors.samples().empty())
    diagnosis.notes.emplace_back(
        "The engine lists no contact of a sensor, so sensors' overlaps were not checked.");
  if (const auto& passage = parts.motion.allowed_passage()) {
    diagnosis.notes.push_back(
        fmt::format("By frame {}, {} has passed through {}. The engine allows that unless one is a bullet.",
                    passage->place.number, passage->body.name(), passage->other.name()));
  }
  return diagnosis;
}

}  // namespace sat::diagnose
