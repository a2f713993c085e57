// Mistakes in how finely the test measures.
#include <fmt/core.h>

#include "core/evidence/shape_pair_changes.hpp"
#include "core/faults/entries/entry.hpp"
#include "core/narrow/step/manifold.hpp"

namespace sat::faults {
namespace {

// Above 0 it calls gaps contacts, and below 0 it misses shallow overlaps.
Variant with_epsilon(double epsilon, bool share_of_size) {
  return {[=](PairOverrides& test) { (share_of_size ? test.epsilon_share : test.epsilon_length) = epsilon; }};
}

// Tolerances that would cover all, nine in ten, or half of the wrong verdicts: some may have other causes.
std::vector<Variant> epsilons_covering(std::span<const WrongVerdict> verdicts) {
  constexpr double headroom = 1.2;  // the widest gap that was asked about lies a little inside the tolerance
  constexpr double widest_share = 0.5;  // of a shape's size; more than that is no tolerance
  std::vector<Variant> variants;
  for (const Mistake mistake : {Mistake::phantom, Mistake::missed}) {
    for (const bool share_of_size : {false, true}) {
      std::vector<double> gaps;
      for (const WrongVerdict& verdict : verdicts)
        if (verdict.mistake == mistake) gaps.push_back(verdict.distance / (share_of_size ? verdict.size : 1));
      if (gaps.empty()) continue;
      std::sort(gaps.begin(), gaps.end());
      const double sign = mistake == Mistake::phantom ? 1 : -1;
      for (const double gap : {gaps.back(), gaps[gaps.size() * 9 / 10], gaps[gaps.size() / 2]})
        if (!share_of_size || gap < widest_share)
          variants.push_back(with_epsilon(sign * headroom * gap, share_of_size));
    }
  }
  return variants;
}

// What a SAT holds against its tolerance. Between two corners it is less than the distance.
double gap_on_edge_normals(const ContactSample& contact) {
  const PosedConvex a = contact.a.posed();
  const PosedConvex b = contact.b.posed();
  const auto is_polygon = [](ConvexView shape) { return shape.radius == 0 && shape.normals.size() >= 3; };
  if (!is_polygon(a.shape) || !is_polygon(b.shape)) return contact.truth.gap;
  return std::max(best_edge(a, b).separation, best_edge(b, a).separation);
}

// The limit was fitted to one of the contacts, which must still be within it after rounding.
constexpr double just_over = 1.001;

Fit ignores_overlaps_within(double limit, const ContactSample& contact) {
  const double gap = gap_on_edge_normals(contact);
  if (contact.is_right()) return objection_if(contact.is_plain_hit() && gap > limit + contact.tolerance);
  return exactly_if(contact.mistake == Mistake::missed && gap >= limit * just_over);
}

Fit counts_gaps_within(double limit, const ContactSample& contact) {
  if (contact.is_right()) {
    return objection_if(!contact.claim.colliding && contact.truth.gap > contact.tolerance &&
                        contact.truth.gap < limit - contact.tolerance &&
                        contact.a.bounds.overlaps(contact.b.bounds));
  }
  // Some engines add the tolerance to the depth. The limit is only the widest gap seen, hence 30% either way.
  const double gap = gap_on_edge_normals(contact);
  const double depth = contact.claim.depth.value_or(0);
  const bool padded = depth + gap > 0 && depth + gap <= 1.3 * limit + contact.tolerance;
  if (contact.mistake == Mistake::wrong_depth) return exactly_if(padded && depth + gap > 0.7 * limit);
  if (contact.mistake != Mistake::phantom || gap > limit * just_over) return Fit::silent;
  const bool as_a_gap = depth <= contact.tolerance || std::abs(depth - gap) <= contact.tolerance || padded;
  const bool along_gap =
      !contact.claim.normal || overlap_along(contact.a.posed(), contact.b.posed(), *contact.claim.normal) < 0;
  return exactly_if(as_a_gap && along_gap);
}

Signature epsilon_signature(double epsilon, bool share_of_size) {
  const auto fit = [=](const ContactSample& contact) {
    const double limit = epsilon * (share_of_size ? contact.size : 1);
    if (std::abs(limit) > contact.size) return Fit::silent;
    return limit < 0 ? ignores_overlaps_within(limit, contact) : counts_gaps_within(limit, contact);
  };
  const std::string amount = share_of_size
                                 ? fmt::format("{:.2g}% of the shapes' size", 100 * std::abs(epsilon))
                                 : fmt::format("{:.3g}", std::abs(epsilon));
  // It has a value fitted to the evidence. Where both kinds fit, a fixed length is the commoner.
  return {.credit = share_of_size ? 0.94 : 0.95,
          .fit = fit,
          .remark = fmt::format("{} of up to {} {}. If that is meant, give it as \"margin\" in the header.",
                                epsilon > 0 ? "Gaps" : "Overlaps", amount,
                                epsilon > 0 ? "count as contacts" : "are ignored"),
          .fitted = epsilon < 0};  // some depth covers any set of misses
}

std::vector<Signature> epsilon_signatures(std::span<const ContactSample> wrong,
                                          const RecordingTraits& /*traits*/) {
  constexpr double deepest_share = 0.35;  // of a shape's size; a deeper miss has some other cause
  std::vector<Signature> signatures;
  for (const bool share_of_size : {false, true}) {
    double widest = 0;
    double deepest = 0;
    double padding = HUGE_VAL;
    for (const ContactSample& contact : wrong) {
      const double unit = share_of_size ? contact.size : 1;
      const double gap = gap_on_edge_normals(contact);
      if (contact.mistake == Mistake::phantom && gap < contact.size) widest = std::max(widest, gap / unit);
      if (contact.mistake == Mistake::missed && -gap < deepest_share * contact.size)
        deepest = std::min(deepest, gap / unit);
      if (contact.mistake == Mistake::wrong_depth)
        padding = std::min(padding, (*contact.claim.depth + gap) / unit);
    }
    // A padded depth proves a tolerance only together with gaps that count as contacts.
    if (widest > 0) signatures.push_back(epsilon_signature(widest, share_of_size));
    if (widest > 0 && padding > widest && padding < HUGE_VAL)
      signatures.push_back(epsilon_signature(padding, share_of_size));
    if (deepest < 0) signatures.push_back(epsilon_signature(deepest, share_of_size));
  }
  return signatures;
}

Entry epsilon_too_large() {
  return {.name = "epsilon-too-large",
          .variants = {with_epsilon(0.1, true)},  // wide enough to see
          // A wide EPSILON excuses small errors of depth, whatever their cause.
          .check = {.fit_variants = epsilons_covering, .proven_by_verdicts = true, .shows_at_touching = true},
          .diagnose = {.signatures = epsilon_signatures}};
}

bool recentre_from_afar(Shape& a, Shape& b) {
  if (!is_far_out(a, b)) return false;
  recentre_pair(a, b);
  return true;
}

// The error is no more than rounding the coordinates could make, and the answer is not finer than that.
Fit is_within_rounding(const ContactSample& contact) {
  if (contact.float_error <= contact.tolerance || contact.is_right()) return Fit::silent;
  const double depth = -contact.truth.gap;
  if (contact.mistake == Mistake::missed || contact.mistake == Mistake::phantom)
    return exactly_if(std::abs(depth) <= contact.float_error);
  const double error = std::abs(contact.claim.depth.value_or(HUGE_VAL) - depth);
  if (error < 1e-7 * contact.size) return Fit::silent;
  // An edge loses its normal only once rounding can merge its ends.
  if (contact.has_unusable_normal()) return exactly_if(contact.float_error > contact.size / 4);
  const double turn = contact.claim.normal ? length(*contact.claim.normal - contact.truth.normal) : 0;
  return exactly_if(error <= contact.float_error || turn * contact.size <= 4 * contact.float_error);
}

// No two programs round alike, so it has no variants to replay.
Entry float_precision() {
  const auto in_floats = [](PairOverrides& test) {
    test.hand_written = false;
    test.precision = Precision::single;
  };
  return {
      .name = "float-precision",
      .demonstration = in_floats,
      .check = {.retests = {{"the pair is moved to the origin", recentre_from_afar, true}},
                .advice = "If it never works that far out, lower --range."},
      .diagnose = {.signatures = [](auto, const auto&) {
        return std::vector<Signature>{{0.95, is_within_rounding}};  // it bounds the error, and predicts none
      }}};
}

}  // namespace

std::vector<Entry> tolerance_faults() { return {epsilon_too_large(), float_precision()}; }

}  // namespace sat::faults
