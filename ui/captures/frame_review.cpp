#include "ui/captures/frame_review.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/diagnose/oddities.hpp"

namespace sat::ui::captures {
namespace {

using diagnose::CaptureFinding;
using diagnose::ContactReview;
using Crossing = diagnose::RayReview::Crossing;

// Where engines may differ, the engine's own choice counts as the truth.
const Crossing* true_crossing(const diagnose::RayReview& review, const RecordedRay& ray) {
  const Crossing* claimed = review.crossing_of(ray.hit);
  return claimed != nullptr && review.mistake != Mistake::missed ? claimed : review.first_owed();
}

}  // namespace

void FrameReview::jump_to(const RecordedFrame& frame, std::uint64_t index,
                          std::span<const RecordedFrame> lead_in) {
  excuses_ = {};
  // The first is not reviewed: with no motion known, its contacts would be remembered as having no excuse.
  if (!lead_in.empty()) geometry_.update(lead_in.front(), false);
  for (std::size_t i = 1; i < lead_in.size(); ++i) follow(lead_in[i], true);
  follow(frame, !lead_in.empty());
  index_ = index;
  judge();
}

void FrameReview::step_to(const RecordedFrame& frame) {
  follow(frame, true);
  ++index_;
  judge();
}

bool FrameReview::set_diagnosis(std::shared_ptr<const diagnose::Diagnosis> diagnosis) {
  if (diagnosis == diagnosis_) return false;
  diagnosis_ = std::move(diagnosis);
  judge();
  return true;
}

std::size_t FrameReview::mistakes() const {
  return verdicts_.mistakes() +
         static_cast<std::size_t>(std::ranges::count_if(casts_, &render::RecordedCast::wrong));
}

void FrameReview::follow(const RecordedFrame& frame, bool follows) {
  geometry_.update(frame, follows);
  as_recorded_ = diagnose::review_contacts(geometry_);
  excuses_.mark(geometry_, as_recorded_);
}

void FrameReview::judge() {
  verdicts_ = {as_recorded_};
  judge_contacts();
  judge_rays();
  if (is_found("wrong-point")) find_stray_points();
  if (is_found("sprite-mismatch")) find_misfits();
}

bool FrameReview::is_found(std::string_view kind) const {
  return diagnosis_ && std::ranges::any_of(diagnosis_->findings, [kind](const CaptureFinding& finding) {
           return std::ranges::count(finding.tallies, kind, &CaptureFinding::Tally::kind) > 0;
         });
}

// A fault that picks out the very case comes before a loose reading that would allow it.
bool FrameReview::is_a_findings_example(const ContactReview& review) const {
  return std::ranges::any_of(diagnosis_->findings, [&](const CaptureFinding& finding) {
    return finding.frame_index == index_ && finding.kind == name_of(review.mistake) &&
           std::ranges::is_permutation(finding.bodies, std::array{review.touch.a.slot, review.touch.b.slot});
  });
}

// One frame cannot tell a mistake from a habit that only the whole recording shows.
std::string FrameReview::pardon_for(std::string_view kind) const {
  if (is_found(kind)) return {};
  if (!diagnosis_ || index_ >= diagnosis_->frames)
    return "That is not judged yet: the diagnosis has not reached this frame.";
  return "That is not counted: over the whole recording, the diagnosis finds no mistake of this kind.";
}

std::string FrameReview::pardon_for(const ContactReview& review) const {
  if (review.filtered) return pardon_for("filtered");
  if (review.seam == ContactReview::Seam::ghost) return pardon_for("ghost-seam");
  if (diagnosis_ && !is_a_findings_example(review)) {
    // A reading that allows any small error also allows those of a fault that was found.
    const char* verdict = is_found(name_of(review.mistake)) ? "may be" : "is";
    // They are in order from the narrowest reading to the loosest.
    for (std::size_t i = 0; i < diagnose::excuse_count; ++i)
      if (review.excuses[i] && diagnosis_->accepted[i])
        return fmt::format("That {} no mistake: {}.", verdict,
                           diagnose::excuse_in_words(static_cast<diagnose::Excuse>(i)));
  }
  return pardon_for(name_of(review.mistake));
}

void FrameReview::judge_contacts() {
  pardons_.clear();
  for (ContactReview& review : verdicts_.contacts) {
    pardons_.push_back(diagnose::is_wrong(review) ? pardon_for(review) : "");
    if (pardons_.back().empty()) continue;
    review.mistake = Mistake::none;
    review.seam = ContactReview::Seam::none;
    review.filtered = false;
  }
}

void FrameReview::judge_rays() {
  casts_.clear();
  rays_.clear();
  for (const RecordedRay& ray : geometry_.frame().rays) {
    RayVerdict& verdict = rays_.emplace_back(RayVerdict{diagnose::review_ray(geometry_, ray)});
    render::RecordedCast& cast = casts_.emplace_back(render::RecordedCast{{ray.from, ray.to - ray.from}});
    cast.recorded = {.colliding = ray.hit.has_value(), .fraction = ray.fraction};
    if (const Crossing* claimed = verdict.review.crossing_of(ray.hit); claimed != nullptr && !ray.fraction)
      cast.recorded.point = claimed->cast.point;
    if (const Crossing* truth = true_crossing(verdict.review, ray)) {
      verdict.true_hit = truth->piece.slot;
      cast.truth = {true, truth->cast.normal, std::nullopt, truth->cast.fraction, truth->cast.point};
    }
    if (verdict.review.mistake == Mistake::none) continue;
    verdict.pardon = pardon_for("wrong-hit");
    cast.wrong = verdict.pardon.empty();
  }
}

// A point may lie on either surface or between them, and the bodies may have moved since.
void FrameReview::find_stray_points() {
  for (const ContactReview& review : as_recorded_) {
    if (!review.reported || review.mistake == Mistake::phantom) continue;
    const diagnose::Touch& touch = review.touch;
    const diagnose::FrameGeometry::Body& a = geometry_.body(touch.a.slot);
    const diagnose::FrameGeometry::Body& b = geometry_.body(touch.b.slot);
    const double slack = diagnose::point_slack(geometry_, touch);
    const std::vector<Vec2>& points = geometry_.frame().contacts[review.contact].points;
    const auto stray = std::ranges::find_if(points, [&](Vec2 point) {
      return !a.bounds.grown(slack).contains(point) || !b.bounds.grown(slack).contains(point);
    });
    if (stray != points.end())
      verdicts_.stray_points.push_back({touch.bodies(), touch.truth.point_b, *stray});
  }
}

void FrameReview::find_misfits() {
  const std::vector<RecordedBody>& bodies = geometry_.frame().bodies;
  for (std::uint32_t slot = 0; slot < bodies.size(); ++slot)
    if (geometry_.body(slot).solid &&
        !diagnose::sprite_misfit(bodies[slot], geometry_.traits().y_down).empty())
      verdicts_.misfits.push_back(slot);
}

}  // namespace sat::ui::captures
