#include "core/analysis/diagnose/case_file.hpp"

#include <algorithm>

#include "core/analysis/naming/pattern.hpp"

namespace sat::diagnose {
namespace {

// With fewer, all are needed to fit a value at all.
constexpr std::size_t fewest_to_hold_out = 24;

std::vector<const Observation*> observations_in(const CaseFile::Cases& cases) {
  std::vector<const Observation*> found;
  found.reserve(cases.size());
  for (const CaseFile::Case* item : cases) found.push_back(&item->seen);
  return found;
}

void swap_sides(Observation& seen) {
  std::swap(seen.query.a, seen.query.b);
  std::swap(seen.recorded->a, seen.recorded->b);
  std::swap(seen.recorded->other_hits[0], seen.recorded->other_hits[1]);
  seen.truth.normal = -seen.truth.normal;
}

}  // namespace

CaseFile::Cases CaseFile::add(const Sampler& sampler) {
  Cases added;
  ++samplers_;
  for (const Sample& sample : sampler.samples()) {
    Case& item = cases_.emplace_back(Case{&sample, sample.observation(traits_)});
    item.seen.episode += samplers_ << 48U;
    item.seen.held_out = sampler.samples().size() >= fewest_to_hold_out && added.size() % 3 == 2;
    added.push_back(&item);
  }
  return added;
}

CaseFile::Cases CaseFile::open() {
  Cases found;
  for (Case& item : cases_)
    if (item.seen.wrong() && !item.closed) found.push_back(&item);
  return found;
}

void CaseFile::order_pairs() {
  // Engines order a pair by the bodies' types, or else by their places in a list.
  const auto group_and_order = [](const Circumstances& pair) {
    const bool alike = pair.a->type() == pair.b->type();
    return std::pair(alike ? 0U : 1U,
                     alike ? pair.a->serial < pair.b->serial : pair.a->type() < pair.b->type());
  };
  std::array<std::array<int, 2>, 2> votes{};
  for (const Case& item : cases_) {
    if (!item.seen.claim.colliding) continue;
    const auto [group, ascends] = group_and_order(*item.seen.recorded);
    ++votes[group][ascends ? 1 : 0];
  }
  for (Case& item : cases_) {
    if (item.seen.claim.colliding) continue;
    const auto [group, ascends] = group_and_order(*item.seen.recorded);
    const auto [fewer, more] = std::minmax(votes[group][0], votes[group][1]);
    if (votes[group][ascends ? 1 : 0] < more) swap_sides(item.seen);
    item.seen.recorded->order_known = more > 0 && fewer * 50 < more;
  }
}

Group CaseFile::group_of(naming::Cause cause, const Cases& cases) {
  Group group{std::move(cause)};
  for (const Case* item : cases) group.samples.push_back(item->sample);
  std::ranges::stable_sort(group.samples, {}, [](const Sample* sample) { return sample->place.index; });
  return group;
}

std::vector<Group> CaseFile::explain() {
  for (const Case& item : cases_)
    if (!item.closed) evidence_.push_back(&item.seen);
  explanation_.emplace(evidence_);
  std::map<std::size_t, Cases> by_cause;
  for (Case* item : open()) {
    const naming::Explanation::Blame blame = explanation_->blame(item->seen);
    for (const std::size_t place : blame.causes) by_cause[place].push_back(item);
    item->closed = !blame.causes.empty();
  }
  std::vector<Group> groups;
  for (const auto& [place, cases] : by_cause) {
    naming::Cause cause = explanation_->causes()[place];
    if (!cause.fault) naming::describe(cause, pattern_in(cases));
    groups.push_back(group_of(std::move(cause), cases));
  }
  std::ranges::stable_sort(groups, std::greater{},
                           [](const Group& group) { return group.cause.evidence.explained; });
  return groups;
}

std::vector<Group> CaseFile::describe_the_rest() {
  std::map<Mistake, Cases> by_mistake;
  for (Case* item : open()) by_mistake[item->seen.mistake].push_back(item);
  std::vector<Group> groups;
  for (const auto& [mistake, cases] : by_mistake) {
    naming::Cause cause{.candidates = explanation_->rough_fits(observations_in(cases))};
    naming::describe(cause, pattern_in(cases));
    groups.push_back(group_of(std::move(cause), cases));
    for (Case* item : cases) item->closed = true;
  }
  return groups;
}

// Of the commonest kind of mistake among them.
std::string CaseFile::pattern_in(const Cases& cases) const {
  std::map<Mistake, Cases> by_mistake;
  for (Case* item : cases) by_mistake[item->seen.mistake].push_back(item);
  const auto commonest =
      std::ranges::max_element(by_mistake, {}, [](const auto& entry) { return entry.second.size(); });
  return naming::pattern_of(observations_in(commonest->second), evidence_);
}

}  // namespace sat::diagnose
