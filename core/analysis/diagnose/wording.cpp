#include "core/analysis/diagnose/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/geometry/vector_text.hpp"

namespace sat::diagnose {
namespace {

std::string direction_text(Vec2 v) { return vector_text(v, 3, 5e-4); }

std::string mistake_text(const ContactSample& sample) {
  const std::string pair = fmt::format("{} and {}", sample.a.name(), sample.b.name());
  const double gap = sample.truth.gap;
  if (sample.mistake == Mistake::missed) {
    return fmt::format("{} overlap{}, but the engine found no contact.", pair,
                       sample.is_concave() ? "" : fmt::format(" by {:.3g}", -gap));
  }
  if (sample.mistake == Mistake::phantom)
    return fmt::format("{} are {:.3g} apart, but the engine found a contact.", pair, gap);
  if (sample.mistake == Mistake::wrong_normal) {
    return fmt::format("the normal from {} to {} should be {}, but the engine's is {}.", sample.a.name(),
                       sample.b.name(), direction_text(sample.truth.normal),
                       direction_text(*sample.claim.normal));
  }
  return fmt::format("{} {} {:.4g}, but the engine's depth is {:.4g}.", pair,
                     gap > 0 ? "are apart by" : "overlap by", std::abs(gap), *sample.claim.depth);
}

std::string blame_text(const std::vector<Fault>& candidates) {
  if (candidates.empty()) return " None of the known faults explains it.";
  std::string text = fmt::format(" The fault {} explains it", name_of(candidates[0]));
  for (std::size_t i = 1; i < candidates.size(); ++i)
    text += fmt::format("{} {}",
                        i == 1                       ? "; so would"
                        : i + 1 == candidates.size() ? " or"
                                                     : ",",
                        name_of(candidates[i]));
  text += ".";
  const std::string_view advice = faults::entry(candidates[0]).diagnose.advice;
  return advice.empty() ? text : fmt::format("{} {}", text, advice);
}

CaptureFinding finding_about(FramePlace place, const BodySample& a, const BodySample& b, Vec2 at) {
  CaptureFinding finding;
  finding.frame = place.number;
  finding.frame_index = place.index;
  finding.a = a.id;
  finding.b = b.id;
  finding.pose_before = a.pose_before;
  finding.bodies = {a.slot, b.slot};
  finding.at = at;
  finding.region = a.bounds.longest_side() < b.bounds.longest_side() ? a.bounds : b.bounds;
  finding.region.include(at);
  finding.region = finding.region.grown(finding.region.longest_side() / 2);
  return finding;
}

}  // namespace

CaptureFinding finding_for(const Cause& cause, bool estimated) {
  const ContactSample& first = *cause.samples.front();
  const bool a_is_smaller = first.a.solid->size < first.b.solid->size;
  CaptureFinding finding =
      finding_about(first.place, first.a, first.b, a_is_smaller ? first.truth.point_a : first.truth.point_b);
  finding.kind = name_of(first.mistake);
  finding.candidates = cause.candidates;
  std::string tallies;
  for (const Mistake mistake : all_values<Mistake>()) {
    std::uint64_t count = 0;
    for (const ContactSample* sample : cause.samples) count += sample->mistake == mistake ? sample->count : 0;
    if (count == 0) continue;
    finding.tallies.push_back({std::string(name_of(mistake)), count});
    tallies += fmt::format("{}{} {}", tallies.empty() ? "" : ", ", count, name_of(mistake));
  }
  finding.message = fmt::format("In frame {}, {}", first.place.number, mistake_text(first));
  if (finding.count() > 1)
    finding.message += fmt::format(" In all: {}{}.", estimated ? "about " : "", tallies);
  finding.message += blame_text(cause.candidates);
  if (!cause.remark.empty()) finding.message += " " + cause.remark;
  return finding;
}

CaptureFinding finding_for(const Incident& first, std::uint64_t count) {
  CaptureFinding finding = finding_about(first.place, first.body, first.other, first.at);
  const std::string body = first.body.name();
  const std::string other = first.other.name();
  const std::int64_t frame = first.place.number;
  std::string more = count > 1 ? fmt::format(" It happens {} times.", count) : "";
  switch (first.symptom) {
    case faults::MotionSymptom::tunneling:
      finding.region.include(first.body.solid->bounds_at(first.body.pose_before));
      finding.message = fmt::format("By frame {}, {} has passed through {}, moving {:.3g} in one frame.",
                                    frame, body, other, first.amount);
      break;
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
  for (const Fault fault : faults::all())
    if (faults::entry(fault).diagnose.symptom == first.symptom) finding.candidates.push_back(fault);
  finding.tallies = {{finding.kind, count}};
  finding.message += more + blame_text(finding.candidates);
  return finding;
}

}  // namespace sat::diagnose
