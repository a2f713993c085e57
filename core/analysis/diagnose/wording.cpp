#include "core/analysis/diagnose/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/geometry/vector_text.hpp"

namespace sat::diagnose {
namespace {

std::string direction_text(Vec2 v) { return vector_text(v, 3, 5e-4); }

std::string ray_text(const Sample& sample) {
  const RecordedRay& ray = sample.ray;
  const std::string which =
      fmt::format("the ray from {} to {}", vector_text(ray.from, 5), vector_text(ray.to, 5));
  const BodyDef& target = *sample.b.solid->definition;
  const std::uint32_t layer = target.filter_of(target.shapes[sample.b.solid->shape_of[sample.b.piece]]).layer;
  if ((layer & ray.mask) == 0)
    return fmt::format("{} has the mask {}, but the engine says that it hits {}, whose layer is {}.", which,
                       ray.mask, sample.b.name(), layer);
  if (sample.mistake == Mistake::phantom)
    return fmt::format("{} does not meet {}, but the engine says that it does.", which, sample.b.name());
  const RecordingTraits traits;
  const double fraction = sample.observation(traits).truth.fraction;
  return fmt::format("{} meets {} at a fraction of {:.3g}, but the engine {}.", which, sample.b.name(),
                     fraction,
                     sample.mistake == Mistake::wrong_fraction ? fmt::format("says {:.3g}", *ray.fraction)
                     : sample.hit ? fmt::format("reports {}, which is further on", sample.hit->name())
                                  : "reports no hit");
}

std::string mistake_text(const Sample& sample) {
  if (!sample.a) return ray_text(sample);
  const std::string pair = fmt::format("{} and {}", sample.a->name(), sample.b.name());
  const double gap = sample.truth.gap;
  if (sample.mistake == Mistake::missed) {
    return fmt::format(
        "{} overlap{}, but the engine found no contact.", pair,
        sample.a->part().concave || sample.b.part().concave ? "" : fmt::format(" by {:.3g}", -gap));
  }
  if (sample.mistake == Mistake::phantom)
    return fmt::format("{} are {:.3g} apart, but the engine found a contact.", pair, gap);
  if (sample.mistake == Mistake::wrong_normal) {
    return fmt::format("the normal from {} to {} should be {}, but the engine's is {}.", sample.a->name(),
                       sample.b.name(), direction_text(sample.truth.normal),
                       direction_text(*sample.claim.normal));
  }
  return fmt::format("{} {} {:.4g}, but the engine's depth is {:.4g}.", pair,
                     gap > 0 ? "are apart by" : "overlap by", std::abs(gap), *sample.claim.depth);
}

std::string blame_text(const naming::Cause& cause) {
  if (!cause.fault) return " " + naming::grounds_text(cause);
  const std::string_view advice = faults::entry(*cause.fault).advice.diagnose;
  return fmt::format(" The fault {} explains it. {}{}{}", name_of(*cause.fault), naming::grounds_text(cause),
                     advice.empty() ? "" : " ", advice);
}

std::string_view kind_of_mistake(const Sample& sample) {
  return sample.a ? name_of(sample.mistake) : "wrong-hit";
}

CaptureFinding finding_about(FramePlace place, const BodySample& a, const BodySample& b, Vec2 at) {
  CaptureFinding finding;
  finding.frame = place.number;
  finding.frame_index = place.index;
  finding.a = a.id;
  finding.b = b.id;
  finding.bodies = {a.slot, b.slot};
  finding.at = at;
  finding.region = a.bounds.longest_side() < b.bounds.longest_side() ? a.bounds : b.bounds;
  finding.region.include(at);
  finding.region = finding.region.grown(finding.region.longest_side() / 2);
  return finding;
}

CaptureFinding finding_about(const Sample& sample) {
  if (sample.a) {
    const bool a_is_smaller = sample.a->solid->size < sample.b.solid->size;
    return finding_about(sample.place, *sample.a, sample.b,
                         a_is_smaller ? sample.truth.point_a : sample.truth.point_b);
  }
  CaptureFinding finding =
      finding_about(sample.place, sample.b, sample.hit.value_or(sample.b), sample.b.middle());
  finding.ray = sample.ray_index;
  finding.region.include(sample.ray.from);
  finding.region.include(sample.ray.to);
  return finding;
}

}  // namespace

CaptureFinding finding_for(const Group& group, bool estimated) {
  const Sample& first = *group.samples.front();
  CaptureFinding finding = finding_about(first);
  finding.kind = kind_of_mistake(first);
  finding.cause = group.cause;
  for (const Sample* sample : group.samples) {
    const std::string_view kind = kind_of_mistake(*sample);
    auto tally = std::ranges::find(finding.tallies, kind, &CaptureFinding::Tally::kind);
    if (tally == finding.tallies.end()) tally = finding.tallies.insert(tally, {std::string(kind)});
    tally->count += sample->count;
  }
  std::string tallies;
  for (const CaptureFinding::Tally& tally : finding.tallies)
    tallies += fmt::format("{}{} {}", tallies.empty() ? "" : ", ", tally.count, tally.kind);
  finding.message = fmt::format("In frame {}, {}", first.place.number, mistake_text(first));
  if (finding.count() > 1)
    finding.message += fmt::format(" In all: {}{}.", estimated ? "about " : "", tallies);
  finding.message += blame_text(group.cause);
  return finding;
}

CaptureFinding finding_for(const Oddity& oddity) {
  CaptureFinding finding = finding_about(oddity.place, oddity.a, oddity.b, oddity.at);
  finding.kind = oddity.kind;
  finding.cause.pattern = oddity.pattern;
  finding.tallies = {{oddity.kind, oddity.count}};
  finding.message = fmt::format(
      "In frame {}, {}.{} Pattern: {}.", oddity.place.number, oddity.what,
      oddity.count > 1 ? fmt::format(" In all: {} {}.", oddity.count, oddity.kind) : "", oddity.pattern);
  return finding;
}

CaptureFinding finding_for(const IncidentGroup& group) {
  const Incident& first = group.first;
  const std::uint64_t count = group.count;
  CaptureFinding finding = finding_about(first.place, first.body, first.other, first.at);
  const std::string body = first.body.name();
  const std::string other = first.other.name();
  const std::int64_t frame = first.place.number;
  std::string more = count > 1 ? fmt::format(" It happens {} times.", count) : "";
  switch (first.symptom) {
    case faults::MotionSymptom::ghost_seam:
      finding.message =
          fmt::format("In frame {}, {} is pushed along {} by an edge of {} that its neighbour covers.", frame,
                      body, direction_text(first.normal), other);
      break;
    case faults::MotionSymptom::jitter:
      finding.message = fmt::format("From frame {}, {} trembles by {:.2g} against {}, and does not settle.",
                                    frame, body, first.amount, other);
      if (count > 1) more = fmt::format(" In all, {} bodies do.", count);
      break;
  }
  finding.kind = name_of(first.symptom);
  finding.cause = group.cause();
  finding.tallies = {{finding.kind, count}};
  finding.message += more + blame_text(finding.cause);
  return finding;
}

std::string stray_tremor_note(const IncidentGroup& group, std::uint64_t crowd) {
  return fmt::format(
      "From frame {}, {} trembles against {}. "
      "That happens to only {} of {} bodies in contact, as it may in any solver.",
      group.first.place.number, group.first.body.name(), group.first.other.name(), group.count, crowd);
}

CaptureFinding finding_for(const movement::Symptom& symptom) {
  const movement::Sighting& first = symptom.cases.first();
  const movement::Retrace& retrace = first.retrace;
  CaptureFinding finding =
      finding_about(first.place, first.body, first.other, retrace.crossing.value_or(first.body.middle()));
  finding.region = first.body.bounds;
  finding.region.include(first.body.solid->bounds_at(retrace.from));
  finding.region = finding.region.grown(1.5 * first.body.solid->size);
  finding.kind = name_of(symptom.kind);
  finding.cause = symptom.cause;
  finding.retrace = retrace;
  const std::uint64_t count =
      symptom.kind == movement::Kind::tunneling ? symptom.cases.frames() : symptom.cases.episodes();
  finding.tallies = {{finding.kind, count}};
  finding.message = fmt::format("In frame {}, {}.", first.place.number, symptom.what);
  if (count > 1) finding.message += fmt::format(" It happens {} times.", count);
  if (!symptom.would_settle.empty()) finding.message += ' ' + symptom.would_settle;
  finding.message += blame_text(symptom.cause);
  return finding;
}

}  // namespace sat::diagnose
