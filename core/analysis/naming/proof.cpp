#include "core/analysis/naming/proof.hpp"

#include <map>

#include "core/geometry/shape_class.hpp"
#include "core/geometry/shape_parts.hpp"

namespace sat::naming {
namespace {

using faults::Agreement;
using faults::AgreementPart;
using faults::Prediction;

// Odd cases have bugs of their own, which must not count against a term that is about plain ones. What is
// `inside` is a circle's centre, or a ray's start.
enum class Stratum : std::uint8_t {
  plain,
  concave,
  repeated_vertex,
  concentric,
  collinear,
  exact_zero,  // in a ray's direction or its target's place, by which code that uses slopes divides
  inside,
  excusable
};
constexpr std::size_t stratum_count = 8;

bool repeats_a_vertex(const Shape& shape) {
  const Polygon* polygon = filled_outline(shape);
  if (polygon == nullptr) return false;
  const Ring& ring = polygon->vertices;
  return ring.front() == ring.back() || std::adjacent_find(ring.begin(), ring.end()) != ring.end();
}

Stratum stratum_of(const Observation& seen) {
  const Query& query = seen.query;
  if (seen.excusable) return Stratum::excusable;
  if (seen.truth.concave) return Stratum::concave;
  if (repeats_a_vertex(query.a.shape) || repeats_a_vertex(query.b.shape)) return Stratum::repeated_vertex;
  const Aabb a = bounds_of(in_world(query.a));
  const Aabb b = bounds_of(in_world(query.b));
  if (length(a.center() - b.center()) <= 1e-6 * seen.size) return Stratum::concentric;
  if (seen.truth.inside) return Stratum::inside;
  if (query.form == QueryForm::ray && !seen.recorded &&
      (query.travel.x * query.travel.y == 0 || b.center().x * b.center().y == 0))
    return Stratum::exact_zero;
  if (query.form == QueryForm::pair &&
      (class_of(query.a.shape) == ShapeClass::circle) != (class_of(query.b.shape) == ShapeClass::circle) &&
      seen.truth.depth > (class_of(query.a.shape) == ShapeClass::circle ? a : b).size().x / 2)
    return Stratum::inside;
  const bool segments =
      class_of(query.a.shape) == ShapeClass::segment && class_of(query.b.shape) == ShapeClass::segment;
  return segments && cross(a.size(), b.size()) == 0 ? Stratum::collinear : Stratum::plain;
}

std::optional<AgreementPart> first_missing(Agreement agreement) {
  for (std::size_t part = 0; part < agreement.size(); ++part)
    if (!agreement[part]) return static_cast<AgreementPart>(part);
  return std::nullopt;
}

Aspect aspect_of(AgreementPart part, const Claim& claim) {
  if (part == faults::verdict_part) return claim.colliding ? Aspect::phantom : Aspect::missed;
  if (part == faults::depth_part) return Aspect::depth;
  if (claim.normal && faults::has_no_direction(*claim.normal)) return Aspect::no_direction;
  return part == faults::line_part ? Aspect::axis : part == faults::sign_part ? Aspect::sign : Aspect::length;
}

// A sign cannot be judged along a wrong axis, nor a depth.
bool can_judge(AgreementPart part, Agreement agreement) {
  return part == faults::verdict_part ||
         (agreement[faults::verdict_part] && (part == faults::line_part || agreement[faults::line_part]));
}

// What one answer says of the term.
struct Testimony {
  enum class Kind : std::uint8_t { none, explained, contradicted } kind = Kind::none;
  Aspect aspect = Aspect::phantom;
  double bits = 0;  // from numbers that match, beyond what picking out the case is worth
};

// In a program that reverses its normals, a second mistake of sign shows as a right answer.
Testimony testimony_of(const Replay& replay, const Prediction& with, const Prediction& without,
                       bool is_reversed) {
  const Claim& claim = replay.seen().claim;
  if (with.abstains) return {};
  const Agreement ours = replay.agreement(with);
  const Agreement theirs = replay.agreement(without);
  std::optional<AgreementPart> part = faults::verdict_part;
  if (ours[faults::verdict_part] == theirs[faults::verdict_part]) {
    if (!ours[faults::verdict_part] || !claim.colliding || with.answers.empty()) return {};
    part = first_missing(replay.compare(without, replay.claim_in(with)));
    if (!part || !can_judge(*part, ours)) return {};
  }
  if (!ours[*part]) return {Testimony::Kind::contradicted};
  // To cancel another term's false prediction is no evidence.
  const bool shows = replay.seen().wrong() || (is_reversed && *part == faults::sign_part);
  if (theirs[*part] || !shows || (*part == faults::verdict_part && with.verdict_is_moot)) return {};

  // A length that matches to a thousandth is worth far more than this. An axis may be one of only two.
  constexpr double number_bits = 3;
  const bool has_numbers = ours.all() && !with.answers.empty();
  const bool has_length = has_numbers && (claim.depth.value_or(0) != 0 || claim.fraction);
  const bool is_slanted = has_numbers && claim.normal && claim.normal->x * claim.normal->y != 0 &&
                          !faults::has_no_direction(*claim.normal);
  const Aspect aspect = aspect_of(*part, claim);
  const bool is_sharp = aspect == Aspect::depth || aspect == Aspect::length ||
                        ((aspect == Aspect::phantom || aspect == Aspect::axis) && (has_length || is_slanted));
  return {Testimony::Kind::explained, aspect, is_sharp ? number_bits : 0};
}

// Frame after frame of one pair says little more than two frames do.
class EpisodeCount {
 public:
  bool add(const Observation& seen, int most = 2) {
    const bool counts = ++counts_[seen.episode] <= most;
    total_ += counts ? 1 : 0;
    return counts;
  }
  double total() const { return total_; }
  std::size_t episodes() const { return counts_.size(); }

 private:
  std::map<std::uint64_t, int> counts_;
  double total_ = 0;
};

// log2 of the number of ways to choose k of n.
double bits_to_choose(double k, double n) {
  double bits = 0;
  for (int i = 0; i < static_cast<int>(std::min(k, n - k)); ++i) bits += std::log2((n - i) / (i + 1));
  return bits;
}

// A model that misreads the shapes has boxes of its own, and the broad phase is no help to it.
bool could_show(const Replay& replay, Aspect aspect, bool misreads) {
  const Observation& seen = replay.seen();
  if (aspect == Aspect::phantom) return !seen.truth.colliding && (misreads || replay.reaches_pair_test());
  return aspect == Aspect::missed ? seen.truth.colliding : seen.claim.colliding && !seen.truth.concave;
}

struct Tally {
  std::array<double, aspect_count> explained{};
  std::array<double, aspect_count> unexplained{};
  double all_explained = 0;
  double contradicted = 0;
  double refuted = 0;
  double with_numbers = 0;

  void hear(const Testimony& testimony, const Observation& seen, const Prediction& prediction) {
    if (testimony.kind == Testimony::Kind::contradicted) {
      contradicted += seen.weight;
      const bool denies_a_right_verdict =
          seen.claim.colliding == seen.truth.colliding && prediction.colliding != seen.claim.colliding;
      if (!seen.wrong() || denies_a_right_verdict) refuted += seen.weight;
    } else if (testimony.kind == Testimony::Kind::explained) {
      explained[static_cast<std::size_t>(testimony.aspect)] += seen.weight;
      all_explained += seen.weight;
      if (testimony.bits > 0 && testimony.aspect == Aspect::phantom &&
          (seen.claim.depth || seen.claim.fraction))
        with_numbers += seen.weight;
    }
  }
};

// Errors that one wider bug would make together: all the wrong numbers, and with fitted values, both
// verdicts.
double unexplained_like(const Tally& tally, Aspect aspect, bool broadly) {
  const auto of = [&](Aspect which) { return tally.unexplained[static_cast<std::size_t>(which)]; };
  if (aspect == Aspect::phantom || aspect == Aspect::missed)
    return broadly ? of(Aspect::phantom) + of(Aspect::missed) : of(aspect);
  if (aspect == Aspect::no_direction || aspect == Aspect::length) return of(aspect);
  return of(Aspect::axis) + of(Aspect::sign) + (broadly || aspect == Aspect::depth ? of(Aspect::depth) : 0);
}

// What else is in the model.
struct Company {
  bool misreads = false;
  bool reverses = false;
};

// An answer that the term could have spoiled in that aspect, and rightly left alone there.
bool is_passed_over(const Replay& replay, const Testimony& testimony, Aspect aspect, Company company) {
  const Observation& seen = replay.seen();
  if (testimony.kind == Testimony::Kind::contradicted || seen.truth.marginal ||
      !could_show(replay, aspect, company.misreads))
    return false;
  if (aspect == Aspect::phantom || aspect == Aspect::missed)
    return seen.claim.colliding == seen.truth.colliding &&
           (!seen.wrong() || testimony.kind == Testimony::Kind::explained);
  return testimony.kind == Testimony::Kind::none &&
         (!seen.wrong() || (company.reverses && aspect == Aspect::sign));
}

double bits_against_chance(std::span<const Replay> replays, std::span<const Testimony> testimonies,
                           Aspect aspect, Company company) {
  EpisodeCount picked;
  EpisodeCount passed_over;
  EpisodeCount numeric;
  double bits = 0;
  double bits_at_right_verdicts = 0;
  for (std::size_t i = 0; i < replays.size(); ++i) {
    const Observation& seen = replays[i].seen();
    const bool explained = testimonies[i].kind == Testimony::Kind::explained;
    if (explained && numeric.add(seen, 4)) bits += testimonies[i].bits;
    if (explained && testimonies[i].aspect == aspect) picked.add(seen);
    if (is_passed_over(replays[i], testimonies[i], aspect, company) && passed_over.add(seen))
      bits_at_right_verdicts += testimonies[i].bits;
  }
  // Any number of mistakes make a program that nearly always says yes, or nearly always no. Only the numbers
  // of its real contacts can tell them apart.
  const bool is_verdict = aspect == Aspect::phantom || aspect == Aspect::missed;
  if (is_verdict && passed_over.total() < 0.04 * picked.total() + 1 && bits_at_right_verdicts < 6) return 0;
  // That every normal is reversed picks out no cases, and still is no accident.
  if (aspect == Aspect::sign && passed_over.total() == 0) bits += 2.5 * numeric.total();
  return bits + bits_to_choose(picked.total(), picked.total() + passed_over.total());
}

// Two wrong sizes or places can add up to almost any shape, so each must also stand on its own.
bool fails_alone(std::span<const Replay> replays, const Term& term) {
  const faults::Imitation alone = term.variant.alone();
  double refuted = 0;
  double predicted = 0;
  for (const Replay& replay : replays) {
    const Observation& seen = replay.seen();
    const Prediction prediction = replay.predict(alone);
    if (prediction.verdict_is_moot || seen.truth.marginal || prediction.colliding == seen.truth.colliding)
      continue;
    predicted += seen.weight;
    refuted += prediction.colliding != seen.claim.colliding ? seen.weight : 0;
  }
  return refuted > 0.25 * predicted;
}

}  // namespace

std::optional<Aspect> aspect_missed(const Replay& replay, const Prediction& prediction) {
  const std::optional<AgreementPart> part = first_missing(replay.agreement(prediction));
  return part ? std::optional(aspect_of(*part, replay.seen().claim)) : std::nullopt;
}

Proof proof_of(std::span<const Replay> replays, const Model& model, std::size_t place) {
  const faults::Imitation with = faults::imitation_of(model);
  // The harmless choices that came with the term stay, so that it gets no credit for those.
  faults::Imitation without = faults::imitation_of(model, place);
  without.left_normals = with.left_normals;
  without.rewinding = with.rewinding;
  const auto reverses = [](const Term& some) {
    return some.fault && faults::entry(*some.fault).reverses_normals;
  };
  const Company company{!with.misreads.empty() || with.verdict,
                        std::ranges::any_of(model, reverses) && !reverses(model[place])};
  std::array<Tally, stratum_count> tallies;
  std::vector<Testimony> testimonies;
  EpisodeCount episodes;
  double abstentions = 0;
  for (const Replay& replay : replays) {
    const Prediction prediction = replay.predict(with);
    const Testimony& testimony =
        testimonies.emplace_back(testimony_of(replay, prediction, replay.predict(without), company.reverses));
    const std::optional<Aspect> missed = aspect_missed(replay, prediction);
    if (prediction.abstains && replay.seen().wrong()) abstentions += replay.seen().weight;
    if (testimony.kind == Testimony::Kind::none && !missed) continue;
    Tally& tally = tallies[static_cast<std::size_t>(stratum_of(replay.seen()))];
    if (missed && replay.seen().wrong())
      tally.unexplained[static_cast<std::size_t>(*missed)] += replay.seen().weight;
    tally.hear(testimony, replay.seen(), prediction);
    if (testimony.kind == Testimony::Kind::explained) episodes.add(replay.seen());
  }

  Proof proof{.episodes = episodes.episodes()};
  for (const Tally& tally : tallies) {
    proof.evidence.explained += static_cast<std::size_t>(tally.all_explained);
    proof.evidence.contradicted += static_cast<std::size_t>(tally.contradicted);
  }
  if (proof.evidence.explained == 0) return proof;
  const Tally& plain = tallies[0];
  const Tally& fullest =
      *std::max_element(tallies.begin(), tallies.end(),
                        [](const Tally& p, const Tally& q) { return p.all_explained < q.all_explained; });
  const bool is_about_plain = plain.all_explained >= 0.3 * static_cast<double>(proof.evidence.explained);
  const Tally& judged = is_about_plain ? plain : fullest;
  const auto aspect = static_cast<std::size_t>(
      std::max_element(judged.explained.begin(), judged.explained.end()) - judged.explained.begin());
  const double explained = judged.all_explained + (&judged == &plain ? 0 : plain.all_explained);
  const double contradicted = judged.contradicted + (&judged == &plain ? 0 : plain.contradicted);
  proof.aspect = static_cast<Aspect>(aspect);
  // A reversal of every normal stands whatever the depths are.
  const Term& term = model[place];
  const bool is_verdict = proof.aspect == Aspect::phantom || proof.aspect == Aspect::missed;
  proof.reshapes = is_verdict && !term.variant.alone().misreads.empty();
  if (proof.reshapes && model.size() > 1 && term.variant.freedom > 0 && fails_alone(replays, term))
    return proof;
  const bool broadly =
      is_verdict ? proof.reshapes || term.variant.freedom >= faults::fitted_number - 1 : !reverses(term);
  // An excusable mistake is an ordinary case otherwise, so there the plain ones must be explained too.
  const double unexplained =
      unexplained_like(judged, proof.aspect, broadly) +
      (&judged == &tallies.back() ? unexplained_like(plain, proof.aspect, broadly) : 0);
  proof.precision = explained / (explained + contradicted);
  proof.refuted = (judged.refuted + (&judged == &plain ? 0 : plain.refuted)) / (explained + contradicted);
  proof.coverage = judged.all_explained < 0.2 * abstentions
                       ? 0
                       : judged.all_explained / (judged.all_explained + unexplained);
  proof.exact_phantoms =
      term.variant.freedom < faults::fitted_number && judged.with_numbers > 0.8 * judged.all_explained;
  // A value that is fitted to errors which an innocent reading allows only restates that reading.
  if (&judged == &tallies.back() && is_verdict &&
      plain.all_explained < std::max(3.0, 0.04 * judged.all_explained) &&
      term.variant.freedom >= faults::fitted_number && !with.allows)
    return proof;
  proof.bits = bits_against_chance(replays, testimonies, proof.aspect, company);
  return proof;
}

}  // namespace sat::naming
