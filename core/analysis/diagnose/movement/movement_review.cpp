#include "core/analysis/diagnose/movement/movement_review.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/diagnose/movement/bounce_review.hpp"
#include "core/analysis/diagnose/movement/drift_review.hpp"
#include "core/analysis/diagnose/movement/follower.hpp"
#include "core/analysis/diagnose/movement/one_way_review.hpp"
#include "core/analysis/diagnose/movement/overlap_review.hpp"
#include "core/analysis/diagnose/movement/pop_review.hpp"
#include "core/analysis/diagnose/movement/stop_review.hpp"

namespace sat::diagnose::movement {
namespace {

// A fault makes a body misbehave in other ways too, and those would send the reader after faults that are not
// there. So the first of these that is named for a body stands for its other symptoms of these kinds.
struct Consequences {
  std::string_view fault;
  std::vector<Kind> kinds;
};

const std::vector<Consequences>& consequences() {
  using enum Kind;
  static const std::vector<Consequences> table{
      {"collider-offset", {stuck, pop, snag, stops_short, tunneling}},
      {"collider-size", {stuck, pop, snag, stops_short, tunneling}},
      {"velocity-kept", {stuck, pop, snag, stops_short, tunneling}},
      {"repeated-bounce", {stuck, pop, snag, stops_short, tunneling}},
      {"wrong-axis", {stuck, pop, snag, stops_short, tunneling}},
      {"one-way-snap", {pop}},
      {"move-undone", {snag, stops_short}},
      {"one-way-fall", {tunneling}},
  };
  return table;
}

std::size_t drop_consequences(std::vector<Symptom>& symptoms) {
  const std::size_t count = symptoms.size();
  for (const Consequences& row : consequences()) {
    const Fault fault = faults::named(row.fault);
    std::vector<std::uint64_t> bodies;
    for (const Symptom& symptom : symptoms)
      if (symptom.cause.fault == fault) bodies.push_back(symptom.cases.first().body.serial);
    std::erase_if(symptoms, [&](const Symptom& symptom) {
      return symptom.cause.fault != fault && std::ranges::count(row.kinds, symptom.kind) > 0 &&
             std::ranges::count(bodies, symptom.cases.first().body.serial) > 0;
    });
  }
  return count - symptoms.size();
}

void merge_into(Findings& all, const Findings& more) {
  for (const Symptom& symptom : more.symptoms) {
    const auto same = std::ranges::find_if(all.symptoms, [&](const Symptom& known) {
      return known.cause.fault == symptom.cause.fault && (known.cause.fault || known.kind == symptom.kind);
    });
    if (same == all.symptoms.end()) {
      all.symptoms.push_back(symptom);
      continue;
    }
    Symptom other = symptom;
    if (other.cases.first().place.index < same->cases.first().place.index) std::swap(*same, other);
    // Two reviews may have seen one event.
    if (other.cases.first().place.index != same->cases.first().place.index ||
        other.cases.first().body.serial != same->cases.first().body.serial)
      same->cases.merge(other.cases);
    same->cause.evidence.explained += other.cause.evidence.explained;
    same->cause.evidence.contradicted += other.cause.evidence.contradicted;
  }
  all.notes.insert(more.notes.begin(), more.notes.end());
}

int interest_of(const RecordedBody& body) {
  return body.move ? 2 : body.definition->type == BodyType::kinematic ? 1 : 0;
}

}  // namespace

// One body, and all the reviews of it.
class MovementReview::Subject {
 public:
  Subject(std::uint32_t place, const RecordedBody& body)
      : slot(place), serial(body.serial), interest(interest_of(body)) {}

  void observe(const FrameGeometry& geometry, FramePlace place) {
    interest = std::max(interest, interest_of(geometry.frame().bodies[slot]));
    const std::optional<Stride> stride = follower_.follow(geometry, place, slot);
    if (!stride) return;
    if (name_.empty()) name_ = sample_body(geometry, {slot, 0}).name();
    has_velocity_ = has_velocity_ || stride->recorded().velocity;
    overlaps_.observe(*stride);
    bounces_.observe(*stride);
    if (follower_.character().tumbles) return;
    tally_.observe(*stride);
    stops_.observe(*stride, tally_.matches());
    pops_.observe(*stride, tally_.matches());
    drifts_.observe(*stride);
    one_ways_.observe(*stride);
  }

  Findings conclude() const {
    Findings findings;
    const Character& character = follower_.character();
    // A kinematic body that nothing has ever stopped may be a lift, and owes the scenery nothing.
    if (!character.tumbles &&
        (interest != 1 || has_velocity_ || character.leaves_its_line || character.stopped_by_solids)) {
      stops_.conclude(tally_, findings);
      pops_.conclude(tally_, findings);
      one_ways_.conclude(findings);
    }
    if (!character.tumbles) drifts_.conclude(findings);
    bounces_.conclude(findings);
    // To rest at one depth in every floor is not to be stuck.
    const bool is_sunk = std::ranges::any_of(
        findings.symptoms, [](const Symptom& s) { return s.kind == Kind::stuck && s.cases.episodes() > 1; });
    if (!is_sunk) overlaps_.conclude(character, findings);
    std::erase_if(findings.symptoms, [&](const Symptom& symptom) {
      const bool rests_on_intent = symptom.kind == Kind::snag || symptom.kind == Kind::stops_short;
      return rests_on_intent && !follower_.intents().trusts(symptom.cases.first().source);
    });
    if (!character.tumbles && character.stopped_by_solids && character.leaves_its_line) remark(findings);
    return findings;
  }

  const std::uint32_t slot;
  const std::uint64_t serial;
  int interest;

 private:
  void remark(Findings& findings) const {
    using enum Findings::Remark;
    const Character& character = follower_.character();
    const IntentReader& intents = follower_.intents();
    if (character.gives_move && !intents.trusts(Intent::Source::move)) {
      findings.notes.emplace(
          untrusted_move,
          fmt::format(
              R"(In the open, {} does not go where its "move" says, so that is left aside. It should be the whole displacement of one frame.)",
              name_));
    } else if (!character.gives_move && has_velocity_ && !intents.trusts(Intent::Source::velocity)) {
      findings.notes.emplace(
          untrusted_velocity,
          fmt::format(
              R"(The velocity of {} does not predict its steps, so its stops could not be judged. Its "move", or each frame's "dt", would settle that.)",
              name_));
    } else if (!character.gives_move && !has_velocity_) {
      findings.notes.emplace(
          no_intent,
          fmt::format(
              R"(Only the poses of {} are known, so a wrong stop may pass for a key let go, and a cause may go unnamed. Its "move" or "velocity" would settle that.)",
              name_));
    }
    if (!character.acts_one_way.empty())
      findings.notes.emplace(
          acts_one_way,
          fmt::format(
              R"({} jumps up through scenery, which is taken to be one-way. Declare it with "one_way" to have falls through it judged.)",
              naming::capitalised(name_)));
  }

  std::string name_;
  bool has_velocity_ = false;
  Follower follower_;
  ReplayTally tally_;
  StopReview stops_;
  PopReview pops_;
  OverlapReview overlaps_;
  DriftReview drifts_;
  BounceReview bounces_;
  OneWayReview one_ways_;
};

MovementReview::MovementReview() = default;
MovementReview::~MovementReview() = default;

void MovementReview::enlist(const FrameGeometry& geometry) {
  const std::vector<RecordedBody>& bodies = geometry.frame().bodies;
  const auto dismiss = [&](const Subject& subject) {
    Findings found = subject.conclude();
    drop_consequences(found.symptoms);
    merge_into(departed_, found);
  };
  std::erase_if(subjects_, [&](const std::unique_ptr<Subject>& subject) {
    const bool is_gone = subject->slot >= bodies.size() ||
                         geometry.body(subject->slot).serial != subject->serial ||
                         geometry.type_of(subject->slot) == BodyType::fixed;
    if (is_gone) dismiss(*subject);
    return is_gone;
  });
  const auto dullest = [&] { return std::ranges::min_element(subjects_, {}, &Subject::interest); };
  int least_interest = subjects_.empty() ? 0 : (*dullest())->interest;
  for (const PieceRef piece : geometry.moving_pieces()) {
    const RecordedBody& body = bodies[piece.slot];
    if (geometry.is_sensor(piece)) continue;
    const bool is_full = subjects_.size() == most_followed;
    if (is_full && is_crowded_ && interest_of(body) <= least_interest) continue;
    if (std::ranges::count(subjects_, piece.slot, &Subject::slot) > 0) continue;
    if (!is_full) {
      subjects_.push_back(std::make_unique<Subject>(piece.slot, body));
    } else if (is_crowded_ = true; interest_of(body) > least_interest) {
      dismiss(**dullest());
      *dullest() = std::make_unique<Subject>(piece.slot, body);
    }
    least_interest = (*dullest())->interest;
  }
}

void MovementReview::observe(const FrameGeometry& geometry, FramePlace place,
                             FunctionRef<bool(std::uint64_t)> acts_one_way) {
  crossings_.observe(geometry, place, acts_one_way);
  enlist(geometry);
  for (const std::unique_ptr<Subject>& subject : subjects_) subject->observe(geometry, place);
}

Findings MovementReview::conclude() const {
  Findings found = departed_;
  for (const std::unique_ptr<Subject>& subject : subjects_) {
    Findings own = subject->conclude();
    std::ranges::move(own.symptoms, std::back_inserter(found.symptoms));
    found.notes.merge(own.notes);
  }
  crossings_.conclude(found);
  if (drop_consequences(found.symptoms) > 0)
    found.notes.emplace(Findings::Remark::side_effects,
                        "A body that has a fault misbehaves in other ways too, and those are left out. Mend "
                        "the fault, and look again.");
  if (is_crowded_)
    found.notes.emplace(
        Findings::Remark::crowd,
        fmt::format(
            R"(All bodies were checked for tunneling, and {} at a time for the rest of their movement. One that gives its "move" comes first.)",
            most_followed));
  Findings merged;
  merge_into(merged, found);
  std::ranges::stable_sort(merged.symptoms, {}, [](const Symptom& s) {
    return std::pair(!s.cause.fault, s.cases.first().place.index);
  });
  return merged;
}

}  // namespace sat::diagnose::movement
